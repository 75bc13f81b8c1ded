from dataclasses import replace
from math import log1p

import pytest

from rte_cli.align.greedy import Greedy
from rte_cli.core.alignment import Alignment, Link
from rte_cli.features.gaps import GapFeatures
from rte_cli.features.weakest import Weakest
from tests.documents import document, problem


def gaps(text, hypothesis, **options):
    members = (
        document(each, views=["words", "entities", "quantities"]) for each in (text, hypothesis)
    )
    pair = problem(*members, "words")
    pair = replace(pair, alignments={"g": Greedy(metric="lexical").align(pair)})
    return GapFeatures(group="g", **options).extract(pair)


def test_each_unexplained_word_counts_in_its_own_class():
    found = gaps("cats", "Ann//PROPN fed//VERB 12//NUM fat//ADJ old//ADJ cats")
    one, two = log1p(1), log1p(2)
    assert found == pytest.approx(
        {"share": 5 / 6, "names": one, "numbers": one, "nouns": 0, "verbs": one, "modifiers": two}
    )


def test_a_light_word_is_hardly_missed():
    pair = ("mill river", "mill located/locate/VERB river")
    assert gaps(*pair)["share"] == pytest.approx(0.2 / 2.2)
    assert gaps(*pair)["verbs"] == 0
    assert gaps(*pair, light=1)["share"] == pytest.approx(1 / 3)


def test_a_hypothesis_with_no_words_has_no_gap():
    assert not any(gaps("cats", "?").values())


@pytest.mark.parametrize(("scores", "expected"), [([1, 0.4, 0.7], 0.4), ([1, 0], 0), ([], 1)])
def test_the_weakest_link_is_that_of_a_word_of_the_hypothesis(scores, expected):
    pair = problem(*(document("cats", views=["words"]) for _ in range(2)))
    (word,) = pair.targets
    links = Link(word, None), *(Link(word if each else None, word, each) for each in scores)
    pair = replace(pair, alignments={"g": Alignment(links=links)})
    assert Weakest(group="g").extract(pair) == {"score": expected}
