import json
from itertools import permutations
from statistics import fmean

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from rte_cli.cli.main import main
from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.evaluation.graded import Grading
from rte_cli.evaluation.measures import measure
from tests.experiments import write_config

LABELS = {True: Label.ENTAILMENT, False: Label.NON_ENTAILMENT}
SCORED = st.lists(st.tuples(st.booleans(), st.integers(0, 2)), max_size=4).map(
    lambda rest: [(True, 1), *rest, (False, 1)]
)


def measured(scored):
    predictions = [Prediction("", LABELS[g], LABELS[s > 0], s, 1) for g, s in scored]
    pairs = [Pair("", str(n), "h", LABELS[g], {"q": "1"}) for n, (g, _) in enumerate(scored)]
    return measure(predictions, Task.TWO_WAY, pairs=pairs, grading=Grading("q"))


@given(SCORED)
def test_balanced_accuracy_and_auc_are_scikit_learns(scored):
    (gold, scores), found = zip(*scored, strict=True), measured(scored)
    assert found["roc_auc"] == pytest.approx(roc_auc_score(gold, scores))
    given_labels = [score > 0 for score in scores]
    assert found["balanced_accuracy"] == pytest.approx(balanced_accuracy_score(gold, given_labels))


@given(SCORED)
def test_map_and_mrr_are_means_over_all_orders_of_the_ties(scored):
    orders = (sorted(order, key=lambda each: -each[1]) for order in permutations(scored))
    ranks = [[rank for rank, (gold, _) in enumerate(order, 1) if gold] for order in orders]
    found = measured(scored)["ranking"]
    assert found["mrr"] == pytest.approx(fmean(1 / each[0] for each in ranks))
    precisions = (fmean(n / rank for n, rank in enumerate(each, 1)) for each in ranks)
    assert found["map"] == pytest.approx(fmean(precisions))


@pytest.fixture
def rte(lab):
    rows = [
        ("red cats sleep", "entailment", "a", 3),
        ("red cats fly", "non-entailment", "a", 2),
        ("red dogs fly", "non-entailment", "b", 1),
    ]
    lines = [f"red cats sleep,{','.join(map(str, row))}" for row in rows]
    (lab / "rated.csv").write_text("\n".join(["text,hypothesis,label,topic,stars", *lines]))
    write_config(lab)
    return lambda words: CliRunner().invoke(main, words.split(), catch_exceptions=False)


def test_evaluate_and_score_take_the_options(rte, lab):
    options = "--rank-within topic --correlate stars"
    assert "Spearman" in rte(f"evaluate toy.yaml --test rated.csv --out run {options}").stdout
    scored = rte(f"score rated.csv run/predictions.jsonl --json {options}").stdout
    for found in map(json.loads, [scored, (lab / "run/metrics.json").read_text()]):
        assert found["ranking"] == {
            "column": "topic",
            "map": 1,
            "mrr": 1,
            "groups": 1,
            "left_out": 1,
        }
        assert found["correlation"]["kendall"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("option", "message"),
    [("--correlate topic", "pair 1 has 'a'"), ("--rank-within topik", "Did you mean 'topic'")],
)
def test_a_wrong_column_is_refused_before_any_work(rte, option, message):
    assert message in rte(f"evaluate toy.yaml --test rated.csv {option}").stderr
