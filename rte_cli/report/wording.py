"""Fills the slots of a feature's description with the words of one pair."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from rte_cli.core.alignment import SAME_WORD
from rte_cli.core.description import Description
from rte_cli.core.pair import Span
from rte_cli.report.explanation import quote, why
from rte_cli.runs.format import Explanation, StoredLink

_SLOT = re.compile(
    r"{(same|matched|unmatched|unlinked|weak|reworded|opposed|linked|steps)(?::([^}]*))?}"
)
_LISTED = 6  # words in one sentence
_EACH = 2  # sentences of one clause
_QUOTED = 200  # characters of a link's end

_End = tuple[str, tuple[Span, ...]]  # a side, and the spans of a link on it


def has_slot(clause: str) -> bool:
    return bool(_SLOT.search(clause))


class Wording:
    """Makes the sentences on one question about a pair. It says nothing twice."""

    def __init__(self, explanation: Explanation) -> None:
        self._pair = explanation.pair
        self._alignments = {each.group: each for each in explanation.alignments}
        self._said: set[str] = set()
        self._named: dict[tuple[str, bool], list[Span]] = {}  # by side, and as matched or not
        self._opposed: list[StoredLink] = []

    def sentences(self, clauses: Sequence[str], about: Description) -> list[str] | None:
        """None if no clause applies to the pair; empty if all that apply have been said."""
        found = [self._filled(clause, about) for clause in clauses]
        if all(each is None for each in found):
            return None
        return [sentence for each in found for sentence in self._new(each or ())]

    def _new(self, clauses: Sequence[str]) -> Iterator[str]:
        for clause in clauses[:_EACH]:
            if not any(each.startswith(clause) or clause.startswith(each) for each in self._said):
                self._said.add(clause)
                yield as_sentence(clause)

    def _filled(self, clause: str, about: Description) -> list[str] | None:
        if not (slot := _SLOT.search(clause)):
            return [clause]
        if not (alignment := self._alignments.get(about.group)):
            return None
        names = (slot[2] or "").split()
        fillings: list[str] | None
        if slot[1] == "steps":
            steps = [each for each in alignment.steps if each.name in names or not names]
            fillings = [e.detail if names else f"{e.name}: {e.detail}" for e in steps] or None
        else:
            links = [each for each in alignment.links if each.source in names or not names]
            if slot[1] in ("unmatched", "weak"):
                links = [each for each in links if self._shared.isdisjoint(_ends(each))]
            fillings = self._links(slot[1], links, about.reverse)
        return fillings and [clause.replace(slot[0], each) for each in fillings]

    @cached_property
    def _shared(self) -> set[_End]:
        """Words that stand in both sentences. A group of statements may leave them unlinked."""
        links = (link for each in self._alignments.values() for link in each.links)
        return {end for k in links if _supports(k) and self._is_same(k) for end in _ends(k)}

    def _links(self, slot: str, links: list[StoredLink], reverse: bool) -> list[str] | None:
        def own(link: StoredLink) -> list[Span]:
            return link.text if reverse else link.hypothesis

        tests: dict[str, Callable[[StoredLink], bool]] = {
            "same": lambda link: _supports(link) and self._is_same(link),
            "matched": _supports,
            "reworded": lambda link: _supports(link) and not self._is_same(link),
            "unmatched": lambda link: bool(own(link)) and not link.score,
            "unlinked": lambda link: bool(own(link)) and not link.score,
            "weak": lambda link: bool(own(link)) and link.score < 1,
            "opposed": lambda link: link.score < 0,
            "linked": lambda link: bool(link.text and link.hypothesis),
        }
        if not (chosen := list(filter(tests[slot], links))):
            return None
        chosen = self._unsaid(slot, chosen, "text" if reverse else "hypothesis")
        if slot == "linked":
            given = "hypothesis" if reverse else "text"
            return [f"{self._quoted(given, getattr(link, given))}: {why(link)}" for link in chosen]
        if slot in ("reworded", "opposed"):
            return [self._compared(link, reverse) for link in _merged(chosen)]
        side = "text" if reverse != (slot == "same") else "hypothesis"  # where they surely stand
        spans = _joined([span for link in chosen for span in getattr(link, side)])
        sentence = getattr(self._pair, side)
        words = list(dict.fromkeys(_in_quotes(sentence[start:end]) for start, end in spans))
        return [_listed(words)] if words else []

    def _unsaid(self, slot: str, links: list[StoredLink], side: str) -> list[StoredLink]:
        """Several groups link the same words, and several features count the same links."""
        supports = slot in ("same", "matched", "reworded")
        side = "hypothesis" if supports else side
        named = self._named.setdefault((side, supports), [])
        if slot == "opposed":
            links = [
                link
                for link in links
                if not any(
                    e.reason == link.reason or _overlap(e.hypothesis, link.hypothesis)
                    for e in self._opposed
                )
            ]
            self._opposed += links
        else:
            links = [
                link
                for link in links
                if not all(_overlap([span], named) for span in getattr(link, side))
            ]
        named += [span for link in links for span in getattr(link, side)]
        return links

    def _is_same(self, link: StoredLink) -> bool:
        return link.reason.startswith(SAME_WORD) or (
            quote(self._pair.text, link.text).casefold()
            == quote(self._pair.hypothesis, link.hypothesis).casefold()
        )

    def _compared(self, link: StoredLink, reverse: bool) -> str:
        sides = ("hypothesis", "text") if reverse else ("text", "hypothesis")
        ends = [self._quoted(side, spans) for side in sides if (spans := getattr(link, side))]
        verb = " matches " if link.score > 0 else " opposes "
        return f"{verb.join(dict.fromkeys(ends))}: {why(link)}".removesuffix(": ")

    def _quoted(self, side: str, spans: Sequence[Span]) -> str:
        return _in_quotes(quote(getattr(self._pair, side), spans))


def _in_quotes(words: str) -> str:
    line = " ".join(words.split())
    return f"“{line}”" if len(line) <= _QUOTED else f"“{line[:_QUOTED]}…”"


def as_sentence(clause: str) -> str:
    """A clause that opens with a feature's name keeps its small letter."""
    first = clause.partition(" ")[0]
    start = clause[:1].upper() if first.isalpha() else clause[:1]
    return f"{start}{clause[1:]}{'' if clause.endswith('.') else '.'}"


def _supports(link: StoredLink) -> bool:
    return bool(link.text and link.hypothesis and link.score > 0)


def _ends(link: StoredLink) -> list[_End]:
    return [("text", tuple(link.text)), ("hypothesis", tuple(link.hypothesis))]


def _overlap(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a < d and c < b for a, b in spans for c, d in others)


def _joined(spans: Sequence[Span]) -> list[Span]:
    """In order, with those that overlap as one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _merged(links: Sequence[StoredLink]) -> list[StoredLink]:
    """The strongest first. The words of one name or quantity share a link."""
    merged: dict[str, StoredLink] = {}
    for link in sorted(links, key=lambda link: -abs(link.score)):
        known = merged.setdefault(link.reason, link)
        if known is not link and known.text == link.text:
            merged[link.reason] = replace(known, hypothesis=known.hypothesis + link.hypothesis)
    return list(merged.values())


def _listed(words: Sequence[str]) -> str:
    if len(words) > _LISTED + 1:
        words = [*words[:_LISTED], f"{len(words) - _LISTED} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
