"""The optimum of equation 1.1 in Sammons, Vydiswaran and Roth, by dynamic programming.

    maximise  sum_k |e_k| * tokens(H_k)  -  locality * sum_k distance(T_k, T_k+1)

over links (T_k, H_k) in hypothesis order whose H_k do not overlap. Only neighbouring links
interact, so the best chain that ends in a link extends the best chain that ends in some text
constituent before it. That takes time proportional to links times matched text constituents.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from rte_cli.align.base import MetricAligner, alignment_of, by_links, extent, with_steps
from rte_cli.core.alignment import Alignment, Problem
from rte_cli.linguistics.distance import Paths, tree_paths
from rte_cli.metrics.base import Edges

Distances = Callable[[int], NDArray[np.int64]]
"""From one of some token ranges, by its position, to each of them."""

_FAVOUR_POSITIVE = 1e-9  # breaks a tie between a match and a contradiction
_MOST_KEPT = 10_000_000  # distances in memory


class _Chain(NamedTuple):
    value: float
    distance: int
    edge: tuple[int, int]
    before: "_Chain | None"


class Exact(MetricAligner):
    """The best choice among competing constituents, with a penalty for scattered links."""

    name = "exact"
    descriptions = {
        "score": by_links(
            "the mean score of the links over the hypothesis's tokens, less a penalty for scatter"
        )
    }

    locality: float = Field(
        default=0.01, ge=0, description="The penalty for each unit between neighbouring links."
    )
    distance: Literal["tokens", "tree"] = Field(
        default="tokens", description="Count tokens, or edges of the dependency tree."
    )

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        if not edges:
            return alignment_of(problem, edges, ())
        slots = {i: slot for slot, i in enumerate(sorted({i for i, _ in edges}))}
        ranges = [extent(problem.sources[i]) for i in slots]
        tokens = set[int]().union(*ranges)
        paths = tree_paths(problem.text, len(tokens)) if self.distance == "tree" else None
        distances = _tree_distances(paths, ranges) if paths else _token_distances(ranges)
        extents = [extent(target) for target in problem.targets]

        # An edge opens at its first hypothesis token and can be built on after its last.
        events = sorted(
            [(extents[j][0], False, j, i) for i, j in edges]
            + [(extents[j][-1], True, j, i) for i, j in edges]
        )
        values = np.full(len(slots), -np.inf)
        closed: dict[int, _Chain] = {}
        opened: dict[tuple[int, int], _Chain] = {}
        for _, closing, j, i in events:
            if closing:
                if (chain := opened.pop((i, j))).value > values[slots[i]]:
                    values[slots[i]], closed[slots[i]] = chain.value, chain
                continue
            score = edges[i, j].score
            weight = abs(score) * len(extents[j]) + _FAVOUR_POSITIVE * (score > 0)
            row = distances(slots[i])
            gains = values - self.locality * row
            best = int(gains.argmax())
            if gains[best] > 0:
                distance = closed[best].distance + int(row[best])
                opened[i, j] = _Chain(weight + gains[best], distance, (i, j), closed[best])
            else:
                opened[i, j] = _Chain(weight, 0, (i, j), None)

        last = closed[int(values.argmax())]
        chosen, link = [last.edge], last
        while link.before:
            link = link.before
            chosen.append(link.edge)
        found = alignment_of(problem, edges, chosen, self.locality * last.distance)
        return with_steps(found, paths.caveats() if paths else ())


def _token_distances(ranges: Sequence[Sequence[int]]) -> Distances:
    first, last = (np.array([tokens[end] for tokens in ranges]) for end in (0, -1))
    return lambda k: np.maximum(np.maximum(first - last[k], first[k] - last), 0)


def _tree_distances(paths: Paths, ranges: Sequence[Sequence[int]]) -> Distances:
    """A path between two sentences goes through one root above them both."""
    tokens = np.concatenate(ranges)
    firsts = np.cumsum([0, *map(len, ranges[:-1])])
    size = int(tokens.max()) + 1

    def to_tokens(start: int) -> NDArray[np.int64]:
        lengths = paths.lengths(start)
        others, values = (np.fromiter(each, np.int64) for each in (lengths, lengths.values()))
        row, known = np.full(size, lengths.far, np.int64), (others >= 0) & (others < size)
        row[others[known]] = values[known]
        return row[tokens]

    @lru_cache(_MOST_KEPT // len(ranges))
    def distances(k: int) -> NDArray[np.int64]:
        return np.minimum.reduceat(reduce(np.minimum, map(to_tokens, ranges[k])), firsts)

    return distances
