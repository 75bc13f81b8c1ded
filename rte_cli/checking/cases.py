"""A case is a statement with all that a judge needs for it. A finding is the case once judged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from rte_cli.checking.evidence import Evidence, Source
from rte_cli.checking.gaps import Gaps, gaps_of
from rte_cli.checking.statements import Statement
from rte_cli.core.labels import Label
from rte_cli.core.pair import Span
from rte_cli.documents.claims import Claim
from rte_cli.documents.structure import LONGEST_SENTENCE, Sentence, as_one_text, closed

_LOOSE = re.compile(r"\b\w+(?: - \w+)+|[$£€] \d|\b\w+ (?:[,.%]|['’]s\b|n['’]t\b)")


class Quoted(Struct, frozen=True, omit_defaults=True):
    """A sentence of the evidence."""

    file: str  # empty for a text in a corpus
    line: int
    end_line: int
    text: str
    context: list[str] = []  # the headings and lead-ins that govern it
    page: int | None = None

    @classmethod
    def of(cls, sentence: Sentence) -> "Quoted":
        file = sentence.file.encode(errors="replace").decode()
        context = [each.text for each in sentence.governors]
        return cls(file, sentence.line, sentence.end_line, sentence.text, context, sentence.page)

    @property
    def place(self) -> str:
        return f"{self.file}, page {self.page}" if self.page else f"{self.file}:{self.line}"

    @property
    def in_context(self) -> str:
        return " ".join([*(closed(each, ":") for each in self.context), self.text])


class Finding(Struct, frozen=True):
    """What `rte check --json` prints for a claim."""

    claim: str
    line: int
    label: Label
    confidence: float
    score: float  # from 0 to 1, and higher for better supported
    evidence: list[Quoted]
    unsupported: list[Span]  # in `claim`
    statement: str  # what was judged


@dataclass(frozen=True)
class Case:
    statement: Statement
    source: Source
    sentences: int  # the most that are chosen as evidence
    characters: int  # the room for them and their neighbours

    @cached_property
    def evidence(self) -> Evidence:
        return self.source.evidence(self.statement.text, self.sentences, self.characters)

    @cached_property
    def gaps(self) -> Gaps:
        return gaps_of(self.statement.claim.text, self.statement.text, self.source, self.evidence)

    @property
    def is_too_long(self) -> bool:
        return len(self.statement.text) > LONGEST_SENTENCE

    @cached_property
    def readings(self) -> Sequence[tuple[str, str]]:
        """The premises and hypotheses to judge: the whole statement, and then each clause.

        There are none where the source has nothing to do with it.
        """
        if self.is_too_long or not self.evidence.read:
            return []
        half = (self.sentences + 1) // 2, self.characters // 2
        parts = [(self.source.evidence(each, *half), each) for each in self.statement.clauses]
        whole = self.evidence, self.statement.text
        premises = [(as_one_text(e.read or whole[0].read), text) for e, text in [whole, *parts]]
        return [(premise, _spaced_like(premise, text)) for premise, text in premises]

    def finding(self, label: Label, confidence: float, score: float) -> Finding:
        claim, evidence = self.statement.claim, [Quoted.of(e) for e in self.evidence.chosen]
        spans = [] if label.entails else self.gaps.spans
        return Finding(
            claim.text, claim.line, label, confidence, score, evidence, spans, self.statement.text
        )


def _spaced_like(premise: str, text: str) -> str:
    """Closes up tokenised text, as "£ 5" or "one - off", where the premise has it closed up."""
    for found in reversed([*_LOOSE.finditer(text)]):
        if (closed_up := found[0].replace(" ", "")) in premise:
            text = text[: found.start()] + closed_up + text[found.end() :]
    return text


def unchecked(claims: Sequence[Claim], cases: Sequence[Case]) -> list[Claim]:
    """Gives the sentences that were set aside, since they claim nothing."""
    checked = {each.statement.claim for each in cases}
    return [each for each in claims if each.aside and each not in checked]
