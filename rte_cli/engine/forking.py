"""Workers that are copies of this process, on Linux.

A copy starts in milliseconds. It shares the modules, models and lexicons that are loaded, and it
already holds the jobs, so only results travel. Each process, this one too, takes the next job
whenever it is free.
"""

import multiprocessing
import os
import stat
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from rte_cli.core.progress import paused
from rte_cli.engine.worker import Outcome, WorkerKilled, attempt, follow, holding_ctrl_c

_SELF = Path("/proc/self")
_HARMLESS_THREAD = "jemalloc_bg_thd"  # PyArrow's allocator, which is made to survive a fork


def can_fork() -> bool:
    """Whether a copy of this process would work as this one does.

    A copy has none of the other threads, and would wait for ever for a lock that one of them
    held. It would also talk over the same pipes and sockets. macOS's own libraries do not survive
    a fork, Windows has none, and a daemon may have no children.
    """
    if sys.platform != "linux" or not _SELF.exists() or multiprocessing.current_process().daemon:
        return False
    if any(stat.S_ISSOCK(mode) or stat.S_ISFIFO(mode) for _, mode in _own_files()):
        return False
    with holding_ctrl_c(), paused():
        if threading.active_count() > 1:
            return False
        try:
            if not (child := os.fork()):  # OpenBLAS ends its threads for a fork, so try one
                os._exit(0)
            os.waitpid(child, 0)
            names = [path.read_text().strip() for path in _SELF.glob("task/*/comm")]
        except OSError:
            return False
    return len(names) - names.count(_HARMLESS_THREAD) == 1


def in_forks(
    function: Callable[[Any], Any], jobs: Sequence[Any], processes: int, imports: Sequence[str]
) -> Iterator[Any]:
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ExitStack() as stack:
        team = _Team(function, jobs)
        stack.callback(team.stop)
        with holding_ctrl_c(), paused():
            team.start(processes - 1)
        for module in imports:
            import_module(module)
        yield from team.results()


class _Team:
    def __init__(self, function: Callable[[Any], Any], jobs: Sequence[Any]) -> None:
        self._function, self._jobs = function, jobs
        self._context = multiprocessing.get_context("fork")
        self._taken = self._context.Value("q", 0)
        self._workers: dict[Connection, BaseProcess] = {}
        self._outcomes: dict[int, Outcome] = {}

    def start(self, workers: int) -> None:
        positions = _read_positions()
        while len(self._workers) < workers and self._taken.value < len(self._jobs) - 1:
            inbox, outbox = self._context.Pipe(duplex=False)
            worker = self._context.Process(
                target=self._serve, args=(outbox, positions, os.getpid())
            )
            with outbox:
                worker.start()
            self._workers[inbox] = worker

    def results(self) -> Iterator[Any]:
        for wanted, job in enumerate(self._jobs):
            self._receive(timeout=0)
            while wanted not in self._outcomes:
                if (at := self._take()) is not None:
                    self._outcomes[at] = Outcome(self._function(self._jobs[at]), failed=False)
                self._receive(timeout=None if at is None else 0)
            yield self._outcomes.pop(wanted).accept(self._function, job)
        while self._workers:
            self._receive(timeout=None)

    def stop(self) -> None:
        for inbox, worker in self._workers.items():
            worker.kill()
            worker.join()
            worker.close()
            inbox.close()

    def _take(self) -> int | None:
        with self._taken.get_lock():
            at: int = self._taken.value
            self._taken.value += 1
        return at if at < len(self._jobs) else None

    def _receive(self, timeout: float | None) -> None:
        """All that the workers have sent. A worker's pipe closes when it ends."""
        while ready := wait(list(self._workers), timeout):
            timeout = 0
            for inbox in [each for each in self._workers if each in ready]:
                try:
                    self._outcomes |= inbox.recv()
                except (EOFError, OSError):
                    self._dismiss(inbox)

    def _dismiss(self, inbox: Connection) -> None:
        with inbox:
            worker = self._workers.pop(inbox)
            worker.join()
        status = worker.exitcode
        worker.close()
        if status:
            raise WorkerKilled

    def _serve(self, outbox: Connection, positions: dict[int, int], parent: int) -> None:
        """A thread sends the results, since the parent reads them only between its own jobs."""
        _reopen(positions)
        follow(parent)
        with ThreadPoolExecutor(1) as sender:
            sent = [
                sender.submit(outbox.send, {at: attempt(self._function, self._jobs[at])})
                for at in iter(self._take, None)
            ]
        if any(each.exception() for each in sent):
            sys.exit(1)


def _own_files() -> Iterator[tuple[int, int]]:
    """The descriptor and mode of each file that this program has opened, and not inherited."""
    for descriptor in [int(path.name) for path in (_SELF / "fd").iterdir()]:
        with suppress(OSError):  # the listing's own descriptor is closed by now
            if not os.get_inheritable(descriptor):
                yield descriptor, os.fstat(descriptor).st_mode


def _read_positions() -> dict[int, int]:
    import fcntl

    return {
        descriptor: os.lseek(descriptor, 0, os.SEEK_CUR)
        for descriptor, mode in _own_files()
        if stat.S_ISREG(mode)
        and fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY
    }


def _reopen(positions: dict[int, int]) -> None:
    """Copies share their place in an open file, and a reader such as NLTK's seeks all the time."""
    for descriptor, position in positions.items():
        own = os.open(_SELF / "fd" / str(descriptor), os.O_RDONLY)
        os.lseek(own, position, os.SEEK_SET)
        os.dup2(own, descriptor, inheritable=False)
        os.close(own)
