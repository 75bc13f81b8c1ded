"""How far apart a document holds two tokens."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf

from rte_cli.core.alignment import Step
from rte_cli.core.document import Document

Edge = tuple[int, int, float]
"""Two tokens and the length between them. Token -1 is one root above all the sentences."""

# These relations join words that stand for, or next to, the same thing. Any other counts 1.
_LENGTHS = {"appos": 0.1, "flat": 0.1, "nmod:desc": 0.1, "conj": 0.3, "compound": 0.4, "xcomp": 0.5}
_COREFERENT = 0.1
_BETWEEN_SENTENCES = 4.0

MOST_STEPS = 3_000_000  # edges that are followed, in all the searches through one document


class PathLengths(dict[int, float]):
    """From one token to others. Those that the search did not come to count as `far`."""

    far = inf

    def __missing__(self, token: int) -> float:
        return self.far


class Paths:
    """Shortest paths between tokens, as far as `reach`.

    `starts` is the number of tokens that will be asked about. They share `MOST_STEPS`.
    """

    def __init__(self, edges: Iterable[Edge], reach: float = inf, starts: int = 1) -> None:
        self._neighbours: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for first, second, length in edges:
            self._neighbours[first].append((second, length))
            self._neighbours[second].append((first, length))
        self._reach = reach
        self._steps = MOST_STEPS // max(starts, 1)
        self._known: dict[int, PathLengths] = {}
        self._stopped = False

    def caveats(self) -> tuple[Step, ...]:
        detail = "the pair is long, so distances were measured between nearby words only"
        return (Step("limit", detail),) if self._stopped else ()

    def lengths(self, start: int) -> PathLengths:
        """Gives the distance to every token within reach, by Dijkstra's algorithm."""
        if start not in self._known:
            found = self._known[start] = PathLengths()
            waiting, left = [(0.0, start)], self._steps
            while waiting:
                length, token = heappop(waiting)
                if token not in found:
                    found[token] = length
                    neighbours = self._neighbours[token]
                    if (left := left - len(neighbours)) < 0:
                        neighbours, left, self._stopped = neighbours[:left], 0, True
                    for other, step in neighbours:
                        if other not in found and length + step <= self._reach:
                            heappush(waiting, (length + step, other))
            found.far = length + _BETWEEN_SENTENCES
        return self._known[start]


def tree_paths(document: Document, starts: int = 1) -> Paths:
    """Gives the paths through the dependency trees, where each edge counts 1."""
    return Paths(((at, each.head, 1) for at, each in enumerate(document.tokens)), starts=starts)


def meaning_paths(document: Document, starts: int = 1) -> Paths:
    """Gives the paths through the trees, and through any `entities` and `coreference` views.

    The words of a name are one point, and a mention is next to its antecedent.
    """
    edges = [
        (at, each.head, _LENGTHS.get(each.deprel, 1) if each.head >= 0 else _BETWEEN_SENTENCES / 2)
        for at, each in enumerate(document.tokens)
    ]
    for each in document.in_view("coreference"):
        edges.append((each.head, each.attributes["antecedent_head"], _COREFERENT))
    for each in document.in_view("entities"):
        edges += [(token, each.head, 0.0) for token in each.tokens]
    return Paths(edges, starts=starts)
