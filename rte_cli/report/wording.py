"""Fills the slots of a feature's description with the words of one pair."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from msgspec.structs import replace

from rte_cli.core.alignment import Basis
from rte_cli.core.description import Description
from rte_cli.core.pair import Span
from rte_cli.report.explanation import is_in_both, quote, why
from rte_cli.runs.format import Explanation, StoredLink

_SLOT = re.compile(
    r"{(same|matched|reworded|unmatched|weak|unlinked|opposed|linked|steps)(?::([^}]*))?}"
)
_LISTED = 6  # words in one sentence
_PHRASE = 4  # words
_EACH = 2  # sentences of one clause
_QUOTED = 200  # characters of a link's end


class Bearing(Enum):
    """What a remark says of its words."""

    MATCHED = auto()
    LACKING = auto()
    OPPOSED = auto()


_BEARINGS = {
    **dict.fromkeys(["same", "matched", "reworded"], Bearing.MATCHED),
    **dict.fromkeys(["unmatched", "weak", "unlinked"], Bearing.LACKING),
    "opposed": Bearing.OPPOSED,
}


@dataclass(frozen=True)
class Remark:
    """One thing that can be said of a pair: a clause, and one filling for its slot."""

    clause: str
    filling: str = ""
    bearing: Bearing | None = None  # none where it is about no particular words
    side: str = ""  # the sentence in which those words stand
    spans: tuple[Span, ...] = ()
    cause: str = ""  # the reason of its link, where it tells that
    is_listed: bool = False  # the fillings of its clause make one list, and not a sentence each

    def shares_a_word_with(self, other: "Remark") -> bool:
        """Tells whether two remarks are about one word. Two occurrences count as one."""
        is_equal = self.is_listed and self.filling.lower() == other.filling.lower()
        return is_equal or (self.side == other.side and _overlap(self.spans, other.spans))


def has_slot(clause: str) -> bool:
    return bool(_SLOT.search(clause))


def sentences(remarks: Sequence[Remark]) -> list[str]:
    """Puts remarks into words, with their clauses in the order in which they first come."""
    by_clause: dict[str, list[Remark]] = {}
    for remark in remarks:
        by_clause.setdefault(remark.clause, []).append(remark)
    made = []
    for clause, own in by_clause.items():
        if own[0].is_listed:
            in_order = sorted(own, key=lambda remark: remark.spans)
            fillings = [listed(list(dict.fromkeys(remark.filling for remark in in_order)))]
        else:
            fillings = list(dict.fromkeys(remark.filling for remark in own))[:_EACH]
        made += [as_sentence(_filled(clause, filling)) for filling in fillings]
    return made


def as_sentence(clause: str) -> str:
    """Adds a capital and a full stop, but a feature's name keeps its small letter."""
    first = clause.partition(" ")[0]
    start = clause[:1].upper() if first.isalpha() else clause[:1]
    return f"{start}{clause[1:]}{'' if clause.endswith('.') else '.'}"


class Wording:
    """Finds what a clause says of one pair. Of the links' sources, it names those `credited`."""

    def __init__(self, explanation: Explanation, credited: Container[str] | None = None) -> None:
        self._pair, self._credited = explanation.pair, credited
        self._alignments = {each.group: each for each in explanation.alignments}

    def remarks(self, clauses: Sequence[str], about: Description) -> list[Remark]:
        return [remark for clause in clauses for remark in self._remarks(clause, about)]

    def _remarks(self, clause: str, about: Description) -> Iterator[Remark]:
        if not (slot := _SLOT.search(clause)):
            yield Remark(clause)
        elif alignment := self._alignments.get(about.group):
            kind, names = slot[1], (slot[2] or "").split()
            if kind == "steps":
                for step in alignment.steps:
                    if step.name in names or not names:
                        yield Remark(clause, step.detail if names else step.line)
                return
            links = [each for each in alignment.links if each.source in names or not names]
            links = list(filter(self._test(kind, about.reverse), links))
            for link in _merged(links) if kind in ("reworded", "opposed") else links:
                yield self._remark(clause, kind, link, about.reverse)

    def _test(self, kind: str, reverse: bool) -> Callable[[StoredLink], bool]:
        own = "text" if reverse else "hypothesis"
        tests: dict[str, Callable[[StoredLink], bool]] = {
            "same": self._is_same,
            "matched": _supports,
            "reworded": lambda link: _supports(link) and not self._is_same(link),
            "unmatched": lambda link: not link.score and self._is_missing(link, own, self._short),
            "weak": lambda link: link.score < 1 and self._is_missing(link, own, self._same),
            "unlinked": lambda link: not link.score and bool(getattr(link, own)),
            "opposed": lambda link: link.score < 0,
            "linked": lambda link: bool(link.text and link.hypothesis),
        }
        return tests[kind]

    def _remark(self, clause: str, kind: str, link: StoredLink, reverse: bool) -> Remark:
        given, own = ("hypothesis", "text") if reverse else ("text", "hypothesis")
        if kind == "linked":
            return Remark(clause, f"{self._quoted(link, given)}: {self._why(link)}")
        bearing = _BEARINGS[kind]
        side = own if bearing is Bearing.LACKING else "hypothesis" if link.hypothesis else "text"
        words = side, tuple(getattr(link, side))
        if kind not in ("reworded", "opposed"):
            filling = self._quoted(link, given if kind == "same" else own)
            return Remark(clause, filling, bearing, *words, is_listed=True)
        ends = dict.fromkeys(self._quoted(link, e) for e in (given, own) if getattr(link, e))
        compared = (" matches " if link.score > 0 else " opposes ").join(ends)
        filling = f"{compared}: {self._why(link)}".removesuffix(": ")
        return Remark(clause, filling, bearing, *words, cause=link.reason)

    def _is_same(self, link: StoredLink) -> bool:
        """Says whether it joins equal words, or two forms of one word."""
        if not _supports(link):
            return False
        ours, theirs = (self._words(link, side) for side in ("text", "hypothesis"))
        are_forms = link.source == Basis.IDENTITY and len(f"{ours} {theirs}".split()) == 2
        return are_forms or ours.casefold() == theirs.casefold()

    def _is_missing(self, link: StoredLink, side: str, matches: Sequence[StoredLink]) -> bool:
        """Tells whether the other sentence really lacks a link's words.

        A group may leave words unlinked that the other sentence has, or that others match.
        """
        spans = getattr(link, side)
        if not spans or is_in_both(self._pair, side, spans):
            return False
        ends = [end for match in matches for end in getattr(match, side)]
        return not all(any(a <= start and stop <= b for a, b in ends) for start, stop in spans)

    @cached_property
    def _short(self) -> list[StoredLink]:
        """Gives the positive links of all the groups, but for those between whole clauses."""
        links = (link for each in self._alignments.values() for link in each.links)
        return [k for k in links if _supports(k) and len(self._words(k, "text").split()) <= _PHRASE]

    @cached_property
    def _same(self) -> list[StoredLink]:
        return list(filter(self._is_same, self._short))

    def _why(self, link: StoredLink) -> str:
        is_credited = self._credited is None or link.source in self._credited
        return why(self._pair, link) if is_credited else link.reason

    def _words(self, link: StoredLink, side: str) -> str:
        return " ".join(quote(getattr(self._pair, side), getattr(link, side)).split())

    def _quoted(self, link: StoredLink, side: str) -> str:
        words = self._words(link, side)
        return f"“{words}”" if len(words) <= _QUOTED else f"“{words[:_QUOTED]}…”"


def _filled(clause: str, filling: str) -> str:
    return _SLOT.sub(lambda _: filling, clause, count=1)


def _supports(link: StoredLink) -> bool:
    return bool(link.text and link.hypothesis and link.score > 0)


def _overlap(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a < d and c < b for a, b in spans for c, d in others)


def _merged(links: Sequence[StoredLink]) -> list[StoredLink]:
    """Gives the strongest first, and one link for all the words of a name or a quantity."""
    merged: dict[tuple[str, tuple[Span, ...]], StoredLink] = {}
    for link in sorted(links, key=lambda link: -abs(link.score)):
        key = link.reason, tuple(link.text)
        if (known := merged.setdefault(key, link)) is not link:
            merged[key] = replace(known, hypothesis=known.hypothesis + link.hypothesis)
    return list(merged.values())


def listed(words: Sequence[str]) -> str:
    if len(words) > _LISTED + 1:
        words = [*words[:_LISTED], f"{len(words) - _LISTED} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
