"""How many processes work, and of which kind. Each script is a user's, with no main guard."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.experiments import ROOT, heed_ctrl_c

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="most of these need forks")

PRELUDE = """
import logging, os, pathlib, signal, sys, threading, time
from rte_cli.core.errors import RteError
from rte_cli.engine import workers as module
from rte_cli.engine.forking import can_fork
from rte_cli.engine.workers import SHARE, Work, workers

module.room = lambda: 2
MAIN = os.getpid()

def run(function, count=6, size=SHARE, jobs=None, threaded=False):
    with workers(jobs) as pool:
        return list(pool(Work(function, range(count), [size] * count, threaded)))

def meet():
    "Returns once two processes have come here."
    pathlib.Path(f"{os.getpid()}.pid").touch()
    while len(list(pathlib.Path().glob("*.pid"))) < 2:
        time.sleep(0.01)
    return os.getpid()

def start_a_thread():
    threading.Thread(target=time.sleep, args=[600], daemon=True).start()
"""
BOTH_KINDS = pytest.mark.parametrize("start", ["", "start_a_thread()"], ids=["forked", "new"])


@pytest.fixture
def script(tmp_path):
    def run(*parts):
        (tmp_path / "script.py").write_text("\n".join(map(dedent, [PRELUDE, *parts])))
        unset = ("RTE_JOBS", "MAKEFLAGS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS")
        done = subprocess.run(
            [sys.executable, "script.py"],
            cwd=tmp_path,
            env={k: v for k, v in os.environ.items() if k not in unset} | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
            timeout=120,
            start_new_session=True,
            preexec_fn=heed_ctrl_c,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


def test_small_or_threaded_work_stays_in_this_process(script):
    code = """
        module.can_fork = None  # it is not even asked
        for case in {"size": SHARE // 6}, {"count": 1}, {"threaded": True, "jobs": 2}, {"jobs": 1}:
            print(set(run(lambda _: os.getpid(), **case)) == {MAIN}, end=" ")
    """
    assert script(code) == "True True True True"


def test_forks_share_what_the_first_job_loaded_and_keep_the_order(script):
    code = """
        import functools
        loaded_by = functools.cache(os.getpid)
        found = run(lambda at: (at, loaded_by(), meet() if at else MAIN), 40, SHARE // 2)
        order, loaders, pids = zip(*found)
        print(order == tuple(range(40)), set(loaders) == {MAIN}, len(set(pids)), can_fork())
    """
    assert script(code) == "True True 2 True"


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        ("import numpy, pyarrow; numpy.ones((500, 500)) @ numpy.ones((500, 500))", "True"),
        ("start_a_thread()", "False"),
        ("import _thread; _thread.start_new_thread(time.sleep, (600,))", "False"),
        ("pipe = os.pipe()", "False"),
        ("import socket; ends = socket.socketpair()", "False"),
    ],
)
def test_a_process_with_threads_or_connections_is_not_copied(script, setup, expected):
    assert script(setup, "print(can_fork())") == expected


def test_progress_bars_do_not_prevent_a_fork_and_go_on_after_it(script):
    code = """
        import io
        from rich.console import Console
        from rte_cli.cli.bars import Bars
        from rte_cli.core.progress import shown_by, track
        bars = Bars(Console(file=io.StringIO(), force_terminal=True))
        with shown_by(bars.track, bars.paused), track("Working"):
            print(len(set(run(lambda _: meet()))), threading.active_count())
    """
    assert script(code) == "2 2"


def test_each_fork_has_its_own_place_in_an_open_file(script):
    code = """
        pathlib.Path("lexicon").write_text("abcdef")
        file = open("lexicon", "rb", buffering=0)
        file.read(2)
        print(run(lambda _: meet() and file.read(2), 2))
    """
    assert script(code) == "[b'cd', b'cd']"


def test_new_processes_are_started_only_for_slow_work(script):
    code = """
        start_a_thread()
        quick = run(lambda _: os.getpid())
        module._WORTH_STARTING = module._TRIAL = 0
        slow = run(lambda at: meet() if at else sum(range(10**7)))
        print(set(quick) == {MAIN}, len(set(slow[1:]) - {MAIN}))
    """
    assert script(code) == "True 2"


def test_what_cannot_be_sent_to_a_new_process_runs_here(script):
    code = """
        start_a_thread()
        lock = threading.Lock()
        print(run(lambda at: lock and at, 3, jobs=2))
    """
    assert script(code) == "[0, 1, 2]"


@BOTH_KINDS
def test_a_workers_notes_reach_the_main_process(script, start):
    code = """
        log, notes, handler = logging.getLogger("rte_cli"), [], logging.Handler()
        handler.emit = notes.append
        log.addHandler(handler)
        run(lambda at: meet() and log.getChild("metric").warning("%d", at), 2, jobs=2)
        print(*sorted(note.getMessage() for note in notes))
    """
    assert script(start, code) == "0 1"


@BOTH_KINDS
def test_a_job_that_fails_in_a_worker_is_run_here(script, start):
    code = """
        print(run(lambda _: 1 // (meet() == MAIN), 2, jobs=2))
        try:
            run(lambda at: 1 / (at - 3), jobs=2)
        except ZeroDivisionError as error:
            print(error)
    """
    assert script(start, code) == "[1, 1]\ndivision by zero"


@BOTH_KINDS
def test_a_killed_worker_that_was_asked_for_is_an_error(script, start):
    code = """
        try:
            run(lambda _: meet() == MAIN or os.kill(os.getpid(), signal.SIGKILL), jobs=2)
        except RteError as error:
            print(error)
    """
    assert "A worker was killed" in script(start, code)


def test_a_killed_worker_that_nobody_asked_for_leaves_its_work_to_the_main_process(script):
    code = """
        logging.basicConfig(stream=sys.stdout, format="%(message)s")
        print(run(lambda at: at if meet() == MAIN else os.kill(os.getpid(), signal.SIGKILL)))
    """
    assert script(code).endswith("The rest runs in one process.\n[0, 1, 2, 3, 4, 5]")


def test_ctrl_c_ends_the_forks_in_silence(script):
    code = """
        import psutil
        def press(_):
            if meet() != MAIN:
                os.killpg(MAIN, signal.SIGINT)
            time.sleep(600)
        try:
            run(press)
        except KeyboardInterrupt:
            print(psutil.Process().children())
    """
    assert script(code) == "[]"


def test_a_fork_does_not_outlive_a_killed_parent(script):
    """The script's output closes only when every process that holds it has ended."""
    code = """
        if not os.fork():
            MAIN = os.getpid()
            run(lambda _: os.kill(MAIN, signal.SIGKILL) if meet() == MAIN else time.sleep(600))
        print(os.wait()[1])
    """
    assert script(code) == "9"


def test_the_main_process_imports_for_later_while_the_forks_work(script):
    code = """
        pathlib.Path("later.py").write_text("import __main__; __main__.meet()")
        with workers() as pool:
            list(pool(Work(lambda _: meet(), range(2), [SHARE] * 2, imports=["later"])))
        print("later" in sys.modules)
    """
    assert script(code) == "True"
