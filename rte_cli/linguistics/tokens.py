"""Single tokens: their normal forms, and whether they carry content."""

import re
import sys
import unicodedata
from functools import lru_cache

from rte_cli.core.characters import UNSPACED
from rte_cli.core.document import Constituent, Document, Token, per_parse
from rte_cli.core.language import word_list
from rte_cli.linguistics.typography import APOSTROPHE, DASH, SUPERSCRIPT

CLOSED_CLASSES = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_APOSTROPHE = re.compile(rf"{APOSTROPHE}(?=\w)")
_POWER = re.compile(rf"(?<=\d){SUPERSCRIPT}")
_DASH = re.compile(DASH)
# Python counts no combining mark as a letter. These are the accents, and the vowels of scripts
# from Hebrew to Thai.
_LETTER = (
    rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0980-\u0e4e])"
)
_WRITTEN_WORD = re.compile(rf"[{UNSPACED}]|{_LETTER}+(?:'{_LETTER}+)?")


@lru_cache(maxsize=1 << 16)
def normal(text: str) -> str:
    """Gives lower case, with one form for full-width characters, apostrophes and minus signs."""
    text = _POWER.sub(r"^\g<0>", _APOSTROPHE.sub("'", text))  # or 10³ would be 103
    return _DASH.sub("-", unicodedata.normalize("NFKC", text).lower())


def written_words(text: str) -> list[str]:
    """Gives the words in their normal forms, with no parser. A Chinese character counts as one."""
    return list(map(sys.intern, _WRITTEN_WORD.findall(normal.__wrapped__(text))))


def lemma(token: Token) -> str:
    return normal(token.lemma or token.text)


@per_parse
def lemmas(document: Document) -> tuple[str, ...]:
    return tuple(map(lemma, document.tokens))


def is_punctuation(token: Token) -> bool:
    """Tells whether a token has no letter or digit. Taggers are unreliable on odd marks."""
    return not (token.text.isalnum() or any(map(str.isalnum, token.text)))


def is_stopword(token: Token, language: str) -> bool:
    """Tells whether a token is a stopword, by the language's list or else by its tag.

    "US" and "May" are not stopwords.
    """
    return _is_stopword(token.text, token.lemma, token.upos, language)


@lru_cache(maxsize=1 << 16)
def _is_stopword(text: str, base: str, tag: str, language: str) -> bool:
    stopwords = word_list(language, "stopwords.txt")
    if not stopwords:
        return tag in CLOSED_CLASSES
    if normal(text) not in stopwords and normal(base) not in stopwords:
        return False
    if text.endswith("."):  # "Mr." is tagged as a name
        return True
    noun = tag == "NOUN" and text.lower() != text.upper()  # "a will", but not 中
    acronym = tag == "PRON" and text.isupper() and len(text) > 1
    return not (noun or acronym or tag == "PROPN")


def word(view: str, index: int, token: Token) -> Constituent:
    spans, attributes = ((token.start, token.end),), {"form": normal(token.text)}
    return Constituent(view, (index,), spans, index, token.upos, lemma(token), attributes)
