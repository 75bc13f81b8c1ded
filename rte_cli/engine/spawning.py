"""Workers that are new processes, through joblib.

Each imports and loads what it needs, which takes seconds, so joblib keeps them for the next call.
They do not import the user's script, which therefore needs no guard on `__main__`.
"""

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from multiprocessing import resource_tracker
from pickle import PicklingError
from typing import Any

from rte_cli.engine.worker import WorkerKilled, attempt, follow, holding_ctrl_c

log = logging.getLogger(__name__)


def in_new_processes(
    function: Callable[[Any], Any], jobs: Sequence[Any], processes: int
) -> Iterator[Any]:
    from joblib import Parallel, delayed
    from joblib.externals.loky.process_executor import BrokenProcessPool, TerminatedWorkerError

    if sys.platform != "win32":
        resource_tracker.ensure_running()  # joblib needs it, and its start would unblock Ctrl-C
    pool = Parallel(
        processes, return_as="generator", batch_size=1, initializer=follow, initargs=(os.getpid(),)
    )
    done = 0
    try:
        with ExitStack() as stack:
            with holding_ctrl_c():
                outcomes = pool(delayed(attempt)(function, job) for job in jobs)
                stack.callback(_close_quietly, outcomes)
            for outcome in outcomes:
                yield outcome.accept(function, jobs[done])
                done += 1
    except TerminatedWorkerError as error:
        raise WorkerKilled from error
    except (PicklingError, BrokenProcessPool):
        log.info("A component cannot be sent to other processes, so it runs in this one.")
        yield from map(function, jobs[done:])


def _close_quietly(results: Any) -> None:
    """After an interruption, joblib would warn that the remaining tasks go to waste."""
    with warnings.catch_warnings(action="ignore"):
        results.close()
