"""Several metrics as one."""

from collections.abc import Sequence

from pydantic import Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Edges, Metric


class Best(Metric):
    """The verdict of the largest magnitude among several metrics, for views that compete.

    Each metric sees only the views that it compares. The first of equals wins.
    """

    name = "best"

    metrics: tuple[Metric, ...] = Field(min_length=1, description="The metrics to consult.")

    def own(self, constituents: Sequence[Constituent]) -> list[tuple[int, Constituent]]:
        scored = {at for metric in self.metrics for at, _ in metric.own(constituents)}
        return [(at, constituents[at]) for at in sorted(scored)]

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        alone = Problem(problem.text, problem.hypothesis, (source,), (target,), problem.alignments)
        return self.edges(alone).get((0, 0))

    def edges(self, problem: Problem) -> Edges:
        return self.batch([problem])[0]

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        merged: list[Edges] = [{} for _ in problems]
        for metric in self.metrics:
            for best, edges in zip(merged, metric.batch(problems), strict=True):
                for ends, match in edges.items():
                    if ends not in best or abs(match.score) > abs(best[ends].score):
                        best[ends] = match
        return merged
