"""Calibration, Matthews correlation, failure rates, and statistics by text."""

from itertools import product
from math import nan
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sklearn
from sklearn.calibration import calibration_curve

from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.evaluation.breakdowns import parts
from rte_cli.evaluation.contrast import contrast
from rte_cli.evaluation.measures import accuracy, measure
from rte_cli.evaluation.shared_texts import permutation_test, shared_texts
from rte_cli.evaluation.statistics import mcnemar
from tests.evaluation.test_measures import predictions
from tests.stored_runs import NO, YES


@settings(max_examples=30)
@given(st.sampled_from(Task), st.data())
def test_matthews_correlation_is_scikit_learns(task, data):
    label = st.sampled_from(task.labels)
    gold, predicted = zip(*data.draw(st.lists(st.tuples(label, label), min_size=1)), strict=True)
    found = measure(predictions(gold, predicted), task)["matthews_correlation"]
    if len(set(gold)) == 1:
        assert found is None
    else:
        names = ([label.value for label in each] for each in (gold, predicted))
        assert found == pytest.approx(sklearn.matthews_corrcoef(*names))


def test_calibration_is_scikit_learns():
    random = np.random.default_rng(0)
    chances = random.random(500)
    gold, said, sure = random.random(500) < chances**2, chances > 0.5, np.fmax(chances, 1 - chances)
    labels = ([YES if each else NO for each in column] for column in (gold, said))
    found = measure(predictions(*labels, sure.tolist()), Task.TWO_WAY)
    assert found["brier_score"] == pytest.approx(sklearn.brier_score_loss(gold, chances))
    right, confidence = calibration_curve(gold == said, sure, n_bins=10)
    assert [row["accuracy"] for row in found["reliability"]] == pytest.approx(right)
    sizes = np.histogram(sure, 5, (0.5, 1))[0]
    error = np.average(abs(right - confidence), weights=sizes)
    assert found["expected_calibration_error"] == pytest.approx(error)


@pytest.mark.parametrize("confidence", [nan, 87.0])
def test_calibration_needs_probabilities(confidence):
    found = measure(predictions([YES, NO], [YES, NO], [0.5, confidence]), Task.TWO_WAY)
    assert (found["brier_score"], found["reliability"]) == (None, None)


def test_failures_count_where_the_original_was_right():
    unknown, contradiction = Label.UNKNOWN, Label.CONTRADICTION
    rows = [
        ("a", "original", YES, YES),
        ("a", "negation", contradiction, unknown),  # the entailment has ended, as it must
        ("b", "original", YES, YES),
        ("b", "negation", contradiction, YES),
        ("c", "original", YES, unknown),
        ("c", "negation", contradiction, YES),
        ("d", "typography", contradiction, unknown),
        ("d", "original", contradiction, contradiction),
        ("absent", "typography", YES, unknown),
    ]
    pairs = [Pair("", "T", "H", g, {"original_id": id, "perturbation": k}) for id, k, g, _ in rows]
    run = predictions([row[2] for row in rows], [row[3] for row in rows])
    rates = measure(run, Task.THREE_WAY, pairs=pairs)["perturbations"]
    counts = {kind: (row["pairs"], row["tested"], row["failed"]) for kind, row in rates.items()}
    assert counts == {"negation": (3, 2, 1), "typography": (1, 1, 1)}
    assert [each["original_id"] for each in rates["negation"]["examples"]] == ["b"]


@pytest.mark.parametrize(
    ("sizes", "shared"),
    [([3] * 10, True), ([3] * 9, False), ([2] * 20 + [1] * 10, False), ([30] + [1] * 100, True)],
)
def test_texts_are_the_unit_only_where_many_pairs_share_one(sizes, shared):
    pairs = [Pair("", f"Text {at}", "H", YES) for at, size in enumerate(sizes) for _ in range(size)]
    assert bool(shared_texts(pairs)) == shared


@given(st.lists(st.lists(st.integers(-1, 1), min_size=1, max_size=5), min_size=1, max_size=7))
def test_the_permutation_test_is_exact(groups):
    values = [value for group in groups for value in group]
    texts = [at for at, group in enumerate(groups) for _ in group]
    totals = list(map(sum, product(*((sum(group), -sum(group)) for group in groups))))
    extreme = sum(abs(total) >= abs(sum(values)) for total in totals)
    assert permutation_test(values, texts) == pytest.approx(extreme / len(totals))
    alone = permutation_test(values, range(len(values)))
    assert alone == pytest.approx(mcnemar(values.count(1), values.count(-1)))


def simulate(trials, count=30, by_text=True):
    """How often the two intervals hold the truth, and the test rejects, for two equal systems."""
    random, outcomes = Random(0), []
    for _ in range(trials):
        texts = [text for text in range(count) for _ in range(random.randint(2, 20))]
        skills = [[random.betavariate(2.1, 0.9) for _ in range(count)] for _ in range(2)]
        ours, theirs = ([random.random() < skill[text] for text in texts] for skill in skills)
        low, high = accuracy(ours, texts if by_text else None)["interval"]
        found = contrast(ours, theirs, texts if by_text else None)
        holds_zero = found["delta_low"] <= 0 <= found["delta_high"]
        outcomes.append((low <= 0.7 <= high, holds_zero, found["p_value"] < 0.05))
    return np.mean(outcomes, axis=0)


def test_intervals_by_text_cover_where_those_by_pair_do_not():
    assert simulate(300) == pytest.approx([0.95, 0.95, 0.05], abs=0.03)
    assert max(simulate(100, by_text=False)[:2]) < 0.8


def test_an_accent_is_the_same_however_it_is_stored():
    assert parts([{"genre": "r\u00e9cit"}, {"genre": "re\u0301cit"}], "genre") == {"récit": [0, 1]}
