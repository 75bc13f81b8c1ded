"""Where work runs: in this process, in several on this machine, or on a Dask cluster."""

import logging
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.engine.capacity import asked_jobs, room
from rte_cli.engine.cluster import open_cluster
from rte_cli.engine.forking import can_fork, in_forks
from rte_cli.engine.spawning import in_new_processes
from rte_cli.engine.worker import WorkerKilled

log = logging.getLogger(__name__)

SHARE = 20_000  # the least text that is worth a process, in characters: about 100 pairs
# The seconds of work that pay for starting new processes, and for using them once they run.
_WORTH_STARTING, _WORTH_SENDING = 8.0, 1.0
_TRIAL = 0.3  # seconds of work from which its pace is judged
_KILLED = "A worker was killed, perhaps for lack of memory."


@dataclass(frozen=True)
class Work:
    """A function to call on each of some jobs."""

    function: Callable[[Any], Any]
    jobs: Sequence[Any]
    sizes: Sequence[int]  # the characters of text in each job
    threaded: bool = False  # the function uses all the cores itself
    local: bool = False  # it writes files that this machine needs, so no cluster may run it
    imports: Sequence[str] = ()  # needed later, so this process imports them while forks work

    def only(self, positions: Iterable[int]) -> "Work":
        kept = list(positions)
        return replace(
            self, jobs=[self.jobs[at] for at in kept], sizes=[self.sizes[at] for at in kept]
        )

    def rest(self) -> "Work":
        return replace(self, jobs=self.jobs[1:], sizes=self.sizes[1:])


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
        yield Machine(asked_jobs(jobs)).map


def in_this_process(work: Work) -> Results:
    yield from map(work.function, work.jobs)


@dataclass
class Machine:
    """Shares work among the processes that were asked for, or else as many as pay."""

    asked: int | None
    _spawned: int = 0  # new processes that are running

    def map(self, work: Work) -> Results:
        """If the number of processes was our own choice, a killed one does not end the run."""
        done = 0
        try:
            with closing(self._shared(work)) as results:
                for result in results:
                    yield result
                    done += 1
        except WorkerKilled as error:
            if self.asked:
                raise RteError(f"{_KILLED} Lower --jobs.") from error
            log.warning(f"{_KILLED} The rest runs in one process.")
            self.asked = 1
            yield from map(work.function, work.jobs[done:])

    def _shared(self, work: Work) -> Results:
        if work.threaded or self._wanted(work) < 2:
            yield from in_this_process(work)
            return
        if work.sizes[0] < SHARE:  # a small job loads the models, which forks will then share
            yield work.function(work.jobs[0])
            work = work.rest()
        processes = min(self._wanted(work), self.asked or room())
        if processes < 2:
            yield from in_this_process(work)
        elif not self._spawned and can_fork():
            yield from in_forks(work.function, work.jobs, processes, work.imports)
        elif self.asked:
            yield from in_new_processes(work.function, work.jobs, self.asked)
        else:
            yield from self._spawning_if_slow(work)

    def _wanted(self, work: Work) -> int:
        return min(len(work.jobs), self.asked or sum(work.sizes) // SHARE)

    def _spawning_if_slow(self, work: Work) -> Results:
        """This process works until its pace shows that the rest is worth new processes."""
        spent, done = 0.0, 0
        while work.jobs:
            worth = _WORTH_SENDING if self._spawned else _WORTH_STARTING
            if len(work.jobs) > 1 and spent > _TRIAL and spent * sum(work.sizes) > worth * done:
                self._spawned = self._spawned or min(len(work.jobs), room())
                yield from in_new_processes(work.function, work.jobs, self._spawned)
                return
            start = time.thread_time()
            result = work.function(work.jobs[0])
            spent, done = spent + time.thread_time() - start, done + work.sizes[0]
            yield result
            work = work.rest()
