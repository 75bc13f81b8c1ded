"""What a worker process does, however it was started."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from rte_cli.core.collector import GC_THRESHOLD
from rte_cli.core.progress import hide

_log = logging.getLogger("rte_cli")


class WorkerKilled(Exception):
    """The system ended a worker, as it does when memory runs out."""


@dataclass
class Outcome:
    """What a worker sends back for one job."""

    result: Any = None
    failed: bool = True
    notes: list[tuple[int, str]] = field(default_factory=list)  # log levels and messages

    def accept(self, function: Callable[[Any], Any], job: Any) -> Any:
        """The result, in the main process.

        A job that failed is run again here. So its error has a whole traceback, and a user's
        component that works only in the main process still works.
        """
        if self.failed:
            return function(job)
        for level, message in self.notes:
            _log.log(level, message)
        return self.result


class _Collector(logging.Handler):
    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self._outcome = outcome

    def emit(self, record: logging.LogRecord) -> None:
        self._outcome.notes.append((record.levelno, record.getMessage()))


def attempt(function: Callable[[Any], Any], job: Any) -> Outcome:
    outcome, handlers, propagate = Outcome(), _log.handlers, _log.propagate
    _log.handlers, _log.propagate = [_Collector(outcome)], False
    try:
        with suppress(Exception):
            outcome.result, outcome.failed = function(job), False
    finally:
        _log.handlers, _log.propagate = handlers, propagate
    return outcome


def follow(parent: int) -> None:
    """A worker leaves Ctrl-C and the terminal to its parent, and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    hide()
    gc.set_threshold(*GC_THRESHOLD)
    atexit.register(gc.freeze)  # the parent waits while a worker tidies its memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Put Ctrl-C off until the block ends. Processes started in it never receive the signal.

    A worker takes a moment to reach `follow`, and until then would die with a traceback.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = threading.Event()
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if pressed.is_set():
        signal.raise_signal(signal.SIGINT)
