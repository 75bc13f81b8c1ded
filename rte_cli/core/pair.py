"""A text, a hypothesis and what is known about the two."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rte_cli.core.labels import Label

Span = tuple[int, int]
"""Character offsets: the start, and one past the end."""


class GoldLink(Struct, frozen=True):
    """A link that a corpus supplies between its text and its hypothesis."""

    text: Span
    hypothesis: Span
    sure: bool = True


class Pair(Struct, frozen=True):
    id: str
    text: str
    hypothesis: str
    label: Label | None = None
    meta: dict[str, str] = {}  # task, length, category
    links: tuple[GoldLink, ...] | None = None

    @property
    def question(self) -> str:
        """Gives the question that the hypothesis answers, if there is one."""
        return self.meta.get("question", "")


@lru_cache(2**16)
def skeleton(text: str) -> str:
    """Gives a text's letters and digits, so that two copies are equal however they were typed."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text


def content(pair: Pair) -> tuple[str, str]:
    """Gives the skeletons of text and hypothesis, which are equal for two copies of a pair."""
    return skeleton(pair.text), skeleton(pair.hypothesis)


def texts_of(pairs: Iterable[Pair]) -> list[str]:
    return list(dict.fromkeys(text for pair in pairs for text in (pair.text, pair.hypothesis)))
