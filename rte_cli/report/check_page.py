"""The page of `rte check --html`: the answer, claim by claim, beside its evidence."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rte_cli.checking.cases import Finding
from rte_cli.checking.outcome import CONTRADICTED, SUPPORTED, UNSUPPORTED, Check, verdict
from rte_cli.report.page import render

_TONES = {SUPPORTED: "positive", CONTRADICTED: "negative", UNSUPPORTED: "tone-4"}


class _Line(NamedTuple):
    line: int
    verdict: str
    pieces: Sequence[tuple[str, bool]]  # of its text, each with whether it is unsupported
    finding: Finding | None = None

    @property
    def tone(self) -> str:
        return _TONES.get(self.verdict, "neutral")


def check_page(check: Check, name: str, judge: str, question: str = "") -> str:
    rows = [_Line(e.line, verdict(e.label), _pieces(e), e) for e in check.claims]
    rows += [_Line(each.line, each.aside, [(each.text, False)]) for each in check.asides]
    rows.sort(key=lambda row: row.line)
    return render("check.html", check=check, rows=rows, name=name, judge=judge, question=question)


def _pieces(finding: Finding) -> list[tuple[str, bool]]:
    cuts = [0, *(at for span in finding.unsupported for at in span), len(finding.claim)]
    return [(finding.claim[a:b], bool(at % 2)) for at, (a, b) in enumerate(pairwise(cuts)) if a < b]
