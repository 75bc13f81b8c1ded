"""The cheapest edit mapping between two ordered forests (Zhang and Shasha 1989).

An edit script costs as much as deleting one forest and inserting the other, less what each of its
substitutions saves: delete(a) + insert(b) - substitute(a, b). So the least distance is the largest
saving, and nodes that can save nothing are left out before the search, which keeps it small.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, starmap

Forest = Sequence[int]
"""For each node, in postorder, its leftmost leaf. A sequence is a forest of leaves: `range(n)`."""

Savings = Mapping[tuple[int, int], float]

MOST_CELLS = 40_000_000  # of all the tables for one pair


def affordable(source: Forest, target: Forest, savings: Savings) -> Savings:
    """All; or the better half, and so on, until the search would fill at most `MOST_CELLS`.

    Each target's best are the last to go. The result is still an edit script, if not the cheapest.
    """
    if len(savings) * (len(source) + len(savings)) * len(target) <= MOST_CELLS:
        return savings
    places, ranks = Counter[int](), {}
    for a, b in sorted(savings, key=lambda ends: (-savings[ends], ends)):
        ranks[a, b] = places[b]
        places[b] += 1
    kept = sorted(ranks, key=ranks.__getitem__)
    while _Search(source, target, dict.fromkeys(kept, 0.0)).cells() > MOST_CELLS:
        kept = kept[: len(kept) // 2]
    return {ends: savings[ends] for ends in kept}


def best_mapping(source: Forest, target: Forest, savings: Savings) -> list[tuple[int, int]]:
    """The pairs of nodes that save most, and keep both ancestry and left-to-right order."""
    useful = {ends: saving for ends, saving in savings.items() if saving > 0}
    return _Search(source, target, useful).mapping()


def restricted(forest: Forest, kept: Sequence[int]) -> Forest:
    """What is left when all but these nodes, in ascending order, are deleted."""
    return [bisect_left(kept, forest[node]) for node in kept]


class _Search:
    """Over the nodes that can save something, numbered anew."""

    def __init__(self, source: Forest, target: Forest, savings: Savings) -> None:
        self.kept = sorted({a for a, _ in savings}), sorted({b for _, b in savings})
        row, column = ({node: at for at, node in enumerate(each)} for each in self.kept)
        self.source = source = restricted(source, self.kept[0])
        self.target = target = restricted(target, self.kept[1])
        self.savings = savings = {(row[a], column[b]): each for (a, b), each in savings.items()}
        # trees[b][a]: the most that two subtrees save where their roots a and b are paired.
        self.trees: list[dict[int, float]] = [{} for _ in target]
        for (a, b), saving in savings.items():
            self.trees[b][a] = saving
        # A keyroot is the highest node over a leftmost leaf. One table serves all on its path.
        ours, theirs = ({leaf: node for node, leaf in enumerate(each)} for each in (source, target))
        self.keyroots = {
            (ours[source[a]], theirs[target[b]])
            for a, b in savings
            if source[a] < a and target[b] < b
        }

    def cells(self) -> int:
        """At most so many are filled: for the keyroots, the whole, and below each chosen pair."""
        widest = max(map(len, self.trees), default=0)

        def table(a: int, b: int) -> int:
            return (a - self.source[a] + widest) * (b - self.target[b])

        below = (max(table(a, b) for a in paired) for b, paired in enumerate(self.trees))
        return sum(starmap(table, self.keyroots)) + len(self.source) * len(self.target) + sum(below)

    def _forests(self, ours: range, theirs: range) -> list[list[float]]:
        """table[y][x]: the most that the first x of our nodes and the first y of theirs save."""
        table = [[0.0] * (len(ours) + 1)]
        for b in theirs:
            line, trees = table[-1].copy(), self.trees[b]
            y = self.target[b] - theirs.start
            for a in trees:
                if a in ours:
                    x, at = self.source[a] - ours.start, a - ours.start
                    if x == y == 0:
                        trees[a] = self.savings[a, b] + table[-1][at]
                    line[at + 1] = max(line[at + 1], table[y][x] + trees[a])
            table.append(list(accumulate(line, max)))
        return table

    def mapping(self) -> list[tuple[int, int]]:
        for a, b in sorted(self.keyroots):
            self._forests(range(self.source[a], a + 1), range(self.target[b], b + 1))
        found = []
        waiting = [(range(len(self.source)), range(len(self.target)))]
        for ours, theirs in waiting:
            table, x, y = self._forests(ours, theirs), len(ours), len(theirs)
            while table[y][x]:
                if table[y][x] == table[y][x - 1]:
                    x -= 1
                elif table[y][x] == table[y - 1][x]:
                    y -= 1
                else:
                    a, b = ours[x - 1], theirs[y - 1]
                    found.append((a, b))
                    waiting.append((range(self.source[a], a), range(self.target[b], b)))
                    x, y = self.source[a] - ours.start, self.target[b] - theirs.start
        return sorted((self.kept[0][a], self.kept[1][b]) for a, b in found)
