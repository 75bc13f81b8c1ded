"""Large training sets: folds, samples, progress and limits."""

import subprocess
import sys
from collections import Counter
from contextlib import nullcontext

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rte_cli.core.errors import Unsuitable
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.core.progress import shown_by
from rte_cli.decide.classifier import Classifier
from rte_cli.decide.folds import fold_groups, folds, most_folds, stratified_sample
from tests.decide.test_deciders import E, N, examples, noisy


@pytest.mark.filterwarnings("ignore:The least populated class")
@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 40)), min_size=10, max_size=90),
    st.integers(2, 10),
    st.integers(0, 5),
)
def test_folds_are_scikit_learns(rows, count, seed):
    from sklearn.model_selection import StratifiedGroupKFold

    labels, groups = zip(*rows, strict=True)
    assume(count <= most_folds(labels, groups))
    numbers = list(map(list(dict.fromkeys(groups)).index, groups))
    splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
    theirs = [held.tolist() for _, held in splitter.split(labels, labels, numbers) if len(held)]
    assert [held for _, held in folds(labels, groups, count, seed)] == theirs


def test_a_long_chain_of_shared_hypotheses_is_cut_into_groups_of_a_folds_size():
    pairs = [Pair("", f"t{n // 2}", f"h{(n + 1) // 2}", (E, N)[n % 2]) for n in range(40_000)]
    assert list(Counter(fold_groups(pairs, 5)).values()) == [8_000] * 5


@given(st.lists(st.sampled_from("aab"), min_size=2, max_size=60), st.integers(1, 60))
def test_a_sample_keeps_the_shares_of_the_labels_and_holds_the_smaller_ones(labels, size):
    sample = stratified_sample(labels, size, 0)
    assert len(sample) == min(size, len(labels))
    share = labels.count("a") / len(labels)
    assert abs(sum(labels[at] == "a" for at in sample) - share * len(sample)) <= 1
    assert set(stratified_sample(labels, size - 1, 0)) <= set(sample)


@pytest.mark.parametrize(
    ("model", "estimator", "tuned_on"),
    [("svm_rbf", "sklearn.svm.SVC", 40), ("svm_linear", "sklearn.svm.LinearSVC", 200)],
)
def test_tuning_takes_a_sample_unless_the_model_is_linear(
    lab, monkeypatch, model, estimator, tuned_on
):
    from pkgutil import resolve_name

    sizes, fit = [], resolve_name(estimator).fit
    monkeypatch.setattr(
        f"{estimator}.fit", lambda self, x, y: sizes.append(len(y)) or fit(self, x, y)
    )
    trained = Classifier(model=model, folds=2, tuning_pairs=40).trained(examples(*noisy(200, 0)))
    assert trained.judge([{"good": 1}], Task.TWO_WAY)[0].label is E
    assert set(sizes[:-1]) == {tuned_on // 2}
    assert sizes[-1] == 200


def test_long_work_shows_its_progress_and_short_work_does_not(lab):
    shown, steps = [], []

    def display(status):
        shown.append((status.description, status.total))
        return nullcontext(lambda: steps.append(status.done))

    classifier = Classifier(model="naive_bayes", tuning_pairs=2_500)
    rows, gold = noisy(3_000, 0)
    with shown_by(display):
        classifier.trained(examples(rows[:100], gold[:100])).judge(rows[:100], Task.TWO_WAY)
        decisions = classifier.trained(examples(rows, gold)).judge(rows, Task.TWO_WAY)
    assert shown == [
        ("Tuning naive_bayes on 2,500 pairs", 10),
        ("Classifying 3,000 pairs", 3_000),
        ("Fitting naive_bayes on 3,000 pairs", None),
    ]
    assert steps == [*range(1, 11), 2_000, 3_000]
    assert sum(each.label is label for each, label in zip(decisions, gold, strict=True)) > 2_900


def test_an_rbf_svm_states_its_limit():
    Classifier(model="svm_rbf").check_size(50_000)
    Classifier().check_size(1_000_000)
    with pytest.raises(Unsuitable, match=r"limit is 50,000.*data\.sample=50000"):
        Classifier(model="svm_rbf").check_size(50_001)


def test_an_open_vocabulary_is_refused_where_its_table_would_be_dense_and_huge():
    training = examples([{f"word.{n}": 1} for n in range(15_000)], [E, N] * 7_500)
    with pytest.raises(Unsuitable, match="15,000 pairs by 15,000 features"):
        Classifier(model="logitboost").trained(training)


def test_a_trained_linear_model_decides_without_scikit_learn_or_scipy():
    state = Classifier(parameters={"C": 1}).trained(examples(*noisy(40, 0))).state
    script = f"""
import sys
from rte_cli.core.labels import Task
from rte_cli.decide.classifier import Classifier
trained = Classifier(parameters={{"C": 1}}).replace(state={state!r})
print(trained.judge([{{"good": 1}}], Task.TWO_WAY)[0].label, sys.modules.keys() & {{"scipy"}})
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True) == "entailment set()\n"
    )
