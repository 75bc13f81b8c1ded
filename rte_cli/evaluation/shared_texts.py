"""Intervals and tests that take the text as their unit, where many pairs share one.

A system that misreads a text tends to miss all its pairs, so they are not independent evidence.
Both methods resample whole texts, and go through every resample, so they need no seed.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import pvariance, variance

from rte_cli.core.pair import Pair, skeleton
from rte_cli.evaluation.behaviour import originals
from rte_cli.evaluation.statistics import Z

Texts = Sequence[int] | None
"""A number for the text of each scored pair. None where the pairs count as independent."""

_LEAST_SHARING = 2  # the RTE sets have at most 1.3, and RITE-VAL's have 8 and 14
FEWEST_TEXTS = 10  # fewer are no sample of texts
_NEGLIGIBLE = 1e-300  # a probability


def shared_texts(pairs: Sequence[Pair]) -> list[int] | None:
    """Gives the number of each labelled pair's text. A perturbed pair has that of its original."""
    numbers: dict[str, int] = {}
    sources = originals(pairs)
    texts = [
        numbers.setdefault(skeleton(pairs[sources.get(at, at)].text), len(numbers))
        for at, pair in enumerate(pairs)
        if pair.label
    ]
    return texts if len(numbers) >= FEWEST_TEXTS and _sharing(texts) >= _LEAST_SHARING else None


def among(texts: Texts, indices: Sequence[int]) -> Texts:
    return texts and [texts[index] for index in indices]


def design_effect(values: Sequence[int], texts: Texts) -> float:
    """Gives how many pairs are worth one independent pair, in estimating the values' mean.

    It is the variance of the mean by the jackknife, which leaves out each text in turn, over the
    variance under independence (Kish). Korn and Graubard's factor (t / z)² allows for few texts.
    """
    if not texts or len(sizes := Counter(texts)) == len(texts):
        return 1.0
    if len(sizes) == 1 or len(set(values)) == 1:  # nothing to estimate from: assume the worst
        return _sharing(texts)
    from scipy.special import stdtrit

    total, count, degrees = sum(values), len(values), len(sizes) - 1
    without = [(total - own) / (count - sizes[text]) for text, own in _sums(values, texts).items()]
    ratio = degrees * pvariance(without) / (variance(values) / count)
    return max(ratio, 1.0) * (float(stdtrit(degrees, 0.975)) / Z) ** 2


def permutation_test(differences: Sequence[int], texts: Sequence[int]) -> float:
    """Gives the exact two-sided p-value, when two systems may swap their answers text by text.

    With one pair to a text it is McNemar's exact test.
    """
    import numpy as np

    margins = [margin for margin in _sums(differences, texts).values() if margin]
    fewer = min(sum(m for m in margins if m > 0), -sum(m for m in margins if m < 0))
    chances = np.zeros(fewer + 1)  # that the margins which fall to one system add up to 0, 1...
    chances[0] = 1.0
    low = high = 0  # only the sums between these are likely enough to follow
    for margin in map(abs, margins):
        high = min(high + margin, fewer)
        likely = chances[low : high + 1]
        likely[margin:] = likely[margin:] + likely[:-margin]
        likely /= 2
        while low < high and chances[low] < _NEGLIGIBLE:
            chances[low], low = 0, low + 1
        while low < high and chances[high] < _NEGLIGIBLE:
            chances[high], high = 0, high - 1
    return min(1.0, 2 * float(chances.sum()))


def _sharing(texts: Sequence[int]) -> float:
    """Gives the number of pairs on a pair's text, itself included, averaged over the pairs."""
    return sum(size * size for size in Counter(texts).values()) / len(texts)


def _sums(values: Sequence[int], texts: Sequence[int]) -> dict[int, int]:
    sums = dict.fromkeys(texts, 0)
    for text, value in zip(texts, values, strict=True):
        sums[text] += value
    return sums
