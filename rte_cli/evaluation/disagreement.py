"""A system against its raters' votes: is it unsure where they disagree?"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import log, log2, sqrt
from statistics import fmean

from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.votes import read_votes

Shares = Mapping[Label, float]
"""Votes or probabilities, by label."""

_EDGES = (0.6, 0.8, 1.0)  # three, four and five of five raters
BANDS = ("under 60%", "60% to 79%", "80% to 99%", "100%")


def task_votes(
    pairs: Sequence[Pair], task: Task, label_map: Mapping[str, str] | None = None
) -> list[Shares]:
    """Gives each pair's votes by the task's labels, and an empty mapping where it has none."""
    votes = read_votes(pairs, label_map)
    return [task.pooled(each) for each in votes.counts] if votes else [{}] * len(pairs)


def jensen_shannon(first: Shares, second: Shares) -> float:
    """Gives the divergence in bits, from 0 to 1: the mean KL divergence of each from their mean."""
    totals = sum(first.values()), sum(second.values())
    divergence = 0.0
    for label in dict.fromkeys([*first, *second]):
        shares = first.get(label, 0) / totals[0], second.get(label, 0) / totals[1]
        divergence += sum(share * log2(2 * share / sum(shares)) for share in shares if share) / 2
    return max(divergence, 0.0)


def divergences(
    predictions: Sequence[Prediction], votes: Sequence[Shares], task: Task
) -> dict[str, float | None]:
    """Gives the means over the pairs with votes, or None for a system with no probabilities.

    The distance is the divergence's square root with natural logarithms, as SciPy gives it.
    """
    voted = [(p.probabilities, each) for p, each in zip(predictions, votes, strict=True) if each]
    own = [jensen_shannon(*both) for both in voted] if all(shares for shares, _ in voted) else []
    uniform = dict.fromkeys(task.labels, 1.0)
    guessed = [jensen_shannon(uniform, each) for _, each in voted]
    return {
        "jensen_shannon_divergence": fmean(own) if own else None,
        "jensen_shannon_distance": fmean(sqrt(each * log(2)) for each in own) if own else None,
        "uniform_divergence": fmean(guessed) if guessed else None,
    }


def agreement_bands(votes: Sequence[Shares]) -> dict[str, list[int]]:
    """Gives the pairs' positions by the share of their votes that the commonest label has."""
    bands: dict[str, list[int]] = {band: [] for band in BANDS}
    for at, each in enumerate(votes):
        if each:
            share = round(max(each.values()) / sum(each.values()), 9)
            bands[BANDS[bisect_right(_EDGES, share)]].append(at)
    return {band: members for band, members in bands.items() if members}
