"""Progress bars, for a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from rte_cli.core.progress import Advance


class Bars:
    """They are on the screen only while some work is tracked."""

    def __init__(self, console: Console) -> None:
        columns = (*Progress.get_default_columns(), TimeElapsedColumn())
        self._bars = Progress(*columns, console=console, transient=True, redirect_stdout=False)

    @contextmanager
    def track(self, description: str, total: float | None) -> Iterator[Advance]:
        task = self._bars.add_task(description.replace("[", r"\["), total=total)
        try:
            self._bars.start()  # Ctrl-C may cut this short, with the cursor already hidden
            yield lambda amount: self._bars.advance(task, amount)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()
