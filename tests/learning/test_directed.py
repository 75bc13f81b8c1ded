import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from rte_cli.core.description import CONFLICT, GAP, SUPPORT
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Examples
from rte_cli.decide.classifier import Classifier
from rte_cli.decide.linear import COPY, by_kind
from rte_cli.learning.directed import DirectedLinear

DIRECTIONS = [SUPPORT, GAP, CONFLICT, None]
SLACK = 1e-9


def table(seed, task, pairs=90):
    """Gives features that bear on the labels in random ways, and the labels."""
    random, labels = np.random.default_rng(seed), np.array(list(map(str, task.labels)))
    features = random.normal(size=(pairs, len(DIRECTIONS)))
    margins = features @ random.normal(size=(len(DIRECTIONS), len(labels)))
    gold = labels[(margins + random.gumbel(size=margins.shape)).argmax(axis=1)]
    gold[: len(labels)] = labels
    return features, gold


@pytest.mark.parametrize("task", list(Task))
def test_without_directions_it_is_scikit_learns_logistic_regression(task):
    features, gold = table(0, task)
    ours = DirectedLinear([None] * len(DIRECTIONS), 0.5).fit(features, gold)
    theirs = LogisticRegression(C=0.5, tol=1e-9, max_iter=1000).fit(features, gold)
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-3)
    assert list(ours.predict(features)) == list(theirs.predict(features))


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from(list(Task)), st.booleans(), st.sampled_from([0, 2]))
def test_each_kind_of_pair_gets_weights_that_keep_to_the_directions(seed, task, hinge, kinds):
    features, gold = table(seed, task)
    marks = np.eye(2)[np.arange(len(gold)) % 2][:, :kinds]
    model = DirectedLinear(DIRECTIONS, 1.0, hinge, kinds, COPY)
    model.fit(by_kind(np.c_[features, marks], kinds), gold)
    rows = model.coef_ if len(model.coef_) > 1 else np.r_[0 * model.coef_, model.coef_]
    shared, copies = rows[:, :4], rows[:, 4 + kinds :].reshape(len(rows), kinds, 4)
    for weights in [shared, *(shared + COPY * copies[:, kind] for kind in range(kinds))]:
        support, gap, conflict, _ = (dict(zip(model.classes_, w, strict=True)) for w in weights.T)
        if task is not Task.RITE:
            assert support[Label.ENTAILMENT] >= max(support.values()) - SLACK
            assert gap[Label.ENTAILMENT] <= min(gap.values()) + SLACK
            assert conflict[Label.ENTAILMENT] <= min(conflict.values()) + SLACK
        if task is not Task.TWO_WAY:
            assert conflict[Label.CONTRADICTION] >= max(conflict.values()) - SLACK


@pytest.mark.parametrize(("directed", "sign"), [(True, 0), (False, -1)])
def test_a_second_measure_of_overlap_does_not_count_against_entailment(directed, sign):
    truth, noise = np.random.default_rng(0).normal(size=(2, 200))
    rows = [{"w.score": t + n, "w.copy": 0.2 * t + n} for t, n in zip(truth, noise, strict=True)]
    labels = [Label.ENTAILMENT if each > 0 else Label.NON_ENTAILMENT for each in truth]
    examples = Examples(rows, labels, list(map(str, range(200))), Task.TWO_WAY, 0, {"w.*": SUPPORT})
    weights = Classifier(directed=directed).train(examples).summary().weights
    assert weights["w.score"] > 0 and np.sign(weights["w.copy"]) == sign
