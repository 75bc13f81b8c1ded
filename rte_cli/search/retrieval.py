"""Expanded lexical retrieval (Roth, Sammons and Vydiswaran 2009): BM25, with related words."""

import logging
import re
from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from rte_cli.checking.words import BOTH_WAYS, related_words, terms_of, words_of
from rte_cli.config.system import System
from rte_cli.core.characters import UNSPACED
from rte_cli.core.language import word_list
from rte_cli.knowledge.base import Knowledge
from rte_cli.knowledge.lists import PairList
from rte_cli.rules.repository import sources_in

RELATED = 0.5  # the weight of a related word, where the statement's own has 1
_TWO_CHARACTERS = re.compile(f"[{UNSPACED}]{{2}}")
_LONGEST_ENTRY = 4  # words, or characters in a script without spaces


def expanding_sources(system: System) -> list[Knowledge]:
    """Gives WordNet's relations that hold both ways, and the system's own lists of rules."""
    general = (Knowledge.model_validate(name).in_language(system.language) for name in BOTH_WAYS)
    own = [each for each in sources_in(system) if isinstance(each, PairList)]
    return [each for each in general if each.supports(system.language)] + own


class Retriever:
    """A term is a lemma; in Chinese and Japanese, each character and each two in a row."""

    def __init__(self, texts: Sequence[str], language: str, sources: Sequence[Knowledge]) -> None:
        import bm25s

        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self.language, self.size = language, len(texts)
        self._symmetric = [each for each in sources if not isinstance(each, PairList)]
        self._entailing: dict[str, list[str]] = {}
        for source in sources:
            for left, right, _ in source.pairs() if isinstance(source, PairList) else ():
                self._entailing.setdefault(" ".join(self._words(right)), []).append(left)
        self._index = bm25s.BM25()
        self._index.index([self._terms(text) or [" "] for text in texts], show_progress=False)

    def best(self, statement: str, top: int) -> list[int]:
        """Gives the positions of the texts that match at all, the best first."""
        total = sum(self._parts(statement), np.zeros(self.size))
        return [int(at) for at in np.argsort(-total, kind="stable")[:top] if total[at]]

    def _parts(self, statement: str) -> list[NDArray[np.float64]]:
        """Gives each text's score for each word or phrase. A word's relatives count with it."""
        parts = {term: self._scores([term]) for term in self._terms(statement)}
        for entry in dict.fromkeys(self._entries(statement)):
            if related := self._related(entry):
                best = reduce(np.maximum, (self._scores(self._terms(each)) for each in related))
                gain = np.maximum(RELATED * best - self._scores(self._terms(entry)), 0)
                parts[entry] = gain + parts.get(entry, 0)
        return list(parts.values())

    def _scores(self, terms: Sequence[str]) -> NDArray[np.float64]:
        """Gives the BM25 score of a word, or of the weakest of a phrase's terms."""
        if not terms or any(term not in self._index.vocab_dict for term in terms):
            return np.zeros(self.size)
        each = [self._index.get_scores([term]) for term in terms]
        return np.asarray(np.min(each, axis=0))

    def _related(self, entry: str) -> list[str]:
        spelt = re.sub(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", entry)
        found = related_words(spelt, self._symmetric)
        return list(dict.fromkeys([*found, *self._entailing.get(entry, ())]))

    def _entries(self, statement: str) -> Iterator[str]:
        """Yields each run of words that a source might list."""
        words, stopwords = self._words(statement), word_list(self.language, "stopwords.txt")
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_ENTRY, len(words)) + 1):
                if not stopwords.issuperset(words[start:end]):
                    yield " ".join(words[start:end])

    def _words(self, text: str) -> list[str]:
        """Gives each word, and in a script without spaces each character."""
        terms = (word.term for word in words_of(text, self.language))
        return [term for term in terms if not _TWO_CHARACTERS.match(term)]

    def _terms(self, text: str) -> list[str]:
        return terms_of(text, self.language)
