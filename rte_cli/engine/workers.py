"""Where work runs: in this process, in several on this machine, or on a Dask cluster."""

import logging
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from multiprocessing import current_process, resource_tracker
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.engine.capacity import asked_jobs, room
from rte_cli.engine.cluster import open_cluster
from rte_cli.engine.worker import follow, holding_ctrl_c, perform

log = logging.getLogger(__name__)

SHARE = 50_000  # the least text that is worth starting a process for, in characters: 250 pairs
_ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # loky would take the loading of a lexicon for a leak
}


@dataclass(frozen=True)
class Work:
    """A function to call on each of some jobs."""

    function: Callable[[Any], Any]
    jobs: Sequence[Any]
    sizes: Sequence[int]  # the characters of text in each job
    threaded: bool = False  # the function uses all the cores itself
    local: bool = False  # it writes files that this machine needs, so no cluster may run it
    imports: Sequence[str] = ()  # needed later, so this process imports them while others work

    def only(self, positions: Iterable[int]) -> "Work":
        kept = list(positions)
        return replace(
            self, jobs=[self.jobs[at] for at in kept], sizes=[self.sizes[at] for at in kept]
        )


Results = Generator[Any, None, None]
Workers = Callable[[Work], Results]
"""Gives the results in the order of the jobs, each as soon as it can."""


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler:
        with open_cluster(scheduler) as cluster:
            yield (
                lambda work: (
                    in_this_process(work) if work.local else cluster.map(work.function, work.jobs)
                )
            )
    else:
        with closing(LocalPool(asked_jobs(jobs))) as machine:
            yield machine.map


def in_this_process(work: Work) -> Results:
    yield from map(work.function, work.jobs)


@dataclass
class LocalPool:
    """Shares work among the processes that were asked for, or else as many as pay.

    They are loky's: new processes, which do not import the user's script, so that it needs no
    guard on `__main__`. Each loads its own models, so they are kept until the command ends.
    """

    asked: int | None
    _pool: Any = None
    _size: int = 0

    def map(self, work: Work) -> Results:
        if work.threaded or len(work.jobs) < 2 or current_process().daemon:  # it has no children
            return in_this_process(work)
        wanted = min(len(work.jobs), self.asked or sum(work.sizes) // SHARE)
        if wanted > max(1, 2 * self._size - 1):  # a larger pool must load its models anew
            self._grow(wanted if self.asked else min(wanted, room()))
        return self._in_pool(work) if self._pool else in_this_process(work)

    def close(self, kill: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=kill)
        self._pool, self._size = None, 0

    def _grow(self, size: int) -> None:
        if size > max(1, self._size):
            from loky import ProcessPoolExecutor

            self.close()
            if os.name == "posix":
                resource_tracker.ensure_running()  # loky needs it, and its start unblocks Ctrl-C
            start = partial(follow, os.getpid(), log.getEffectiveLevel())
            self._pool = ProcessPoolExecutor(size, initializer=start, env=_ENVIRONMENT)
            self._size = size

    def _in_pool(self, work: Work) -> Results:
        from loky.process_executor import TerminatedWorkerError

        try:
            with holding_ctrl_c():
                waiting = deque(self._pool.submit(perform, work.function, j) for j in work.jobs)
            for module in work.imports:
                import_module(module)
            while waiting:
                result, messages = waiting.popleft().result()
                for level, message in messages:
                    log.log(level, message)
                yield result
        except BaseException as error:  # also Ctrl-C, and results that are left unread
            self.close(kill=True)
            if isinstance(error, TerminatedWorkerError):
                raise RteError(
                    "A worker was killed, perhaps for lack of memory. Finished work is in the "
                    "cache: run the command again with a lower --jobs."
                ) from error
            raise
