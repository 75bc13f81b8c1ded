"""The best match for each hypothesis constituent, with no regard to its neighbours."""

from rte_cli.align.base import MetricAligner, alignment_of, by_links, extent
from rte_cli.core.alignment import Alignment, Problem
from rte_cli.metrics.base import Edges


class Greedy(MetricAligner):
    """Takes the strongest matches first, each hypothesis token once.

    Of equal magnitudes it prefers the positive, then the longer constituent, then the earlier.
    """

    name = "greedy"
    descriptions = {"score": by_links("the mean score of the links, over the hypothesis's tokens")}

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        extents = [extent(target) for target in problem.targets]
        ranked = sorted(
            (-abs(match.score), match.score < 0, -len(extents[j]), j, i)
            for (i, j), match in edges.items()
        )
        covered: set[int] = set()
        chosen = []
        for *_, j, i in ranked:
            if covered.isdisjoint(extents[j]):
                covered.update(extents[j])
                chosen.append((i, j))
        return alignment_of(problem, edges, chosen)
