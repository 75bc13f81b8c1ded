"""The words of a claim that its source lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from rte_cli.checking.evidence import Evidence, Source
from rte_cli.checking.words import Word, terms_of, words_of
from rte_cli.core.pair import Span
from rte_cli.documents.framing import pattern
from rte_cli.documents.structure import as_one_text


class Gaps(NamedTuple):
    words: int  # its content words
    names: int  # and numbers, that are nowhere in the source
    share: float  # of all its content words that are not, with half for a word of like meaning
    spans: list[Span]  # the likeliest to be at fault, if the claim is unsupported
    is_denied: bool = False  # whether the evidence has its words only in a clause that it denies


def gaps_of(claim: str, statement: str, source: Source, evidence: Evidence) -> Gaps:
    """Counts the gaps of the statement, and points at words of the claim as it was written."""
    words = {w.term: w for w in words_of(statement, source.language) if w.is_content}.values()
    lacks = [1 - source.likeness(word) for word in words]
    names = sum(w.is_name or w.is_number for w in words if not source.likeness(w))
    share, is_denied = sum(lacks) / (len(lacks) or 1), _is_denied(statement, source, evidence)
    return Gaps(len(lacks), names, share, _suspects(claim, statement, source, evidence), is_denied)


def _is_denied(statement: str, source: Source, evidence: Evidence) -> bool:
    """Says whether the evidence is such as "The court rejected the allegation that Ann lied".

    A model often finds "Ann lied" in that. A statement that is itself negative is left to it.
    """
    language, denial = source.language, pattern(source.language, "denial")
    text = as_one_text(evidence.chosen)
    denied = [
        found[0].partition(" that")[2] for e in evidence.chosen for found in denial.finditer(e.text)
    ]
    if not denied or denial.search(statement) or pattern(language, "negation").search(statement):
        return False
    shared = set(terms_of(statement, language)) & set(terms_of(text, language))

    def has_all(part: str) -> bool:
        return shared <= set(terms_of(part, language))

    return any(map(has_all, denied)) and not any(
        has_all(denial.sub("", e.text)) for e in evidence.chosen
    )


def _suspects(claim: str, statement: str, source: Source, evidence: Evidence) -> list[Span]:
    """Gives the runs of words that the source lacks, other than those that it only rewords.

    Failing those, it gives the words that the evidence lacks, or its best sentence does, and else
    the whole claim.
    """
    judged = set(terms_of(statement, source.language))
    content = [
        word for word in words_of(claim, source.language) if word.is_content and word.term in judged
    ]
    runs = _joined([word for word in content if source.likeness(word) < 1], content)
    absent = [word.span[0] for word in content if not source.likeness(word)]
    shown, best = (
        {word.term for word in words_of(as_one_text(each), source.language)}
        for each in (evidence.chosen, evidence.best)
    )
    return (
        [(start, end) for start, end in runs if any(start <= at < end for at in absent)]
        or _joined([word for word in content if word.term not in shown], content)
        or _joined([word for word in content if word.term not in best], content)
        or [(0, len(claim))]
    )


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
