import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import COMMANDS, main
from rte_cli.core import registry
from tests.experiments import ROOT, write_config

SAMPLES = ["--train", "sample-en/dev", "--test", "sample-en/test"]


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command):
    assert f"{command} [OPTIONS]" in invoke(command, "--help").stdout


def test_components_lists_every_kind_with_options():
    entries = [json.loads(line) for line in invoke("components", "--json").stdout.splitlines()]
    assert {entry["kind"] for entry in entries} >= {*registry.PACKAGES, "config"}
    assert all(entry["description"] for entry in entries)
    assert "locality" in invoke("components", "exact").stdout


def test_predict_and_explain(lab):
    assert invoke("evaluate", write_config(lab), "--out", "run").exit_code == 0
    predicted = invoke("predict", "run", "sample-en/test", "--json").stdout.splitlines()
    stored = (lab / "run/predictions.jsonl").read_text().splitlines()
    assert list(map(json.loads, predicted)) == list(map(json.loads, stored))

    pair = ["--text", "Gulls [bold]circle :smile: boats", "--hypothesis", "Gulls circle"]
    assert json.loads(invoke("predict", "run", *pair, "--json").stdout)["label"] == "entailment"
    assert json.loads(invoke("predict", "toy.yaml", *pair, "--json").stdout)["gold"] is None
    assert pair[1] in invoke("explain", "run", *pair).stdout
    assert "lexical.score" in invoke("explain", "run", "--pair", "1").stdout


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        (["evaluate", "bolli"], "'boli'"),
        (["evaluate", "boli", "--set", "anotator=stanza"], "'annotator'"),
        (["evaluate", "boli", "--cv", "5", "--test", "x"], "--cv"),
        (["predict", "nowhere", "--text", "a", "--hypothesis", "b"], "nowhere"),
        (["predict", "boli", "--text", "a"], "--hypothesis"),
        (["predict", "boli", "--text", "a", "--hypothesis", " "], "empty"),
        (["components", "exakt"], "'exact'"),
    ],
)
def test_a_mistake_goes_to_standard_error(lab, arguments, mention):
    result = invoke(*arguments)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert mention in result.stderr


@pytest.mark.parametrize("config", ["lea", "boli", "hypothesis-only"])
def test_a_shipped_config_runs_on_the_samples(lab, config):
    assert "Accuracy" in invoke("evaluate", config, *SAMPLES).stdout


def test_a_warm_run_loads_no_heavy_library_and_opens_no_connection(lab):
    invoke("preprocess", "boli", *SAMPLES)
    script = f"""
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from rte_cli.cli.main import main
main(["evaluate", "boli", *{SAMPLES}], standalone_mode=False)
heavy = {{"torch", "spacy", "stanza", "nltk", "sklearn", "scipy", "pandas", "rattler"}}
sys.exit(", ".join(heavy & set(sys.modules)) or 0)
"""
    done = subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{script}"],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
