"""The README's two tables, which repeat a few figures of the results page."""

import re

from benchmarks.pages import ROOT, table
from benchmarks.reproduce.tables import SAMPLES
from rte_cli.report.columns import DASH

SECTIONS = (  # all two-way
    *("rte", "rite", "reasoning-samples"),
    *("neural-rte", "neural-rte4", "neural-rite-val", "neural-hybrid"),
)

CHALLENGE_SYSTEMS = ("nli", "hybrid", "nli-multilingual", "classic", "classic-zh", "boli")
# Each column with its names on the results page. `--on rte3` and `--on rte4` train on rte3/dev.
CHALLENGES = {
    "RTE1": ["rte1"],
    "RTE2": ["rte2"],
    "RTE3": ["rte3", "rte3/test"],
    "RTE4": ["rte4", "rte4/test"],
    "RTE5": ["rte5"],
    "RITE1": ["rite1-cs"],
    "RITE-VAL": ["rite-val-cs"],
}

REASONING_SYSTEMS = ("nli", "hybrid", "natural-logic", "classic", "boli")
# One name a column, so that a sample's figure never stands beside a whole set's.
REASONING = {
    title: [sample]
    for title, sample in zip(("SICK", "MED", "FraCaS ‡", "hans-like ‡"), SAMPLES, strict=True)
}


def headline(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    figures = {key: figure for name in SECTIONS for key, figure in _figures(text, name)}
    tables = ((CHALLENGE_SYSTEMS, CHALLENGES), (REASONING_SYSTEMS, REASONING))
    return "\n\n".join(_table(figures, systems, columns) for systems, columns in tables)


def _figures(text, name):
    """The cells of a section's table, each under its system and its corpus."""
    section = "".join(re.findall(rf"<!-- {name} -->(.*?)<!-- end -->", text, re.DOTALL))
    lines = [line.strip("| ").split(" | ") for line in re.findall(r"^\|.*", section, re.MULTILINE)]
    for system, *cells in lines[2:]:
        for corpus, cell in zip(lines[0][1:], cells, strict=True):
            yield (system, corpus.replace("\\", "")), cell.strip("*†")


def _table(figures, systems, columns):
    def cell(system, names):
        return next((figures[system, name] for name in names if (system, name) in figures), DASH)

    rows = [
        [f"`{system}`", *(cell(system, names) for names in columns.values())] for system in systems
    ]
    return table(["system", *columns], rows)
