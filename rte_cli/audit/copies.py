"""Pairs that are copies of each other, exactly or nearly, within one corpus or across several.

To compare every two pairs would take time in the square of their number. So a pair is compared
only with those that have its words but one, and with its neighbours in four sorted orders.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from rte_cli.audit.pool import Pool
from rte_cli.core.labels import Task
from rte_cli.core.pair import content

SIMILARITY = 0.9  # the share of their characters that two near texts have in common, in order
_NEIGHBOURS = 8


class Spelt(NamedTuple):
    """A text or a hypothesis."""

    words: Sequence[str]
    joined: str


class Copies(NamedTuple):
    duplicates: list[dict[str, Any]]  # within one part
    leaks: list[dict[str, Any]]


def find_copies(pool: Pool) -> Copies:
    """Gives each group of equal pairs, and then each pair with its nearest other in each part."""
    groups: dict[tuple[str, str], dict[str, list[int]]] = {}
    for at, (pair, part) in enumerate(zip(pool.pairs, pool.parts, strict=True)):
        groups.setdefault(content(pair), {}).setdefault(part, []).append(at)
    copies = Copies([], [])
    for parts in groups.values():
        copies.duplicates.extend(_entry(pool, "exact", each) for each in parts.values() if each[1:])
        if len(parts) > 1:
            copies.leaks.append(_entry(pool, "exact", [at for e in parts.values() for at in e]))
    firsts = [[members[0] for members in parts.values()] for parts in groups.values()]
    distinct = [[Spelt(words, " ".join(words)) for words in pool.words[e[0]]] for e in firsts]
    nearest: dict[tuple[int, str], tuple[float, int]] = {}
    for one, other, similarity in near_pairs(distinct):
        for first, second in ((a, b) for a in firsts[one] for b in firsts[other]):
            for at, partner in ((first, second), (second, first)):
                key, link = (at, pool.parts[partner]), (-similarity, partner)
                nearest[key] = min(nearest.get(key, link), link)
    links = {(rank, tuple(sorted((at, other)))) for (at, _), (rank, other) in nearest.items()}
    near = [_entry(pool, "near", both, -rank) for rank, both in sorted(links)]
    for entry in sorted(near, key=lambda entry: entry["conflict"]):
        (copies.leaks if len(set(entry["corpora"])) > 1 else copies.duplicates).append(entry)
    return copies


def near_pairs(pairs: Sequence[Sequence[Spelt]]) -> Iterator[tuple[int, int, float]]:
    """Gives the positions of two pairs whose texts and hypotheses are both near, and how near."""
    for first, second in _candidates(pairs):
        (text, hypothesis), (other_text, other_hypothesis) = pairs[first], pairs[second]
        if is_near(hypothesis, other_hypothesis) and is_near(text, other_text):
            wholes = (
                f"{each[0].joined}\n{each[1].joined}" for each in (pairs[first], pairs[second])
            )
            yield first, second, round(Indel.normalized_similarity(*wholes), 4)


def is_near(first: Spelt, second: Spelt) -> bool:
    """Tells whether two texts have nearly the same characters, or differ by one inserted word."""
    if Indel.normalized_similarity(first.joined, second.joined, score_cutoff=SIMILARITY):
        return True
    more = abs(len(first.words) - len(second.words))
    return more == 1 and Indel.distance(first.words, second.words, score_cutoff=1) == 1


def _candidates(pairs: Sequence[Sequence[Spelt]]) -> Iterator[tuple[int, int]]:
    """Gives some pairs of positions, perhaps repeated. Their number is in step with the words'."""

    def hashes(pair: Sequence[Spelt]) -> list[int]:
        return [hash(word) * (1 + side) for side, each in enumerate(pair) for word in each.words]

    bags: dict[int, list[int]] = {}  # by the sum of their words' hashes, so one can be taken out
    for at, pair in enumerate(pairs):
        bags.setdefault(sum(hashes(pair)), []).append(at)
    for at, pair in enumerate(pairs):
        total = sum(own := hashes(pair))
        for word in set(own):
            for other in bags.get(total - word, ())[:_NEIGHBOURS]:
                yield at, other
    for side, step in ((0, 1), (0, -1), (1, 1), (1, -1)):  # by either member, from either end
        keys = [(each[side].joined[::step], each[1 - side].joined[::step]) for each in pairs]
        order = sorted(range(len(pairs)), key=keys.__getitem__)
        for distance in range(1, _NEIGHBOURS + 1):
            yield from zip(order, order[distance:], strict=False)


def _entry(
    pool: Pool, kind: str, members: Sequence[int], similarity: float = 1.0
) -> dict[str, Any]:
    labels = [pool.pairs[at].label for at in members]
    given = set(filter(None, labels))
    task = Task.finest(given)
    return {
        "kind": kind,
        "ids": [pool.pairs[at].id for at in members],
        "corpora": [pool.parts[at] for at in members],
        "labels": [label and label.value for label in labels],
        "conflict": len(set(map(task.collapse, given))) > 1,
        "similarity": similarity,
    }
