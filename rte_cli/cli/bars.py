"""Progress bars, for a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from rte_cli.cli.progress_lines import standing
from rte_cli.core.escaping import printable
from rte_cli.core.progress import Status


class Bars:
    """They are on the screen only while some work is tracked."""

    def __init__(self, console: Console) -> None:
        name = TextColumn("{task.description}", markup=False)
        words = TextColumn("{task.fields[words]}")
        columns = (name, BarColumn(), TimeElapsedColumn(), words)
        self._bars = Progress(*columns, console=console, transient=True, redirect_stdout=False)

    @contextmanager
    def track(self, status: Status) -> Iterator[Callable[[], None]]:
        task = self._bars.add_task(printable(status.description), total=status.total, words="")
        try:
            self._bars.start()  # Ctrl-C may cut this short, with the cursor already hidden
            yield lambda: self._bars.update(task, completed=status.done, words=standing(status))
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()
