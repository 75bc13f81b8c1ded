"""The pairs of one split of a run, read one at a time, since its files may not fit in memory."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from rte_cli.runs.format import Explanation, Run, StoredAlignment, StoredPair

T = TypeVar("T")


class _Heading(msgspec.Struct, frozen=True, gc=False):
    """Whose line it is. The decoder passes over the other fields."""

    split: str
    id: str
    meta: dict[str, str] = {}


class StoredPairs(Mapping[str, Explanation]):
    """By their ids, in corpus order. It keeps their further columns, and where each line begins."""

    def __init__(self, run: Run, split: str) -> None:
        self._pairs = run.checked("pairs.jsonl", "align")
        self._alignments = run.checked("alignments.jsonl")
        scored = split == run.scored_split and run.reached("evaluate")
        self._predictions = {each.id: each for each in run.predictions} if scored else {}
        self.meta: list[dict[str, str]] = []
        self._offsets: dict[str, list[int]] = {}  # of the pair, and then of its alignments
        for offset, heading in _headings(self._pairs, split):
            self.meta.append(heading.meta)
            self._offsets[heading.id] = [offset]
        for offset, heading in _headings(self._alignments, split):
            self._offsets[heading.id].append(offset)

    def __getitem__(self, id: str) -> Explanation:
        own, *groups = self._offsets[id]
        (pair,) = _records(self._pairs, [own], StoredPair)
        alignments = _records(self._alignments, groups, StoredAlignment)
        return Explanation(pair, list(alignments), self._predictions.get(id))

    def __iter__(self) -> Iterator[str]:
        return iter(self._offsets)

    def __len__(self) -> int:
        return len(self._offsets)


def _headings(path: Path, split: str) -> Iterator[tuple[int, _Heading]]:
    decode, offset = msgspec.json.Decoder(_Heading).decode, 0
    with path.open("rb") as lines:
        for line in lines:
            if (heading := decode(line)).split == split:
                yield offset, heading
            offset += len(line)


def _records(path: Path, offsets: list[int], type: type[T]) -> Iterator[T]:
    with path.open("rb") as lines:
        for offset in offsets:
            lines.seek(offset)
            yield msgspec.json.decode(lines.readline(), type=type)
