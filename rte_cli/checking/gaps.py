"""The words of a claim that its source lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from rte_cli.checking.evidence import Evidence, Source
from rte_cli.checking.words import Word, words_of
from rte_cli.core.pair import Span
from rte_cli.documents.structure import as_one_text


class Gaps(NamedTuple):
    words: int  # its content words
    names: int  # and numbers, that are nowhere in the source
    share: float  # of all its content words that are not, with half for a word of like meaning
    spans: list[Span]  # the likeliest to be at fault, if the claim is unsupported


def gaps_of(claim: str, statement: str, source: Source, evidence: Evidence) -> Gaps:
    """Counts the gaps of the statement, and points at words of the claim as it was written."""
    words = {w.term: w for w in words_of(statement, source.language) if w.is_content}.values()
    lacks = [1 - source.likeness(word) for word in words]
    names = sum(lack == 1 for word, lack in zip(words, lacks, strict=True) if _is_exact(word))
    return Gaps(
        len(lacks), names, sum(lacks) / (len(lacks) or 1), _suspects(claim, source, evidence)
    )


def _is_exact(word: Word) -> bool:
    return word.is_name or word.is_number


def _suspects(claim: str, source: Source, evidence: Evidence) -> list[Span]:
    """Gives the first of these that the claim has: names and numbers that the source lacks, other
    words that it lacks, words that the evidence lacks, and else the whole claim.
    """
    words = list(words_of(claim, source.language))
    content = [word for word in words if word.is_content]
    absent = [word for word in content if not source.likeness(word)]
    shown = {word.term for word in words_of(as_one_text(evidence.chosen), source.language)}
    chosen = [*filter(_is_exact, absent)] or absent or [w for w in content if w.term not in shown]
    return _joined(chosen, content) or [(0, len(claim))]


def _joined(chosen: Sequence[Word], content: Sequence[Word]) -> list[Span]:
    """Gives one span for chosen words that no other content word stands between."""
    spans: list[Span] = []
    wanted, is_open = set(chosen), False
    for word in sorted(content, key=lambda each: each.span):
        if word in wanted:
            start, end = spans.pop() if is_open else word.span
            spans.append((start, max(end, word.span[1])))
        is_open = word in wanted or bool(spans and word.span[0] < spans[-1][1])
    return spans
