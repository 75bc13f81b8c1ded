import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.knowledge.spelling import Spelling
from rte_cli.metrics.lexical import LexicalMetric


def word(written):
    """From `lemma/POS/form`."""
    value, pos, form = (*written.split("/"), "", "")[:3]
    attributes = {"form": form} if form else {}
    return Constituent("words", (0,), ((0, 1),), 0, pos or "NOUN", value, attributes)


def pair(sources, targets):
    return Problem(None, None, [*map(word, sources)], [*map(word, targets)])


def compare(metric, source, target):
    return metric.compare(word(source), word(target), None)


@pytest.mark.parametrize(
    ("source", "target", "same"),
    [
        ("run/VERB/ran", "run/NOUN/runs", True),
        ("build/VERB/building", "building/NOUN/building", True),
        ("find/VERB/found", "found/VERB/founded", False),
        ("cat", "dog", False),
    ],
)
def test_identity_is_by_lemma_or_by_form(source, target, same):
    match = compare(LexicalMetric(), source, target)
    assert (match and (match.score, match.source)) == ((1, "identity") if same else None)


def test_the_two_chinese_scripts_are_one():
    metric = LexicalMetric(knowledge=["antonyms"]).in_language("zh-hant")
    assert compare(metric, "購買", "购买").score == 1
    assert compare(metric, "上漲", "下跌").score == -0.7


def test_a_match_names_its_rule_and_the_label_of_its_source():
    context = {"knowledge": {"isa": {"type": "wordnet.hypernym"}}}
    for name in ("wordnet.hypernym", "isa"):
        metric = LexicalMetric.model_validate({"knowledge": [name]}, context=context)
        expected = {(0, 0): Match(0.9, "poodle is a kind of dog", name, origin="wordnet.hypernym")}
        assert metric.edges(pair(["poodle"], ["dog"])) == expected
    assert compare(metric, "poodle", "canine").reason == "poodle is, by 2 links, a kind of canine"
    assert compare(metric, "dog", "poodle") is None


@pytest.mark.parametrize(
    ("scores", "expected"),
    [((0.6, -0.7), -0.7), ((-0.7, 0.7), 0.7), ((0.7, -0.7), 0.7), ((0.9, 0.2), 0.9), ((0,), None)],
)
def test_the_largest_magnitude_wins_and_entailment_a_tie(scores, expected):
    metric = LexicalMetric(knowledge=[Spelling(score=score) for score in scores])
    match = compare(metric, "organise", "organize")
    assert (match and match.score) == expected


SOURCES = ["wordnet.synonym", "wordnet.hypernym", "wordnet.antonym", "wordnet.gloss", "lin"]
WORDS = ["dog", "poodle", "animal", "buy/VERB/bought", "sell/VERB", "purchase/VERB", "buy/NOUN"]
SENTENCES = st.lists(st.sampled_from(WORDS), max_size=5)


@given(SENTENCES, SENTENCES, st.lists(st.sampled_from(SOURCES), unique=True))
def test_edges_are_the_comparisons_of_all_with_all(sources, targets, knowledge):
    metric = LexicalMetric(knowledge=knowledge)
    assert metric.edges(pair(sources, targets)) == {
        (i, j): match
        for i, source in enumerate(sources)
        for j, target in enumerate(targets)
        if (match := compare(metric, source, target))
    }


def test_variants_share_the_work_but_not_their_edges(monkeypatch):
    asked, among = [], Spelling.among
    monkeypatch.setattr(Spelling, "among", lambda *all: asked.append(all[1]) or among(*all))
    problem = pair(["colourful", "lynx"], ["colorful", "lynx"])
    for knowledge in (["spelling"], ["spelling", "wordnet.antonym"]):
        edges = LexicalMetric(knowledge=knowledge).edges(problem)
        assert edges.keys() == {(0, 0), (1, 1)}
        edges.clear()
    assert asked == ["colourful", "lynx"]
    assert LexicalMetric().edges(problem).keys() == {(1, 1)}


def test_it_travels_to_a_worker_after_use():
    metric = LexicalMetric(knowledge=["wordnet.synonym"])
    match = compare(metric, "sofa", "couch")
    assert compare(pickle.loads(pickle.dumps(metric)), "sofa", "couch") == match is not None


@pytest.mark.parametrize(
    ("source", "words", "expected"),
    [
        ("wordnet.synonym", ("couch", "sofa"), "equivalence"),
        ("wordnet.hypernym", ("poodle", "dog"), "forward"),
        ("wordnet.antonym", ("winner", "loser"), "alternation"),
        ("wordnet.meronym", ("finger", "hand"), "independence"),
        ("spelling", ("organisation", "organization"), "independence"),
    ],
)
def test_a_match_carries_the_set_relation_of_its_rule(source, words, expected):
    assert compare(LexicalMetric(knowledge=[source]), *words).set_relation == expected


def test_a_match_that_states_no_relation_has_the_one_that_its_sign_implies():
    assert [Match(score, "").set_relation for score in (0.5, -0.5)] == ["forward", "alternation"]
