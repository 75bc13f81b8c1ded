import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.knowledge.wordnet.graph import wordnet
from rte_cli.knowledge.wordnet.indexes import OMW, OMW_FILES


@pytest.mark.parametrize(
    ("name", "word", "other", "forward", "backward"),
    [
        ("synonym", "buy/VERB", "purchase/VERB", 0.9, 0.9),
        ("synonym", "abounding/ADJ", "galore/ADJ", 0.9, 0.9),
        ("synonym", "die/VERB", "kick the bucket/VERB", 0.9, 0.9),
        ("hypernym", "poodle/NOUN", "dog/NOUN", 0.9, None),
        ("hypernym", "poodle/NOUN", "canine/NOUN", 0.45, None),
        ("hypernym", "poodle/NOUN", "carnivore/NOUN", 0.3, None),
        ("hypernym", "poodle/NOUN", "mammal/NOUN", None, None),
        ("hypernym", "einstein/PROPN", "physicist/NOUN", 0.9, None),
        ("meronym", "paris/PROPN", "france/PROPN", 0.9, None),
        ("meronym", "paris/PROPN", "europe/PROPN", 0.45, None),
        ("meronym", "flour/NOUN", "bread/NOUN", 0.9, None),
        ("member", "norway/PROPN", "nato/PROPN", 0.9, None),
        ("derivation", "acquire/VERB", "acquisition/NOUN", 0.9, 0.9),
        ("derivation", "buy/VERB", "purchaser/NOUN", None, None),
        ("entailment", "snore/VERB", "sleep/VERB", 0.9, None),
        ("entailment", "kill/VERB", "die/VERB", 0.9, None),
        ("pertainym", "french/ADJ", "france/PROPN", 0.9, 0.9),
        ("pertainym", "american/ADJ", "usa/PROPN", 0.9, 0.9),
        ("antonym", "rise/VERB", "fall/VERB", -0.7, -0.7),
        ("gloss", "attack/VERB", "assault/VERB", 0.5, 0.5),
        ("gloss", "attack/NOUN", "teapot/NOUN", None, None),
    ],
)
def test_each_relation_and_its_direction(score, name, word, other, forward, backward):
    assert score(f"wordnet.{name}", word, other.partition("/")[0]) == forward
    assert score(f"wordnet.{name}", other, word.partition("/")[0]) == backward


def test_scores_set_the_depth(score):
    assert score("wordnet.hypernym", "poodle", "canine", scores=[0.9, 0.6]) == 0.6
    assert score("wordnet.hypernym", "poodle", "carnivore", scores=[0.9, 0.6]) is None


def test_rare_senses_can_be_left_out(score):
    assert score("wordnet.synonym", "buy/VERB", "bribe", senses=2) == 0.9
    assert score("wordnet.synonym", "buy/VERB", "bribe", senses=1) is None


def test_the_tag_selects_senses_unless_it_has_none(score):
    assert score("wordnet.synonym", "book/VERB", "reserve") == 0.9
    assert score("wordnet.synonym", "book/NOUN", "reserve") is None
    assert score("wordnet.hypernym", "poodle/ADJ", "dog") == 0.9
    assert score("wordnet.synonym", "in/ADP", "inch") is None


@pytest.mark.parametrize(
    ("language", "name", "word", "other", "expected"),
    [
        ("zh-hans", "synonym", "购买/VERB", "买", 0.9),
        ("zh-hant", "synonym", "購買/VERB", "买", 0.9),
        ("zh-hans", "synonym", "能/ADJ", "有能力", 0.9),
        ("zh-hans", "antonym", "增加/VERB", "减少", -0.7),
        ("ja", "hypernym", "プードル", "犬", 0.9),
        ("it", "hypernym", "quercia", "albero", 0.9),
    ],
)
def test_other_languages(score, language, name, word, other, expected):
    assert score(f"wordnet.{name}", word, other, language) == expected


def test_each_language_has_its_file(source):
    assert [name for name in OMW_FILES.values() if not (OMW.path() / name).is_file()] == []
    assert not source("wordnet.synonym").supports("de")


@pytest.mark.parametrize(("other", "expected"), [("dog", 1), ("cat", 0.2), ("poodle", 0.5)])
def test_path_similarity(other, expected):
    net = wordnet("en")
    assert net.senses("dog", "NOUN", 1) == ("n02084071",)
    assert net.path_similarity(["n02084071"], net.senses(other, "NOUN", 1)) == expected


WORDS = st.sampled_from(["dog", "run", "bank", "paris", "idea", "eat", "red", "zzz"])


@given(WORDS, WORDS)
def test_path_similarity_of_words_is_that_of_their_best_senses(first, second):
    net = wordnet("en")
    ours, theirs = net.senses(first), net.senses(second)
    each = [net.path_similarity([b], [a]) for a in ours for b in theirs]
    assert net.path_similarity(ours, theirs) == max(each, default=0)


def test_a_warm_run_imports_no_nltk(score):
    assert score("wordnet.synonym", "buy/VERB", "purchase")
    code = """
import sys
from rte_cli.knowledge.base import Knowledge
assert Knowledge.model_validate("wordnet.synonym").among("buy", "VERB", ["purchase"])
sys.exit("nltk" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
