import json

import numpy as np
import pytest
from sklearn.svm import SVC

from rte_cli import api
from rte_cli.align.anchored_trees import TreeNode, Trees
from rte_cli.core.alignment import Alignment
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.decide import kernel_svm
from rte_cli.decide.base import Evidence, Examples
from rte_cli.decide.kernel_svm import KernelSvm
from tests.experiments import CONFIG, write_config
from tests.stored_runs import explained

YES, NO = Task.TWO_WAY.labels
SVM = KernelSvm(trees="trees", vectors=False)


def row(name, subject="nsubj[nsubj]", **features):
    """A pair whose text gives its subject this label."""

    def tree(label):
        return TreeNode("root[root]", "hire", (TreeNode(label, name),))

    trees = Alignment(data=Trees(tree(subject), tree("nsubj[nsubj]")))
    return Evidence(features, Pair(name, f"Text of {name}.", f"Claim of {name}."), {"trees": trees})


def trained(rows, labels, task=Task.TWO_WAY, svm=SVM):
    """As it comes back from a run's JSON."""
    states = svm.train(Examples(rows, labels, list(map(str, range(len(rows)))), task)).states()
    return svm.with_states(json.loads(json.dumps(states)))


def test_it_learns_three_labels_from_trees_alone():
    subjects = ["nsubj[nsubj]", "obl[nsubj]", "nsubj[!nsubj]"]
    labels = list(Task.THREE_WAY.labels)
    rows = [row(f"p{at}", subject) for at, subject in enumerate(subjects * 4)]
    model = trained(rows, labels * 4, Task.THREE_WAY)
    decisions = model.decide([row("new", subject) for subject in subjects], Task.THREE_WAY)
    assert [each.label for each in decisions] == labels


def test_the_lexical_kernel_alone_is_scikit_learns_gaussian_svm():
    points = np.random.default_rng(0).normal(size=(60, 2)) * [1, 5]
    gold = points.prod(axis=1) > 0
    rows = [{"a": a, "b": b, "constant": 0.1} for a, b in points.tolist()]  # no trees
    labels = [YES if each else NO for each in gold[:40]]
    model = trained(rows[:40], labels, svm=SVM.replace(tree_weight=0))
    scaled = points / points[:40].std(axis=0)
    margins = SVC(gamma=SVM.gamma / 2).fit(scaled[:40], gold[:40]).decision_function(scaled[40:])
    scores = [each.score for each in model.decide(rows[40:], Task.TWO_WAY)]
    assert scores == pytest.approx(1 / (1 + np.exp(-2 * margins)), abs=0.005)


def test_the_reason_quotes_the_training_pairs_that_weighed_most():
    rows = [row("ann"), row("bo"), row("cy", "obj[nsubj]"), row("di", "obl[nsubj]")]
    model = trained(rows, [YES, YES, NO, NO], svm=SVM.replace(shown=1))
    (decision,) = model.decide([row("cy", "obj[nsubj]")], Task.TWO_WAY)
    margin, support, rival = decision.reason.splitlines()
    assert margin.startswith("the margin for non-entailment is +")
    assert support == (
        "For non-entailment, +0.50: training pair cy (non-entailment; similarity: trees 1.00) "
        "“Text of cy.” / “Claim of cy.”"
    )
    assert rival.startswith("Against non-entailment, -")
    assert "training pair ann (entailment;" in rival


def test_training_pairs_of_one_label_give_that_label():
    model = trained([row("ann", x=1), row("bo", x=2)], [Label.CONTRADICTION] * 2, Task.THREE_WAY)
    (decision,) = model.decide([row("cy", x=3)], Task.THREE_WAY)
    assert (decision.label, decision.score) == (Label.CONTRADICTION, 0)


@pytest.fixture
def config(lab):
    trees = {"views": ["words"], "aligner": {"type": "anchored_trees", "anchors": "lexical"}}
    return write_config(
        lab,
        groups=CONFIG["groups"] | {"trees": trees},
        decision={"type": "kernel_svm", "trees": "trees", "vectors": False},
        ablate={"without": ["group:trees", "feature:*"]},
    )


def test_a_run_predicts_from_its_support_pairs_with_no_fitting(config, monkeypatch):
    run = api.run(config, "ablate", out="run")
    monkeypatch.setattr(SVC, "fit", None)
    pairs = [each.pair for each in explained(run)]
    again = api.load("run").predict([(pair.text, pair.hypothesis) for pair in pairs])
    assert [each.score for each in again] == [each.score for each in run.predictions]


def test_too_many_training_pairs_are_refused_before_any_work(config, monkeypatch):
    monkeypatch.setattr(kernel_svm, "MAX_PAIRS", 41)
    monkeypatch.delattr("tests.toys.Split.annotate")
    with pytest.raises(RteError, match="at most 41, and there are 42"):
        api.run(config, out="run")


def test_a_group_with_no_trees_is_an_error(config):
    with pytest.raises(RteError, match="no trees in the group 'back'"):
        api.run(config, settings={"decision.trees": "back"}, out="run")
