import json
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.decide.base import Decider, Examples
from rte_cli.decide.classifier import Classifier
from rte_cli.decide.estimators import ESTIMATORS
from rte_cli.decide.folds import fold_groups, folds, most_folds
from rte_cli.decide.threshold import Threshold

E, N, U, C = Label.ENTAILMENT, Label.NON_ENTAILMENT, Label.UNKNOWN, Label.CONTRADICTION


def examples(rows, labels, task=Task.TWO_WAY):
    return Examples(rows, labels, [str(i) for i in range(len(rows))], task)


def labelled(*labels):
    values = st.integers(-4, 4).map(lambda n: n / 4)
    return st.lists(st.tuples(values, st.sampled_from(labels)), min_size=1, max_size=14)


def right(data, task):
    rows, gold = [{"x": value} for value, _ in data], [label for _, label in data]
    decisions = Threshold(feature="x").trained(examples(rows, gold, task)).judge(rows, task)
    assert all(0.5 <= each.confidence <= 1 for each in decisions)
    return sum(each.label == label for each, label in zip(decisions, gold, strict=True))


CUTS = [n / 8 for n in range(-9, 10, 2)]


@given(labelled(E, N))
def test_one_threshold_is_as_good_as_any(data):
    best = max(sum((value > cut) == (label is E) for value, label in data) for cut in CUTS)
    assert right(data, Task.TWO_WAY) == best


@given(labelled(E, U, C))
def test_two_thresholds_are_as_good_as_any(data):
    best = max(
        sum(bands[(value > low) + (value > high)] is label for value, label in data)
        for low, high in combinations_with_replacement(CUTS, 2)
        for bands in ((C, U, E), (U, C, E))
    )
    assert right(data, Task.THREE_WAY) == best


def test_a_veto_outranks_the_decider_and_lowers_the_score():
    rows = [{"x": x, "ok": ok} for x, ok in [(0.1, 1), (0.3, 1), (0.7, 1), (0.9, 0), (0.8, 0)]]
    spec = {"type": "threshold", "feature": "x", "require": ["ok"]}
    decision = Decider.model_validate(spec).train(examples(rows, [U, U, E, C, C], Task.THREE_WAY))
    *passed, high, low = decision.decide(rows, Task.THREE_WAY)
    assert [each.label for each in (*passed, high, low)] == [U, U, E, U, U]
    assert low.score < high.score < min(each.score for each in passed)
    assert "ok" in high.reason


def noisy(count, seed, labels=(N, E)):
    random = np.random.default_rng(seed)
    classes = random.integers(len(labels), size=count)
    rows = [{"good": c + random.normal(0, 0.2), "noise": random.normal()} for c in classes.tolist()]
    return rows, [labels[c] for c in classes]


@pytest.mark.parametrize("model", ESTIMATORS)
def test_each_classifier_learns_and_comes_back_from_plain_data(model):
    classifier = Classifier(model=model, folds=2)
    trained = classifier.trained(examples(*noisy(80, 0)))
    rows, gold = noisy(50, 1)
    decisions = trained.judge(rows, Task.TWO_WAY)
    assert np.mean([each.label == label for each, label in zip(decisions, gold, strict=True)]) > 0.9
    assert all((each.score > 0.5) == (each.label is E) for each in decisions)
    loaded = classifier.replace(state=json.loads(json.dumps(trained.state)))
    assert loaded.judge(rows, Task.TWO_WAY) == decisions


@pytest.mark.parametrize(("labels", "task"), [((N, E), Task.TWO_WAY), ((C, U, E), Task.THREE_WAY)])
def test_weights_point_toward_entailment(labels, task):
    weights = Classifier().trained(examples(*noisy(90, 0, labels), task)).summary().weights
    assert weights["good"] > abs(weights["noise"])


def test_tuning_rejects_a_stump_where_depth_is_needed():
    rows = [{"a": i % 2, "b": i // 2 % 2} for i in range(60)]
    gold = [E if row["a"] == row["b"] else N for row in rows]
    trained = Classifier(model="tree").trained(examples(rows, gold))
    assert trained.state["parameters"]["max_depth"] == 2


def test_an_open_vocabulary_and_unseen_words():
    rows = [{f"word.{i}": 1, "word.no": i % 2} for i in range(400)]
    trained = Classifier().trained(examples(rows, [N if i % 2 else E for i in range(400)]))
    decisions = trained.judge([{"word.no": 1, "word.new": 1}, {}], Task.TWO_WAY)
    assert [each.label for each in decisions] == [N, E]


def test_with_no_feature_left_the_majority_is_given():
    trained = Classifier(features=["gone"]).trained(examples([{"x": 1}] * 3, [N, E, N]))
    assert trained.judge([{"x": 1}], Task.TWO_WAY)[0].label is N


@pytest.mark.parametrize(("labels", "task"), [((N, E), Task.TWO_WAY), ((C, U, E), Task.THREE_WAY)])
def test_stored_coefficients_give_scikit_learns_probabilities(labels, task):
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    rows, gold = noisy(60, 0, labels)
    trained = Classifier(parameters={"C": 0.5}).trained(examples(rows, gold, task))
    assert "rows" not in trained.state
    matrix = [list(row.values()) for row in rows]
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=0.5)).fit(matrix, gold)
    confidences = [each.confidence for each in trained.judge(rows, task)]
    assert confidences == pytest.approx(theirs.predict_proba(matrix).max(axis=1))


def test_any_other_model_is_fitted_once_and_not_on_each_call(lab, monkeypatch):
    trained = Classifier(model="svm_rbf").trained(examples(*noisy(40, 0)))
    first = trained.judge([{"good": 1}], Task.TWO_WAY)
    monkeypatch.setattr("sklearn.svm.SVC.fit", None)
    assert trained.replace().judge([{"good": 1}], Task.TWO_WAY) == first


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from("pqrstuv")), min_size=6))
def test_folds_part_the_pairs_and_never_a_text(pairs):
    labels, texts = zip(*pairs, strict=True)
    if (count := min(3, most_folds(labels, texts))) < 2:
        return
    splits = folds(labels, texts, count, 0)
    assert sorted(i for _, held in splits for i in held) == list(range(len(pairs)))
    for train, held in splits:
        assert {texts[i] for i in train}.isdisjoint(texts[i] for i in held)


@given(st.lists(st.tuples(*[st.integers(0, 30)] * 2, st.sampled_from([E, N])), max_size=60))
def test_groups_keep_texts_whole_and_join_them_only_up_to_a_folds_size(rows):
    pairs = [Pair("", f"t{text}", f"h{hypothesis}", label) for text, hypothesis, label in rows]
    members = {}
    for pair, group in zip(pairs, fold_groups(pairs, 5), strict=True):
        members.setdefault(group, []).append(pair.text)
    assert sum(len(set(texts)) for texts in members.values()) == len({p.text for p in pairs})
    assert all(len(set(each)) == 1 or len(each) <= len(pairs) / 5 for each in members.values())


@pytest.mark.parametrize(
    ("hypothesis", "groups"),
    [
        (lambda n: f"H {n // 4}" + "." * (n % 2), 10),
        (lambda n: "All", 40),
        (lambda n: "ab"[n % 2], 40),
    ],
    ids=["shared", "recast", "one for each label"],
)
def test_a_shared_hypothesis_stays_together_where_folds_remain_usable(hypothesis, groups):
    pairs = [Pair("", f"text {n}", hypothesis(n), (E, N)[n % 2]) for n in range(40)]
    assert len(set(fold_groups(pairs, 2))) == len(set(fold_groups(pairs, 5))) == groups
