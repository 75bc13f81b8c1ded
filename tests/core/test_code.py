import shutil
import subprocess
import sys
import types

import pytest

from rte_cli import api
from rte_cli.core import code
from rte_cli.core.code import library_version, reached_from
from rte_cli.resources.folders import PACKAGE
from tests.experiments import write_config

KEYS = """
from rte_cli.views.base import Annotator, Enricher
print(Annotator.model_validate("spacy").fingerprint)
print(Enricher.model_validate("words").fingerprint)
"""
CELL = """
from rte_cli.core.alignment import Match
from rte_cli.metrics.base import Metric

SCORES = {"equal": 0.5}

def score():
    return SCORES["equal"] * 1

class InCell(Metric):
    name = "in_cell"

    def compare(self, source, target, problem):
        return Match(score(), "always")
"""


def test_an_edit_changes_the_keys_of_only_what_it_bears_on(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "rte_cli")

    def keys_after(name, addition):
        with (package / name).open("a") as file:
            file.write(addition)
        done = subprocess.run([sys.executable, "-c", KEYS], cwd=tmp_path, capture_output=True)
        return done.stdout.split()

    parses, words = keys_after("core/component.py", "")
    with (package / "annotators/spacy.py").open("a") as file:
        file.write('# A comment.\n"""A docstring."""\n')
    assert keys_after("core/component.py", "UNUSED = 1\n") == [parses, words]
    assert keys_after("languages/en/idioms.tsv", "a\tb\n") == [parses, words]
    assert keys_after("languages/en/stopwords.txt", "cat\n")[1] != words
    assert keys_after("annotators/spacy.py", "USED = 1\n")[0] != parses


def test_libraries_count_by_their_version_unless_they_are_plumbing():
    reached = reached_from("rte_cli.annotators.spacy")
    assert reached["spacy"].digest == library_version("spacy") != ""
    assert not {"filelock", "pydantic", "platformdirs"} & reached.keys()
    assert library_version("sklearn") == library_version("scikit-learn") != ""


@pytest.mark.parametrize(
    "edit",
    [CELL.replace("* 1", "* 0.5"), CELL.replace("score(),", "0.25,"), "SCORES['equal'] = 0.25"],
    ids=["helper", "method", "global"],
)
def test_a_notebooks_component_is_never_served_stale(lab, monkeypatch, edit):
    notebook = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    config = write_config(lab, metrics={"same": "in_cell"})
    for cell, score in ((CELL, 0.5), (edit, 0.25)):
        exec(cell, vars(notebook))
        assert {each.score for each in api.run(config, out="run").predictions} == {score}


def test_a_module_beside_a_plugin_counts_by_what_it_holds(lab, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (lab / "beside.py").write_text("from pathlib import Path\nSCORE = float(Path('n').read_text())")
    source = CELL.replace('SCORES["equal"]', "beside.SCORE").replace("in_cell", "with_helper")
    (lab / "with_helper.py").write_text(f"import beside\n{source}")
    config = write_config(lab, metrics={"same": "with_helper"})
    for score in (0.5, 0.25):
        (lab / "n").write_text(str(score))
        sys.modules.pop("beside", None)
        run = api.run(config, plugins="with_helper.py", out="run")
        assert {each.score for each in run.predictions} == {score}


def test_a_global_edited_between_two_predictions_spoils_neither(lab, monkeypatch):
    notebook = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    exec(CELL, vars(notebook))
    run = api.run(write_config(lab, metrics={"same": "in_cell"}))
    for score in (0.5, 0.25, 0.5):
        notebook.SCORES["equal"] = score
        assert run.predict([("A cat.", "A cat.")])[0].score == score


def test_a_remembered_digest_is_used_only_while_it_is_whole_and_current(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", None)
    path = tmp_path / "module.py"
    path.write_text("import os")
    first = code._remembered(path, "")
    (note,) = tmp_path.glob("__pycache__/*")
    for damaged in (b"", note.read_bytes().replace(b'"os"', b'"re"')):
        note.write_bytes(damaged)
        assert code._remembered(path, "") == first
    with monkeypatch.context() as patch:
        patch.setattr(code, "_parse", None)
        assert code._remembered(path, "") == first
    path.write_text("import re")
    assert code._remembered(path, "").imports == ("re",)
