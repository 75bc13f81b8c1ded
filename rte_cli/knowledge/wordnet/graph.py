"""Words, senses and their links: `wordnet("en").senses("dog", "NOUN")`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain

from rte_cli.core.component import Resource
from rte_cli.knowledge.script import CHINESE, normal_form
from rte_cli.knowledge.wordnet.indexes import OMW_FILES, Lemmas, Synset, Synsets

LANGUAGES = ("en", *CHINESE, *(code for code in OMW_FILES if code != "zh"))

_PARTS = {"NOUN": "n", "PROPN": "n", "NUM": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
# These tags keep "in" from meaning an inch, and "he" helium.
_CLOSED = frozenset(["ADP", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ", "SYM"])


def _lemmas(language: str) -> Lemmas:
    return Lemmas("zh" if language in CHINESE else language)


def wordnet_resources(language: str) -> list[Resource]:
    """What a component that calls `wordnet(language)` returns from `resources`."""
    return [Synsets(), _lemmas(language)]


class WordNet:
    """A sense is the name of a synset, and starts with `n`, `v`, `a` or `r`.

    The relations are `hypernym` (instances too), `whole`, `group`, `entailment` (causes too),
    `pertainym`, `derivation` and `antonym`.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._synset: Callable[[str], Synset] = Synsets().reader(Synset)
        self._entry: Callable[[str], tuple[str, ...]] = _lemmas(language).reader(tuple[str, ...])
        self._senses = lru_cache(2**15)(self._find_senses)
        self._ancestors = lru_cache(2**14)(self._find_ancestors)

    def senses(self, word: str, pos: str = "", limit: int | None = None) -> Sequence[str]:
        """The most frequent first, and at most `limit` for each part of speech.

        Taggers err, so a word with no sense under its UD tag gets those under any other.
        """
        return self._senses(word, pos, limit)

    def _find_senses(self, word: str, pos: str, limit: int | None) -> tuple[str, ...]:
        if pos in _CLOSED:
            return ()
        senses = self._entry(f" {normal_form(word, self.language)}") or ()

        def of(part: str | None) -> list[str]:
            return [sense for sense in senses if sense[0] == part][:limit]

        return tuple(of(_PARTS.get(pos)) or chain(*map(of, "nvar"))) if senses else ()

    def vocabulary(self) -> Iterator[str]:
        return (key[1:] for key, _ in _lemmas(self.language).entries() if key[0] == " ")

    def words(self, sense: str) -> tuple[str, ...]:
        if self.language == "en":
            return self._synset(sense).words
        return self._entry(f"#{sense}") or ()

    def all_words(self, senses: Iterable[str]) -> list[str]:
        return [word for sense in senses for word in self.words(sense)]

    def levels(self, senses: Iterable[str], relation: str) -> Iterator[list[str]]:
        """The senses one link away, then those two away, and so on."""
        level, seen = senses, set[str]()
        while targets := {
            target: None
            for sense in level
            for target, _, _ in self._synset(sense).pointers.get(relation, ())
            if target not in seen
        }:
            seen.update(level := list(targets))
            yield level

    def linked(self, word: str, sense: str, relation: str) -> Iterator[tuple[str, str]]:
        """The words, each with its sense, that this very word points to.

        Such links join English words, so in other languages all of both synsets' words stand in.
        """
        synset = self._synset(sense)
        for target, here, there in synset.pointers.get(relation, ()):
            if self.language != "en" or not here:
                yield from ((other, target) for other in self.words(target))
            elif synset.words[here - 1] == word:
                yield self.words(target)[there - 1], target

    def path_similarity(self, first: Iterable[str], second: Iterable[str]) -> float:
        """1 / (1 + the fewest links between two of these senses, by way of a common hypernym).

        It is 0 where they share none, as verbs of different hierarchies do.
        """
        ours, theirs = self._ancestors(tuple(first)), self._ancestors(tuple(second))
        common = ours.keys() & theirs.keys()
        return max((1 / (1 + ours[sense] + theirs[sense]) for sense in common), default=0.0)

    def _find_ancestors(self, senses: tuple[str, ...]) -> dict[str, int]:
        levels = enumerate(self.levels(senses, "hypernym"), 1)
        return {sense: n for n, level in levels for sense in level} | dict.fromkeys(senses, 0)


@cache
def wordnet(language: str) -> WordNet:
    return WordNet(language)
