"""How many processes work, and how they end. Each script is a user's, with no main guard."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.experiments import ROOT, heed_ctrl_c

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these send signals")

PRELUDE = """
import logging, os, pathlib, signal, sys, time
from rte_cli.core.errors import RteError
from rte_cli.engine import workers as module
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
"""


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
        for case in {"size": SHARE // 6}, {"count": 1}, {"threaded": True, "jobs": 2}, {"jobs": 1}:
            print(set(run(lambda _: os.getpid(), **case)) == {MAIN}, end=" ")
    """
    assert script(code) == "True True True True"


def test_workers_keep_the_order_and_serve_later_work_however_small(script):
    code = """
        with workers() as pool:
            order, pids = zip(*pool(Work(lambda at: (at, meet()), range(40), [SHARE] * 40)))
            later = set(pool(Work(lambda _: os.getpid(), range(2), [1, 1])))
        print(order == tuple(range(40)), len(set(pids) - {MAIN}), later <= set(pids))
    """
    assert script(code) == "True 2 True"


def test_a_worker_that_loads_much_is_not_replaced(script):
    code = """
        def load(at):
            vars(sys).setdefault("lexicons", []).append(b"x" * (320_000_000 if at == 4 else 1))
            time.sleep(0.4)
            return meet()
        print(len(set(run(load, 12))))
    """
    assert script(code) == "2"


def test_a_workers_notes_reach_the_main_process(script):
    code = """
        log, notes, handler = logging.getLogger("rte_cli"), [], logging.Handler()
        handler.emit = notes.append
        log.addHandler(handler)
        log.setLevel("INFO")
        run(lambda at: log.getChild("metric").info("%d", at), 2)
        print(*(note.getMessage() for note in notes))
    """
    assert script(code) == "0 1"


def test_an_error_in_a_worker_is_raised_here_with_its_place(script):
    code = """
        try:
            run(lambda at: 1 / (at - 3))
        except ZeroDivisionError as error:
            print(error, "in <lambda>" in str(error.__cause__))
    """
    assert script(code) == "division by zero True"


def test_a_killed_worker_is_an_error(script):
    code = """
        try:
            run(lambda _: os.kill(os.getpid(), signal.SIGKILL))
        except RteError as error:
            print(error)
    """
    assert "A worker was killed" in script(code)


def test_ctrl_c_ends_the_workers_in_silence(script):
    code = """
        import psutil
        def press(at):
            if meet() and at == 0:
                os.killpg(MAIN, signal.SIGINT)
            time.sleep(600)
        try:
            run(press)
        except KeyboardInterrupt:
            print([psutil.pid_exists(int(path.stem)) for path in pathlib.Path().glob("*.pid")])
    """
    assert script(code) == "[False, False]"


def test_a_worker_does_not_outlive_a_killed_parent(script):
    """The script's output closes only when every process that holds it has ended."""
    code = """
        if not os.fork():
            MAIN = os.getpid()
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Python reports the locks that it tidies
            run(lambda at: meet() and at and os.kill(MAIN, signal.SIGKILL) or time.sleep(600))
        print(os.wait()[1])
    """
    assert script(code) == "9"


def test_the_main_process_imports_for_later_while_the_workers_work(script):
    code = """
        pathlib.Path("later.py").write_text("import __main__; __main__.meet()")
        with workers() as pool:
            list(pool(Work(lambda _: meet(), range(2), [SHARE] * 2, imports=["later"])))
        print("later" in sys.modules)
    """
    assert script(code) == "True"
