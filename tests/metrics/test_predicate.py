import pytest

from rte_cli.metrics.base import Metric
from rte_cli.metrics.tokens import token_matches
from tests.documents import document, problem

VIEWS = ["words", "quantities", {"type": "predicates", "nominalisations": False}]
TERMS = {"type": "best", "metrics": ["lexical", "quantity"]}
HIRED = "Ann///2/nsubj hired/hire/VERB Bo///2/obj"


def pair(text, hypothesis):
    return problem(document(text, views=VIEWS), document(hypothesis, views=VIEWS), "predicates")


def verdict(text, hypothesis=HIRED):
    posed = pair(text, hypothesis)
    metric = Metric.model_validate({"type": "predicate", "terms": TERMS})
    return metric.compare(posed.sources[-1], posed.targets[-1], posed)


@pytest.mark.parametrize(
    ("text", "score", "rule"),
    [
        (HIRED, 1, "same"),
        ("Bo///3/nsubj:pass was/be/AUX/3/aux:pass hire//VERB Ann///3/obl:agent", 1, "same"),
        ("Ann///2/nsubj hire//VERB Cy///2/obj", 0.7, "same"),
        ("Ann///2/nsubj paint//VERB Bo///2/obj", 0.6, "arguments"),
        ("Ann///3/nsubj may//AUX/3/aux hire//VERB Bo///3/obj", 0.7, "hedged"),
        ("Ann///3/nsubj never//ADV/3/advmod hire//VERB Bo///3/obj", -1, "negated"),
        ("Bo///2/nsubj hire//VERB Ann///2/obj", -0.76, "swapped"),
    ],
)
def test_structure_sets_the_score(text, score, rule):
    match = verdict(text)
    assert (match.score, match.source) == (pytest.approx(score), f"predicate.{rule}")


def test_a_verb_alone_or_one_argument_alone_is_no_match():
    assert verdict("Cy///2/nsubj hire//VERB Di///2/obj") is None
    assert verdict("Ann///2/nsubj paint//VERB Di///2/obj") is None


def test_a_symmetric_verb_allows_a_swap():
    swapped = "Bo///2/nsubj marry//VERB Ann///2/obj"
    assert verdict(swapped, "Ann///2/nsubj marry//VERB Bo///2/obj").score == 1


def test_conflicting_quantities_do_not_match_by_the_words_that_they_share():
    amounts = (document(f"{n}//NUM/2/compound million//NUM", views=VIEWS) for n in (2, 3))
    posed = problem(*amounts, "words", "quantities")
    assert token_matches(posed, Metric.model_validate(TERMS).edges(posed))[1][1].score < 0
