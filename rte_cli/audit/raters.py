"""How far the raters of a corpus agree with each other, and with its gold labels."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.votes import Votes
from rte_cli.evaluation.disagreement import Shares, agreement_bands


def agreement(pairs: Sequence[Pair], votes: Votes, task: Task) -> dict[str, Any]:
    """Gives the figures. The coefficients need counts, and are undefined where votes are shares."""
    rated = [each for each in votes.counts if sum(each.values()) >= 2]
    bands = agreement_bands(
        [each if sum(each.values()) != 1 or len(each) > 1 else {} for each in votes.counts]
    )
    pooled = zip(pairs, map(task.pooled, votes.counts), strict=True)
    return {
        "columns": votes.columns,
        "pairs": sum(map(len, bands.values())),
        "votes_a_pair": fmean(sum(each.values()) for each in rated) if rated else None,
        "observed": fmean(map(_agreeing, rated)) if rated else None,
        "krippendorff_alpha": krippendorff_alpha(rated),
        "fleiss_kappa": fleiss_kappa(rated),
        "by_agreement": {band: len(members) for band, members in bands.items()},
        "raters": [
            {"rater": first, "other": second}
            | _two_raters(votes.raters[first], votes.raters[second])
            for first, second in combinations(votes.raters, 2)
        ],
        "outvoted": [
            {"ids": [pair.id], "label": gold.value, "votes": {k.value: v for k, v in tally.items()}}
            for pair, tally in pooled
            if tally and pair.label and (gold := task.collapse(pair.label))
            if tally[gold] < max(tally.values())
        ],
    }


def krippendorff_alpha(rated: Sequence[Shares]) -> float | None:
    """Gives 1 - observed / expected disagreement, where each pair has two votes or more."""
    totals = _totals(rated)
    if len(totals) < 2:
        return None
    disagreeing = sum(sum(each.values()) * (1 - _agreeing(each)) for each in rated)
    return 1 - disagreeing / sum(totals.values()) / (1 - _agreeing(totals))


def fleiss_kappa(rated: Sequence[Shares]) -> float | None:
    """Gives the agreement beyond chance, which is defined if all pairs have equally many votes."""
    totals = _totals(rated)
    if len(totals) < 2 or len({sum(each.values()) for each in rated}) > 1:
        return None
    chance = sum((count / sum(totals.values())) ** 2 for count in totals.values())
    return (fmean(map(_agreeing, rated)) - chance) / (1 - chance)


def _agreeing(votes: Shares) -> float:
    """Gives the chance that two of the votes are for the same label."""
    total = sum(votes.values())
    return sum(count * (count - 1) for count in votes.values()) / (total * (total - 1))


def _totals(rated: Sequence[Shares]) -> Counter[Label]:
    totals = Counter[Label]()
    for each in rated:
        totals.update(each)
    return +totals


def _two_raters(first: Sequence[Label | None], second: Sequence[Label | None]) -> dict[str, Any]:
    """Gives their agreement and Cohen's kappa, on the pairs that both have labelled."""
    both = [(a, b) for a, b in zip(first, second, strict=True) if a and b]
    if not both:
        return {"pairs": 0, "observed": None, "cohen_kappa": None}
    ours, theirs = (Counter(each) for each in zip(*both, strict=True))
    observed = fmean(a is b for a, b in both)
    chance = sum(count * theirs[label] for label, count in ours.items()) / len(both) ** 2
    kappa = (observed - chance) / (1 - chance) if chance < 1 else None
    return {"pairs": len(both), "observed": observed, "cohen_kappa": kappa}
