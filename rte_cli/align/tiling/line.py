"""One member of a pair as a line of characters, in which each position knows its word."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from rte_cli.core.document import Constituent, Document
from rte_cli.core.language import table
from rte_cli.knowledge.script import normal_form
from rte_cli.linguistics.tokens import is_stopword

CUES = "cues.tsv"
_DIGITS = re.compile(r"[\d.,．]{2,}(?<=\d)|[〇零一二三四五六七八九十百千万萬亿億两兩]{2}")


@dataclass(frozen=True)
class CharacterLine:
    document: Document
    language: str

    @cached_property
    def string(self) -> str:
        """Gives the view `characters` between ^ and $, so that two lines share their ends."""
        forms = (normal_form(each.value, self.language)[0] for each in self._characters.values())
        return f"^{''.join(forms)}$"

    @cached_property
    def content(self) -> set[int]:
        """Gives the positions that are in no stopword."""
        tokens, characters = self.document.tokens, self._characters.items()
        return {at for at, each in characters if not is_stopword(tokens[each.head], self.language)}

    def positions(self, constituents: Iterable[Constituent | None]) -> set[int]:
        spans = (span for each in constituents if each for span in each.spans)
        return {self._at[at] for span in spans for at in range(*span) if at in self._at}

    def spell(self, constituent: Constituent) -> str:
        return "".join(self.string[at] for at in sorted(self.positions([constituent])))

    def stretch(self, positions: Iterable[int]) -> Constituent | None:
        """Gives consecutive positions as one constituent. The line's two ends make none."""
        if not (inner := [at for at in positions if at in self._characters]):
            return None
        own = [self._characters[at] for at in inner]
        tokens = tuple(dict.fromkeys(each.head for each in own))
        span, value = (
            (own[0].spans[0][0], own[-1].spans[0][1]),
            self.string[inner[0] : inner[-1] + 1],
        )
        return Constituent("characters", tokens, (span,), tokens[-1], "X", value)

    def cuts_number(self, position: int) -> bool:
        """Says whether this position and the one before it are digits of one number."""
        before, after = self._characters.get(position - 1), self._characters.get(position)
        if not (before and after):
            return False
        return bool(_DIGITS.fullmatch(self.document.text, before.spans[0][0], after.spans[0][1]))

    def widened(self, positions: range) -> range:
        """Gives these positions, with the rest of a number that they begin or end in."""
        start, stop = positions.start, positions.stop
        while self.cuts_number(start):
            start -= 1
        while self.cuts_number(stop):
            stop += 1
        return range(start, stop)

    def cues(self, kind: str) -> list[range]:
        """Finds the cues of a kind. The longest wins, so 非洲 (Africa) hides 非 (not)."""
        kind_of, pattern = _cues(self.language)
        found = pattern.finditer(self.string)
        return [range(*each.span()) for each in found if kind_of[each[0]] == kind]

    def are_coordinated(self, first: range, second: range) -> bool:
        """Tells whether the words between two stretches begin and end with one like "and"."""
        (_, start), (end, _) = (self._characters[at].spans[0] for at in (first[-1], second[0]))
        between = normal_form(self.document.text[start:end], self.language).strip('「」《》“”" ')
        joiners = tuple(word for word, kind in _cues(self.language)[0].items() if kind == "joiner")
        return between.startswith(joiners) and between.endswith(joiners)

    @cached_property
    def _characters(self) -> dict[int, Constituent]:
        return dict(enumerate(self.document.views["characters"].constituents, 1))

    @cached_property
    def _at(self) -> dict[int, int]:
        """Gives the position of each offset into the document's text."""
        return {each.spans[0][0]: at for at, each in self._characters.items()}


@cache
def _cues(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    rows = table(language, CUES)
    kind_of = {normal_form(word, language): kind for kind, words in rows for word in words.split()}
    return kind_of, re.compile("|".join(map(re.escape, sorted(kind_of, key=len, reverse=True))))
