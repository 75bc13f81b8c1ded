"""Cuts texts or pairs into jobs.

The cuts do not depend on the number of processes, since the last bits of a model's arithmetic may
depend on which texts it is given together.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rte_cli.core.pair import Pair

T = TypeVar("T")

# In characters. The most bounds the memory that a chunk of long texts takes.
_LEAST, _MOST = 2_000, 200_000
_PARTS = 24  # a chunk holds at most this part of the whole, so that many processes get some


def chunks(
    items: Iterable[T], length: Callable[[T], int], most: int, whole: bool = False
) -> list[list[T]]:
    """Splits items into chunks of at most `most`, so that a chunk's items are of like length.

    `whole` says that one process will run all the chunks. The longest items come first, and the
    chunks shrink towards the end, so that all processes finish at one time.
    """
    ordered = sorted(items, key=length)
    widest = min(max(sum(map(length, ordered)) // _PARTS, _LEAST), _MOST)
    parts: list[list[T]] = []
    size = limit = before = 0
    for item in ordered:
        if size >= limit or len(parts[-1]) == most:
            parts.append([])
            before += size
            size, limit = 0, _MOST if whole else min(max(before // 2, _LEAST), widest)
        parts[-1].append(item)
        size += length(item)
    return parts[::-1]


def characters(pairs: Iterable[Pair]) -> int:
    return sum(len(pair.text) + len(pair.hypothesis) for pair in pairs)
