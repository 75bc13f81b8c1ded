"""How many processes this machine has room for."""

import multiprocessing
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from rte_cli.core.errors import RteError

_LEAST_MEMORY = 500_000_000  # bytes that a worker is expected to take
# For each version of Linux's control groups: the folder, the limit, and what counts against it.
_MEMORY_GROUPS = {
    "": ("sys/fs/cgroup", "memory.max", "anon"),
    "memory": ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"),
}


def asked_jobs(jobs: int | None) -> int | None:
    """The caller's number, or else the environment's. None leaves the choice to the engine."""
    given = os.environ.get("RTE_JOBS") or None if jobs is None else jobs
    if given is None:
        return 1 if _is_one_of_many() else None
    if not str(given).isdecimal() or int(given) < 1:
        name = "RTE_JOBS" if jobs is None else "jobs"
        raise RteError(f"{name} is {given!r}. Give a number of processes from 1, or leave it out.")
    return int(given)


def _is_one_of_many() -> bool:
    """Under `make -j` or in a user's own pool, the cores have already been shared out."""
    in_make = re.search(r"(^|\s)(-j(?!1\b)|--jobserver)", os.environ.get("MAKEFLAGS", ""))
    return bool(in_make or multiprocessing.parent_process())


def room() -> int:
    """One process for each usable core, if memory holds that many of this one's size."""
    import psutil
    from joblib import cpu_count  # it heeds affinity and a container's quota

    free = min([psutil.virtual_memory().available, *memory_left_in_groups()])
    each = max(psutil.Process().memory_info().rss, _LEAST_MEMORY)
    return int(min(cpu_count(), 1 + max(free, 0) // each))


def memory_left_in_groups(root: Path = Path("/")) -> Iterator[int]:
    """The bytes left under each limit that a container or a batch system has set."""
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controller, own = line.split(":", 2)
        if controller not in _MEMORY_GROUPS:
            continue
        mount, limit, used = _MEMORY_GROUPS[controller]
        group = PurePosixPath(own.lstrip("/"))
        for folder in (root / mount / each for each in (group, *group.parents)):
            with suppress(OSError, ValueError, KeyError):  # no limit is set at this level
                stats = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                yield int((folder / limit).read_text()) - int(stats[used])
