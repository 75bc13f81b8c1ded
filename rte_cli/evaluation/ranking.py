"""The challenges' two measures of a ranking. Neither depends on the order of the corpus."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import groupby
from math import isnan

from rte_cli.core.decision import Prediction


def ranked(predictions: Sequence[Prediction]) -> list[Prediction]:
    """The most entailed first.

    A ranked run file cannot say that two pairs tie, and some corpora are sorted by label. So ties
    fall in the order of a hash of the ids, which is as good as a lottery and always the same.
    """
    return sorted(predictions, key=lambda each: (-each.score, sha256(each.id.encode()).digest()))


def average_precision(predictions: Sequence[Prediction]) -> float | None:
    """The mean, over gold entailments, of the share of entailments ranked at or above each."""
    if any(isnan(each.score) for each in predictions):
        return None
    order = enumerate(ranked(predictions), 1)
    ranks = [rank for rank, each in order if each.gold and each.gold.entails]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(ranks) if ranks else None


def confidence_weighted_score(predictions: Sequence[Prediction]) -> float | None:
    """The mean over i of the accuracy of the i most confident, averaged over all orders of ties."""
    if not predictions or any(isnan(each.confidence) for each in predictions):
        return None
    order = sorted(predictions, key=lambda each: -each.confidence)
    total, seen, correct = 0.0, 0, 0
    for _, tied in groupby(order, key=lambda each: each.confidence):
        outcomes = [each.label == each.gold for each in tied]
        size, right = len(outcomes), sum(outcomes)
        total += sum((correct + step * right / size) / (seen + step) for step in range(1, size + 1))
        seen, correct = seen + size, correct + right
    return total / seen
