"""The systems that use structure, from their shipped configs, trained on the English sample."""

from functools import cache

import pytest

from rte_cli.config.ablation import fitting_ablation, variants
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.new_pairs import new_pairs
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import predictor_of

STRUCTURAL = ["multi-align", "dependency-features", "dependency-fit"]
# Deleting is free, so neither sees a modifier. The paper's also knows no voice or negation.
EDITING = {
    "tree-edit": ["swapped arguments", "antonym"],
    "edits": ["swapped arguments", "antonym", "passive", "negation"],
}
BIT = "The dog bit the postman."

# A hypothesis, a text that entails it, and one that does not, though it has the same words.
CONTRASTS = {
    "swapped arguments": (BIT, BIT, "The postman bit the dog."),
    "passive": (BIT, "The postman was bitten by the dog.", "The dog was bitten by the postman."),
    "negation": (BIT, BIT, "The dog did not bite the postman."),
    "antonym": (
        "The team won the final.",
        "The team won the final, and its rivals lost money.",
        "The team lost the final, and its rivals won money.",
    ),
    "number": (
        "The storm killed 12 people.",
        "The storm killed 12 people and 30 cows.",
        "The storm killed 30 people and 12 cows.",
    ),
    "superlative": (
        "Lima is the largest city in Peru.",
        "Lima is the largest city in Peru.",
        "Lima is the second largest city in Peru.",
    ),
}
DEGENERATE = [
    ("Big red balloons over Paris.", "Red balloons."),
    ("The dog barked.", "Dog"),
    ("Yes. No! Rain in Spain. Ann sings", "Rain. Ann sings. Dogs bark"),
    ("It is.", "It is."),
    ("The dog barked.", "?"),
    ("...", "The dog barked."),
]


@cache
def trained(config):
    with open_engine() as engine:
        source = read_config(config).overridden({"data.train": "sample-en/dev"})
        return predictor_of(source, engine)


def decide(config, pairs):
    with open_engine() as engine:
        return [each.prediction for each in trained(config).explain(new_pairs(pairs), engine, "")]


def contrast(config, name):
    hypothesis, *texts = CONTRASTS[name]
    return decide(config, [(text, hypothesis) for text in texts])


@pytest.mark.parametrize("name", CONTRASTS)
def test_word_overlap_cannot_tell_them_apart(name):
    entailed, other = contrast("boli", name)
    assert entailed.score == other.score


@pytest.mark.parametrize("name", CONTRASTS)
@pytest.mark.parametrize("config", STRUCTURAL)
def test_structure_decides_both_rightly(config, name):
    assert [each.label.entails for each in contrast(config, name)] == [True, False]


@pytest.mark.parametrize(("config", "name"), [(c, name) for c in EDITING for name in EDITING[c]])
def test_edit_distance_ranks_them_rightly(config, name):
    entailed, other = contrast(config, name)
    assert entailed.score > other.score


@pytest.mark.parametrize("config", [*STRUCTURAL, *EDITING, "dependency-fit-two-step"])
def test_no_verb_one_word_or_several_roots_get_a_decision(config):
    assert all(0 <= each.confidence <= 1 for each in decide(config, DEGENERATE))


def test_the_ablation_has_the_papers_grid_and_every_rule():
    config = build_config(read_config("dependency-features"))
    rows = variants(config, fitting_ablation(config)[0])
    deciders = [each.system.decision for change, each in rows if change.kind == "grid"]
    assert len({(each.model, each.features) for each in deciders}) == 11 * 9
    rules = config.system.groups["triples"].aligner.rules
    assert {change.name for change, _ in rows} >= {f"without rule:{rule}" for rule in rules}
