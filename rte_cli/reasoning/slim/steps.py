"""The steps of SLIM's verdict, which are put into words last."""

from collections.abc import Iterator
from typing import NamedTuple

from rte_cli.core.alignment import Basis, Step
from rte_cli.reasoning.slim.arguments import CONTRADICTS, ENTAILS, OPEN
from rte_cli.reasoning.slim.comparator import Comparator, Comparison
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.statement import Applied, Statement, in_words, wording
from rte_cli.reasoning.verdict import ProofStep

_VERBS = {ENTAILS: "entails", CONTRADICTS: "contradicts", OPEN: "does not settle"}


class Derived(NamedTuple):
    """An operator was applied to one member of the pair."""

    discourse: Discourse
    applied: Applied | Step

    def told(self) -> Step:
        step = in_words(self.discourse.document, self.applied)
        member = "hypothesis" if self.discourse.is_hypothesis else "text"
        return Step(step.name, f"{member}: {step.detail}")


class Compared(NamedTuple):
    comparator: Comparator
    comparison: Comparison

    def told(self) -> Step:
        found, problem = self.comparison, self.comparator.problem
        matches = [found.predicate, *(match for _, match in found.links.values())]
        reasons = [each.reason for each in matches if each and each.basis is not Basis.IDENTITY]
        notes = dict.fromkeys([*found.faults, *found.conflicts, *reasons, found.mapping])
        have, want = (
            wording(problem.text, found.text),
            wording(problem.hypothesis, found.hypothesis),
        )
        finding = f"{have} {_VERBS[found.verdict]} {want}"
        return Step("compare", "; ".join([finding, *filter(None, notes)]))


class Uncompared(NamedTuple):
    """A statement whose predicate matches none of the other member's."""

    discourse: Discourse
    statement: Statement

    def told(self) -> Step:
        said = wording(self.discourse.document, self.statement)
        if self.discourse.is_hypothesis:
            return Step("to be shown", f"{said}; no statement with such a predicate was found")
        return Step("the text says", said)


class Uncovered(NamedTuple):
    words: tuple[str, ...]

    def told(self) -> Step:
        return Step("uncovered", ", ".join(self.words) or "the hypothesis has no words")


class Limit(NamedTuple):
    """A bound cut the work short."""

    detail: str

    def told(self) -> Step:
        return Step("limit", self.detail)


def steps_of(comparator: Comparator, comparison: Comparison) -> Iterator[ProofStep]:
    """Gives how each of the two statements was derived, and then their comparison."""
    yield from (Derived(comparator.text, each) for each in comparison.text.steps)
    yield from (Derived(comparator.hypothesis, each) for each in comparison.hypothesis.steps)
    yield Compared(comparator, comparison)
