"""The figures beyond one accuracy a system: variants, comparisons, proofs and links."""

from contextlib import suppress
from dataclasses import replace

from benchmarks.pages import table
from benchmarks.reproduce.accuracy import CHALLENGES, PUBLISHED
from benchmarks.reproduce.command import Command
from rte_cli.core.errors import Unavailable
from rte_cli.report.ablation import ablation_table
from rte_cli.report.columns import DASH, percent, points, probability, span
from rte_cli.report.comparison import comparison_tables
from rte_cli.report.links import link_score_table
from rte_cli.report.systems import line_up

FOLDS = 10
ENGLISH = [CHALLENGES[name][0] for name in ("rte1", "rte2", "rte3", "rte5")]
RTE1, _, RTE3, _ = ENGLISH
RITE1, _, RITE_VAL = CHALLENGES["rite"]
DIFFERENCE = ["Δ", "won", "lost", "p"]


def classic_ablation():
    return _ablation(Command("ablate", "classic"))


def classic_on_dev():
    train = tuple(each.command("").train[0] for each in _present(ENGLISH))
    return _ablation(Command("ablate", "classic", train, cv=FOLDS))


def classic():
    rows = []
    for challenge in _present(ENGLISH):
        folds = _cross_validation("classic", challenge).run().metrics
        moved = replace(challenge.command("classic"), train=(RTE3.train,))
        other = DASH if challenge is RTE3 else _with_interval(moved.run().metrics)
        reference = (PUBLISHED[key][challenge.title] for key in ("baseline", "aim"))
        rows.append([challenge.title, *reference, _with_interval(folds), other])
    header = ["corpus", "baseline", "aim", "dev, cross-validated", f"test, trained on {RTE3.train}"]
    return table(header, rows)


def variants():
    """The named variants that differ from the full system, whose own figure is given elsewhere."""
    rows = []
    for config, challenge in (("boli", RTE3), ("tree-edit", RTE1), ("slim", RTE3)):
        run = replace(challenge.command(config), stage="ablate").run()
        rows += [
            [f"`{config}`", challenge.title, row["variant"], *_difference(row)]
            for row in ablation_table(run).rows
            if row["kind"] == "variant" and row["won"] + row["lost"]
        ]
    return table(["system", "corpus", "variant", *DIFFERENCE], rows)


def grid():
    rows = []
    for challenge in _present(ENGLISH[:3]):
        run = replace(challenge.command("dependency-features"), stage="ablate").run()
        cells = [row for row in ablation_table(run).rows if row["kind"] == "grid"]
        cells.sort(key=lambda row: -row["accuracy"])
        shown = (percent(cells[at]["accuracy"]) for at in (len(cells) // 2, 0))
        rows.append([challenge.title, *shown, cells[0]["variant"], points(cells[0]["delta"])])
    return table(["corpus", "median cell", "peak", "at", "peak less shipped"], rows)


def proofs():
    rows, pooled = [], {"proof": [0, 0], "refutation": [0, 0]}
    for challenge in _present(ENGLISH):
        for split, command in (
            ("dev", _cross_validation("blue", challenge)),
            ("test", challenge.command("blue")),
        ):
            metrics = command.run().metrics
            cells = []
            for stage, counts in pooled.items():
                part = metrics["breakdowns"]["decided by"].get(stage, {"correct": 0, "pairs": 0})
                cells.append(_share(part["correct"], part["pairs"]))
                if split == "test":
                    counts[:] = counts[0] + part["correct"], counts[1] + part["pairs"]
            rows.append([f"{challenge.title} {split}", metrics["pairs"], *cells])
    total = sum(row[1] for row in rows[1::2])
    rows.append(["the test sets", total, *(_share(*counts) for counts in pooled.values())])
    return table(["pairs of", "pairs", "proved: right", "refuted: right"], rows)


def slim_by_task():
    return _by_part(RTE3.command("boli"), RTE3.command("slim"))


def labeled():
    def rows(suffix):
        names = f"plain-alignment{suffix}", f"labeled-alignment{suffix}"
        for title, commands in (
            ("RITE1 test", map(RITE1.command, names)),
            ("RITE1 dev", (_cross_validation(name, RITE1, 5) for name in names)),
        ):
            yield [f"`{names[1]}`", title, *_difference(_compare(*commands)["systems"].rows[1])]

    found = list(rows(""))
    with suppress(Unavailable):
        found += rows("-hownet")
    return table(["system", "pairs", *DIFFERENCE], found)


def categories():
    names = "plain-alignment", "labeled-alignment"
    commands = [_cross_validation(name, RITE_VAL, 5) for name in names]
    plain, both = _compare(*commands)["systems"].rows
    return (
        f"Over all {both['pairs']} pairs, plain alignment gets {percent(plain['accuracy'])} and "
        f"labeled alignment {percent(both['accuracy'])} (p = {probability(both['p_value'])}). "
        "These are the categories in which they differ by three pairs or more.\n\n"
        + _by_part(*commands, least=3)
    )


def links():
    command = Command("align", "learned-alignment", ("msr-rte2/dev",), "msr-rte2/test")
    return f"`{command}`\n\n{link_score_table(command.run()).to_markdown()}"


def hybrid():
    rows, names = [], ("nli", "hybrid")
    present = _present(ENGLISH)
    sets = {each.title: tuple(each.command("").train) for each in present}
    sets["all together"] = sum(sets.values(), ())
    for title, train in sets.items():
        commands = (Command("evaluate", name, train, cv=FOLDS) for name in names)
        alone, both = _compare(*commands)["systems"].rows
        errors = [row["pairs"] - row["correct"] for row in (alone, both)]
        rows.append([title, both["pairs"], *errors, *_difference(both)])
    return table(["dev set", "pairs", "errors of `nli`", "of `hybrid`", *DIFFERENCE], rows)


ALL = (
    *(classic_ablation, classic_on_dev, classic, variants, grid, proofs),
    *(slim_by_task, labeled, categories, links),
)


def _ablation(command):
    return f"`{command}`\n\n{replace(ablation_table(command.run()), note='').to_markdown()}"


def _present(challenges):
    return [each for each in challenges if not each.command("").absent()]


def _cross_validation(config, challenge, folds=FOLDS):
    return replace(challenge.command(config), test=None, cv=folds)


def _compare(*commands):
    return comparison_tables(line_up([each.run().folder for each in commands], (), {}, None))


def _by_part(first, second, least=0):
    rows = [
        [
            row["task"],
            row["pairs"],
            percent(row["baseline_accuracy"]),
            percent(row["accuracy"]),
            *(row[key] for key in ("both", "lost", "won", "neither")),
        ]
        for row in _compare(first, second)["tasks"].rows
        if abs(row["won"] - row["lost"]) >= least
    ]
    names = [f"`{each.config}`" for each in (first, second)]
    return table(["", "pairs", *names, "both right", "first only", "second only", "neither"], rows)


def _difference(row):
    return [points(row["delta"]), row["won"], row["lost"], probability(row["p_value"])]


def _with_interval(metrics):
    return f"{percent(metrics['accuracy'])} ({span(*metrics['interval'])})"


def _share(right, pairs):
    return f"{right} of {pairs} ({right / pairs:.0%})" if pairs else DASH
