import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon

from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.votes import read_votes
from rte_cli.evaluation.disagreement import jensen_shannon
from rte_cli.evaluation.measures import measure
from rte_cli.report import summary

E, U, C = LABELS = Task.THREE_WAY.labels
counts = st.lists(st.integers(0, 100), min_size=3, max_size=3).filter(any)


@given(counts, counts)
def test_the_divergence_is_the_square_of_scipys_distance(first, second):
    found = jensen_shannon(*(dict(zip(LABELS, each, strict=True)) for each in (first, second)))
    expected = jensenshannon(first, second, base=2) ** 2
    assert found == pytest.approx(expected if expected == expected else 0, abs=1e-9)


@pytest.mark.parametrize(
    "meta",
    [
        {"votes": '{"entailment": 2, "neutral": 1, "contradiction": 0}'},
        {"Votes": "{'entailment': 2, 'unknown': 1, 'contradiction': None}"},
        {"label_counter": '{"e": 2, "n": 1, "c": 0}'},
        {"annotator_labels": '["entailment", "neutral", "entailment", ""]'},
        {"votes": "entailment; neutral;entailment"},
        {"label1": "entailment", "label2": "neutral", "label3": "entailment"},
        {"Rater A": "0", "Rater B": "1", "Rater C": "0", "annotator": "Ann"},
    ],
)
def test_votes_are_read_in_each_form(meta):
    pairs = [Pair("1", "a", "b", E, meta), Pair("2", "a", "c")]
    assert read_votes(pairs, {"0": "entailment", "1": "neutral"}).counts == [{E: 2, U: 1}, {}]


@pytest.mark.parametrize("cell", ["17", "{oops", '{"entailment": -1}', '{"maybe": 2}', "[" * 9999])
def test_unreadable_votes_are_left_out_with_a_warning(cell, caplog):
    assert read_votes([Pair("7", "a", "b", E, {"votes": cell})]) is None
    assert "Pair 7" in caplog.text


def voted(*rows):
    """Each row is the votes, the gold label and the probabilities."""
    pairs, predictions = [], []
    for id, (votes, gold, shares) in enumerate(rows):
        meta = {"votes": json.dumps(dict(zip(LABELS, votes, strict=True)))}
        pairs.append(Pair(str(id), f"text {id}", "h", gold, meta))
        predictions.append(Prediction(str(id), gold, E, 1, 1, shares))
    return predictions, pairs


def test_a_worked_example():
    sure = {E: 1.0, U: 0.0, C: 0.0}
    rows = [((5, 0, 0), E, sure), ((0, 3, 2), U, sure), ((3, 2, 0), E, {E: 0.6, U: 0.4})]
    predictions, pairs = voted(*rows, ((0, 2, 2), None, sure))
    metrics = measure(predictions, Task.THREE_WAY, pairs=pairs)
    votes = metrics["votes"]
    assert (votes["pairs"], votes["jensen_shannon_divergence"]) == (4, pytest.approx(0.5))
    assert votes["jensen_shannon_distance"] == pytest.approx(jensenshannon([1, 0], [0, 1]) / 2)
    bands = {band: (row["pairs"], row["accuracy"]) for band, row in votes["by_agreement"].items()}
    assert bands == {"60% to 79%": (2, 0.5), "100%": (1, 1)}
    assert ("Jensen-Shannon divergence", "0.500") in [f[:2] for f in summary.headline(metrics)]
    assert summary.tables(metrics)[-1].title == "By agreement of the raters"


def test_two_labels_pool_the_votes_and_no_probabilities_give_no_divergence():
    predictions, pairs = voted(((0, 3, 2), Label.NON_ENTAILMENT, {}))
    votes = measure(predictions, Task.TWO_WAY, pairs=pairs)["votes"]
    assert list(votes["by_agreement"]) == ["100%"] and votes["jensen_shannon_divergence"] is None
