"""The classifier's option `by`, the `meta` feature that feeds it, and the grounds that it gives."""

import json
from math import log

import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Examples
from rte_cli.decide.classifier import Classifier
from tests.experiments import rte, write_config

E, N = Label.ENTAILMENT, Label.NON_ENTAILMENT
CUTS = {"task.easy": 0.25, "task.hard": 0.75}


def trained(each=40, **options):
    rows = [{"x": n / each, kind: 1.0} for kind in CUTS for n in range(each)]
    labels = [E if n / each >= cut else N for cut in CUTS.values() for n in range(each)]
    examples = Examples(rows, labels, [str(n) for n in range(len(rows))], Task.TWO_WAY)
    return Classifier(by="task.*", parameters={"C": 1}, **options).trained(examples)


def decide(classifier, **row):
    return classifier.judge([{k.replace("_", "."): v for k, v in row.items()}], Task.TWO_WAY)[0]


def test_each_kind_gets_its_own_boundary():
    classifier = trained()
    assert decide(classifier, x=0.5, task_easy=1).label is E
    assert decide(classifier, x=0.5, task_hard=1).label is N
    assert list(classifier.summary().weights) == ["x"]


def test_a_pair_of_no_known_kind_gets_the_shared_weights():
    classifier = trained()
    assert decide(classifier, x=0.6, task_new=1) == decide(classifier, x=0.6)
    assert [decide(classifier, x=x).label for x in (0.3, 0.7)] == [N, E]


def test_a_rare_kind_gets_no_corrections():
    classifier = trained(each=10)
    assert decide(classifier, x=0.5, task_easy=1) == decide(classifier, x=0.5, task_hard=1)


def test_kinds_with_no_other_feature_still_give_a_decision():
    assert decide(trained(features=("absent",)), task_easy=1).score == 0.5


def test_the_grounds_add_up_to_the_log_odds():
    classifier = trained()
    rows = [{"x": 0.9, "task_hard": 1}, {"x": 0.1, "task_easy": 1}]
    decisions = [decide(classifier, **row) for row in rows]
    sides = {each.feature: (each.label, each.high) for each in decisions[0].grounds}
    assert (sides["x"], sides["task.hard"]) == (("entailment", True), ("non-entailment", True))
    first, second = (
        log(each.score / (1 - each.score))
        - sum(g.weight if g.label == "entailment" else -g.weight for g in each.grounds)
        for each in decisions
    )
    assert first == pytest.approx(second, abs=0.03)  # what is left is the intercept


def test_a_changed_column_is_not_hidden_by_the_cache(lab):
    config = write_config(
        lab,
        data={"train": "pairs.jsonl", "test": "pairs.jsonl"},
        features={"task": {"type": "meta"}},
        decision={"type": "classifier", "features": ["task.*"], "parameters": {"C": 10}},
    )
    for tasks, accuracy in ((["QA", "ie"], 1), (["qa", "QA"], 0.5)):
        pairs = (
            {"text": f"t{n}", "hypothesis": "h", "label": [E, N][n % 2], "Task": tasks[n % 2]}
            for n in range(8)
        )
        (lab / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
        done = rte(lab, "evaluate", config, "--out", tasks[1])
        assert done.returncode == 0, done.stderr
        lines = (lab / tasks[1] / "predictions.jsonl").read_text().splitlines()
        right = [each["gold"] == each["label"] for each in map(json.loads, lines)]
        assert sum(right) / 8 == accuracy
