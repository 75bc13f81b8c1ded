"""Which pairs a page holds, where it has no room for them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rte_cli.core.decision import Prediction

Encode = Callable[[Iterable[Prediction]], Iterator[bytes]]

_SHARE_OF_OTHERS = 0.1  # of the room, so that errors have right answers to be compared with


@dataclass(frozen=True)
class Share:
    held: int
    total: int


@dataclass(frozen=True)
class Sample:
    records: list[bytes]
    errors: Share
    others: Share  # right, or with no gold label

    @property
    def total(self) -> int:
        return self.errors.total + self.others.total

    @property
    def is_whole(self) -> bool:
        return len(self.records) == self.total


def draw(predictions: Sequence[Prediction], encode: Encode, room: int, seed: int) -> Sample:
    """All the pairs in their order, if their records fit in `room` bytes.

    If not, errors are drawn at random until only a tenth of the room is left, and other pairs fill
    what remains. Few more pairs are encoded than are held.
    """
    shuffled = Random(seed).sample(predictions, len(predictions))
    errors = _Drawing([each for each in shuffled if _is_error(each)], encode, room)
    others = _Drawing([each for each in shuffled if not _is_error(each)], encode, room)
    others.fill(int(room * _SHARE_OF_OTHERS))
    errors.fill(room - others.size)
    others.fill(room - errors.size)
    held = errors.records | others.records
    order = [each for each in predictions if each.id in held]
    if len(held) < len(predictions):
        order.sort(key=_is_error, reverse=True)
    return Sample([held[each.id] for each in order], errors.share, others.share)


class _Drawing:
    """Takes pairs in turn. It stops at one that does not fit, so as not to favour short ones."""

    def __init__(self, pairs: Sequence[Prediction], encode: Encode, largest: int) -> None:
        self.records: dict[str, bytes] = {}
        self.size, self._total = 0, len(pairs)
        encoded = zip(pairs, encode(pairs), strict=True)
        self._waiting = ((pair.id, record) for pair, record in encoded if len(record) <= largest)
        self._next = next(self._waiting, None)

    def fill(self, room: int) -> None:
        while self._next and self.size + len(self._next[1]) <= room:
            id, record = self._next
            self.records[id] = record
            self.size += len(record)
            self._next = next(self._waiting, None)

    @property
    def share(self) -> Share:
        return Share(len(self.records), self._total)


def _is_error(prediction: Prediction) -> bool:
    return prediction.gold not in (None, prediction.label)
