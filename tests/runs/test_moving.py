"""A project's folder goes to a reviewer, who has none of its author's homes."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from rte_cli import api
from tests.experiments import write_config, write_pairs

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


def test_a_run_that_moves_alone_finds_its_corpora_where_they_were(project):
    expected = api.run("toy.yaml", out="runs/first").predictions
    Path("runs/first").rename("kept")
    assert api.run("kept/config.yaml").predictions == expected
