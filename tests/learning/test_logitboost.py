import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from rte_cli.core.code import reached_from
from rte_cli.learning.logitboost import LogitBoost


@parametrize_with_checks([LogitBoost(), LogitBoost(base="line")])
def test_it_passes_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "wrong", [{"n_estimators": 0}, {"learning_rate": 2}, {"base": "tree"}, {"max_response": 0}]
)
def test_a_wrong_parameter_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        LogitBoost(**wrong).fit(*sample(0, 2))


def sample(seed, classes):
    random = np.random.default_rng(seed)
    labels = np.arange(90) % classes
    return random.normal(size=(90, 3)) + np.eye(3)[labels], labels


@given(st.integers(0, 9))
def test_two_classes_give_algorithm_3_over_scikit_learns_stumps(seed):
    matrix, labels = sample(seed, 2)
    sums, p = np.zeros(90), np.full(90, 0.5)
    for _ in range(5):
        weights = p * (1 - p)
        responses = np.clip((labels - p) / weights, -3, 3)
        stump = DecisionTreeRegressor(max_depth=1).fit(matrix, responses, weights)
        sums += stump.predict(matrix) / 2
        p = np.exp(sums) / (np.exp(sums) + np.exp(-sums))
    assert LogitBoost(5).fit(matrix, labels).predict_proba(matrix)[:, 1] == pytest.approx(p)


@pytest.mark.parametrize("classes", [2, 3])
def test_boosted_lines_converge_to_logistic_regression(classes):
    matrix, labels = sample(0, classes)
    boosted = LogitBoost(200, base="line", max_response=1e6).fit(matrix, labels)
    exact = LogisticRegression(C=1e9, tol=1e-8).fit(matrix, labels)
    assert boosted.predict_proba(matrix) == pytest.approx(exact.predict_proba(matrix), abs=1e-3)


def test_its_code_is_in_a_classifiers_cache_key():
    assert LogitBoost.__module__ in reached_from("rte_cli.decide.classifier")
