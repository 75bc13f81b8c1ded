"""A run is meant to be shared, and its config may have come from anyone."""

import logging
import shutil
from pathlib import Path

import pytest

from rte_cli import api
from tests.experiments import write_config, write_pairs

PAIR = [("sloop", "boat")]
RULES = "# private\nsloop\tboat\t0.5\n"


@pytest.fixture
def sent(lab, caplog):
    """The folder of someone's config, with a rule file in it and another beside it."""
    caplog.set_level(logging.INFO)
    (lab / "sent").mkdir()
    for name in ("sent/theirs.txt", "mine.txt"):
        (lab / name).write_text(RULES)
    return lab / "sent"


def reading(file):
    return {"type": "lexical", "knowledge": [{"type": "rules", "file": str(file)}]}


def holding_rules():
    return [path.name for path in Path("run").iterdir() if b"# private" in path.read_bytes()]


def test_a_file_that_is_used_is_copied_and_named(sent, caplog):
    api.run(write_config(sent, metrics={"same": reading("theirs.txt")}), out="run")
    assert holding_rules() == ["copy-of-theirs.txt"]
    assert f"a copy of {sent / 'theirs.txt'}" in caplog.text


@pytest.mark.parametrize(
    ("metric", "without"),
    [
        ({"spare": {"type": "llm", "prompt": "theirs.txt"}}, []),
        ({"spare": {"type": "llm", "prompt": "../mine.txt"}}, []),
        ({"spare": reading("theirs.txt")}, []),
        ({"same": reading("theirs.txt")}, ["source:rules"]),
    ],
)
def test_a_file_that_is_not_used_is_neither_copied_nor_needed(sent, metric, without):
    config = write_config(sent, metrics={"same": {"type": "lexical"}} | metric, without=without)
    expected = api.run(config, out="run").predict(PAIR)
    assert holding_rules() == []
    shutil.rmtree(sent)
    assert api.load("run").predict(PAIR) == expected


@pytest.mark.parametrize(
    "name", ["../mine.txt", "mine.txt", "~/mine.txt", "link.txt", "{}/mine.txt"]
)
def test_a_file_from_outside_is_read_where_it_is(sent, lab, caplog, monkeypatch, name):
    monkeypatch.setenv("HOME", str(lab))
    (sent / "link.txt").symlink_to(lab / "mine.txt")
    api.run(write_config(sent, metrics={"same": reading(name.format(lab))}), out="run")
    assert holding_rules() == []
    assert f"no copy of {lab / 'mine.txt'}" in caplog.text
    assert api.load("run").predict(PAIR)[0].score == 0.5


@pytest.mark.parametrize(
    "way", ["extends: ../toy.yaml", "{members: [../toy.yaml], decision: vote}"]
)
def test_naming_another_config_does_not_open_its_folder(sent, lab, way):
    write_config(lab, metrics={"same": reading("mine.txt")})
    (sent / "outer.yaml").write_text(way)
    api.run(sent / "outer.yaml", train="sample-en/dev", test="sample-en/test", out="run")
    assert holding_rules() == []


def test_a_file_that_the_user_names_is_copied_and_the_experiment_stays_the_same(sent):
    config = write_config(sent, metrics={"same": reading("../mine.txt")})
    api.run(config, out="run", settings={"metrics.same.knowledge.rules.file": "mine.txt"})
    assert holding_rules() == ["copy-of-mine.txt"]
    api.run(config, out="run")
    assert holding_rules() == []


def test_a_corpus_from_outside_is_pointed_out_unless_the_user_named_it(sent, lab, caplog):
    write_pairs(lab / "pairs.jsonl", [(1, *PAIR[0], "entailment")])
    config = write_config(sent, data={"train": "sample-en/dev", "test": "../pairs.jsonl"})
    api.run(config, test="pairs.jsonl", out="named")
    assert "outside" not in caplog.text
    api.run(config, out="run")
    assert f"{lab / 'pairs.jsonl'}, outside" in caplog.text
