"""Several metrics as one."""

from collections.abc import Sequence

from pydantic import Field

from rte_cli.core.alignment import Basis, Problem
from rte_cli.core.document import Constituent, Document
from rte_cli.metrics.base import BatchMetric, Edges, Metric

_EXACT_VIEWS = ("entities", "quantities")  # in which one letter or digit can make another thing
_MOST_AROUND = 30


class Best(BatchMetric):
    """The verdict of the largest magnitude among several metrics, for views that compete.

    Each metric sees only the views that it compares. The first of equals wins. A likeness of
    spelling does not count between two names or two quantities, or words of them, unless the
    metric for those matches them too: "John Smith" is not "Joan Smith", nor "Austria" "Australia".
    """

    name = "best"

    metrics: tuple[Metric, ...] = Field(min_length=1, description="The metrics to consult.")

    def own(self, constituents: Sequence[Constituent]) -> list[tuple[int, Constituent]]:
        scored = {at for metric in self.metrics for at, _ in metric.own(constituents)}
        return [(at, constituents[at]) for at in sorted(scored)]

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        merged: list[Edges] = [{} for _ in problems]
        for metric in self.metrics:
            for best, problem, edges in zip(merged, problems, metric.batch(problems), strict=True):
                for (i, j), match in edges.items():
                    if (i, j) in best and abs(match.score) <= abs(best[i, j].score):
                        continue
                    source, target = problem.sources[i], problem.targets[j]
                    if match.basis is not Basis.SPELLING or not self._differ(
                        source, target, problem
                    ):
                        best[i, j] = match
        return merged

    def _differ(self, source: Constituent, target: Constituent, problem: Problem) -> bool:
        """Whether they lie in two names or two quantities that their own metric does not match."""
        verdicts = [
            metric.compare(have, want, problem)
            for metric in self.metrics
            for view in metric.compares
            if view in _EXACT_VIEWS
            for want in _around(target, problem.hypothesis, view)
            for have in _around(source, problem.text, view)
        ]
        return bool(verdicts) and not any(each and each.score > 0 for each in verdicts)


def _around(part: Constituent, document: Document, view: str) -> list[Constituent]:
    """A word that is not from the document lies in none."""
    found = document.covering(view, part.head) if part.tokens else []
    return [each for each in found[:_MOST_AROUND] if set(part.tokens).issubset(each.tokens)]
