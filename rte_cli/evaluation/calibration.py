"""Whether a system is right as often as its confidence in its label says."""

from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from rte_cli.core.decision import Prediction

_BINS = 10
_EDGES = [step / _BINS for step in range(1, _BINS)]


def calibration(scored: Sequence[Prediction]) -> dict[str, Any]:
    """Undefined unless every confidence is a probability.

    The Brier score is the mean of (confidence - right)². The expected calibration error is the
    mean of |accuracy - confidence| over bins of equal width, weighted by their sizes.
    """
    if not scored or not all(0 <= each.confidence <= 1 for each in scored):
        return dict.fromkeys(("expected_calibration_error", "brier_score", "reliability"))
    bins: list[list[Prediction]] = [[] for _ in range(_BINS)]
    for each in scored:
        bins[bisect_left(_EDGES, each.confidence)].append(each)
    reliability = [
        {
            "confidence": fmean([each.confidence for each in members]),
            "accuracy": fmean([each.label == each.gold for each in members]),
            "pairs": len(members),
        }
        for members in bins
        if members
    ]
    gaps = sum(row["pairs"] * abs(row["accuracy"] - row["confidence"]) for row in reliability)
    return {
        "expected_calibration_error": gaps / len(scored),
        "brier_score": fmean([(p.confidence - (p.label == p.gold)) ** 2 for p in scored]),
        "reliability": reliability,
    }
