"""Lets any layer report progress without printing. Notes and warnings go through `logging`."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Advance]]
Pause = Callable[[], AbstractContextManager[None]]

_displays: list[tuple[Display, Pause]] = []


def track(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """`with track("Annotating", 800) as advance: ... advance(50)`"""
    return _displays[-1][0](description, total) if _displays else nullcontext(lambda amount: None)


def paused() -> AbstractContextManager[None]:
    """Within this block the display runs no thread, so that the process can fork."""
    return _displays[-1][1]() if _displays else nullcontext()


def hide() -> None:
    """For a worker, which must not draw on its parent's terminal."""
    _displays.clear()


@contextmanager
def shown_by(display: Display, pause: Pause = nullcontext) -> Iterator[None]:
    _displays.append((display, pause))
    try:
        yield
    finally:
        _displays.pop()
