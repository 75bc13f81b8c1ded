"""What a perturbation is given and gives back, and the words that it may use."""

import re
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rte_cli.core.document import Document
from rte_cli.core.pair import Span
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.semantics.roles import Roles, roles

WORDS = "perturbations.tsv"


class Changed(NamedTuple):
    text: str
    hypothesis: str
    change: str  # in words, such as "won → did not win"


@dataclass(frozen=True)
class Original:
    """The documents have tokens only for the perturbations that need a parser."""

    text: Document
    hypothesis: Document
    language: str
    random: Random

    @property
    def reading(self) -> Roles:
        """Gives the analysis of the hypothesis."""
        return roles(self.hypothesis, self.language)

    def words(self, kind: str) -> frozenset[str]:
        return kinds(self.language, WORDS)[kind]

    def new_name(self, kind: str) -> str | None:
        """Gives a name of this kind that is in neither the text nor the hypothesis."""
        both = f"{self.text.text} {self.hypothesis.text}".casefold()
        free = [name for name in sorted(self.words(kind)) if name.casefold() not in both]
        return self.random.choice(free) if free else None

    def with_hypothesis(self, *edits: tuple[Span, str]) -> Changed:
        """Gives the pair with spans of its hypothesis replaced. They must not overlap."""
        edited = written = self.hypothesis.text
        for (start, end), new in sorted(edits, reverse=True):
            edited = edited[:start] + new + edited[end:]
        change = ", ".join(f"{written[start:end]} → {new}" for (start, end), new in edits)
        return Changed(self.text.text, edited, change)


def span(document: Document, first: int, last: int | None = None) -> Span:
    return document.tokens[first].start, document.tokens[first if last is None else last].end


def whole_word(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")


def cased_like(model: str, words: str) -> str:
    return words[0].upper() + words[1:] if model[0].isupper() else words
