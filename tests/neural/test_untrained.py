"""A checkpoint as a config, and systems that go without a training set."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from rte_cli import api
from rte_cli.cli.main import main
from rte_cli.experiment.table import _parse_row
from tests.experiments import write_pairs

TEXTS = {"entailment": "It is confirmed.", "contradiction": "It is denied.", "unknown": "It is."}


@pytest.fixture
def mine(lab):
    rows = [(i, "snow " * i + TEXTS[g], "rain fell", g) for i, g in enumerate(list(TEXTS) * 3)]
    return write_pairs("mine.jsonl", rows)


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("labels", [2, 3])
def test_checkpoints_are_rows_beside_a_config_that_names_another_corpus(tiny, mine, labels):
    Path("v1.5").symlink_to(tiny)
    settings = {"labels": labels, "metrics.nli.model": str(tiny)}
    rows = api.table(["hf:v1.5", f"ours=hf:{tiny}", "nli"], test=mine, settings=settings).rows
    assert [(row["system"], row["train"], row["accuracy"]) for row in rows] == [
        (name, None, 1) for name in ("v1.5", "ours", "nli")
    ]


def test_a_revision_is_no_corpus():
    assert _parse_row("a=hf:owner/name@v1") == ("a", "hf:owner/name@v1", None)
    assert _parse_row("hf:runs/lr=3") == (None, "hf:runs/lr=3", None)


def test_a_checkpoint_stands_wherever_a_config_does(tiny, mine):
    done = invoke("predict", f"hf:{tiny}", mine, "--json", "--set", "labels=3")
    first = json.loads(done.stdout.splitlines()[0])
    assert list(first["probabilities"]) == ["entailment", "unknown", "contradiction"]
    assert first["probabilities"]["entailment"] == first["confidence"] > 0.5
    Path("own.yaml").write_text(f"extends: hf:{tiny}\nlabels: 3\n")
    Path("both.yaml").write_text(f"members: ['hf:{tiny}', own.yaml]\ndecision: vote\n")
    for config in (f"hf:{tiny}", "own.yaml", "both.yaml"):
        assert api.run(config, test=mine).metrics["accuracy"] == 1


def test_a_checkpoint_is_untrained_in_a_column_that_has_a_training_set(tiny, mine):
    done = invoke("table", "--on", "sample-en", f"hf:{tiny}", "--out", "t")
    assert done.exit_code == 0, done.stderr
    (folder,) = Path("t/runs").iterdir()
    assert [corpus.split for corpus in api.load(folder).manifest.corpora] == ["test"]


def test_a_training_set_is_used_where_it_fits_and_left_out_with_a_note_elsewhere(tiny, mine):
    coarse = write_pairs("two.jsonl", [(1, "a", "b", "yes"), (2, "c", "d", "non-entailment")])
    for labels, train in ((2, coarse), (3, None)):
        settings = {"labels": labels, "metrics.nli.model": str(tiny)}
        matrix = api.table(["nli"], train=coarse, test=mine, settings=settings)
        assert matrix.rows[0]["train"] == train
        assert any("untrained" in note for note in matrix.notes()) == (train is None)
    with pytest.raises(api.RteError, match="--test a corpus with finer labels"):
        api.run("nli", train=mine, test=coarse, settings=settings)
    with pytest.raises(api.RteError, match="no file"):
        api.run("nli", train="typo.jsonl", test=mine, settings=settings)


def test_a_checkpoint_moves_with_its_project_or_stays_behind_its_run(tiny, mine, lab, monkeypatch):
    shutil.copytree(tiny, "project/models/ours")
    shutil.copy(mine, "project")
    monkeypatch.chdir("project")
    run = api.run("hf:models/ours", test=mine, out="runs/first")
    expected = run.predictions
    assert "with models/ours (digest " in Path("runs/first/report.md").read_text()
    alone = shutil.copytree("runs/first", lab / "alone")
    assert api.load(alone).predict([(TEXTS["entailment"], "rain fell")]) == [
        replace(expected[0], id="1", gold=None)
    ]
    monkeypatch.chdir((lab / "project").rename(lab / "moved"))
    assert api.run("runs/first/config.yaml").predictions == expected


def test_a_checkpoint_from_the_hub_is_pinned_and_not_fetched_twice(tiny, mine, lab, monkeypatch):
    commit, asked = "ab" * 20, []

    def download(model, revision, local_dir, **_):
        asked.append(revision)
        shutil.copytree(tiny, local_dir, dirs_exist_ok=True)
        (notes := local_dir / ".cache/huggingface/download").mkdir(parents=True)
        (notes / "config.json.metadata").write_text(f"{commit}\netag\n1.0\n")

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    monkeypatch.setenv("RTE_HOME", str(lab / "home"))
    expected = api.run("hf:owner/name", test=mine, out="run").predictions
    for name in ("config.yaml", "report.md", "report.html"):
        assert f"owner/name@{commit}" in Path("run", name).read_text()
    assert api.run("run/config.yaml").predictions == expected and asked == [None]
    monkeypatch.setenv("RTE_HOME", str(lab / "empty"))
    assert api.run("run/config.yaml", out="again").predictions == expected
    assert asked == [None, commit]
    Path("loose.yaml").write_text("extends: hf:owner/name\n")
    files = api.table(["hf:owner/name", "loose.yaml"], test=mine, out="t").files()
    assert f"table hf:owner/name@{commit} loose=t/runs/" in files["command.sh"]
    assert f"loose uses owner/name@{commit}." in files["table.md"]
