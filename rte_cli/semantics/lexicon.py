"""The words whose meaning the analysis knows: one table of lemma, part of speech, class, signature.

The table is `lexicon.tsv` in the language's folder. A look-up gives the word's signature in a
class, which is "-" where the class has none, and "" where the word is not in the class.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rte_cli.core.document import Token
from rte_cli.core.language import table
from rte_cli.linguistics.tokens import lemma, normal

LANGUAGE_FILES = ("lexicon.tsv",)


class Entry(NamedTuple):
    words: tuple[str, ...]
    tags: frozenset[str]  # empty for any part of speech but a name's
    signature: str

    def allows(self, tag: str) -> bool:
        return tag in self.tags if self.tags else tag != "PROPN"


class Phrase(NamedTuple):
    """Some tokens that spell an entry."""

    signature: str
    tokens: range
    words: str


class Lexicon:
    def __init__(self, language: str) -> None:
        self._classes: dict[str, dict[str, list[Entry]]] = {}
        self._members: dict[tuple[str, ...], frozenset[str]] = {}
        self._openings: dict[str, set[str]] = {}  # the classes in which a word starts an entry
        for name, tags, signature, words in table(language, "lexicon.tsv"):
            by_first = self._classes.setdefault(name, {})
            for word in words.split():
                entry = Entry(tuple(word.split("_")), frozenset(tags.split()) - {"*"}, signature)
                by_first.setdefault(entry.words[0], []).append(entry)
                self._openings.setdefault(entry.words[0], set()).add(name)

    def classes(self, token: Token) -> set[str]:
        """Gives the classes in which an entry may start with the token. Most words have none."""
        return {name for each in _spellings(token) for name in self._openings.get(each, ())}

    def signatures(self, name: str, word: str, tag: str = "") -> list[str]:
        """Gives a lemma's signatures in a class, in order. With no tag, any tag will do."""
        words = tuple(word.split())
        entries = self._classes.get(name, {}).get(words[0], ()) if words else ()
        return [e.signature for e in entries if e.words == words and (not tag or e.allows(tag))]

    def signature(self, name: str, word: str, tag: str = "") -> str:
        return next(iter(self.signatures(name, word, tag)), "")

    def of(self, name: str, token: Token) -> str:
        """Gives the token's signature in a class, by its form or by its lemma."""
        found = self.phrase(name, [token], 0)
        return found.signature if found else ""

    def phrase(self, name: str, tokens: Sequence[Token], start: int) -> Phrase | None:
        """Gives the longest entry of a class that the tokens spell from `start` on."""
        if not 0 <= start < len(tokens):
            return None
        first, by_first, found = tokens[start], self._classes.get(name, {}), None
        for spelling in _spellings(first):
            for entry in by_first.get(spelling, ()):
                span = range(start, start + len(entry.words))
                if span.stop > len(tokens) or (found and len(found.tokens) >= len(span)):
                    continue
                # "NO DOGS" is tagged as a name, and "Doctor No" is one.
                fits = entry.allows(first.upos) or (not entry.tags and first.text.isupper())
                rest = zip(entry.words[1:], span[1:], strict=True)
                if fits and all(word in _spellings(tokens[at]) for word, at in rest):
                    found = Phrase(entry.signature, span, " ".join(entry.words))
        return found

    def words(self, name: str) -> list[str]:
        """Gives all the lemmas of a class."""
        return [" ".join(e.words) for each in self._classes.get(name, {}).values() for e in each]

    def word(self, name: str) -> str:
        """Gives the first lemma of a class, if it has any."""
        return next(iter(self.words(name)), "")

    def members(self, name: str, *signatures: str) -> frozenset[str]:
        """Gives a class's lemmas whose signature starts with one of these words, or all of them."""
        if (key := (name, *signatures)) not in self._members:
            entries = (e for each in self._classes.get(name, {}).values() for e in each)
            fitting = (e for e in entries if not signatures or e.signature.split()[0] in signatures)
            self._members[key] = frozenset(" ".join(each.words) for each in fitting)
        return self._members[key]


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)


def _spellings(token: Token) -> tuple[str, ...]:
    """Gives a token's form, and its lemma if it inflects. "More" must not count as "many"."""
    form = normal(token.text)
    inflects = token.upos in ("VERB", "AUX", "NOUN", "PART")
    return (form, lemma(token)) if inflects else (form,)
