"""Chooses the few sentences of a source that a claim is read against.

For "Acme bought a maker of bicycles", the first is the one that holds most of the claim's words:
"Acme bought Zenith." The next is chosen mainly for the words that are still lacking: "Zenith makes
bicycles." A word counts for less the more sentences hold it, and a word of like meaning counts for
a part of it. No weight depends on the sentences that share nothing with the claim, so adding
unrelated text to a source changes no choice.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isclose
from typing import NamedTuple

import numpy as np

from rte_cli.checking.pronouns import has_pronoun
from rte_cli.checking.words import Word, related_words, terms_of, words_of
from rte_cli.documents.blocks import Kind
from rte_cli.documents.framing import pattern
from rte_cli.documents.structure import Sentence, closed, standing_alone
from rte_cli.knowledge.base import Knowledge

RELATED = 0.5  # what a related word counts for
_SPENT = 0.6  # the share of a word's weight that the first sentence to hold it uses up
_WORTH_READING = 0.1  # a further sentence's gain, as a share of the first one's
_LENGTH = 0.2  # the power of its length that divides a sentence's gain
_ROUGHLY = 0.1  # how far "about 300" may be from the source's number, as a share of it
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SHORT = 80  # characters: a shorter sentence gains no more by that


class Evidence(NamedTuple):
    chosen: Sequence[Sentence]  # for their words, in the source's order
    read: Sequence[Sentence]  # those, and the neighbours that there is room for
    best: Sequence[Sentence] = ()  # the first that was chosen


class Source:
    """The sentences of some documents, indexed once for all the claims."""

    def __init__(
        self,
        sentences: Sequence[Sentence],
        language: str,
        knowledge: Sequence[Knowledge] = (),
    ) -> None:
        self.sentences = standing_alone(sentences)
        self.language, self._knowledge = language, knowledge
        self._holding: dict[str, list[int]] = defaultdict(list)
        self._likes: dict[str, dict[str, float]] = {}
        terms: dict[str, list[str]] = {}
        seen: set[tuple[str, ...]] = set()  # a repeated sentence is indexed once
        for at, sentence in enumerate(self.sentences):
            texts = (*(each.text for each in sentence.governors), sentence.text)
            if texts not in seen:
                seen.add(texts)
                terms |= {
                    t: [w.term for w in words_of(t, language)] for t in texts if t not in terms
                }
                for term in {term for text in texts for term in terms[text]}:
                    self._holding[term].append(at)

    def likeness(self, word: Word) -> float:
        """Gives 1 if the source has the word, less if it has one of like meaning, and else 0."""
        return max(self._like(word).values(), default=0.0)

    def speaks_of(self, text: str) -> bool:
        """Says whether the source has all the words of a heading, so that it may matter."""
        return all(self.likeness(w) for w in words_of(text, self.language) if w.is_content)

    def topic(self, question: str, statement: str) -> str:
        """Gives the one section that the question names, unless the statement names any.

        To "What does the Basic plan cost?", "The fee is 45 euros" speaks of that plan alone.
        """
        asked, told = (
            [name for name, terms in self._sections.items() if terms <= said]
            for said in (set(terms_of(each, self.language)) for each in (question, statement))
        )
        return closed(asked[0], ":") if len(asked) == 1 and not told else ""

    @cached_property
    def _sections(self) -> dict[str, set[str]]:
        """The terms of each innermost heading. There are none unless they are several."""
        nested = ([e.text for e in s.governors if e.kind is Kind.HEADING] for s in self.sentences)
        names = {each[-1] for each in nested if each}
        found = {name: terms for name in names if (terms := set(terms_of(name, self.language)))}
        return found if len(found) > 1 else {}

    def evidence(self, statement: str, most: int, room: int) -> Evidence:
        """Gives at most `most` sentences, with their neighbours up to `room` characters in all.

        Where one has all the statement's words, the others would only distract the judge.
        """
        chosen: list[int] = []
        for at in self._covering(statement):
            if len(chosen) == most or (chosen and self._size([*chosen, at]) > room):
                break
            chosen.append(at)
        terms = terms_of(statement, self.language)
        if complete := [at for at in chosen if all(at in self._holding.get(t, ()) for t in terms)]:
            return self._evidence(complete, self._bound(complete))
        everything = range(len(self.sentences))
        if len(everything) < room and self._size(everything) <= room:
            return self._evidence(chosen, set(everything))
        read = self._bound(chosen)
        for at in (each for first in chosen for each in (first - 1, first + 1)):
            if self._is_beside(at, chosen) and self._size([*read, at]) <= room:
                read.add(at)
        return self._evidence(chosen, read)

    def _evidence(self, chosen: Sequence[int], read: set[int]) -> Evidence:
        return Evidence(self._at(chosen), self._at(read), self._at(chosen[:1]))

    def _bound(self, chosen: Sequence[int]) -> set[int]:
        """Gives the sentences with the neighbours that they must never be read without."""
        before = (at - 1 for at in chosen if self._refers_back(at))
        after = (at + 1 for at in chosen if self._is_answered(at) or self._is_qualified(at))
        return {*chosen, *before, *after}

    def _is_qualified(self, at: int) -> bool:
        """Says whether the next sentence may take it back, as "That is a myth" does."""
        opens = pattern(self.language, "sequel").match
        return self._is_beside(at + 1, [at]) and bool(opens(self.sentences[at + 1].text))

    def _covering(self, statement: str) -> Iterator[int]:
        """Gives the best sentence, and then each time the one that adds most to those before."""
        words = {w.term: w for w in words_of(statement, self.language) if w.is_content}
        holders = [held for word in words.values() if (held := self._holders(word))]
        candidates = sorted({at for held in holders for at in held})
        if not candidates:
            return
        holds = np.array([[held.get(at, 0.0) for at in candidates] for held in holders])
        counts = np.square(holds).sum(axis=1)
        weights = 1 / (1 + np.log1p(counts))
        lengths = (
            np.array([max(len(self.sentences[at].text), _SHORT) for at in candidates]) ** _LENGTH
        )
        spent, first = np.zeros((len(holders), 1)), 0.0
        for _ in candidates:
            gains = weights @ (holds * (1 - spent)) / lengths
            best = int(gains.round(9).argmax())
            first = first or gains[best]
            if gains[best] < _WORTH_READING * first:
                return
            yield candidates[best]
            spent += (1 - spent) * _SPENT * holds[:, [best]]
            holds[:, best] = 0

    def _holders(self, word: Word) -> dict[int, float]:
        likes = sorted(self._like(word).items(), key=lambda each: each[1])
        return {at: likeness for term, likeness in likes for at in self._holding[term]}

    def _like(self, word: Word) -> dict[str, float]:
        """Gives the source's terms that stand for the word. A number must be the same or near."""
        own = {word.term: 1.0} if word.term in self._holding else {}
        if word.is_rough and _NUMBER.fullmatch(word.term):
            numbers = filter(_NUMBER.fullmatch, self._holding)
            near = (e for e in numbers if isclose(float(e), float(word.term), rel_tol=_ROUGHLY))
            return dict.fromkeys(near, RELATED) | own
        if word.is_number:
            return own
        if word.term not in self._likes:
            related = related_words(word.term, self._knowledge)
            self._likes[word.term] = {each: RELATED for each in related if each in self._holding}
        return self._likes[word.term] | own

    def _refers_back(self, at: int) -> bool:
        """Says whether a sentence needs the one before: it opens with a pronoun, or answers it."""
        opening = self.sentences[at].text.partition(" ")[0]
        is_bound = has_pronoun(opening, self.language) and self._is_beside(at - 1, [at])
        return is_bound or self._is_answered(at - 1)

    def _is_answered(self, at: int) -> bool:
        """Says whether it is a question with a sentence after it. Alone it would seem asserted."""
        return at >= 0 and self.sentences[at].text.endswith("?") and self._is_beside(at + 1, [at])

    def _is_beside(self, at: int, others: Sequence[int]) -> bool:
        """Says whether it is next to one of the others, under the same heading of one file."""
        if not 0 <= at < len(self.sentences):
            return False
        own = self.sentences[at]
        near = (self.sentences[other] for other in others if abs(other - at) == 1)
        return any((each.file, each.governors) == (own.file, own.governors) for each in near)

    def _size(self, positions: Sequence[int]) -> int:
        sentences = self._at(positions)
        texts = {*sentences, *(governor for each in sentences for governor in each.governors)}
        return sum(len(each.text) + 1 for each in texts)

    def _at(self, positions: Sequence[int] | set[int]) -> list[Sentence]:
        return [self.sentences[at] for at in sorted(set(positions))]
