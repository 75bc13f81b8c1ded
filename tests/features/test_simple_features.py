from dataclasses import replace

from rte_cli.align.greedy import Greedy
from rte_cli.features.hypothesis_words import HypothesisWords
from rte_cli.features.link_types import LinkTypes
from tests.documents import document, problem


def posed(text, hypothesis):
    return problem(document(text, views=["words"]), document(hypothesis, views=["words"]))


def test_hypothesis_words_do_not_depend_on_the_text():
    one, other = (HypothesisWords().extract(posed(t, "cats purr")) for t in ("cats", "ships sail"))
    assert one == other
    assert one["word.purr"] == 1


def test_link_types_are_shares_of_the_links():
    pair = posed("cats sleep", "cats sleep soundly//ADV lazily//ADV")
    pair = replace(pair, alignments={"g": Greedy(metric="lexical").align(pair)})
    assert LinkTypes(group="g").extract(pair) == {"source.identity": 0.5, "unmatched.ADV": 0.5}
