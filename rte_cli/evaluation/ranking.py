"""The challenges' two measures of a ranking. Neither depends on the order of the corpus."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from math import isnan

from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label

_ENTAILING = {label for label in Label if label.entails}


def ranked(predictions: Sequence[Prediction]) -> list[Prediction]:
    """The most entailed first.

    A ranked run file cannot say that two pairs tie, and some corpora are sorted by label. So ties
    fall in the order of a hash of the ids, which is as good as a lottery and always the same.
    """
    drawn = sorted(predictions, key=lambda each: sha256(each.id.encode()).digest())
    return sorted(drawn, key=lambda each: -each.score)


def average_precision(predictions: Sequence[Prediction]) -> float | None:
    """The mean, over gold entailments, of the share of entailments ranked at or above each."""
    if any(isnan(each.score) for each in predictions):
        return None
    order = enumerate(ranked(predictions), 1)
    ranks = [rank for rank, each in order if each.gold in _ENTAILING]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(ranks) if ranks else None


def confidence_weighted_score(predictions: Sequence[Prediction]) -> float | None:
    """The mean over i of the accuracy of the i most confident, averaged over all orders of ties."""
    if not predictions or any(isnan(each.confidence) for each in predictions):
        return None
    sizes = Counter(each.confidence for each in predictions)
    rights = Counter(each.confidence for each in predictions if each.label == each.gold)
    total, seen, correct = 0.0, 0, 0
    for confidence in sorted(sizes, reverse=True):
        size, right = sizes[confidence], rights.get(confidence, 0)
        if size == 1:
            total += (correct + right) / (seen + 1)
        else:
            total += sum((correct + n * right / size) / (seen + n) for n in range(1, size + 1))
        seen, correct = seen + size, correct + right
    return total / seen
