"""Progress in words, and as a line now and then for a file or a pipe."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from rich.console import Console

from rte_cli.core.escaping import printable
from rte_cli.core.progress import Status

_FIRST_LINE, _LEAST_PAUSE = 10, 30  # seconds
_PAUSE = 0.1  # of the time so far, so that a day's run prints some dozens of lines


def standing(status: Status) -> str:
    """Returns words such as "320 of 800 pairs, about 9 min left"."""
    if not status.total:
        return ""
    done, left = status.count or f"{status.done / status.total:.0%}", status.seconds_left()
    return done if left is None else f"{done}, about {_duration(left)} left"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


@dataclass
class Lines:
    """Names each piece of work as it starts, unless the last had the same name, as folds do."""

    console: Console
    _last: str = ""

    @contextmanager
    def track(self, status: Status) -> Iterator[Callable[[], None]]:
        start, due = monotonic(), float(_FIRST_LINE)

        def changed() -> None:
            nonlocal due
            if (elapsed := monotonic() - start) >= due and status.seconds_left():
                due = elapsed + max(_LEAST_PAUSE, _PAUSE * elapsed)
                self._print(f"{status.description}: {standing(status)}.")

        if status.description != self._last:
            self._print(f"{status.description}...")
        self._last = status.description
        yield changed

    def _print(self, line: str) -> None:
        self.console.print(printable(line), soft_wrap=True)
