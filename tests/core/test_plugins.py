"""A user's component is never served stale, wherever it is defined and however it is edited."""

import json
import sqlite3
import sys
import types
from contextlib import closing
from importlib import reload
from pathlib import Path

import pytest

from rte_cli import api
from tests.experiments import rte, write_config

METRIC = """
from rte_cli.core.alignment import Match
from rte_cli.metrics.base import Metric

SCORES = {"equal": 0.5}

def score():
    return SCORES["equal"] * 1

class Constant(Metric):
    "0.5"
    name = "NAME"
    _weight = 0.5

    def compare(self, source, target, problem):
        return Match(score(), "always")
"""


def metric(name, score="score()", imports=""):
    return f"{imports}\n" + METRIC.replace("NAME", name).replace("Match(score()", f"Match({score}")


def scores(run):
    return {each.score for each in run.predictions}


def evaluated(lab, *options):
    """The scores and the output of a command that uses mine.py."""
    config = write_config(lab, metrics={"same": "mine"})
    done = rte(lab, "evaluate", config, "--plugin", "mine.py", "--out", "run", "--force", *options)
    assert done.returncode == 0, done.stderr
    lines = (lab / "run/predictions.jsonl").read_text().splitlines()
    return {json.loads(line)["score"] for line in lines}, done.stderr


def stored_results(lab):
    with closing(sqlite3.connect(lab / "cache/results.sqlite")) as cache:
        return cache.execute("SELECT count(*) FROM results").fetchone()[0]


@pytest.fixture
def notebook(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", types.ModuleType("__main__"))
    return vars(sys.modules["__main__"])


@pytest.mark.parametrize("score", ["self._weight", "float(self.__doc__)", "score()"])
def test_any_edit_of_a_plugin_takes_effect(lab, score):
    config = write_config(lab, metrics={"same": "edited"})
    for value in (0.5, 0.25):
        Path("edited.py").write_text(metric("edited", score).replace("0.5", str(value)))
        assert scores(api.run(config, plugins="edited.py", out="run")) == {value}


def test_a_plugin_is_cached_until_a_file_that_it_imports_is_edited(lab):
    Path("mine.py").write_text(metric("mine", "tools.scores.get()", "import tools.scores"))
    Path("tools").mkdir()
    Path("tools/scores.py").write_text(
        "import tools\ndef get():\n    from .half import HALF\n    return HALF * tools.FACTOR"
    )
    Path("tools/half.py").write_text("HALF = 0.5")
    Path("tools/__init__.py").write_text("FACTOR = 1")
    assert evaluated(lab)[0] == {0.5}
    assert "Aligning" not in evaluated(lab)[1]
    Path("tools/half.py").write_text("HALF = 0.25")
    assert evaluated(lab)[0] == {0.25}
    Path("tools/__init__.py").write_text("FACTOR = 0.5")
    assert evaluated(lab)[0] == {0.125}


def test_a_module_edited_but_not_reloaded_leaves_nothing_wrong_in_the_cache(lab, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("beside.py").write_text("SCORE = 0.5")
    Path("with_helper.py").write_text(metric("with_helper", "beside.SCORE", "import beside"))
    config = write_config(lab, metrics={"same": "with_helper"})
    for _ in range(2):
        assert scores(api.run(config, plugins="with_helper.py", out="run", jobs=2)) == {0.5}
        Path("beside.py").write_text("SCORE = 0.25")
    reload(sys.modules["beside"])
    assert scores(api.run(config, plugins="with_helper.py", out="run")) == {0.25}


def test_workers_run_a_plugin_that_holds_what_cannot_be_sent(lab):
    imports = (
        "import functools, multiprocessing, threading\nLOCK = threading.Lock()\n"
        "@functools.cache\ndef where():\n"
        "    return LOCK and (0.25 if multiprocessing.parent_process() else 0.5)"
    )
    Path("mine.py").write_text(metric("mine", "where()", imports))
    assert evaluated(lab, "--jobs", 2)[0] == {0.25}


def test_a_worker_prepares_a_component_once_for_all_its_jobs(lab):
    prepared = """
    chunk = 2

    @functools.cached_property
    def prepared(self):
        with open("preparations", "a") as file:
            file.write(".")
        return 0.5
"""
    Path("mine.py").write_text(metric("mine", "self.prepared", "import functools") + prepared)
    assert evaluated(lab, "--jobs", 2)[0] == {0.5}
    assert len(Path("preparations").read_text()) <= 4  # two groups, in each of two workers


def test_a_worker_does_not_compute_with_a_module_that_was_edited_meanwhile(lab):
    Path("beside.py").write_text("SCORE = 0.5")
    edit = (
        "import multiprocessing, pathlib\nif multiprocessing.parent_process():\n"
        "    pathlib.Path('beside.py').write_text('SCORE = 0.25')\nimport beside"
    )
    Path("mine.py").write_text(metric("mine", "beside.SCORE", edit))
    config = write_config(lab, metrics={"same": "mine"})
    done = rte(lab, "evaluate", config, "--plugin", "mine.py", "--jobs", 2)
    assert done.returncode == 1 and "edited meanwhile" in done.stderr


def test_a_notebooks_component_runs_here_and_is_not_stored(lab, notebook):
    exec(
        metric("in_cell", "LOCK and score()", "import threading; LOCK = threading.Lock()"), notebook
    )
    config = write_config(lab, metrics={"same": "in_cell"})
    assert scores(api.run(config, out="run", jobs=2)) == {0.5}
    before = stored_results(lab)
    assert scores(api.run(config, out="run")) == {0.5}
    assert stored_results(lab) == before
    notebook["SCORES"]["equal"] = 0.25
    assert scores(api.run(config, out="run")) == {0.25}


def test_a_class_made_by_a_function_follows_its_argument(lab):
    from rte_cli.core.alignment import Match
    from rte_cli.metrics.base import Metric

    def define(score):
        class Made(Metric):
            name = "made"

            def compare(self, source, target, problem):
                return Match(score, "always")

    for score in (0.5, 0.25):
        define(score)
        assert scores(api.run(write_config(lab, metrics={"same": "made"}), out="run")) == {score}


def test_a_global_edited_between_two_predictions_spoils_neither(lab, notebook):
    exec(metric("in_cell"), notebook)
    run = api.run(write_config(lab, metrics={"same": "in_cell"}))
    for score in (0.5, 0.25, 0.5):
        notebook["SCORES"]["equal"] = score
        assert run.predict([("A cat.", "A cat.")])[0].score == score
