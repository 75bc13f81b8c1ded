"""How many processes this machine has room for."""

import multiprocessing
import os
import re
from contextlib import suppress
from pathlib import Path

from rte_cli.core.errors import RteError

_MEMORY = 1_000_000_000  # bytes that a worker is expected to take, with its parser and lexicons
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def asked_jobs(jobs: int | None) -> int | None:
    """Gives the caller's number of jobs, or else `RTE_JOBS`.

    None leaves the choice to the engine.
    """
    given = os.environ.get("RTE_JOBS") or None if jobs is None else jobs
    if given is None:
        return 1 if _is_one_of_many() else None
    if not str(given).isdecimal() or int(given) < 1:
        name = "RTE_JOBS" if jobs is None else "jobs"
        raise RteError(f"{name} is {given!r}. Give a number of processes from 1, or leave it out.")
    return int(given)


def _is_one_of_many() -> bool:
    """Tells whether we run under `make -j` or in a user's pool, which has shared out the cores."""
    in_make = re.search(r"(^|\s)(-j(?!1\b)|--jobserver)", os.environ.get("MAKEFLAGS", ""))
    return bool(in_make or multiprocessing.parent_process())


def room() -> int:
    """Gives the number of workers: one for each usable core, if the free memory holds that many."""
    import psutil
    from loky import cpu_count  # it heeds affinity and a container's quota

    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # no limit is set
        free = min(free, int(_CONTAINER_LIMIT.read_text()) - psutil.Process().memory_info().rss)
    return int(max(1, min(cpu_count(), free // _MEMORY)))
