"""A text's words as terms to look up, with no parser, so that a large source costs little."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rte_cli.core.characters import UNSPACED
from rte_cli.core.language import table, word_list
from rte_cli.core.pair import Span
from rte_cli.knowledge.base import Knowledge
from rte_cli.knowledge.script import normal_form
from rte_cli.linguistics.tokens import normal
from rte_cli.linguistics.typography import APOSTROPHE

BOTH_WAYS = ("wordnet.synonym", "wordnet.derivation", "wordnet.pertainym", "wordnet.antonym")
"""The sources whose related words tell that two sentences speak of the same thing."""

_PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")
_LETTERS = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f])+"
_WORD = re.compile(
    rf"(?P<unspaced>[{UNSPACED}]+)"
    r"|(?P<number>\d+(?:, ?\d{3}\b)*(?:\.\d+)?)(?:st|nd|rd|th|s|bn|m|k)?(?![^\W\d_])"
    rf"|(?P<letters>{_LETTERS}|\d+)(?:{APOSTROPHE}(?:s|t|d|m|ll|re|ve)\b)?"
)


class Word(NamedTuple):
    term: str  # a lemma, a number in digits, or one or two characters of Chinese or Japanese
    span: Span
    is_name: bool = False  # it has a capital, and does not open its sentence
    is_number: bool = False
    is_content: bool = True
    is_rough: bool = False  # a number such as "about 300" or "the 1960s"


def words_of(text: str, language: str) -> Iterator[Word]:
    stopwords = word_list(language, "stopwords.txt")
    for at, found in enumerate(_WORD.finditer(text)):
        if found["unspaced"]:
            run, start = normal_form(found[0], language), found.start()
            pieces = ((i, size) for size in (1, 2) for i in range(len(run) - size + 1))
            for i, size in pieces:
                term = run[i : i + size]
                yield Word(term, (start + i, start + i + size), is_content=term not in stopwords)
            continue
        written = found["number"] or found["letters"]
        term = _term(written, language)
        opens = (
            not at
            or text[max(found.start() - 3, 0) : found.start()].rstrip(" \"“'‘")[-1:] in ":.!?"
        )
        is_name = len(written) > 1 and written[0].isupper() and not opens
        is_content = is_name or not (term in stopwords or written.lower() in stopwords)
        is_content &= not found[0].lower().endswith(("n't", "n’t"))
        is_number = term[0].isdigit() and written.lower() != "one"
        is_rough = is_number and _is_rough(found, language)
        yield Word(term, found.span(), is_name, is_number, is_content, is_rough)


def _is_rough(number: re.Match[str], language: str) -> bool:
    before = number.string[max(number.start() - 20, 0) : number.start()].lower().rstrip("$£€ ")
    return number[0].endswith("0s") or f" {before}".endswith(_bounds(language))


@cache
def _bounds(language: str) -> tuple[str, ...]:
    """Gives the words that make the number after them inexact, as " more than" does."""
    rows = (words for kind, _, words in table(language, "quantities.tsv") if kind == "before")
    return tuple(f" {each.replace('_', ' ')}" for words in rows for each in words.split())


def terms_of(text: str, language: str) -> list[str]:
    return [word.term for word in words_of(text, language) if word.is_content]


def related_words(word: str, sources: Sequence[Knowledge]) -> list[str]:
    """Gives the words and phrases that the sources relate to a lemma, as any part of speech."""
    rules = (
        source.rules(normal_form(word, source.language), part)
        for source in sources
        for part in _PARTS_OF_SPEECH
    )
    return list(dict.fromkeys(other for each in rules for other in each))


@lru_cache(2**17)
def _term(written: str, language: str) -> str:
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    word = normal(written)
    if word[0].isdigit():
        return re.sub(r"[, ]|\.0+$", "", word)
    if word in _digits(language):
        return _digits(language)[word]
    return lemmatize(word, language).lower() if language in SUPPORTED_LANGUAGES else word


@cache
def _digits(language: str) -> dict[str, str]:
    rows = table(language, "quantities.tsv")
    return {
        word: value
        for kind, value, words in rows
        if kind in ("digit", "ordinal")
        for word in words.split()
    }
