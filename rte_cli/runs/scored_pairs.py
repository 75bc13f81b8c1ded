"""A run's scored pairs, read one at a time, since its files may not fit in memory."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from rte_cli.core.decision import Prediction
from rte_cli.runs.format import Explanation, Run, StoredAlignment, StoredPair

T = TypeVar("T")


class _Heading(msgspec.Struct, frozen=True, gc=False):
    """Whose line it is. The decoder passes over the other fields."""

    split: str
    id: str
    meta: dict[str, str] = {}


class ScoredPairs:
    """Keeps only each pair's further columns, and where its lines begin."""

    def __init__(self, run: Run) -> None:
        self._pairs, self._alignments = run.checked("pairs.jsonl"), run.checked("alignments.jsonl")
        self.meta: list[dict[str, str]] = []
        self._offsets: dict[str, list[int]] = {}  # of the pair, and then of its alignments
        for offset, heading in _headings(self._pairs, run.scored_split):
            self.meta.append(heading.meta)
            self._offsets[heading.id] = [offset]
        for offset, heading in _headings(self._alignments, run.scored_split):
            self._offsets[heading.id].append(offset)

    def explanations(self, predictions: Iterable[Prediction]) -> Iterator[Explanation]:
        with self._pairs.open("rb") as pairs, self._alignments.open("rb") as alignments:
            for prediction in predictions:
                own, *groups = self._offsets[prediction.id]
                yield Explanation(
                    _record(pairs, own, StoredPair),
                    [_record(alignments, offset, StoredAlignment) for offset in groups],
                    prediction,
                )


def _headings(path: Path, split: str) -> Iterator[tuple[int, _Heading]]:
    decode, offset = msgspec.json.Decoder(_Heading).decode, 0
    with path.open("rb") as lines:
        for line in lines:
            if (heading := decode(line)).split == split:
                yield offset, heading
            offset += len(line)


def _record(lines: BinaryIO, offset: int, type: type[T]) -> T:
    lines.seek(offset)
    return msgspec.json.decode(lines.readline(), type=type)
