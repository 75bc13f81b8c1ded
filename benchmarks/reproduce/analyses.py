"""The figures beyond one accuracy a system: ablations, comparisons, proofs and links."""

from dataclasses import replace

from benchmarks.pages import table
from benchmarks.reproduce.command import Command
from benchmarks.reproduce.tables import (
    DEVELOPED,
    PROVERS,
    RTE,
    TWO_WAY,
    UNREAD,
    UNREAD_TWO_WAY,
    section,
)
from rte_cli import api
from rte_cli.report.ablation import ablation_table
from rte_cli.report.columns import DASH, percent, points, probability
from rte_cli.report.links import link_score_table

DEV = ("rte1", "rte2", "rte3", "rte5")


def classic_ablation():
    return _ablation("classic")


def neural_contextual_ablation():
    return "\n\n".join(map(_ablation, ("classic-contextual", "classic-zh-contextual")))


def _ablation(config):
    command = Command("ablate", (config,))
    return f"`{command}`\n\n{replace(ablation_table(command.run()), note='').to_markdown()}"


def classic_on_dev():
    return section(Command("table", ("boli", "classic"), DEV, cv=10))


def variants():
    """The named variants that differ from the full system, whose own figure is given elsewhere."""
    rows = [
        [
            f"`{config}`",
            row["variant"],
            points(row["delta"]),
            row["won"],
            row["lost"],
            probability(row["p_value"]),
        ]
        for config in ("boli", "tree-edit", "slim", "latent-alignment", "tree-kernel")
        for row in ablation_table(Command("ablate", (config,)).run()).rows
        if row["kind"] == "variant" and row["won"] + row["lost"]
    ]
    return table(["system", "variant", "Δ", "won", "lost", "p"], rows)


def grid():
    rows = []
    for name in DEV[:3]:
        command = Command(
            "ablate", ("dependency-features",), (), (f"{name}/dev",), (f"{name}/test",)
        )
        cells = [row for row in ablation_table(command.run()).rows if row["kind"] == "grid"]
        cells.sort(key=lambda row: -row["accuracy"])
        shown = (percent(cells[at]["accuracy"]) for at in (len(cells) // 2, 0))
        rows.append([name, *shown, cells[0]["variant"], points(cells[0]["delta"])])
    return table(["corpus", "median cell", "peak", "at", "peak less shipped"], rows)


def proofs():
    """The sets that were not read come first, each alone or in a group of like ones."""
    rte = tuple(f"{name}/test" for name in RTE)
    sets = {
        "`sick/test`": UNREAD[:1],
        "MED, unread": UNREAD_TWO_WAY[:1],
        "the five other unread sets": (*UNREAD[1:], *UNREAD_TWO_WAY[1:]),
        "RTE test sets": rte,
        "developed on, but for `conjnli`": DEVELOPED[:-1],
        "`conjnli`, developed on": DEVELOPED[-1:],
    }
    commands = (
        Command("table", PROVERS, test=(*UNREAD, *DEVELOPED)),
        Command("table", PROVERS, test=(*UNREAD_TWO_WAY, *rte), settings=TWO_WAY),
    )
    runs = {
        (cell["system"], cell["test"]): api.load(matrix.folder / cell["run"]).metrics
        for matrix in (each.at_hand().run() for each in commands)
        for cell in matrix.rows
        if cell["run"]
    }
    rows = [
        [title, f"`{system}`", *_settled(own)]
        for title, names in sets.items()
        for system in PROVERS
        if (own := [runs[system, name] for name in names if (system, name) in runs])
    ]
    return table(["pairs of", "system", "proved: right", "recall", "refuted: right"], rows)


def links():
    blocks = []
    for config, train in (("learned-alignment", "msr-rte2/dev"), ("latent-alignment", "rte2/dev")):
        command = Command("align", (config,), train=(train,), test=("msr-rte2/test",))
        blocks.append(
            f"`{command}`\n\n{replace(link_score_table(command.run()), note='').to_markdown()}"
        )
    return "\n".join(blocks)


ALL = (classic_ablation, neural_contextual_ablation, classic_on_dev, variants, grid, proofs, links)


def _settled(runs):
    def count(rule, key):
        return sum(each["breakdowns"]["decided by"].get(rule, {}).get(key, 0) for each in runs)

    def share(rule):
        right, pairs = count(rule, "correct"), count(rule, "pairs")
        return f"{right} of {pairs} ({right / pairs:.1%})" if pairs else DASH

    entailed = sum(each["per_label"]["entailment"]["support"] for each in runs)
    return share("proof"), f"{count('proof', 'correct') / entailed:.1%}", share("refutation")
