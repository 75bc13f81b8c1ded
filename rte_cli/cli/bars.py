"""Progress bars, for a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from rte_cli.core.progress import Advance


class Bars:
    """They are redrawn by a thread of our own, since one cannot wait for rich's to end."""

    def __init__(self, console: Console) -> None:
        columns = (*Progress.get_default_columns(), TimeElapsedColumn())
        self._bars = Progress(
            *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._drawing: Thread | None = None
        self._stopped = Event()

    @contextmanager
    def track(self, description: str, total: float | None) -> Iterator[Advance]:
        task = self._bars.add_task(description.replace("[", r"\["), total=total)
        try:
            self._start()
            yield lambda amount: self._bars.advance(task, amount)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._stop()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._stop()
        try:
            yield
        finally:
            self._start()

    def _start(self) -> None:
        if self._bars.tasks and not self._drawing:
            self._bars.start()
            self._stopped.clear()
            drawing = Thread(target=self._draw, daemon=True)
            drawing.start()
            self._drawing = drawing

    def _stop(self) -> None:
        """Also after a start that Ctrl-C cut short, which would leave the cursor hidden."""
        self._stopped.set()
        if self._drawing:
            self._drawing.join()
            self._drawing = None
        self._bars.stop()

    def _draw(self) -> None:
        while not self._stopped.wait(0.1):
            self._bars.refresh()
