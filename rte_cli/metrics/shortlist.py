"""Bounds on a metric's work, and on the matches that an aligner has to choose among.

Both grow with the product of the two lengths. An ordinary pair is far below either bound, and gets
all its matches. In a longer one, each few constituents of the hypothesis are compared with a
shortlist of the text's: those that share a word with them first, then one of each other value.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import chain, islice

from rte_cli.core.alignment import Problem, Step
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Edges, Metric

MOST_COMPARISONS = 250_000
MOST_MATCHES = 20_000
_PLACES_EACH = 4  # on a shortlist, for each target that it serves

Block = tuple[Sequence[int], Sequence[int]]
"""The positions of some sources, and of the targets that they are compared with."""


class Incomplete(Edges):
    """The matches of a pair, less some that a bound has left out."""


def caveats(edges: Edges) -> tuple[Step, ...]:
    """A step to tell the reader of an alignment that matches were left out, if any were."""
    detail = "the pair is long or repetitive, so only the likeliest matches were considered"
    return (Step("limit", detail),) if isinstance(edges, Incomplete) else ()


def bounded_edges(metric: Metric, problem: Problem) -> Edges:
    return bounded_batch(metric, [problem])[0]


def bounded_batch(metric: Metric, problems: Sequence[Problem]) -> list[Edges]:
    """As `metric.batch`, within both bounds."""
    fits = [
        metric.bounds_itself or len(each.sources) * len(each.targets) <= MOST_COMPARISONS
        for each in problems
    ]
    whole = iter(metric.batch([each for each, fit in zip(problems, fits, strict=True) if fit]))
    return [
        _strongest(next(whole) if fit else _by_shortlists(metric, each), len(each.targets))
        for each, fit in zip(problems, fits, strict=True)
    ]


def blocks(
    sources: Sequence[Constituent], targets: Sequence[Constituent], most: int
) -> Iterator[Block]:
    """Each target once, with so many sources that all make at most `most` comparisons."""
    room = max(most // max(len(targets), 1), 1)
    if len(sources) <= room:
        yield range(len(sources)), range(len(targets))
        return
    by_value, by_word = defaultdict(list), defaultdict(list)
    ranks, seen = [], Counter[str]()
    for i, source in enumerate(sources):
        ranks.append(rank := (seen[source.value], i))  # every value once, before any twice
        seen[source.value] += 1
        by_value[source.value].append(rank)
        for word in set(source.value.split()):
            by_word[word].append(rank)
    for each in (ranks, *by_word.values()):
        each.sort()
    size = max(room // _PLACES_EACH, 1)
    for start in range(0, len(targets), size):
        values = {each.value for each in targets[start : start + size]}
        words = {word for value in values for word in value.split()}
        same = merge(*(by_value[value] for value in values))
        alike = merge(*(by_word[word] for word in words))
        shortlist: set[int] = set()
        for _, i in chain(islice(same, room // 2 or 1), islice(alike, room // 4), ranks):
            if len(shortlist) == room:
                break
            shortlist.add(i)
        yield sorted(shortlist), range(len(targets))[start : start + size]


def _by_shortlists(metric: Metric, problem: Problem) -> Incomplete:
    found = Incomplete()
    for rows, columns in blocks(problem.sources, problem.targets, MOST_COMPARISONS):
        sources, targets = [problem.sources[i] for i in rows], [problem.targets[j] for j in columns]
        for (i, j), match in metric.edges(
            replace(problem, sources=sources, targets=targets)
        ).items():
            found[rows[i], columns[j]] = match
    return found


def _strongest(edges: Edges, targets: int) -> Edges:
    """If there are too many, each target keeps its share: the strongest, the earliest of equals."""
    if len(edges) <= MOST_MATCHES:
        return edges
    kept, counts, share = Incomplete(), [0] * targets, max(MOST_MATCHES // targets, 1)
    for i, j in sorted(edges, key=lambda ends: (-abs(edges[ends].score), ends[0])):
        if counts[j] < share:
            counts[j] += 1
            kept[i, j] = edges[i, j]
    return kept
