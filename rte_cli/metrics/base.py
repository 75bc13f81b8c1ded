"""The interface of a metric."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.component import Component
from rte_cli.core.document import Constituent

Edges = dict[tuple[int, int], Match]
"""The matches of a problem, by position in its `sources` and in its `targets`."""


class Metric(Component):
    """Override `compare`; or `edges` or `batch` where a whole pair or many are quicker at once."""

    kind = "metric"
    compares: ClassVar[tuple[str, ...]] = ()  # the views that it can score; empty for any
    bounds_itself: ClassVar[bool] = False  # it takes a pair of any size whole, with no shortlist

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        """How far the text's `source` entails (up to 1) or opposes (down to -1) `target`."""
        raise NotImplementedError

    def edges(self, problem: Problem) -> Edges:
        sources, targets = self.own(problem.sources), self.own(problem.targets)
        return {
            (i, j): match
            for j, target in targets
            for i, source in sources
            if (match := self.compare(source, target, problem)) and match.score
        }

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        return [self.edges(problem) for problem in problems]

    def own(self, constituents: Sequence[Constituent]) -> list[tuple[int, Constituent]]:
        """The constituents that it can score, with their positions."""
        views = self.compares
        return [(i, each) for i, each in enumerate(constituents) if not views or each.view in views]


class BatchMetric(Metric):
    """A metric that overrides `batch` alone."""

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        return self.edges(replace(problem, sources=(source,), targets=(target,))).get((0, 0))

    def edges(self, problem: Problem) -> Edges:
        return self.batch([problem])[0]

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        raise NotImplementedError
