"""A knowledge source for each of WordNet's relations, so that each can be ablated alone."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import fsum
from typing import ClassVar

from msgspec.structs import replace
from pydantic import Field

from rte_cli.core.alignment import Basis
from rte_cli.core.component import Resource
from rte_cli.core.semantics import SetRelation
from rte_cli.knowledge.base import Knowledge, Rule, Score, strength
from rte_cli.knowledge.wordnet.graph import LANGUAGES, wordnet, wordnet_resources
from rte_cli.knowledge.wordnet.indexes import Glosses

_SCORE = "The score of each rule."
_SCORES = "The score at each number of links; no more links than these are followed."

Related = Iterator[tuple[list[str], Rule]]
"""Some words, and the rule that leads to each of them."""


class WordNetSource(Knowledge):
    languages = LANGUAGES
    relation: ClassVar[str]  # as the graph names it
    wording: ClassVar[str]  # in a chain, {} is where the number of links goes
    set_relation: ClassVar[SetRelation] = SetRelation.INDEPENDENCE
    basis: ClassVar[Basis] = Basis.WORDS

    senses: int | None = Field(
        default=None, ge=1, description="Use only so many of a word's most frequent senses."
    )
    usual: int = Field(
        default=2, ge=1, description="An entailment from a rarer sense than these proves nothing."
    )

    def resources(self) -> Sequence[Resource]:
        return wordnet_resources(self.language)

    def headwords(self) -> Iterator[str]:
        return wordnet(self.language).vocabulary()

    def rules(self, word: str, pos: str) -> Mapping[str, Rule]:
        senses = wordnet(self.language).senses(word, pos, self.senses)
        found: dict[str, Rule] = {}
        groups = list(self.related(word, senses)) if senses else []
        # Where a word is in several groups, the strongest rule stands; the first of equals.
        for words, rule in sorted(groups, key=lambda each: strength(each[1].score), reverse=True):
            found = dict.fromkeys(words, rule) | found
        found.pop(word, None)
        if found and len(senses) > self.usual and self.set_relation.entails:
            usual = {w for words, _ in self.related(word, senses[: self.usual]) for w in words}
            found |= {w: replace(found[w], tentative=True) for w in found.keys() - usual}
        return found

    def related(self, word: str, senses: Sequence[str]) -> Related:
        return iter(())

    def rule(self, score: float, links: int = 1) -> Rule:
        wording = self.wording.format(f", by {links} links," if links > 1 else "")
        return Rule(score, wording, self.set_relation, self.basis)


class Synonym(WordNetSource):
    """Words that share a synset: buy, purchase."""

    name = "wordnet.synonym"
    wording, set_relation = "is a synonym of", SetRelation.EQUIVALENCE
    score: Score = Field(default=0.9, description=_SCORE)

    def related(self, word: str, senses: Sequence[str]) -> Related:
        yield wordnet(self.language).all_words(senses), self.rule(self.score)


class Chain(WordNetSource):
    """A relation between synsets, followed for as many links as there are scores."""

    scores: tuple[Score, ...] = Field(default=(0.9,), min_length=1, description=_SCORES)

    def related(self, word: str, senses: Sequence[str]) -> Related:
        net = wordnet(self.language)
        levels = zip(self.scores, net.levels(senses, self.relation), strict=False)
        for links, (score, level) in enumerate(levels, 1):
            yield net.all_words(level), self.rule(score, links)


class Hypernym(Chain):
    """From a specific word or an instance to a general one: poodle gives dog."""

    name = "wordnet.hypernym"
    relation, wording = "hypernym", "is{} a kind of"
    set_relation = SetRelation.FORWARD
    scores: tuple[Score, ...] = Field(default=(0.9, 0.45, 0.3), min_length=1, description=_SCORES)


class Meronym(Chain):
    """From a part or a substance to its whole: Paris gives France."""

    name = "wordnet.meronym"
    relation, wording = "whole", "is{} part of"
    scores: tuple[Score, ...] = Field(default=(0.9, 0.45, 0.3), min_length=1, description=_SCORES)


class Membership(Chain):
    """From a member to its group: Norway gives NATO."""

    name = "wordnet.member"
    relation, wording = "group", "is{} a member of"


class Entailment(Chain):
    """From a verb to one that it entails or causes: snore gives sleep, kill gives die."""

    name = "wordnet.entailment"
    relation, wording = "entailment", "entails{}"
    set_relation, basis = SetRelation.FORWARD, Basis.EVENTS


class Pertainym(WordNetSource):
    """Between an adjective or adverb and what it pertains to, both ways: French, France."""

    name = "wordnet.pertainym"
    wording, set_relation = "pertains to", SetRelation.EQUIVALENCE
    score: Score = Field(default=0.9, description=_SCORE)

    def related(self, word: str, senses: Sequence[str]) -> Related:
        # Whole synsets, so that "American" reaches every name of the country.
        net = wordnet(self.language)
        if level := next(net.levels(senses, "pertainym"), []):
            yield net.all_words(level), self.rule(self.score)


class WordLink(WordNetSource):
    """A relation between single words."""

    score: Score = Field(default=0.9, description=_SCORE)

    def related(self, word: str, senses: Sequence[str]) -> Related:
        net = wordnet(self.language)
        if words := [w for sense in senses for w, _ in net.linked(word, sense, self.relation)]:
            yield words, self.rule(self.score)


class SameRoot(WordLink):
    """Words of one root in different parts of speech: acquire, acquisition."""

    name = "wordnet.derivation"
    relation, wording = "derivation", "shares a root with"


class Antonym(WordLink):
    """Opposites: rise, fall."""

    name = "wordnet.antonym"
    relation, wording = "antonym", "is the opposite of"
    set_relation = SetRelation.ALTERNATION
    score: Score = Field(default=-0.7, description=_SCORE)


Vector = dict[str, float]


class Gloss(WordNetSource):
    """Words whose definitions are alike.

    A sense is the set of words in its synset and definition, weighted by inverse document
    frequency. Two words are as alike as the largest cosine between their senses.
    """

    name = "wordnet.gloss"
    wording = "is defined like"
    senses: int | None = Field(
        default=2, ge=1, description="Use only so many of a word's most frequent senses."
    )
    threshold: float = Field(default=0.2, gt=0, le=1, description="The least cosine that counts.")
    score: Score = Field(default=0.5, description=_SCORE)

    def resources(self) -> Sequence[Resource]:
        return [*super().resources(), Glosses()]

    def among(self, word: str, pos: str, others: Collection[str]) -> Iterator[tuple[str, Rule]]:
        terms, ours = _glosses(self.language, word, pos, self.senses)
        defined = _defined(self.language, tuple(others), self.senses) if terms else ()
        for other, other_terms, theirs in defined:
            if not terms.isdisjoint(other_terms) and other != word:
                cosine = max(_dot(first, second) for first in ours for second in theirs)
                if cosine >= self.threshold:
                    yield other, self.rule(self.score)


def _dot(first: Vector, second: Vector) -> float:
    shared = first.keys() & second.keys()
    return fsum([first[term] * second[term] for term in shared]) if shared else 0.0


@lru_cache(1)
def _defined(
    language: str, words: tuple[str, ...], limit: int | None
) -> list[tuple[str, frozenset[str], list[Vector]]]:
    """Gives each word with the words and vectors of its glosses.

    They are remembered, since each word of a text meets the same words of the hypothesis.
    """
    return [(word, *_glosses(language, word, "", limit)) for word in words]


@lru_cache(2**14)
def _glosses(
    language: str, word: str, pos: str, limit: int | None
) -> tuple[frozenset[str], list[Vector]]:
    vectors = [*map(_gloss_reader(), wordnet(language).senses(word, pos, limit))]
    return frozenset().union(*vectors), vectors


@cache
def _gloss_reader() -> Callable[[str], Vector]:
    return Glosses().reader(Vector)
