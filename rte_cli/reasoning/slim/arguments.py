"""Whether an argument of the text's statement entails one of the hypothesis's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from rte_cli.core.alignment import Basis, Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.metrics.base import Metric
from rte_cli.metrics.shortlist import bounded_edges, caveats
from rte_cli.metrics.tokens import TokenMatches, token_matches
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.statement import VIEW
from rte_cli.semantics.propositions import Filler
from rte_cli.semantics.structure import Force, Tense

ENTAILS, OPEN, CONTRADICTS = 1, 0, -1

Links = dict[int, tuple[int, Match]]
"""For hypothesis tokens, the text token that explains each, and how."""

_ANY = Match(1.0, "is an instance of it", "indefinite")
_PLACES = ("GPE", "LOC")
UNIVERSAL = (Force.EVERY, Force.BOTH, Force.NOT_EVERY)


class Fit(NamedTuple):
    verdict: int
    links: Links


class Phrases:
    """The words, names and quantities of one pair, and how the arguments made of them fit.

    An argument is entailed if its head, its names and its quantities are, and a `threshold` share
    of its words (BoLI).
    """

    def __init__(
        self, problem: Problem, metric: Metric, places: Metric | None, threshold: float
    ) -> None:
        text, hypothesis, self.threshold = problem.text, problem.hypothesis, threshold
        terms = replace(problem, sources=_terms(problem.sources), targets=_terms(problem.targets))
        edges = bounded_edges(metric, terms)
        self.caveats = caveats(edges)
        sure = {ends: match for ends, match in edges.items() if not _is_guess(match)}
        self.matches = token_matches(terms, sure)
        self.needed = {t for t in self.matches if not is_punctuation(hypothesis.tokens[t])}
        self._within = _within(terms, places) if places else {}
        self._content = {
            t for each in terms.sources for t in each.tokens if not is_punctuation(text.tokens[t])
        }
        self._exact = {
            token
            for each in terms.targets
            if each.view in ("entities", "quantities")
            for token in each.tokens
        }
        wanted = {t for row in (*self.matches.values(), *self._within.values()) for t in row}
        language = metric.language
        self.text = Discourse(text, hypothesis, language, wanted, False)
        every = set(range(len(hypothesis.tokens)))
        self.hypothesis = Discourse(hypothesis, text, language, every, True)
        self._fits: dict[tuple[Filler, Filler], Fit] = {}

    def fit(self, have: Filler, want: Filler) -> Fit:
        if (have, want) not in self._fits:
            self._fits[have, want] = self._measure(have, want)
        return self._fits[have, want]

    def row(self, token: int, setting: bool) -> dict[int, Match]:
        """Gives a hypothesis token's matches. As a setting, a place entails one around it."""
        row = self.matches.get(token, {})
        return row | self._within[token] if setting and token in self._within else row

    def restated(self, given: Iterable[int], wanted: Iterable[int]) -> bool:
        """Tells whether these words of the hypothesis say all that those of the text do."""
        same = {
            token
            for each in wanted
            for token, match in self.matches.get(each, {}).items()
            if match.set_relation is SetRelation.EQUIVALENCE or match.basis is Basis.NAMES
        }
        return all(token in same for token in given if token in self._content)

    def cancelling(self, head: int) -> str:
        """Gives a word such as "fake" that the hypothesis lacks. A former mayor *was* a mayor."""
        word = self.text.privative(head)
        past = word in self.text.words("past") and self._is_past
        return "" if past or word in self._said else word

    @cached_property
    def _said(self) -> set[str]:
        return {token.text.lower() for token in self.hypothesis.document.tokens}

    @cached_property
    def _is_past(self) -> bool:
        return any(each.tense is Tense.PAST for each in self.hypothesis.reading.clauses.values())

    def _measure(self, have: Filler, want: Filler) -> Fit:
        wanted = [each for each in want.tokens or (want.head,) if each in self.needed]
        given, setting = have.tokens or (have.head,), self.text.is_setting(have.role)
        links: Links = {}
        for token in wanted:
            row = self.row(token, setting)
            if found := [(each, row[each]) for each in given if each in row]:
                links[token] = max(found, key=lambda link: link[1].score)
        if self.hypothesis.lemmas[want.head] in self.text.words("placeholder"):
            links.setdefault(want.head, (have.head, _ANY))
        # "In the attacks of July 7" is on July 7.
        elif not (self._same_head(have, want) or (setting and want.head in self._exact)):
            return Fit(OPEN, links)
        missing = [each for each in wanted if each not in links]
        if (
            not self._exact.isdisjoint(missing)
            or len(wanted) - len(missing) < self.threshold * len(wanted) - 1e-9
            or self.cancelling(have.head)
            or not self._quantified_alike(have, want)
            or self._qualified(have, want, missing)
        ):
            return Fit(OPEN, links)
        opposed = [match for _, match in links.values() if match.score < 0]
        if any(match.basis is Basis.NAMES for match in opposed):
            return Fit(OPEN, {})  # what a namesake did contradicts nothing
        return Fit(CONTRADICTS if opposed else ENTAILS, links)

    def _same_head(self, have: Filler, want: Filler) -> bool:
        """Tells whether two heads name one thing.

        Barings Bank is Barings, but Leeds Council is not Leeds.
        """
        text = self.text
        if self.hypothesis.lemmas[want.head] == text.lemmas[have.head]:
            return True
        heads = [have.head, *text.titles(have.head)]
        row, name = self.matches.get(want.head, {}), self.hypothesis.names.get(want.head)
        place = name is not None and name.type in _PLACES
        return any(t in row and not (place and _is_part(row[t])) for t in heads)

    def _quantified_alike(self, have: Filler, want: Filler) -> bool:
        """Tells whether the text has the hypothesis's "all", "most" or "only"."""
        given, wanted = self.text.noun(have.head), self.hypothesis.noun(want.head)
        if wanted.only is not None and given.only is None:
            return False
        force = wanted.determiner.force
        if force in UNIVERSAL:
            return given.determiner.force in UNIVERSAL
        return force not in (Force.MOST, Force.MANY, Force.FEW) or given.determiner.force is force

    def _qualified(self, have: Filler, want: Filler, missing: list[int]) -> bool:
        """Tells whether the text's phrase has further words that change what it refers to.

        They do in "all *red* cars" and "the tallest *poodle*", and in "*foreign* minister" where
        the hypothesis has "prime minister".
        """
        text, hypothesis = self.text, self.hypothesis
        if hypothesis.is_ranked(want.head) or hypothesis.force(want.head) in UNIVERSAL:
            return not self.restated(text.phrase("", have.head).tokens, self.matches)
        if set(missing).isdisjoint(each.head for each in hypothesis.noun(want.head).properties):
            return False
        rivals = (each.head for each in text.noun(have.head).properties)
        return any(each in self._content and each not in text.wanted for each in rivals)


def _is_guess(match: Match) -> bool:
    """Tells whether two names merely share words, which is too little for a statement."""
    return match.basis is Basis.NAMES and match.set_relation is SetRelation.INDEPENDENCE


def _is_part(match: Match) -> bool:
    return match.basis is Basis.NAMES and match.set_relation is SetRelation.FORWARD


def _terms(constituents: Sequence[Constituent]) -> list[Constituent]:
    """Gives the terms to match. A quantity counts only as a whole: "under 5" is not 5."""
    counted = {token for each in constituents if each.view == "quantities" for token in each.tokens}
    return [
        each
        for each in constituents
        if each.view != VIEW and not (each.view == "words" and each.head in counted)
    ]


def _within(terms: Problem, places: Metric) -> TokenMatches:
    sources, targets = (
        [each for each in side if each.view == "entities" and each.type in _PLACES]
        for side in (terms.sources, terms.targets)
    )
    posed = replace(terms, sources=sources, targets=targets)
    edges = bounded_edges(places, posed) if sources and targets else {}
    inside = {at: structs.replace(m, set_relation=SetRelation.FORWARD) for at, m in edges.items()}
    return token_matches(posed, inside)
