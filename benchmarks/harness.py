"""Times whole commands, each in a process and with a cache of its own."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from benchmarks.pages import ROOT
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.writing import as_jsonl

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# An installed package has its bytecode, and a command that runs alone has the cores.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "MAKEFLAGS", "RTE_JOBS")


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float  # the peak resident memory of its largest process
    cache: Path

    @property
    def lines(self):
        """What the command printed."""
        return (self.cache.parent / "log").read_text(encoding="utf-8").splitlines()

    def __sub__(self, other):
        return replace(self, seconds=self.seconds - other.seconds)


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""  # none for a figure that is only reported
    met: bool = True


def ratio(what, cost, reference, most):
    value = cost.seconds / reference.seconds
    measured = f"{value:.2f} ({cost.seconds:.3g} s / {reference.seconds:.3g} s)"
    return Row(what, measured, f"at most {most:g}", value <= most)


def memory(what, costs, most):
    peak = max(cost.gigabytes for cost in costs)
    return Row(what, f"{peak:.2f} GB", f"under {most:g} GB", peak < most)


def in_turn(*runs, rounds=3):
    """Returns each one's median cost. They take turns, so that a slow spell hits all alike."""
    costs = [[run() for run in runs] for _ in range(rounds)]
    return [
        sorted(each, key=lambda cost: cost.seconds)[rounds // 2]
        for each in zip(*costs, strict=True)
    ]


class Lab:
    """With `cpu`, a cost is CPU time, which other work on the machine disturbs less."""

    def __init__(self, folder, cpu=False):
        self.folder, self.cpu, self._numbers = Path(folder), cpu, count()

    def rte(self, *arguments, **options):
        return self.python("-m", "rte_cli", *arguments, **options)

    def python(self, *arguments, after=None, all_cores=False):
        """Returns the cost of one run, on an empty cache or on a copy of that left by `after`.

        It has one job, or with `all_cores` as many as it chooses.
        """
        folder = self._new_folder(after)
        with (folder / "log").open("w") as log:
            start = time.perf_counter()
            process = _start(arguments, folder, all_cores, stdout=log, stderr=log)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = usage.ru_utime + usage.ru_stime if self.cpu else time.perf_counter() - start
        if process.returncode:
            raise SystemExit(f"{' '.join(process.args)} failed:\n{(folder / 'log').read_text()}")
        return Cost(seconds, usage.ru_maxrss * _RSS_UNIT / 1e9, folder / "cache")

    @contextmanager
    def running(self, *arguments):
        """Gives the process of an `rte` command that goes on until the block ends."""
        command = ("-m", "rte_cli", *arguments)
        with _start(command, self._new_folder(), stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process
            finally:
                process.terminate()

    def sample(self, corpus, every):
        """Returns a file with one in so many of the corpus's pairs."""
        whole = load_corpus(corpus, Reading().of_any_size())
        file = self.folder / f"{corpus.replace('/', '-')}-{every}.jsonl"
        file.write_bytes(as_jsonl(replace(whole, pairs=whole.pairs[::every])))
        return file

    def _new_folder(self, after=None):
        (folder := self.folder / str(next(self._numbers))).mkdir()
        if after:
            shutil.copytree(after.cache, folder / "cache")
        return folder


def _start(arguments, folder, all_cores=False, **streams):
    env = {name: value for name, value in os.environ.items() if name not in _UNSET}
    env |= {} if all_cores else {"RTE_JOBS": "1"}
    env |= {"RTE_CACHE": str(folder / "cache"), "PYTHONPATH": str(ROOT)}
    env |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    for variable, default in (("RTE_CORPORA", "corpora"), ("RTE_LEXICONS", "lexicons")):
        env[variable] = str(Path(env.get(variable) or default).absolute())
    return subprocess.Popen([sys.executable, *map(str, arguments)], cwd=folder, env=env, **streams)
