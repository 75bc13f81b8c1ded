"""Lets any layer report progress without printing. Notes and warnings go through `logging`."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Advance]]

_displays: list[Display] = []


def track(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """`with track("Annotating", 800) as advance: ... advance(50)`"""
    return _displays[-1](description, total) if _displays else nullcontext(lambda amount: None)


@contextmanager
def shown_by(display: Display) -> Iterator[None]:
    _displays.append(display)
    try:
        yield
    finally:
        _displays.pop()
