"""The two consoles: results on standard output, progress and errors on standard error."""

import io
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from rte_cli.cli.progress_lines import Lines
from rte_cli.core.escaping import printable
from rte_cli.core.progress import shown_by

# Markup is off, so that "[bold]" or ":smile:" in a corpus stays text. Style with `rich.text.Text`.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def print_json(value: Any) -> None:
    """Prints the value as one line of JSON in UTF-8, whatever the locale."""
    click.echo(json.dumps(value, ensure_ascii=False).encode())


def say(line: str, style: str = "") -> None:
    """Prints a line of results unwrapped, with any control characters in it spelt out."""
    out.print(Text(printable(line), style), soft_wrap=True)


def complain(message: str) -> None:
    err.print(Text.assemble(("Error: ", "bold red"), printable(message)), soft_wrap=True)


class _Notes(logging.Handler):
    """Shows each note once, though every variant and fold may raise it."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() in self._shown:
            return
        self._shown.add(record.getMessage())
        prefix = ("Warning: " if record.levelno >= logging.WARNING else "", "yellow")
        err.print(Text.assemble(prefix, printable(record.getMessage())), soft_wrap=True)


def _allow_any_character() -> None:
    """Makes files and pipes get UTF-8. Windows would use a code page with no Δ or Chinese.

    A terminal keeps its encoding, and shows what that lacks as an escape.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _progress() -> AbstractContextManager[None]:
    if not err.is_terminal:
        return shown_by(Lines(err).track)
    from rte_cli.cli.bars import Bars

    return shown_by(Bars(err).track)


@contextmanager
def reporting() -> Iterator[None]:
    """Show the lower layers' notes and progress."""
    _allow_any_character()
    log, handler = logging.getLogger("rte_cli"), _Notes()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with _progress():
            yield
    finally:
        log.removeHandler(handler)
