import pytest

from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config, shipped_configs
from rte_cli.core import registry
from rte_cli.core.description import look_up


def system_of(name):
    return build_config(read_config(name)).system


@pytest.mark.parametrize("name", shipped_configs())
def test_every_feature_of_a_shipped_config_is_described(name):
    system = system_of(name)
    for feature in system.feature_names():
        found = system.describe(feature.replace("*", "anything"))
        assert found, feature
        assert "{" not in found.meaning, feature


def test_every_shipped_aligner_says_what_its_score_is():
    shipped = [c for c in registry.components("aligner").values() if "rte_cli." in c.__module__]
    assert shipped and [each.name for each in shipped if "score" not in each.descriptions] == []


def test_a_generated_name_and_an_option_stand_in_the_description():
    assert system_of("classic").describe("task.qa").meaning == "1 if the pair's task is qa"


def test_a_reversed_group_speaks_of_the_other_sentence():
    raw = read_config("classic-zh").overridden({"labels": "rite"})
    found = build_config(raw).system.describe("back.coverage")
    assert found.meaning == "the share of the text's tokens that have a positive link"
    assert (found.group, found.reverse) == ("back", True)


def test_an_extractor_names_the_words_of_the_group_that_it_reads():
    assert system_of("classic").describe("gaps.share").group == "words"


def test_a_feature_need_not_be_described():
    assert look_up({"size": "the size"}, "weight") is None
    assert system_of("overlap").describe("elsewhere.score") is None


@pytest.mark.parametrize("kind", ["aligner", "feature"])
def test_no_declared_direction_is_hidden_from_the_classifier(kind):
    shipped = [c for c in registry.components(kind).values() if "rte_cli." in c.__module__]
    for each in shipped:
        directed = {key for key, e in each.descriptions.items() if getattr(e, "direction", None)}
        assert directed - {"score"} <= set(each.model_construct().feature_names()), each.name
