"""Whether an argument of the text's statement entails one of the hypothesis's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from msgspec import structs

from rte_cli.core.alignment import Basis, Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.propositions import Argument
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.metrics.base import Metric
from rte_cli.metrics.shortlist import bounded_edges, caveats
from rte_cli.metrics.tokens import TokenMatches, token_matches
from rte_cli.reasoning.statement import VIEW, Discourse

ENTAILS, OPEN, CONTRADICTS = 1, 0, -1

Links = dict[int, tuple[int, Match]]
"""For hypothesis tokens, the text token that explains each, and how."""

_ANY = Match(1.0, "is an instance of it", "indefinite")
_PLACES = ("GPE", "LOC")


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
        self.guessed = {  # names that share a word but may differ, by their tokens
            (source, target): match
            for (i, j), match in edges.items()
            if match.basis is Basis.NAMES and not is_strict(match)
            for source, target in product(terms.sources[i].tokens, terms.targets[j].tokens)
        }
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
        self._fits: dict[tuple[Argument, Argument], Fit] = {}

    def fit(self, have: Argument, want: Argument) -> Fit:
        if (have, want) not in self._fits:
            self._fits[have, want] = self._measure(have, want)
        return self._fits[have, want]

    def row(self, token: int, setting: bool) -> dict[int, Match]:
        """The matches of a hypothesis token. As a setting, a place entails one around it."""
        row = self.matches.get(token, {})
        return row | self._within[token] if setting and token in self._within else row

    def restated(self, given: Iterable[int], wanted: Iterable[int]) -> bool:
        """Whether these words of the hypothesis say all that those of the text do."""
        same = {
            token
            for each in wanted
            for token, match in self.matches.get(each, {}).items()
            if match.set_relation is SetRelation.EQUIVALENCE or match.basis is Basis.NAMES
        }
        return all(token in same for token in given if token in self._content)

    def cancelling(self, head: int) -> str:
        """A word such as "fake" that the hypothesis lacks. A former mayor *was* a mayor."""
        for each in self.text.modified(head, "privative"):
            word = self.text.lemmas[each]
            past = word in self.text.words("past") and self._is_past
            if word not in self.hypothesis.vocabulary and not past:
                return word
        return ""

    @cached_property
    def _is_past(self) -> bool:
        forms = (token.feats for token in self.hypothesis.document.tokens)
        return any("Tense=Past" in each and "VerbForm=Fin" in each for each in forms)

    def _measure(self, have: Argument, want: Argument) -> Fit:
        wanted = [each for each in want.tokens or (want.head,) if each in self.needed]
        given, setting = have.tokens or (have.head,), self.text.is_setting(have.role)
        links: Links = {}
        for token in wanted:
            row = self.row(token, setting)
            if found := [(each, row[each]) for each in given if each in row]:
                links[token] = max(found, key=lambda link: link[1].score)
        if self.hypothesis.lemmas[want.head] in self.text.words("indefinite"):
            links.setdefault(want.head, (have.head, _ANY))
        # "In the attacks of July 7" is on July 7.
        elif not (self._same_head(have, want) or (setting and want.head in self._exact)):
            return Fit(OPEN, links)
        missing = [each for each in wanted if each not in links]
        if (
            not self._exact.isdisjoint(missing)
            or len(wanted) - len(missing) < self.threshold * len(wanted) - 1e-9
            or self.cancelling(have.head)
            or self._set_aside(have.head)
            or not self._quantified_alike(have, want)
            or self._qualified(have, want, missing)
        ):
            return Fit(OPEN, links)
        opposed = [match for _, match in links.values() if match.score < 0]
        if any(match.basis is Basis.NAMES for match in opposed):
            return Fit(OPEN, {})  # what a namesake did contradicts nothing
        return Fit(CONTRADICTS if opposed else ENTAILS, links)

    def _set_aside(self, head: int) -> bool:
        """As Bo in "Ann, not Bo, left"."""
        document, words = self.text.document, kinds(self.text.language, "polarity.tsv")
        if document.tokens[head].deprel not in ("appos", "conj") or document.dependents(
            head, "cop"
        ):
            return False
        start = min(document.subtree(head))
        before = {self.text.lemmas[each] for each in range(max(start - 1, 0), head)}
        return bool(before & words["negator"]) and not before & words["focus"]

    def _same_head(self, have: Argument, want: Argument) -> bool:
        """Barings Bank is Barings, but Leeds Council is not Leeds."""
        text = self.text
        if self.hypothesis.lemmas[want.head] == text.lemmas[have.head]:
            return True
        heads = [have.head, *text.described_as(have.head)]
        row, name = self.matches.get(want.head, {}), self.hypothesis.names.get(want.head)
        place = name is not None and name.type in _PLACES
        return any(t in row and not (place and _is_part(row[t])) for t in heads)

    def _quantified_alike(self, have: Argument, want: Argument) -> bool:
        """ "All" and "most" are stopwords, but a text has to say them."""

        def quantifiers(discourse: Discourse, head: int) -> set[str]:
            found = {discourse.lemmas[each] for each in discourse.modified(head, "quantifier")}
            return found | ({"universal"} if discourse.modified(head, "universal") else set())

        return quantifiers(self.hypothesis, want.head) <= quantifiers(self.text, have.head)

    def _qualified(self, have: Argument, want: Argument, missing: list[int]) -> bool:
        """Whether the text's other words matter.

        They do in "all *red* cars" and "the tallest *poodle*", and in "*foreign* minister" where
        the hypothesis has "prime minister".
        """
        text, hypothesis = self.text, self.hypothesis
        if hypothesis.is_ranked(want.head) or hypothesis.modified(want.head, "universal"):
            return not self.restated(text.phrase("", have.head).tokens, self.matches)
        if set(missing).isdisjoint(hypothesis.document.dependents(want.head, "amod", "compound")):
            return False
        rivals = text.document.dependents(have.head, "amod", "compound")
        return any(each in self._content and each not in text.wanted for each in rivals)


def is_strict(match: Match) -> bool:
    return match.set_relation.entails and not match.tentative


def _is_guess(match: Match) -> bool:
    """Names that merely share words are good for a bag of words, but not for a statement."""
    return match.basis is Basis.NAMES and match.set_relation is SetRelation.INDEPENDENCE


def _is_part(match: Match) -> bool:
    return match.basis is Basis.NAMES and match.set_relation is SetRelation.FORWARD


def _terms(constituents: Sequence[Constituent]) -> list[Constituent]:
    """A quantity counts only as a whole: "under 5" has the word "5" but is not 5."""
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
