"""Times whole commands, each in a process and with a cache of its own."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from benchmarks.pages import ROOT

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# An installed package has its bytecode, and a command that runs alone has the cores.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "MAKEFLAGS", "RTE_JOBS")


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float  # the peak resident memory of its largest process
    cache: Path


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""  # none for a figure that is only reported
    met: bool = True


def ratio(what, cost, reference, most):
    value = cost.seconds / reference.seconds
    measured = f"{value:.2f} ({cost.seconds:.2f} s / {reference.seconds:.2f} s)"
    return Row(what, measured, f"at most {most:g}", value <= most)


def memory(what, costs, most):
    peak = max(cost.gigabytes for cost in costs)
    return Row(what, f"{peak:.2f} GB", f"under {most:g} GB", peak < most)


def in_turn(*runs, rounds=3):
    """Each one's median cost. They take turns, so that a machine's slow spell hits all alike."""
    costs = [[run() for run in runs] for _ in range(rounds)]
    return [
        sorted(each, key=lambda cost: cost.seconds)[rounds // 2]
        for each in zip(*costs, strict=True)
    ]


class Lab:
    def __init__(self, folder):
        self.folder, self._numbers = Path(folder), count()

    def rte(self, *arguments, **options):
        return self.python("-m", "rte_cli", *arguments, **options)

    def python(self, *arguments, after=None, all_cores=False):
        """One run, on an empty cache or on a copy of that left by `after`.

        It has one job, or with `all_cores` as many as it chooses.
        """
        folder = self.folder / str(next(self._numbers))
        folder.mkdir()
        if after:
            shutil.copytree(after.cache, folder / "cache")
        env = {name: value for name, value in os.environ.items() if name not in _UNSET}
        env |= {} if all_cores else {"RTE_JOBS": "1"}
        env |= {"RTE_CACHE": str(folder / "cache"), "PYTHONPATH": str(ROOT)}
        env |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        for variable, default in (("RTE_CORPORA", "corpora"), ("RTE_LEXICONS", "lexicons")):
            env[variable] = str(Path(env.get(variable) or default).absolute())
        with (folder / "log").open("w") as log:
            start = time.perf_counter()
            command = [sys.executable, *map(str, arguments)]
            process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = time.perf_counter() - start, status
        if status:
            raise SystemExit(f"{' '.join(command)} failed:\n{(folder / 'log').read_text()}")
        return Cost(seconds, usage.ru_maxrss * _RSS_UNIT / 1e9, folder / "cache")
