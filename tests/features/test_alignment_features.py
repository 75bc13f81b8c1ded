from dataclasses import replace

import pytest

from rte_cli.align.group import Group
from rte_cli.features.base import Feature
from tests.documents import document, problem

VIEWS = ["words", "quantities", {"type": "predicates", "nominalisations": False}]
METRICS = {
    "words": "lexical",
    "quantities": "quantity",
    "predicates": {"type": "predicate", "terms": "lexical"},
}


def features(text, hypothesis, **spec):
    posed = problem(document(text, views=VIEWS), document(hypothesis, views=VIEWS))
    groups = {n: Group.model_validate({"views": [n], "metric": m}) for n, m in METRICS.items()}
    posed = replace(posed, alignments={n: each.run([posed])[0] for n, each in groups.items()})
    return Feature.model_validate(spec).extract(posed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4//NUM/2/nummod cars", {"opposed": 0, "unmatched": 0, "both": 1}),
        ("3//NUM/2/nummod cars", {"opposed": 0.5, "unmatched": 0, "both": -0.25}),
        ("cars", {"opposed": 0, "unmatched": 0.5, "both": 0}),
    ],
)
def test_the_words_match_but_a_number_does_not(text, expected):
    spec = {"type": "agreement", "group": "words", "other": "quantities"}
    assert features(text, "4//NUM/2/nummod cars", **spec) == expected


def test_the_predicates_match_but_their_roles_are_swapped():
    text = "Bo///2/nsubj hire//VERB Ann///2/obj"
    hypothesis = "Ann///2/nsubj hire//VERB Bo///2/obj sing//VERB"
    found = features(text, hypothesis, type="link_attributes", group="predicates")
    assert found == pytest.approx({"verb": 0.5, "arguments": 0.3, "swapped": 0.5})


def test_spread_measures_the_stretch_of_text_that_is_used():
    spec = {"type": "spread", "group": "words"}
    found = features("owl cat dog hen fox", "cat fox elk yak", **spec)
    assert found == {"sentence": 0.5, "density": 0.5}
    assert features("owl", "cat", **spec) == {}
