"""From predictions to the content of metrics.json."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any

from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.evaluation.behaviour import failure_rates
from rte_cli.evaluation.breakdowns import BREAKDOWNS, parts, present
from rte_cli.evaluation.calibration import calibration
from rte_cli.evaluation.challenges import CHALLENGES
from rte_cli.evaluation.disagreement import Shares, agreement_bands, divergences, task_votes
from rte_cli.evaluation.graded import Grading, roc_auc
from rte_cli.evaluation.ranking import average_precision, confidence_weighted_score
from rte_cli.evaluation.shared_texts import Texts, among, design_effect, shared_texts
from rte_cli.evaluation.statistics import wilson


def measure(
    predictions: Sequence[Prediction],
    task: Task,
    *,
    pairs: Sequence[Pair] = (),
    by: Sequence[str] = (),
    grading: Grading | None = None,
    challenge: str | None = None,
    majority: Label | None = None,
    label_map: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Gives every measure of the pairs that have a gold label. An undefined one is None.

    `pairs` run parallel to `predictions`, and `by` names further columns to break down by.
    `majority` is the training set's commonest label, and without it the baseline takes the gold's,
    as each part of a breakdown does. A score or confidence that is not known is NaN.
    `label_map` says what the labels mean in the raters' votes, if the pairs have some.
    """
    scored = [each for each in predictions if each.gold]
    texts, meta = shared_texts(pairs), [pair.meta for pair in pairs if pair.label]
    measures = {
        **_summary(scored, task, texts, majority),
        "texts": len(set(texts)) if texts else None,
        "unlabelled": len(predictions) - len(scored),
        "unanswered": sum(each.label is Label.UNANSWERED for each in scored),
        "labels": task.value,
        **by_label(scored, task),
        "roc_auc": roc_auc(scored),
        "confidence_weighted_score": confidence_weighted_score(scored),
        "average_precision": average_precision(scored),
    }
    official = CHALLENGES[challenge].measures if challenge else ()
    return {
        **measures,
        "challenge": challenge,
        "official": [key for key in official if measures[key] is not None],
        **calibration(scored),
        "breakdowns": {
            key: {
                value: _summary([scored[index] for index in indices], task, among(texts, indices))
                for value, indices in parts(meta, key, tags=key in by).items()
            }
            for key in present([*BREAKDOWNS, *by], meta)
        },
        "perturbations": failure_rates(predictions, pairs),
        **_against_votes(predictions, pairs, task, task_votes(pairs, task, label_map)),
        **(grading.measures(predictions, pairs) if grading else {}),
    }


def by_label(scored: Sequence[Prediction], task: Task) -> dict[str, Any]:
    """Gives the confusion matrix, and the measures that follow from it."""
    cells = Counter((each.gold, each.label) for each in scored)
    confusion = {
        gold.value: {label.value: cells[gold, label] for label in task.labels}
        for gold in task.labels
    }
    supports = Counter[str | None](each.gold for each in scored)  # with the unanswered pairs
    per_label = {label: _label_measures(label, confusion, supports[label]) for label in confusion}
    f1s = [row["f1"] for row in per_label.values() if row["support"] or row["predicted"]]
    two_way = sum(
        count
        for (gold, label), count in cells.items()
        if gold and gold.entails == label.entails and label is not Label.UNANSWERED
    )
    return {
        "macro_f1": _mean(f1s),
        "balanced_accuracy": _mean([row["recall"] for row in per_label.values() if row["support"]]),
        "two_way_accuracy": two_way / len(scored) if scored and task is not Task.TWO_WAY else None,
        "per_label": per_label,
        "confusion": confusion,
    }


def accuracy(outcomes: Sequence[bool], texts: Texts = None) -> dict[str, Any]:
    """Gives the share that is right, with its counts and its 95% interval."""
    correct, total, effect = sum(outcomes), len(outcomes), design_effect(outcomes, texts)
    return {
        "accuracy": _mean(outcomes),
        "pairs": total,
        "correct": correct,
        "interval": list(wilson(correct / effect, total / effect)) if outcomes else None,
    }


def matthews_correlation(scored: Sequence[Prediction]) -> float | None:
    """Gives Matthews's correlation, in Gorodkin's form for any number of labels.

    It is (cn - Σ gₖpₖ) / √((n² - Σ gₖ²)(n² - Σ pₖ²)), where c of the n pairs are right, and the
    label k is gold gₖ times and predicted pₖ times. c of n are right, and label k is gold gₖ times
    and predicted pₖ times. It is undefined with one gold label, and 0 for a system that gives one
    label.
    """
    gold, given = Counter(each.gold for each in scored), Counter(each.label for each in scored)
    if len(gold) < 2:
        return None
    total, correct = len(scored), sum(each.label == each.gold for each in scored)
    covariance = correct * total - sum(gold[label] * count for label, count in given.items())
    ours, theirs = (total**2 - sum(n * n for n in each.values()) for each in (given, gold))
    return covariance / sqrt(ours * theirs) if ours else 0.0


def _against_votes(
    predictions: Sequence[Prediction], pairs: Sequence[Pair], task: Task, votes: Sequence[Shares]
) -> dict[str, Any]:
    """Gives `votes`, if the pairs have some. A pair with no gold label counts in the divergence."""
    if not any(votes):
        return {}
    scored, texts = [each for each in predictions if each.gold], shared_texts(pairs)
    bands = agreement_bands([v for v, each in zip(votes, predictions, strict=True) if each.gold])
    parts = {
        band: _summary([scored[at] for at in members], task, among(texts, members))
        for band, members in bands.items()
    }
    counted = {"pairs": sum(map(bool, votes))}
    return {"votes": counted | divergences(predictions, votes, task) | {"by_agreement": parts}}


def _summary(
    scored: Sequence[Prediction], task: Task, texts: Texts, majority: Label | None = None
) -> dict[str, Any]:
    golds = [each.gold for each in scored]
    majority = majority or (max(task.labels, key=golds.count) if scored else None)
    return {
        **accuracy([each.label == each.gold for each in scored], texts),
        "majority_baseline": _mean([each.gold == majority for each in scored]),
        "majority_label": majority and majority.value,
        "matthews_correlation": matthews_correlation(scored),
    }


def _label_measures(
    label: str, confusion: dict[str, dict[str, int]], support: int
) -> dict[str, float]:
    """Gives a label's precision, recall and F1. A division by zero gives 0, as in scikit-learn."""
    hits = confusion[label][label]
    predicted = sum(row[label] for row in confusion.values())
    return {
        "precision": hits / (predicted or 1),
        "recall": hits / (support or 1),
        "f1": 2 * hits / (predicted + support or 1),
        "support": support,
        "predicted": predicted,
    }


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
