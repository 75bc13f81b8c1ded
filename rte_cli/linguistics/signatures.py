"""Implication signatures: what a word such as "manage" or "doubt" implies of its complement."""

from functools import cache
from typing import NamedTuple

from rte_cli.core.language import table


class Signature(NamedTuple):
    kind: str
    affirmed: str  # the complement's polarity where the word is affirmed: +, - or ?
    negated: str
    complement: str  # the kind of complement that it holds for


@cache
def signatures(language: str) -> dict[str, list[Signature]]:
    """Each word's, in the order of the language's file."""
    found: dict[str, list[Signature]] = {}
    for *columns, words in table(language, "embedding.tsv"):
        for word in words.split():
            found.setdefault(word, []).append(Signature(*columns))
    return found
