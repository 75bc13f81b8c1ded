import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.document import Annotation, Document
from rte_cli.metrics.base import Metric
from rte_cli.metrics.quantity import QuantityMetric
from tests.documents import document, enrich, problem


def rule(have, want):
    docs = (
        enrich(Document(t, Annotation.unparsed(t).tokens), ["quantities"]) for t in (have, want)
    )
    found = QuantityMetric().edges(problem(*docs)).get((0, 0))
    return found and found.source.removeprefix("quantity.")


@pytest.mark.parametrize(
    ("have", "want", "expected"),
    [
        ("five dollars", "$5", "same"),
        ("$2Bn", "$3.4Bn", "conflict"),
        ("$5", "€5", None),
        ("half", "50%", "same"),
        ("1/4", "25%", "same"),
        ("2 km", "2,000 metres", "same"),
        ("5 miles", "8 km", "close"),
        ("$27.53 billion", "$27.5 billion", "close"),
        ("2,003,114", "2 million", "close"),
        ("2,003,114", "2,003,115", "conflict"),
        ("−3%", "3%", "conflict"),
        ("–3%", "minus three percent", "same"),
        ("2.5e-3", "2.5e3", "conflict"),
        ("2.5e-3", "0.0025", "same"),
        ("1e-12", "2e-12", "conflict"),
        ("10000000000000000001", "10000000000000000000", "conflict"),
        ("12345678901234567891 km", "12345678901234567892", None),
        ("104", "about 100", "within"),
        ("104", "100", "conflict"),
        ("more than 100", "104", None),
        ("at least 12", "12", "close"),
        ("4", "3 to 5", "within"),
        ("45 years", "45", "number"),
        ("third", "three", None),
        ("5 May 1994", "the 1990s", "within"),
        ("1994", "May 1994", None),
        ("June 1994", "May 1994", "conflict"),
        ("15:00", "3 p.m.", "same"),
        ("3 a.m.", "3 p.m.", "conflict"),
    ],
)
def test_rules(have, want, expected):
    assert rule(have, want) == expected


BOUNDS = {
    "more than": operator.gt,
    "at least": operator.ge,
    "under": operator.lt,
    "up to": operator.le,
}


SMALL = st.integers(1, 20)


@given(SMALL, st.sampled_from(list(BOUNDS)), SMALL, st.sampled_from([0, 10**20, 10**400]))
def test_a_bound_is_its_comparison(number, bound, limit, base):
    number, limit = base + number, base + limit
    expected = "within" if BOUNDS[bound](number, limit) else "conflict"
    assert rule(f"${number}", f"{bound} ${limit}") == expected


def test_counts_conflict_over_one_noun_and_a_match_outweighs_them():
    text = document("4//NUM hens , 5//NUM cows , 3//NUM hens", views=["quantities"])
    edges = QuantityMetric().edges(problem(text, document("3//NUM hens", views=["quantities"])))
    assert {ends: match.score for ends, match in edges.items()} == {(0, 0): -0.5, (2, 0): 1.0}


def test_best_takes_the_largest_magnitude_and_keeps_its_sign():
    views = ["entities", "quantities"]
    pair = problem(document("Acme//PROPN $4", views=views), document("Acme//PROPN $5", views=views))
    parts = ["entity", {"type": "quantity", "opposition": -0.2}, "quantity"]
    best = Metric.model_validate({"type": "best", "metrics": parts})
    assert {ends: each.score for ends, each in best.edges(pair).items()} == {
        (0, 0): 1,
        (1, 1): -0.5,
    }
    assert best.compare(pair.sources[1], pair.targets[1], pair).reason == "$4 excludes $5"
