import pytest

from rte_cli.core.document import Constituent
from rte_cli.knowledge.base import Knowledge, Rule
from rte_cli.metrics.base import Metric
from tests.documents import document, problem

LOOKS = {"type": "lexical", "knowledge": ["spelling", "stem"]}


def verdicts(have, want, metrics=(LOOKS, "entity"), kind="PERSON"):
    """The source of each match but identity, by its two ends."""
    text, hypothesis = (
        document(name, [(0, len(name.split()), kind)] if kind else [], ["words", "entities"])
        for name in (have, want)
    )
    pair = problem(text, hypothesis)
    best = Metric.model_validate({"type": "best", "metrics": metrics})
    found = {}
    for (i, j), match in best.edges(pair).items():
        source, target = pair.sources[i], pair.targets[j]
        assert best.compare(source, target, pair) == match
        if match.source != "identity":
            found[source.view, target.view] = match.origin
    return found


@pytest.mark.parametrize("metrics", [(LOOKS, "entity"), ("entity", LOOKS)])
def test_spelling_does_not_overrule_that_two_people_differ(metrics):
    found = verdicts("John Smith", "Joan Smith", metrics)
    assert found == {("entities", "entities"): "entity.namesake"}


def test_names_that_only_begin_alike_match_neither_whole_nor_word_by_word():
    assert verdicts("Austria", "Australia", kind="GPE") == {}


def test_spelling_counts_within_names_that_match():
    assert verdicts("Mohammed Atta", "Mohamed Atta")["words", "words"] == "spelling"


def test_spelling_counts_outside_names_and_where_no_metric_judges_them():
    assert verdicts("organise", "organize", kind=None) == {("words", "words"): "spelling"}
    assert verdicts("John Smith", "Joan Smith", [LOOKS]) == {("entities", "entities"): "spelling"}


def test_other_knowledge_still_relates_names_that_differ():
    class Capitals(Knowledge):
        name = "toy_capitals"

        def rules(self, word, pos):
            return {"france": Rule(0.8, "lies in")} if word == "paris" else {}

    places = {"type": "lexical", "knowledge": [Capitals()]}
    found = verdicts("Paris", "France", [places, "entity"], "GPE")
    assert found["entities", "entities"] == "toy_capitals"


def test_a_word_from_elsewhere_lies_in_none_of_the_pairs_names():
    text, hypothesis = (
        document(n, [(0, 1, "GPE")], ["words", "entities"]) for n in ("Peru", "Mali")
    )
    words = (Constituent("words", (), (), 0, "VERB", each) for each in ("organise", "organize"))
    best = Metric.model_validate({"type": "best", "metrics": [LOOKS, "entity"]})
    assert best.compare(*words, problem(text, hypothesis)).origin == "spelling"
