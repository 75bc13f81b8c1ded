"""Greedy string tiling (Wise 1993): the stretches that two sequences share, in any order.

The tiles of "abXcd" and "cdabY" are "ab" and "cd". Unlike an edit script, a tiling loses nothing
where a phrase has moved, and so it can tell a move from a change.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush, nlargest
from itertools import groupby, islice, pairwise
from typing import NamedTuple

MOST_CELLS = 500_000  # pairs of equal items that are looked at
_MOST_EXCHANGES = 100


class Stretches(NamedTuple):
    """Some positions of the text, and some of the hypothesis."""

    text: range
    hypothesis: range


def tiles(text: Sequence[str], hypothesis: Sequence[str]) -> list[Stretches]:
    """The longest shared stretch, then the longest of what is left. In the hypothesis's order.

    Of equals it takes the one whose two places are the most alike.
    """

    def entry(i: int, j: int, length: int) -> tuple[int, float, int, int]:
        return -length, abs(i / len(text) - j / len(hypothesis)), i, j

    queue = [entry(*run) for run in _runs(text, hypothesis)]
    heapify(queue)
    rows: set[int] = set()
    columns: set[int] = set()
    found = []
    while queue:
        size, _, i, j = heappop(queue)
        free = [i + step not in rows and j + step not in columns for step in range(-size)]
        if all(free):
            found.append(tile := Stretches(range(i, i - size), range(j, j - size)))
            rows.update(tile.text)
            columns.update(tile.hypothesis)
            continue
        for is_free, steps in groupby(range(-size), free.__getitem__):
            first, *rest = steps
            if is_free:
                heappush(queue, entry(i + first, j + first, 1 + len(rest)))
    return sorted(found, key=lambda tile: tile.hypothesis.start)


def is_exact(text: Sequence[str], hypothesis: Sequence[str]) -> bool:
    """Whether `tiles` looks at every place where the text has an item of the hypothesis."""
    counts = Counter(text)
    return max(counts[item] for item in hypothesis) <= _width(hypothesis)


def _width(hypothesis: Sequence[str]) -> int:
    return MOST_CELLS // max(len(hypothesis), 1)


def _runs(text: Sequence[str], hypothesis: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """Each shared stretch that cannot be extended: its two starts, and its length.

    Where an item is too frequent, it extends the longest stretches and starts only the earliest.
    """
    width = _width(hypothesis)
    places: dict[str, list[int]] = {}
    for i, item in enumerate(text):
        places.setdefault(item, []).append(i)
    lengths: dict[int, int] = {}  # of the stretches that end just before these positions
    for j in range(len(hypothesis) + 1):
        here = places.get(hypothesis[j], []) if j < len(hypothesis) else []
        if len(here) > width:
            going_on = (i for i in lengths if i < len(text) and text[i] == hypothesis[j])
            here = sorted({*nlargest(width, going_on, key=lengths.__getitem__), *here[:width]})
        longer = {i + 1: lengths.pop(i, 0) + 1 for i in here}
        yield from ((end - length, j - length, length) for end, length in lengths.items())
        lengths = longer


def replacements(tiling: Sequence[Stretches]) -> list[Stretches]:
    """What each sequence has between two tiles that are neighbours in both, if both have any."""
    following = dict(pairwise(sorted(tiling, key=lambda tile: tile.text.start)))
    gaps = (
        Stretches(range(a.text.stop, b.text.start), range(a.hypothesis.stop, b.hypothesis.start))
        for a, b in pairwise(tiling)
        if following.get(a) == b
    )
    return [gap for gap in gaps if gap.text and gap.hypothesis]


def exchanges(
    tiling: Sequence[Stretches], text: Sequence[str], hypothesis: Sequence[str]
) -> list[tuple[Stretches, Stretches]]:
    """Two tiles of which each has the neighbours that the other had. In the hypothesis's order."""

    def around(items: Sequence[str], at: range) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple(items[max(at.start - 1, 0) : at.start]), tuple(items[at.stop : at.stop + 1])

    places = [(around(text, each.text), around(hypothesis, each.hypothesis)) for each in tiling]
    by_place = defaultdict(list)
    for tile, place in zip(tiling, places, strict=True):
        by_place[place].append(tile)
    found = (
        (a, b)
        for a, (old, new) in zip(tiling, places, strict=True)
        for b in by_place[new, old]
        if a.hypothesis.start < b.hypothesis.start and b.text.stop < a.text.start
    )
    return list(islice(found, _MOST_EXCHANGES))
