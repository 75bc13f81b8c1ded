"""SLIM's comparator (Roth and Sammons 2007, §3.5): whether one statement entails another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from typing import Self

from pydantic import Field

from rte_cli.core.alignment import Basis, Link, Match, Problem, Step
from rte_cli.core.component import Component, Resource
from rte_cli.core.document import Constituent
from rte_cli.core.semantics import SetRelation
from rte_cli.knowledge.verbnet import RoleMap, role_maps
from rte_cli.knowledge.verbnet_index import VerbNetIndex
from rte_cli.linguistics.tokens import word
from rte_cli.metrics.base import Metric
from rte_cli.metrics.word_links import word_link
from rte_cli.reasoning.slim.arguments import (
    CONTRADICTS,
    ENTAILS,
    OPEN,
    UNIVERSAL,
    Fit,
    Links,
    Phrases,
)
from rte_cli.reasoning.slim.statement import Statement
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.roles import same_role
from rte_cli.semantics.stance import Stance, difference
from rte_cli.semantics.structure import Force

MOST_PAIRS = 300_000  # statements of the text times those of the hypothesis
MOST_STEPS = 3_000_000  # in all comparisons: the one statement's tokens times the other's
_PER_STATEMENT = 8  # what a statement costs besides its tokens
_PER_FIT = 8  # and what two arguments do

_SAME = Match.identity("the same predicate")
_PARTIAL = (Force.SOME, Force.SEVERAL, Force.MANY, Force.MOST, Force.FEW)
_AS_WRITTEN = RoleMap({}, "")
# The kinds of preposition whose members stand for each other, and for a role that has none.
_ALIKE_ROLES = {
    "setting": "modifier",
    "recipient": "indirect",
    "reason": "",
    "goal": "",
    "means": "",
}


class Comparing(Component):
    """What aligners over statements share. The group's views give words, names and quantities."""

    languages = ("en",)

    metric: Metric = Field(description="Compares verbs and terms. Given as the group's `metric`.")
    threshold: float = Field(
        default=2 / 3,
        gt=0,
        le=1,
        description="The share of an argument's words to be entailed.",
    )
    verbnet: bool = Field(
        default=True, description="Map roles by VerbNet's alternations: the part `rule:verbnet`."
    )
    places: Metric | None = Field(
        default=None, description="Relates a place to one around it: in Cairo is in Egypt."
    )
    trust_reports: bool = Field(
        default=True, description="Take 'police said that P' to make P plausible."
    )

    def resources(self) -> Sequence[Resource]:
        return [VerbNetIndex()] if self.verbnet else []

    def parts(self) -> tuple[str, ...]:
        return (*super().parts(), *(["verbnet"] if self.verbnet else []))

    def without_part(self, part: str) -> Self:
        return self.replace(verbnet=False) if part == "verbnet" else super().without_part(part)


@dataclass(eq=False)
class Comparison:
    text: Statement
    hypothesis: Statement
    predicate: Match | None
    links: Links = field(default_factory=dict)  # of the words that are found in their own role
    faults: list[str] = field(default_factory=list)  # what keeps it from being settled
    conflicts: list[str] = field(default_factory=list)
    arguments: int = 0  # how many of the hypothesis's are entailed
    mapping: str = ""

    @property
    def verdict(self) -> int:
        if self.faults or len(self.conflicts) > 1:
            return OPEN
        return CONTRADICTS if self.conflicts else ENTAILS


class Comparator:
    """The comparisons within one pair.

    The predicate and every argument of the hypothesis must be entailed, under a stance at least as
    firm. With exactly one of these opposed, or the polarity, the text contradicts it.
    """

    def __init__(self, options: Comparing, problem: Problem) -> None:
        self.options, self.problem = options, problem
        self.phrases = Phrases(problem, options.metric, options.places, options.threshold)
        self.text, self.hypothesis = self.phrases.text, self.phrases.hypothesis
        self.matches, self.needed = self.phrases.matches, self.phrases.needed
        self._verbs: dict[tuple[str, str], Match | None] = {}
        self._steps, self._cut = 0, False

    def shortlist(self, statements: list[Statement], goals: int) -> list[Statement]:
        """Gives all the statements, or if too many, those with most of the goals' words."""
        room = max(MOST_PAIRS // max(goals, 1), 1)
        if len(statements) <= room:
            return statements
        self._cut = True
        wanted = self.text.wanted
        return nlargest(room, statements, key=lambda each: len(wanted & {*each.extent()}))

    def is_exhausted(self) -> bool:
        """Tells whether a search should make no more comparisons."""
        self._cut |= self._steps > MOST_STEPS
        return self._steps > MOST_STEPS

    def caveats(self) -> tuple[Step, ...]:
        """Gives steps that say what its bounds have left out."""
        cut = Step("limit", "the pair is long, so not all its statements were compared")
        return (*self.phrases.caveats, *([cut] if self._cut else []))

    def predicate(self, text: Statement, hypothesis: Statement) -> Match | None:
        verbs = text.predicate, hypothesis.predicate
        if verbs not in self._verbs:
            self._verbs[verbs] = self._compare_verbs(*verbs)
        match = self._verbs[verbs]
        # WordNet says that killing entails dying, but not who dies. That takes a rule.
        return None if match and match.basis is Basis.EVENTS and text.filling("object") else match

    def compare(self, text: Statement, hypothesis: Statement) -> Comparison:
        """Compares two statements, under the mapping of their roles that fits best."""
        self._steps += _size(text) * _size(hypothesis)
        self._steps += _PER_FIT * len(text.arguments) * len(hypothesis.arguments)
        predicate = self.predicate(text, hypothesis)
        maps = self._role_maps(text, hypothesis) if predicate else [_AS_WRITTEN]
        readings = (self._compare(text, hypothesis, predicate, each) for each in maps)
        return max(readings, key=lambda each: (each.verdict == ENTAILS, -len(each.faults)))

    def assumptions(self, comparison: Comparison) -> Iterator[str]:
        """Gives what a settled comparison is known to take for granted."""
        text, hypothesis = comparison.text, comparison.hypothesis
        yield from (*text.assumes, *hypothesis.assumes)
        if text.stance.factivity == "reported" != hypothesis.stance.factivity:
            yield "what is reported is true"
        wanted = {token for each in hypothesis.arguments for token in each.tokens}
        if missing := sorted(wanted.intersection(self.needed).difference(comparison.links)):
            yield f"{self.hypothesis.quoted(*missing)} holds, which the text does not say there"

    def covered(self, comparison: Comparison) -> list[int]:
        """Gives the hypothesis tokens that a comparison accounts for."""
        if comparison.verdict != OPEN:
            return comparison.hypothesis.extent()
        own = comparison.hypothesis.tokens if comparison.predicate else ()
        return [*own, *comparison.links]

    def links(self, comparisons: Iterable[Comparison], needed: Iterable[int]) -> tuple[Link, ...]:
        """Links each of these hypothesis tokens, by the first comparison that covers it."""
        found: Links = {}
        for each in comparisons:
            verdict = each.verdict
            verb = each.predicate or _SAME
            if verdict == CONTRADICTS:
                verb = Match(-abs(verb.score), each.conflicts[0], "comparator")
            elif verb.basis is Basis.IDENTITY:  # a rule may have brought the two together
                reason = f"both statements have the predicate “{each.hypothesis.predicate}”"
                verb = Match.identity(reason)
            reason = "its argument of this predicate is entailed as a whole"
            rest = Match(self.options.threshold, reason, "comparator")
            for token in self.covered(each):
                own = token in each.hypothesis.tokens
                found.setdefault(
                    token, each.links.get(token, (each.text.head, verb if own else rest))
                )
        hypothesis = self.problem.hypothesis.tokens
        links = []
        for token in sorted(needed):
            target = word("words", token, hypothesis[token])
            if token in found:
                source, match = found[token]
                links.append(word_link(self.problem, source, token, match))
            else:
                links.append(Link(None, target, reason="no statement of the text covers it"))
        return tuple(links)

    def _compare_verbs(self, verb: str, other: str) -> Match | None:
        """Matches two verbs. Only rules relate "be" and "have" to other verbs.

        A dictionary relates them to too many.
        """
        if verb == other:
            return _SAME
        light = {self.text.copula, *self.text.words("possession")}
        if verb in light or other in light:
            return None
        match = self._compare_words(verb, other)
        # A synonym that holds one way only is a rare sense of the other: "learn" for "teach".
        if match and match.set_relation is SetRelation.EQUIVALENCE:
            return self._compare_words(other, verb) and match
        return match

    def _compare_words(self, first: str, second: str) -> Match | None:
        """Gives the metric's verdict on two verbs, which need not be in the pair."""
        source, target = (Constituent("words", (), (), 0, "VERB", each) for each in (first, second))
        return self.options.metric.compare(source, target, self.problem)

    def _role_maps(self, text: Statement, hypothesis: Statement) -> list[RoleMap]:
        have, want = (frozenset(a.role for a in each.arguments) for each in (text, hypothesis))
        if "attribute" in want and any(
            each.head in self.hypothesis.names
            for each in hypothesis.filling("subject", "attribute")
        ):
            return [_AS_WRITTEN, RoleMap({"subject": "attribute", "attribute": "subject"}, "")]
        if not self.options.verbnet or (want <= have and "object" not in have - want):
            return [_AS_WRITTEN]
        maps = role_maps(text.predicate, have, hypothesis.predicate, want)
        moved = [each for each in maps if any(new != old for new, old in each.sources.items())]
        # "Ann sank the ship" says that the ship sank, and not that Ann did.
        only_moved = maps and all(each.sources.get("subject") == "object" for each in maps)
        return moved if only_moved else [_AS_WRITTEN, *moved]

    def _compare(
        self, text: Statement, hypothesis: Statement, predicate: Match | None, roles: RoleMap
    ) -> Comparison:
        comparison = Comparison(text, hypothesis, predicate, mapping=roles.reason)
        if not predicate:
            comparison.faults.append("the predicates differ")
        elif predicate.score < 0:
            opposed = comparison.conflicts if text.stance.polarity > 0 else comparison.faults
            opposed.append(predicate.reason)
        for want in hypothesis.arguments:
            role = roles.sources.get(want.role, want.role)
            rivals = (
                each for each in text.arguments if _plays(each.role, role, self.text.language)
            )
            fits = [self.phrases.fit(have, want) for have in rivals]
            best = max(fits, key=_strength, default=Fit(OPEN, {}))
            comparison.links |= best.links
            name = want.role.removeprefix("prep:")
            if best.verdict == OPEN:
                comparison.faults.append(f"'{name}' is {'not entailed' if fits else 'missing'}")
            elif best.verdict == CONTRADICTS:
                comparison.conflicts.append(
                    next(m.reason for _, m in best.links.values() if m.score < 0)
                )
            else:
                comparison.arguments += 1
        if cancelled := self.phrases.cancelling(text.head):
            comparison.faults.append(f"the text says '{cancelled}'")
        if not _is_as_firm(text.stance, hypothesis.stance, self.options.trust_reports):
            comparison.faults.append("the text does not commit to it")
        if difference(text.stance, hypothesis.stance).negated:
            comparison.conflicts.append("one of the two is negated")
            discourse, denial = (self.text, text)
            if hypothesis.stance.polarity < 0:
                discourse, denial = (self.hypothesis, hypothesis)
            if any(discourse.force(each.head) in _PARTIAL for each in denial.filling("subject")):
                comparison.faults.append("it is denied of some only")
        if text.stance.polarity < 0 and self._narrower(comparison):
            comparison.faults.append("the text denies something narrower")
        return comparison

    def _narrower(self, comparison: Comparison) -> bool:
        """Tells whether the text denies less than the hypothesis speaks of.

        "Ann did not buy a red car" leaves open that she bought a car, and "not all dogs bark" that
        some do.
        """
        text, hypothesis = comparison.text, comparison.hypothesis
        denied = (t for each in text.arguments for t in each.tokens or (each.head,))
        have, want = (
            any(discourse.force(each.head) in UNIVERSAL for each in statement.arguments)
            for discourse, statement in ((self.text, text), (self.hypothesis, hypothesis))
        )
        return (
            not self.phrases.restated(denied, comparison.links)
            or (comparison.predicate is not None and not self.predicate(hypothesis, text))
            or have > want
        )


@lru_cache(2**12)
def _plays(given: str, wanted: str, language: str) -> bool:
    """Tells whether one role may stand for another, as "in" for "at"."""
    both, words = (
        {each.removeprefix("prep:") for each in (given, wanted)},
        lexicon(language).members,
    )
    return same_role(given, wanted) or any(
        both <= words("alike", kind) | {bare} for kind, bare in _ALIKE_ROLES.items()
    )


def _is_as_firm(text: Stance, hypothesis: Stance, trust_reports: bool) -> bool:
    """Tells whether the text is as sure of a statement as the hypothesis is.

    `trust_reports` accepts what somebody is said to affirm, but not what they are said to deny.
    """
    trusted = trust_reports and text.polarity > 0
    asserted = text.factivity == "fact" or (text.factivity == "reported" and trusted)
    if wanted := hypothesis.modality:
        return text.modality == wanted or (asserted and wanted == "possible")
    return asserted or hypothesis.factivity in ("uncertain", text.factivity)


def _size(statement: Statement) -> int:
    return _PER_STATEMENT + sum(len(each.tokens) or 1 for each in statement.arguments)


def _strength(fit: Fit) -> tuple[bool, bool, int]:
    return fit.verdict == ENTAILS, fit.verdict == CONTRADICTS, len(fit.links)
