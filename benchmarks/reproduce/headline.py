"""The README's table, which repeats a few figures of the results page."""

import re

from benchmarks.pages import ROOT, table
from rte_cli.report.columns import DASH

SYSTEMS = {
    "boli": "word overlap with WordNet",
    "classic": "the best with no neural judge",
    "labeled-alignment": "an aligner learned on Chinese",
    "nli": "DeBERTa-v3-large",
    "nli-multilingual": "mDeBERTa-v3-base",
}
CORPORA = {
    "RTE1": "rte1",
    "RTE2": "rte2",
    "RTE3": "rte3",
    "RTE5": "rte5",
    "RITE1": "rite1-cs",
}


def headline(page):
    text = (ROOT / page).read_text(encoding="utf-8")

    def figure(system, corpus):
        row = rf"^\| `{system}` \| [^|]+ \| ([\d.]+) \|.* --test {corpus}/test` \|$"
        found = re.search(row, text, re.MULTILINE)
        return found[1] if found else DASH

    rows = [
        [f"`{system}`", what, *(figure(system, corpus) for corpus in CORPORA.values())]
        for system, what in SYSTEMS.items()
    ]
    return table(["config", "what it is", *CORPORA], rows)
