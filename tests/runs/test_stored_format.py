"""`format-N/` holds runs as users stored them. Never write them again.

A new format gets a new folder.
`mixed` has each kind of state: learned edit costs, a learned aligner, a classifier and a filter.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from rte_cli import api
from rte_cli.cli.main import main
from rte_cli.runs import replay
from tests.experiments import contents
from tests.stored_runs import explained

STORED = sorted(Path(__file__).parent.glob("format-*/*"))


def copy(lab, name):
    return api.load(shutil.copytree(Path(__file__).parent / name, lab / "run"))


@pytest.fixture(params=STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
def stored(lab, request):
    return copy(lab, request.param)


def printed(*arguments):
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def predicted(run):
    return [(p.label, p.score) for p in run.predict(run.to_frame()[["text", "hypothesis"]])]


def test_it_opens_whole(stored):
    frame = stored.to_frame()
    assert (frame.gold == frame.label).mean() == stored.metrics["accuracy"]
    first = explained(stored)[0]
    assert first.alignments and first.pair.hypothesis in printed("explain", "run", "--pair", "1")
    corpus = stored.manifest.corpora[-1].name
    for answers in ("run", "run/run.txt"):
        scored = json.loads(printed("score", corpus, answers, "--json"))
        assert scored["accuracy"] == stored.metrics["accuracy"]
    assert "run" in printed("runs", ".") and printed("compare", "run", "run")


def test_it_predicts_what_it_stored_or_what_its_config_now_gives(stored, caplog):
    before, found = contents("run"), predicted(stored)
    assert contents("run") == before
    source = api.run("run/config.yaml", out="new") if "trained again" in caplog.text else stored
    assert [label for label, _ in found] == [each.label for each in source.predictions]
    scores = [each.score for each in source.predictions]
    assert [score for _, score in found] == pytest.approx(scores, abs=1e-3)


@pytest.mark.parametrize("name", ["threshold", "mixed"])
def test_states_that_are_still_right_are_migrated_and_used(lab, monkeypatch, name):
    monkeypatch.setattr(replay, "_trained_again", None)
    stored = copy(lab, f"format-1/{name}")
    assert [label for label, _ in predicted(stored)] == [p.label for p in stored.predictions]


def test_the_state_of_a_proof_system_is_migrated(lab):
    states = copy(lab, "format-1/proof").model.states
    assert states.keys() == {"decision:override_state", "decision.otherwise"}
    assert states["decision:override_state"]["verdicts"]["proof"][0] == "entailment"


def test_the_config_of_a_released_run_is_still_the_same_experiment(lab):
    copy(lab, "format-1/mixed")
    assert list(api.load("run").ablation().variant) == ["full", "without group:edit"]
    assert api.run("run/config.yaml", out="run").manifest.format == 2
