"""Workers and schedulers that die, and Ctrl-C while workers start."""

import os
import subprocess
import sys
import threading
import time

import pytest

from rte_cli.core.errors import RteError
from rte_cli.engine import cluster as module
from rte_cli.engine.workers import SHARE, Work, workers
from tests.experiments import ROOT, heed_ctrl_c

# Python imports this at its start, so a worker presses Ctrl-C before it runs any code of ours.
SITECUSTOMIZE = """
import os, signal, sys
if "--process-name" in sys.orig_argv:
    os.kill(os.getpid(), signal.SIGINT)
    if sys.orig_argv[-3].endswith("-1"):
        os.kill(os.getppid(), signal.SIGINT)
"""
SLEEPING = """
import sys, time
from rte_cli.engine.workers import SHARE, Work, workers
try:
    with workers(2) as pool:
        list(pool(Work(time.sleep, [30] * 8, [SHARE] * 8)))
except KeyboardInterrupt:
    sys.exit(130)
"""


def work(function, jobs):
    return Work(function, jobs, [SHARE] * len(jobs))


def test_ctrl_c_while_workers_start_prints_nothing(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE)
    done = subprocess.run(
        [sys.executable, "-c", SLEEPING],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])},
        capture_output=True,
        text=True,
        preexec_fn=heed_ctrl_c,
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_results_that_are_left_unread_raise_no_warning(recwarn):
    with workers(2) as pool:
        results = pool(work(time.sleep, [0, 30, 30, 30]))
        next(results)
        results.close()
    assert not recwarn.list


@pytest.fixture
def cluster(monkeypatch):
    """A scheduler and one worker, in threads of this process."""
    dask, distributed = pytest.importorskip("dask"), pytest.importorskip("distributed")
    for wait, seconds in {"_CHECK_EVERY": 0.2, "_WAIT_FOR_WORKER": 0.2, "_CONNECT": 2}.items():
        monkeypatch.setattr(module, wait, seconds)
    address = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    size = {"n_workers": 1, "threads_per_worker": 1, "processes": False}
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "1s"})
    with impatient, distributed.LocalCluster(**address, **size) as cluster:
        yield cluster


def test_a_slow_task_is_awaited(cluster):
    with workers(scheduler=cluster.scheduler_address) as pool:
        assert list(pool(work(time.sleep, [0.7]))) == [None]


@pytest.mark.parametrize("kind", [RteError, OSError, TimeoutError])
def test_a_tasks_own_error_is_not_laid_to_the_cluster(cluster, kind):
    def fail(message):
        raise kind(message)

    with workers(scheduler=cluster.scheduler_address) as pool, pytest.raises(kind, match=r"^own"):
        list(pool(work(fail, ["own"])))


@pytest.mark.parametrize("midway", [False, True])
@pytest.mark.parametrize(
    ("part", "mention"), [("worker", "No Dask worker is left"), ("scheduler", "stopped answering")]
)
def test_the_loss_of_the_last_worker_or_the_scheduler(cluster, part, mention, midway):
    with workers(scheduler=cluster.scheduler_address) as pool:
        results = pool(work(time.sleep, [0.1] * 100))
        if midway:
            next(results)
        cluster.sync((cluster.scheduler if part == "scheduler" else cluster.workers[0]).close)
        with pytest.raises(RteError, match=mention):
            list(results)


def test_a_task_that_kills_its_workers(cluster):
    cluster.scheduler.allowed_failures = 0

    def die(_):
        from distributed import get_worker

        worker = get_worker()
        time.sleep(0.1)
        worker.loop.add_callback(worker.batched_stream.abort)
        time.sleep(0.3)

    refusal = pytest.raises(RteError, match=r"keep dying.*memory")
    with workers(scheduler=cluster.scheduler_address) as pool, refusal:
        list(pool(work(die, [0])))


def test_local_work_is_kept_from_the_cluster(cluster):
    local = Work(lambda _: threading.get_ident(), [0], [SHARE], local=True)
    with workers(scheduler=cluster.scheduler_address) as pool:
        assert list(pool(local)) == [threading.get_ident()]
