"""The names that a config gives to its knowledge sources and metrics change no score."""

from itertools import chain, count

import pytest
import yaml

from rte_cli.config.yaml_file import read_config, shipped_configs
from tests.proofs import verdict
from tests.systems import test_pinned

MISLEADING = ("identity", "wordnet.entailment", "wordnet.synonym", "entity.part", "quantity.same")
SECTIONS = dict.fromkeys(("knowledge", "thesauri", "source"), "knowledge")
SECTIONS |= dict.fromkeys(("metric", "metrics", "terms", "places"), "metrics")


def renamed(config):
    """Each use of a source or a metric is declared under a name of its own."""
    data = {key: value for key, value in config.items() if key != "ablate"}
    old = {section: data.pop(section, None) or {} for section in ("knowledge", "metrics")}
    new = {section: {} for section in old}
    names = {section: chain(MISLEADING, map("name{}".format, count())) for section in old}

    def visit(value, section=None):
        if isinstance(value, list):
            return [visit(each, section) for each in value]
        if section and isinstance(value, str):
            declared = old[section].get(value) or {}
            value = {"type": declared} if isinstance(declared, str) else {"type": value} | declared
        if not isinstance(value, dict):
            return value
        body = {key: visit(each, SECTIONS.get(key)) for key, each in value.items()}
        if not section:
            return body
        new[section][name := next(names[section])] = body
        return name

    return visit(data) | new


@pytest.mark.parametrize("name", shipped_configs())
def test_under_other_names_the_scores_are_the_recorded_ones(name, tmp_path, monkeypatch):
    config = renamed(read_config(name).data)
    if not config["metrics"] or any(
        each["type"] in ("nli", "contextual") for each in config["metrics"].values()
    ):
        pytest.skip("it has no metric, or a neural one")
    path = tmp_path / "renamed.yaml"
    path.write_text(yaml.safe_dump(config, sort_keys=False))
    scores = test_pinned.scores
    monkeypatch.setattr(test_pinned, "scores", lambda _, folder: scores(path, folder))
    test_pinned.test_its_scores_are_the_recorded_ones_and_its_accounts_are_true(
        name, tmp_path, monkeypatch
    )


def test_a_renamed_entailment_still_says_nothing_of_roles():
    settings = {"knowledge.ent": {"type": "wordnet.entailment"}, "metrics.word.knowledge": ["ent"]}
    assert verdict("Ann killed the wolf.", "Ann died.", settings=settings) == "no proof"
    assert verdict("The baby snored.", "The baby slept.", settings=settings) == "plausible"
