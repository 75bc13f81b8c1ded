"""A project's folder goes to a reviewer, who has none of its author's homes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from rte_cli import api
from tests.experiments import plugin_path, write_config, write_pairs

ROWS = [(n, f"cats {n} sat", ["cats", "dogs"][n % 2], ["yes", "no"][n % 2]) for n in range(12)]


@pytest.fixture
def project(lab, monkeypatch):
    (lab / "project/data").mkdir(parents=True)
    monkeypatch.chdir(lab / "project")
    monkeypatch.setenv("RTE_HOME", str(lab / "home"))
    write_pairs("data/dev.jsonl", ROWS[:6])
    write_pairs("data/test.jsonl", ROWS[6:])
    write_config(".", data={"train": "data/dev.jsonl", "test": "data/test.jsonl@id=6,7,8"})

    def move():
        (lab / "far").mkdir()
        monkeypatch.chdir((lab / "project").rename(lab / "far/away"))
        for variable in ("RTE_HOME", "RTE_CACHE"):
            monkeypatch.setenv(variable, str(lab / "far" / variable))
        shutil.rmtree(lab / "home", ignore_errors=True)

    return move


@pytest.mark.parametrize("frames", [False, True])
def test_a_run_is_repeated_in_a_moved_project(project, lab, frames):
    frame = pd.DataFrame(ROWS, columns=["id", "text", "hypothesis", "label"])
    data = {"train": [frame[:4], frame[4:]], "cv": 2} if frames else {}
    expected = api.run("toy.yaml", **data, out="runs/first").predictions
    assert str(lab) not in Path("runs/first/config.yaml").read_text()
    project()
    assert api.run("runs/first/config.yaml", out="runs/again").predictions == expected
    assert api.run("runs/first/config.yaml", out="runs/first").predictions == expected


def test_a_tuned_config_moves_with_its_project(project):
    api.tune("toy.yaml", grid={"groups.back.reverse": [True, False]}, cv=2, out="runs/tuned")
    expected = api.run("runs/tuned/best.yaml").predictions
    project()
    assert api.run("runs/tuned/best.yaml").predictions == expected


def test_a_run_that_moves_alone_finds_its_corpora_where_they_were(project):
    expected = api.run("toy.yaml", out="runs/first").predictions
    Path("runs/first").rename("kept")
    assert api.run("kept/config.yaml").predictions == expected


@pytest.mark.parametrize("from_outside", [False, True])
def test_a_table_is_repeated_by_its_script_in_a_moved_project(
    project, lab, monkeypatch, from_outside
):
    here = Path.cwd()
    frame = pd.DataFrame(ROWS[8:], columns=["id", "text", "hypothesis", "label"])
    if from_outside:
        monkeypatch.chdir(lab / "project/data")
    api.table(
        {"It's ours": here / "toy.yaml", "again": here / "toy.yaml"},
        test={"Part": f"{here}/data/test.jsonl@id=6,7,8", "Frame": frame},
        settings={"seed": 3, "description": "1", "by": []},
        measure="macro_f1",
        mean=True,
        out=here / "runs/my table",
    )
    project()
    expected = Path("runs/my table/table.md").read_text()
    shutil.rmtree("runs/my table/runs")
    Path("runs/my table/table.md").unlink()
    (tool := lab / "bin/rte").parent.mkdir()
    tool.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m rte_cli "$@"\n')
    tool.chmod(0o755)
    env = {"PATH": f"{tool.parent}:{os.environ['PATH']}", "PYTHONPATH": plugin_path(lab)}
    script = Path("runs/my table/command.sh").resolve()
    done = subprocess.run(["sh", script], cwd="/", env=os.environ | env, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert Path("runs/my table/table.md").read_text() == expected
