"""SLIM's search for a proof (Roth and Sammons 2007, §3.2), which also serves as BLUE's prover."""

from collections.abc import Iterable, Iterator

from pydantic import Field, field_validator

from rte_cli.align.base import MATCHES, Aligner
from rte_cli.core.alignment import Alignment, Problem, Step
from rte_cli.core.description import Description
from rte_cli.linguistics.monotonicity import marks
from rte_cli.reasoning.arguments import CONTRADICTS, ENTAILS, OPEN
from rte_cli.reasoning.assumptions import Audit, audit, steps
from rte_cli.reasoning.comparator import Comparator, Comparing, Comparison
from rte_cli.reasoning.search import Deriving
from rte_cli.reasoning.soundness import joint_assumptions
from rte_cli.reasoning.statement import Statement

_LISTED = 3  # statements of each side that a failed search shows
_ENDINGS = {
    "proved": "entailed statements cover the hypothesis, and nothing is assumed",
    "refuted": "the text contradicts a statement that the hypothesis needs",
    "plausible": "the hypothesis follows if these assumptions hold",
    "implausible": "the text contradicts the hypothesis if these assumptions hold",
}


class Proof(Comparing, Deriving, Aligner):
    """Applies operators to the text until its statements entail or contradict the hypothesis.

    `plausible` is 1 where entailed statements cover every word of the hypothesis, and `implausible`
    where it takes a contradicted one to cover them. `proved` and `refuted` are 1 as well where
    nothing is assumed. The score is the share of the words that are covered, or, in a statement
    whose predicate the text has, found in their own role.
    """

    name = "proof"
    descriptions = {
        "score": Description(
            "the share of the hypothesis's words that entailed statements cover, with half for "
            "a word in a statement that is matched in part",
            high=MATCHES,
            low="{opposed}\nno statement of the text covers {unmatched}",
        ),
        "proved": Description(
            "1 if the hypothesis is proved with nothing assumed",
            high="the prover derives the hypothesis with nothing assumed",
            zero="the prover finds no proof that is free of assumptions",
        ),
        "refuted": Description(
            "1 if the hypothesis is refuted with nothing assumed",
            high="the prover derives a contradiction with nothing assumed\n{opposed}",
            zero="the prover finds no refutation that is free of assumptions",
        ),
        "plausible": Description(
            "1 if the hypothesis is derived, with or without assumptions",
            high="the prover derives the hypothesis\nthe prover assumes that {steps:assume}",
            zero="the prover cannot derive the hypothesis",
        ),
        "implausible": Description(
            "1 if a contradiction is derived, with or without assumptions",
            high="the prover derives a contradiction\nthe prover assumes that {steps:assume}",
            zero="the prover derives no contradiction",
        ),
        "entailed": Description(
            "the share of the hypothesis's words that entailed statements cover",
            high="a statement of the text entails one of the hypothesis",
            zero="the search finds no statement of the hypothesis entailed",
        ),
        "contradicted": Description(
            "the share of the hypothesis's words that only contradicted statements cover",
            high="a statement of the text contradicts one of the hypothesis\n{opposed}",
        ),
    }

    logic: Aligner | None = Field(
        default=None,
        description="A second prover, such as `natural_logic`, for what the search leaves open.",
    )
    logic_ratio: float = Field(
        default=2, gt=0, description="It is asked where the text is at most so many times as long."
    )

    @field_validator("logic")
    @classmethod
    def _proves(cls, logic: Aligner | None) -> Aligner | None:
        if logic and not {*logic.feature_names()} >= _ENDINGS.keys():
            raise ValueError(f"'{logic.name}' gives no proofs. Name natural_logic, or null.")
        return logic

    def align(self, problem: Problem) -> Alignment:
        found = self._search(problem)
        if not (self.logic and self._is_worth_asking(problem, found)):
            return found
        second = self.logic.align(problem)
        if not _is_settled(second):
            return found
        features = found.features | {name: second.features[name] for name in _ENDINGS}
        score = 1.0 if features["proved"] else found.score
        return Alignment(score, second.links, second.steps, features)

    def _is_worth_asking(self, problem: Problem, found: Alignment) -> bool:
        """An assumption that the search has named stands, unless a downward context may lift it."""
        longer = len(problem.text.tokens) > self.logic_ratio * len(problem.hypothesis.tokens)
        if longer or _is_settled(found):
            return False
        members = problem.text, problem.hypothesis
        turned = (mark.cues for each in members for mark in marks(each, self.language))
        return not found.features["plausible"] or any(turned)

    def _search(self, problem: Problem) -> Alignment:
        search = _Search(Comparator(self, problem))
        wanted = list(self.levels(search.comparator.hypothesis))
        goals = [each for level in wanted for each in level]
        search.wanted, derived = wanted[0] if wanted else [], 0
        for depth, level in enumerate(self.levels(search.comparator.text)):
            derived += len(level) if depth else 0
            level = search.comparator.shortlist(level, len(goals))
            for goal in goals:
                search.try_all(level, goal)
            if search.is_done():
                break
        return search.conclude(cut=derived >= self.limit)


class _Search:
    """The best comparison so far for each statement of the hypothesis."""

    def __init__(self, comparator: Comparator) -> None:
        self.comparator = comparator
        clauses = comparator.hypothesis.frames["clause"]
        self.needed = {*comparator.needed, *(token for each in clauses for token in each.tokens)}
        self.best: dict[Statement, Comparison] = {}
        self.audits: dict[Comparison, Audit] = {}
        self.wanted: list[Statement] = []  # the hypothesis's, before any operator

    def try_all(self, statements: list[Statement], goal: Statement) -> None:
        for statement in statements:
            known = self.best.get(goal)
            if known and self._is_sound(known):
                return
            if self.comparator.predicate(statement, goal):
                if self.comparator.is_exhausted():
                    return
                found = self.comparator.compare(statement, goal)
                if found.verdict != OPEN:
                    self.audits[found] = audit(self.comparator, found)
                if not known or self._rank(found) > self._rank(known):
                    self.best[goal] = found

    def is_done(self) -> bool:
        return self.needed <= _cover(filter(self._is_sound, self.best.values()), ENTAILS)

    def conclude(self, cut: bool) -> Alignment:
        comparator, needed = self.comparator, self.needed
        entailed = needed & _cover(self.best.values(), ENTAILS)
        contradicted = (needed & _cover(self.best.values(), CONTRADICTS)) - entailed
        used, left = [], set(needed)
        for each in sorted(self.best.values(), key=self._rank, reverse=True):
            if (each.verdict != OPEN or each.links) and left.intersection(comparator.covered(each)):
                used.append(each)
                left.difference_update(comparator.covered(each))
        found = [step for each in used for step in steps(comparator, each, self._assumed(each))]
        found += comparator.caveats()
        features = dict.fromkeys(_ENDINGS, 0.0)
        if needed and entailed | contradicted == needed:
            joint = joint_assumptions(comparator, [self.audits[each] for each in used])
            found += [Step("assume", each) for each in joint]
            weak, strict = ("implausible", "refuted") if contradicted else ("plausible", "proved")
            ending = weak if any(step.name == "assume" for step in found) else strict
            features |= {weak: 1.0, ending: 1.0}
            found.append(Step(ending, _ENDINGS[ending]))
        else:
            found += self._unused(left)
            if cut:
                found.append(Step("limit", "the search stopped at its `limit` of statements"))
            tokens = comparator.problem.hypothesis.tokens
            words = ", ".join(tokens[each].text for each in sorted(needed - entailed))
            found.append(Step("no proof", f"uncovered: {words or 'the hypothesis has no words'}"))
        size = len(needed) or 1
        features |= {"entailed": len(entailed) / size, "contradicted": len(contradicted) / size}
        partly = len(needed - left - entailed - contradicted)
        score = (len(entailed) + partly / 2) / size
        links = comparator.links(used, needed)
        return Alignment(score, links, tuple(dict.fromkeys(found)), features)

    def _unused(self, left: set[int]) -> Iterator[Step]:
        """Where no statement covers a word: the attempt that failed, or else the statements."""
        comparator = self.comparator
        goals = [each for each in self.wanted if left.intersection(each.extent())][:_LISTED]
        untried = [each for each in goals if each not in self.best]
        for goal in goals:
            if goal in self.best:
                yield from steps(comparator, self.best[goal], self._assumed(self.best[goal]))
        if untried:
            matched = {at for token in comparator.needed for at in comparator.matches[token]}
            given = comparator.text.frames["clause"]
            nearest = sorted(given, key=lambda each: -len(matched.intersection(each.extent())))
            for each in nearest[:_LISTED]:
                yield Step("the text says", comparator.text.wording(each))
        for goal in untried:
            wording = comparator.hypothesis.wording(goal)
            yield Step("to be proved", f"{wording}; no statement with such a predicate was found")

    def _assumed(self, comparison: Comparison) -> list[str]:
        return self.audits[comparison].assumptions if comparison in self.audits else []

    def _is_sound(self, comparison: Comparison) -> bool:
        return comparison.verdict == ENTAILS and not self._assumed(comparison)

    def _rank(self, comparison: Comparison) -> tuple[bool, bool, int, int, int]:
        verdict, doubts = comparison.verdict, len(self._assumed(comparison))
        links, faults = len(comparison.links), len(comparison.faults)
        return verdict == ENTAILS, verdict != OPEN, -doubts, links, -faults


def _is_settled(alignment: Alignment) -> bool:
    return bool(alignment.features["proved"] or alignment.features["refuted"])


def _cover(comparisons: Iterable[Comparison], verdict: int) -> set[int]:
    return {t for each in comparisons if each.verdict == verdict for t in each.hypothesis.extent()}
