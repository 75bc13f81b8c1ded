"""One interface to every source of lexical rules, in every language."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Struct
from msgspec.structs import force_setattr
from pydantic import Field

from rte_cli.core.alignment import Basis, Match
from rte_cli.core.component import Component
from rte_cli.core.semantics import SetRelation

Score = Annotated[float, Field(ge=-1, le=1)]


class Rule(Struct, frozen=True, array_like=True):
    """What a word implies of another: entailment where the score is positive, else opposition.

    `set_relation`, `basis` and `tentative` are those of a `Match`, with the same defaults.
    """

    score: float
    relation: str  # for a person: "is a kind of"
    set_relation: SetRelation = SetRelation.FORWARD
    basis: Basis = Basis.WORDS
    tentative: bool = False

    def __post_init__(self) -> None:
        if self.set_relation is SetRelation.FORWARD and self.score < 0:
            force_setattr(self, "set_relation", SetRelation.ALTERNATION)


def strength(score: float) -> tuple[float, float]:
    """Orders scores by magnitude, and entailment above an opposition as strong."""
    return abs(score), score


Lookup = Callable[[str, str], Mapping[str, Rule]]


class Knowledge(Component):
    """Words are lemmas as `script.normal_form` gives them; parts of speech are UD's.

    A source that can list a word's rules overrides `rules` and `headwords`. One that can only
    judge two given words, as by their spelling, overrides `among`.
    """

    kind = "knowledge"

    def rules(self, word: str, pos: str) -> Mapping[str, Rule]:
        """The words that `word` entails or opposes."""
        return {}

    def headwords(self) -> Iterable[str]:
        """Every word for which `rules` may have something. Slow for a large source."""
        return ()

    def among(self, word: str, pos: str, others: Collection[str]) -> Iterable[tuple[str, Rule]]:
        """Those of `others` that `word` entails or opposes."""
        rules = self._remembered(word, pos)
        if not rules or rules.keys().isdisjoint(others):
            return ()
        return [(other, rules[other]) for other in others if other in rules]

    @property
    def origin(self) -> str:
        """The name under which weights are learned for it. Unlike `label`, no config sets it."""
        return self.name

    def match(self, word: str, rule: Rule, other: str) -> Match:
        reason = f"{word} {rule.relation} {other}"
        meaning = rule.set_relation, rule.basis
        return Match(rule.score, reason, self.label, {}, *meaning, self.origin, rule.tentative)

    @cached_property
    def _remembered(self) -> Lookup:
        """`rules`, with one memory for all equal sources: each variant of a config has its own."""
        return _memory(self.fingerprint).setdefault("rules", lru_cache(2**14)(self.rules))


@lru_cache(32)
def _memory(fingerprint: str) -> dict[str, Lookup]:
    return {}


def strongest(rules: Iterable[tuple[str, Rule]]) -> dict[str, Rule]:
    """For each word its strongest rule, the first of equals."""
    found: dict[str, Rule] = {}
    for word, rule in rules:
        known = found.setdefault(word, rule)
        if known is not rule and strength(rule.score) > strength(known.score):
            found[word] = rule
    return found
