import re

import pytest

from rte_cli.align.programs import candidates
from rte_cli.align.programs.subsumption import Subsumption
from rte_cli.core.errors import RteError
from tests.documents import document, problem
from tests.proofs import align

SALE = "Ann sold a tractor to Bo.", "Bo bought a tractor."


def subsume(text, hypothesis, without=(), **options):
    settings = {f"groups.subsumption.aligner.{name}": value for name, value in options.items()}
    return align(text, hypothesis, "subsumption", "subsumption", settings | {"without": without})


def details(alignment, name):
    return [step.detail for step in alignment.steps if step.name == name]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, a farmer, did not sell her 3 old tractors to Bo in May 1994.",
        "There was no attack on the town by rebels, and Bo may have kicked the bucket.",
        "It is.",
    ],
)
def test_a_text_subsumes_itself_at_no_cost(text):
    assert subsume(text, text).score == pytest.approx(1)


def test_a_passive_costs_nothing_and_swapped_roles_cost_both_edges():
    assert subsume("Bo was hired by Ann.", "Ann hired Bo.").score == 1
    swapped = subsume("Bo hired Ann.", "Ann hired Bo.")
    assert details(swapped, "total") == ["costs 3.00 of at most 7.00"]


def test_what_rests_on_a_rule_pays_its_cost():
    found = subsume(*SALE)
    assert details(found, "relation") == [
        "bought: derived from the text, after verbs; costs 0.1 × 1.5",
        "bought(subject=Bo): by buy(subject=Bo), after verbs; costs 0.1 × 1.5",
        "bought(object=tractor): by buy(object=tractor), after verbs; costs 0.1 × 1.5",
    ]
    assert [rule.partition("(")[0] for rule in details(found, "rule")] == ["verbs adds buy"]
    free, dear = (subsume(*SALE, rule_costs={"verbs": cost}).score for cost in (0, 0.5))
    assert 1 == free > found.score > dear > subsume(*SALE, without=["rule:verbs"]).score


def test_the_costs_in_the_steps_add_up_to_the_score():
    found = subsume("Ann, a farmer, sold a tractor to Bo.", "Bo bought a red car from a farmer.")
    paid = [re.search(r"costs (\S+) × (\S+)$", step.detail) for step in found.steps]
    costs = [(float(each[1]), float(each[2])) for each in paid if each]
    share = sum(cost * weight for cost, weight in costs) / sum(weight for _, weight in costs)
    assert found.score == pytest.approx(1 - share)
    assert sum(v for k, v in found.features.items() if k.endswith("_cost")) == pytest.approx(share)


def test_edges_choose_among_equal_words():
    text = "A dog slept in the barn. A dog bit the farmer."
    found = subsume(text, "A dog bit the farmer.")
    assert (found.score, found.links[0].text.spans[0][0]) == (1, text.rindex("dog"))


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("Ann did not buy a car.", "Ann bought a car."),
        ("Ann is not a poet.", "Ann is a poet."),
        ("John Smith won.", "Joan Smith won."),
        ("Ann bought 3 cars.", "Ann bought 5 cars."),
    ],
)
def test_what_is_opposed_subsumes_nothing_and_is_shown(text, hypothesis):
    found = subsume(text, hypothesis)
    assert found.score < 0.75
    assert found.features["negative"]


def test_a_name_subsumes_each_word_of_another_form_of_it():
    found = subsume("IBM hired Ann.", "International Business Machines hired Ann.")
    assert (found.features["unmatched"], found.score > 0.9) == (0, True)


def test_a_level_of_no_weight_is_free_but_still_linked():
    found = subsume("Ann bought a car.", "Ann bought a car and a kite.", levels={"word": 0})
    assert found.features["word_cost"] == 0
    assert [link.text is not None for link in found.links] == [True, True, True, False]


def test_the_solver_gives_the_same_subsumption():
    assert subsume(*SALE, table_limit=0) == subsume(*SALE)


def test_a_cost_for_an_unknown_rule_is_refused():
    with pytest.raises(RteError, match=r"unknown rule 'verb'.*verbs"):
        subsume(*SALE, rule_costs={"verb": 0.2})


def test_of_too_long_a_text_it_reads_the_closest_sentence_and_says_so(monkeypatch):
    monkeypatch.setattr(candidates, "MOST_COMPARISONS", 8)
    found = subsume("Rain fell on fields. Cows ate grass. Dogs bark.", "Dogs bark.")
    assert found.score == 1
    assert "only 4 of the text's constituents" in details(found, "limit")[0]


def test_a_long_hypothesis_gets_fewer_candidates_and_says_so(monkeypatch):
    monkeypatch.setattr(candidates, "MOST_EDGE_PAIRS", 8)
    chain = document("dog dog///1/nmod dog///2/nmod", views=["words"])
    found = Subsumption(metric="lexical").align(problem(chain, chain))
    assert "no word had over 2 candidates" in details(found, "limit")[0]


@pytest.mark.parametrize("view", ["characters", "sentences", "dependencies", "quantities"])
def test_it_aligns_any_view(view):
    words = document("Dogs bark", views=[view])
    found = Subsumption(metric="lexical").align(problem(words, words))
    assert found.score == (view != "quantities")
