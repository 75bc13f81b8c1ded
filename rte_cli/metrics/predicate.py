"""Whether one predicate, with its arguments and its stance, entails or opposes another."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, product

from msgspec import structs
from pydantic import Field

from rte_cli.core.alignment import Basis, Match, Problem
from rte_cli.core.document import Constituent, Document
from rte_cli.metrics.base import BatchMetric, Edges, Metric
from rte_cli.metrics.shortlist import Incomplete, bounded_edges
from rte_cli.metrics.superlatives import superlatives
from rte_cli.metrics.tokens import TokenMatches, support, token_matches
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.propositions import Filler
from rte_cli.semantics.roles import CORE, same_role
from rte_cli.semantics.stance import difference
from rte_cli.views.predicates import arguments, stance_of

MOST_STEPS = 3_000_000  # tokens in the text's arguments times those in the hypothesis's
_PER_ARGUMENT = 3  # what an argument costs besides its tokens

_FINDINGS = {
    "negated": "only one of the two is negated",
    "superlative": "a superlative has other modifiers",
    "conflict": "an argument has another quantity",
    "hedged": "the text is less certain of it",
}


class Predicate(BatchMetric):
    """Predicate-argument structures: the verbs, the arguments role by role, and the polarity.

    The magnitude weighs the verb with the mean argument, and is 0 unless an argument matches. It is
    negative where the verbs match, and subject and object are swapped, a superlative has other
    modifiers, an argument has another quantity, or either the meanings or the polarities are
    opposed. A link's attributes hold each of these findings.
    """

    name = "predicate"
    compares = ("predicates",)
    needs = ("predicates", "words")
    uses = ("entities", "quantities")
    bounds_itself = True

    terms: Metric = Field(
        description="Compares verbs, and the words, names and quantities in arguments."
    )
    verb: float = Field(default=0.4, ge=0, le=1, description="The verb's share of the magnitude.")
    other_role: float = Field(
        default=0.6, ge=0, le=1, description="The factor for an argument found in another role."
    )
    hedged: float = Field(
        default=0.7, ge=0, le=1, description="The factor where the text only entertains it."
    )

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        return list(map(self._matches, problems))

    def _matches(self, problem: Problem) -> Edges:
        sources, targets = self.own(problem.sources), self.own(problem.targets)
        if not sources or not targets:
            return {}
        terms = _with_terms(problem)
        matches = token_matches(terms, between_terms := bounded_edges(self.terms, terms))
        verbs = verb_matches(self.terms, problem, sources, targets)
        relevant = {token for row in matches.values() for token in row}
        verdicts = superlatives(problem, matches, self.language)
        altered = {token for token, agree in verdicts.items() if not agree}
        given = {
            i: [each for each in arguments(source) if not relevant.isdisjoint(each.tokens)]
            for i, source in sources
        }
        cells = _affordable(given, {j: arguments(target) for j, target in targets}, verbs)
        whole = len(cells) == len(sources) * len(targets)
        edges = {} if whole and not isinstance(between_terms, Incomplete) else Incomplete()
        for i, j in cells:
            source, target = problem.sources[i], problem.targets[j]
            verb = verbs.get((i, j))
            if match := self._match(source, given[i], target, verb, matches, altered, problem):
                edges[i, j] = match
        return edges

    def _match(
        self,
        source: Constituent,
        given: list[Filler],
        target: Constituent,
        verb: Match | None,
        matches: TokenMatches,
        altered: set[int],
        problem: Problem,
    ) -> Match | None:
        wanted = arguments(target)
        symmetric = lexicon(self.language).members("symmetric") & {source.value, target.value}
        scores, crossed, astray = [], set(), []
        for want in wanted:
            found = [(argument_score(matches, have, want), have.role) for have in given]
            own = max((s for s, r in found if symmetric or same_role(r, want.role)), default=0)
            other, role = max(found, default=(0.0, ""))
            if own < other / 2 and {role, want.role} == set(CORE):
                crossed.add(role)
            scores.append(max(own, other * self.other_role))
            if not other or own < other * self.other_role:
                astray.append((want, role if other else ""))
        filled = sum(score > 0 for score in scores)
        if not (filled >= min(1, len(wanted)) if verb else filled >= 2):
            return None
        negated, hedged = difference(stance_of(source), stance_of(target))
        findings = {
            "swapped": bool(verb and crossed == set(CORE)),
            "negated": bool(verb and negated),
            "antonym": bool(verb and verb.score < 0),
            "superlative": bool(verb and any(altered.intersection(w.tokens) for w in wanted)),
            "conflict": bool(verb and any(_conflicts(matches, given, want) for want in wanted)),
            "hedged": hedged,
        }
        strength = abs(verb.score) if verb else 0.0
        share = sum(scores) / len(scores) if scores else 1.0
        score = (self.verb * strength + (1 - self.verb) * share) * self.hedged**hedged
        denied = findings["negated"] != findings["antonym"]
        opposed = denied or findings["swapped"] or findings["superlative"] or findings["conflict"]
        named = [name for name, holds in findings.items() if holds]
        return Match(
            -score if opposed else score,
            _reason(problem.hypothesis, target, verb, astray, named),
            f"predicate.{named[0] if named else 'same' if verb else 'arguments'}",
            {"verb": strength, "arguments": share} | dict.fromkeys(named, True),
        )


def _reason(
    hypothesis: Document,
    target: Constituent,
    verb: Match | None,
    astray: list[tuple[Filler, str]],
    findings: list[str],
) -> str:
    """Says how two predicates match.

    `astray` has the arguments that are not in their own role, each with the text's, if any.
    """
    same = verb and verb.basis is Basis.IDENTITY
    notes = [] if same else [verb.reason if verb else "another verb"]
    words = {want: f"“{hypothesis.tokens[want.head].text}”" for want in arguments(target)}
    if "swapped" in findings:
        swapped = [word for want, word in words.items() if want.role in CORE]
        notes.append(f"{' and '.join(swapped)} have swapped roles")
        astray = [each for each in astray if each[0].role not in CORE]
    notes += [_FINDINGS[each] for each in findings if each in _FINDINGS]
    notes += [
        f"{words[want]} has another role in the text" if role else f"{words[want]} is not matched"
        for want, role in astray
    ]
    return "; ".join(notes) or f"the same predicate, “{target.value}”, with matching arguments"


def _affordable(
    given: dict[int, list[Filler]], wanted: dict[int, list[Filler]], verbs: Edges
) -> list[tuple[int, int]]:
    """Gives the pairs of predicates to compare: all, or if too many, those whose verbs match."""
    ours, theirs = (
        {at: sum((len(a.tokens) + _PER_ARGUMENT for a in own), _PER_ARGUMENT) for at, own in side}
        for side in (given.items(), wanted.items())
    )
    if sum(ours.values()) * sum(theirs.values()) <= MOST_STEPS:
        return list(product(given, wanted))
    ranked = sorted(verbs, key=lambda ends: (-abs(verbs[ends].score), ends))
    spent = accumulate(ours[i] * theirs[j] for i, j in ranked)
    return sorted(ends for ends, steps in zip(ranked, spent, strict=True) if steps <= MOST_STEPS)


def _with_terms(problem: Problem) -> Problem:
    """Poses the problem on the pair's words, and on its names and quantities if it has them."""

    def terms(document: Document) -> list[Constituent]:
        views = ("words", "entities", "quantities")
        return [each for view in views for each in document.in_view(view)]

    return replace(problem, sources=terms(problem.text), targets=terms(problem.hypothesis))


def verb_matches(
    metric: Metric,
    problem: Problem,
    sources: list[tuple[int, Constituent]],
    targets: list[tuple[int, Constituent]],
) -> Edges:
    """Gives the strongest match of each two predicates, a phrasal verb's synonyms included."""
    haves, wants = (
        [
            (at, structs.replace(each, value=value))
            for at, each in predicates
            for value in (each.value, *each.attributes["synonyms"])
        ]
        for predicates in (sources, targets)
    )
    posed = replace(problem, sources=[c for _, c in haves], targets=[c for _, c in wants])
    ranked = sorted(bounded_edges(metric, posed).items(), key=lambda edge: abs(edge[1].score))
    return {(haves[i][0], wants[j][0]): match for (i, j), match in ranked}


def argument_score(matches: TokenMatches, have: Filler, want: Filler) -> float:
    """Scores an argument: half for its head, and half for the mean of all its terms."""
    scores = {t: support(matches, t, have.tokens) for t in want.tokens if t in matches}
    if not scores:
        return 0.0
    mean = sum(scores.values()) / len(scores)
    return (scores.get(want.head, mean) + mean) / 2


def _conflicts(matches: TokenMatches, given: list[Filler], want: Filler) -> bool:
    """Tells whether a quantity in an argument meets only conflicts in the text's arguments."""
    alike = [each for each in given if same_role(each.role, want.role)]
    among = {t for each in alike if support(matches, want.head, [each.head]) for t in each.tokens}
    rows = ([m for at, m in matches.get(t, {}).items() if at in among] for t in want.tokens)
    return any(
        row and all(m.basis is Basis.QUANTITIES and m.score < 0 for m in row) for row in rows
    )
