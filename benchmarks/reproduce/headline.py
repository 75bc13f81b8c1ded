"""The README's two tables, which repeat a few figures of the results page."""

import re

from benchmarks.pages import ROOT, table
from benchmarks.reproduce.tables import RTE
from rte_cli.report.columns import DASH

# The sections that have two labels.
SECTIONS = ("rte", "rite", "neural-rte", "neural-rite", "neural-rite-english")

CHALLENGE_SYSTEMS = ("nli", "nli-multilingual", "classic", "classic-zh", "boli")
# Each column with its name on the results page.
CHALLENGES = {name.upper(): name for name in RTE} | {"RITE1": "rite1-cs", "RITE-VAL": "rite-val-cs"}

REASONING_SYSTEMS = ("nli", "hybrid", "nli-fast", "hybrid-fast", "logic")
REASONING = {
    "six unread sets": "unread, without MED",
    "MED, unread": "med",
    "eleven sets developed on": "developed on",
}


def headline(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    figures = {key: figure for name in SECTIONS for key, figure in _figures(text, name)}
    by_set = _figures(text, "neural-hybrid-sets")  # its rows are sets, and its columns systems
    figures |= {(system.strip("`"), name.strip("*")): figure for (name, system), figure in by_set}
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
    rows = [
        [f"`{system}`", *(figures.get((system, name), DASH) for name in columns.values())]
        for system in systems
    ]
    return table(["system", *columns], rows)
