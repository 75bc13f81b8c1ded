"""Lets any layer report progress without printing. Notes and warnings go through `logging`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import accumulate
from time import monotonic


@dataclass
class Status:
    """How far a piece of work has come."""

    description: str
    total: float | None  # in a measure that time is roughly proportional to, such as characters
    done: float = 0
    count: str = ""  # as in "320 of 800 pairs"
    _first: tuple[float, float] | None = None  # the time of the first report, and what was done
    _pace: float | None = None  # seconds for each unit

    def reach(self, done: float) -> None:
        """Notes how much is done. The pace counts from the first report, to leave out loading."""
        if done > self.done:
            self._first = since, before = self._first or (monotonic(), done)
            self._pace = (monotonic() - since) / (done - before) if done > before else None
            self.done = done

    def seconds_left(self) -> float | None:
        if self.total is None or self._pace is None:
            return None
        return max(0, self.total - self.done) * self._pace


Advance = Callable[[float], None]
Display = Callable[[Status], AbstractContextManager[Callable[[], None]]]
"""Shows a status while its block runs. The function that it gives is called at each change."""

_displays: list[Display] = []
_within_job: ContextVar[Advance] = ContextVar("within_job", default=lambda share: None)


@contextmanager
def track(description: str, total: float | None = None, unit: str = "") -> Iterator[Advance]:
    """Shows a task's progress, and gives the function that advances it.

    For example: `with track("Annotating", 800, "texts") as advance: ... advance(50)`
    """
    with _shown(status := Status(description, total)) as changed:

        def advance(amount: float) -> None:
            status.reach(status.done + amount)
            status.count = f"{status.done:,.0f} of {total:,.0f} {unit}" if total and unit else ""
            changed()

        yield advance


@contextmanager
def track_jobs(
    description: str, sizes: Sequence[int], counts: Sequence[int], unit: str
) -> Iterator[Callable[[], None]]:
    """Gives a function to call as each job ends. A job has a size, and `counts` of the `unit`."""
    ends, counted, ended = [0, *accumulate(sizes)], [0, *accumulate(counts)], 0
    with _shown(status := Status(description, ends[-1])) as changed:

        def partly(share: float) -> None:
            if (done := ends[ended] + share * sizes[ended]) >= status.done:
                status.reach(done)
                items = counted[ended] + int(share * counts[ended])
                status.count = f"{items:,} of {counted[-1]:,} {unit}"
                changed()

        def end() -> None:
            nonlocal ended
            partly(1)
            ended += 1

        token = _within_job.set(partly)
        try:
            yield end
        finally:
            _within_job.reset(token)


def partly_done(share: float) -> None:
    """Reports that a share, from 0 to 1, of the job under way in this process is done."""
    _within_job.get()(share)


@contextmanager
def shown_by(display: Display) -> Iterator[None]:
    _displays.append(display)
    try:
        yield
    finally:
        _displays.pop()


def _shown(status: Status) -> AbstractContextManager[Callable[[], None]]:
    return _displays[-1](status) if _displays else nullcontext(lambda: None)
