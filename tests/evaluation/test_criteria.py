import random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.evaluation import jackknife
from rte_cli.evaluation.criteria import CRITERIA, Estimate, Scored, chosen_criteria
from rte_cli.evaluation.disagreement import task_votes
from rte_cli.evaluation.graded import Grading
from rte_cli.evaluation.measures import measure

YES, NO = Task.TWO_WAY.labels
GRADING = Grading("question", "rating")


def sample(skill, seed, size=120, copies=1):
    """The pairs are the same under every seed. A copy shares its original's text and answer."""
    golds, draw = random.Random(0).choices([YES, NO], k=size), random.Random(seed)
    pairs, predictions = [], []
    for at, gold in enumerate(golds):
        score = stats.norm.cdf(draw.gauss(skill if gold is YES else -skill, 1))
        meta = {"question": str(at // 4), "rating": str(at % 3 + 3 * (gold is YES))}
        meta |= {"votes": f"{gold},{gold},yes"}
        judged = (YES if score > 0.5 else NO, score, max(score, 1 - score))
        for copy in range(copies):
            pairs.append(Pair(f"{at}.{copy}", f"text {at}", f"claim {at} {copy}", gold, meta))
            predictions.append(Prediction(pairs[-1].id, gold, *judged, {YES: score, NO: 1 - score}))
    return Scored(predictions, pairs, task_votes(pairs, Task.TWO_WAY), Task.TWO_WAY, GRADING)


def left_out(values):
    return [fmean(values[:at] + values[at + 1 :]) for at in range(len(values))]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=3, max_size=30))
def test_on_a_mean_it_is_students_paired_test(rows):
    first, second = map(list, zip(*rows, strict=True))
    if len({a - b for a, b in rows}) == 1 or len(set(first)) == 1:
        return
    expected = max(stats.ttest_rel(first, second).pvalue, 2 ** (1 - len(rows)))
    found = jackknife.paired_test(fmean(first) - fmean(second), left_out(first), left_out(second))
    assert found == pytest.approx(expected)
    ends = stats.ttest_1samp(first, 0).confidence_interval()
    assert jackknife.interval(fmean(first), left_out(first)) == pytest.approx(ends)


@pytest.mark.parametrize("key", CRITERIA)
def test_each_is_the_figure_of_metrics_json_and_tells_good_from_bad(key):
    good, bad = (Estimate(CRITERIA[key], sample(skill, 1)) for skill in (2, 0))
    metrics = measure(
        good.sample.predictions, Task.TWO_WAY, pairs=good.sample.pairs, grading=GRADING
    )
    stored = metrics | metrics["ranking"] | metrics["correlation"] | metrics["votes"]
    low, high = bad.interval()
    assert good.value == stored[key] and low < bad.value < high
    delta, p_value = good.against(bad)
    assert delta * CRITERIA[key].sign > 0 and p_value < 0.01
    assert good.against(good) == (0, 1)


def test_more_pairs_on_the_same_texts_are_no_more_evidence():
    once, often = (Estimate(CRITERIA["roc_auc"], sample(1, 1, copies=n)) for n in (1, 4))
    assert often.interval() == pytest.approx(once.interval())


def test_names():
    assert [each.key for each in chosen_criteria([], Grading("q"))] == ["map", "mrr"]
    assert chosen_criteria(["Macro-F1"], Grading()) == [CRITERIA["macro_f1"]]
    with pytest.raises(RteError, match="needs --rank-within"):
        chosen_criteria(["ranking.map"], Grading())
    with pytest.raises(RteError, match="Did you mean 'roc_auc'"):
        chosen_criteria(["rocauc"], Grading())
