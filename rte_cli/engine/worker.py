"""What a worker process does."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import Any

from rte_cli.core.collector import GC_THRESHOLD

_records: SimpleQueue[logging.LogRecord] = SimpleQueue()


def follow(parent: int, level: int) -> None:
    """Makes a worker leave Ctrl-C and the log to its parent, and end when the parent does."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    log = logging.getLogger("rte_cli")
    log.handlers, log.propagate = [QueueHandler(_records)], False
    log.setLevel(level)
    gc.set_threshold(*GC_THRESHOLD)
    atexit.register(gc.freeze)  # the parent waits while a worker tidies its memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def perform(function: Callable[[Any], Any], job: Any) -> tuple[Any, list[tuple[int, str]]]:
    """Gives the job's result, and the level and text of each message that it logged."""
    result = function(job)
    records = (_records.get() for _ in range(_records.qsize()))
    return result, [(record.levelno, record.getMessage()) for record in records]


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Puts Ctrl-C off until the block ends. Processes started in it never receive the signal.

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
