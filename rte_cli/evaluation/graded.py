"""Measures of the scores themselves, which need no threshold. Ties are never broken by position."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import isfinite, isnan
from typing import Any, NamedTuple

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.evaluation.breakdowns import cell, check_columns


class Grading(NamedTuple):
    """The further columns that the scores are measured by."""

    rank_within: str | None = None  # its value is shared by the candidates of one ranking
    correlate: str | None = None  # it holds a rating

    def check(self, pairs: Sequence[Pair]) -> None:
        """Raises before any work if the pairs lack a column, or a rating is no number."""
        for option, column in zip(("--rank-within", "--correlate"), self, strict=True):
            check_columns([column] if column else [], [pair.meta for pair in pairs], option)
        if self.rank_within and not any(pair.label for pair in pairs):
            raise RteError("--rank-within needs gold labels, which say what should rank first.")
        for pair in pairs if self.correlate else ():
            _rating(pair, str(self.correlate))

    def measures(self, predictions: Sequence[Prediction], pairs: Sequence[Pair]) -> dict[str, Any]:
        """Gives `ranking` and `correlation`, for those that are asked for."""
        if any(self) and any(isnan(each.score) for each in predictions):
            raise RteError("--rank-within and --correlate need a score for every pair.")
        measures = {}
        if self.rank_within:
            measures["ranking"] = _ranking(predictions, pairs, self.rank_within)
        if self.correlate:
            measures["correlation"] = _correlation(predictions, pairs, self.correlate)
        return measures


class Tie(NamedTuple):
    """Pairs with one score."""

    size: int
    entailed: int  # by their gold labels


def roc_auc(scored: Sequence[Prediction]) -> float | None:
    """Gives the chance that a gold entailment outscores another pair. A tie counts half."""
    if any(isnan(each.score) for each in scored):
        return None
    above, others, wins = 0, 0, 0.0
    for size, entailed in _ties(scored):
        wins += (size - entailed) * (above + entailed / 2)
        above, others = above + entailed, others + size - entailed
    return wins / (above * others) if above and others else None


def _ties(scored: Sequence[Prediction]) -> list[Tie]:
    """Gives the groups of equal scores, the highest first."""
    ordered = groupby(sorted(scored, key=lambda each: -each.score), key=lambda each: each.score)
    golds = ([bool(each.gold and each.gold.entails) for each in tied] for _, tied in ordered)
    return [Tie(len(each), sum(each)) for each in golds]


def _ranking(
    predictions: Sequence[Prediction], pairs: Sequence[Pair], column: str
) -> Mapping[str, Any]:
    """Gives the means over the groups that have an entailment, as WikiQA's authors take them."""
    groups: dict[str, list[Prediction]] = {}
    for prediction, pair in zip(predictions, pairs, strict=True):
        if prediction.gold and (name := cell(pair.meta, column)):
            groups.setdefault(name, []).append(prediction)
    rankings = [ties for ties in map(_ties, groups.values()) if any(t.entailed for t in ties)]
    count = len(rankings)
    return {
        "column": column,
        "map": sum(map(_average_precision, rankings)) / count if count else None,
        "mrr": sum(map(_reciprocal_rank, rankings)) / count if count else None,
        "groups": count,
        "left_out": len(groups) - count,
    }


def _average_precision(ties: Sequence[Tie]) -> float:
    """Gives its mean over all orders of the ties.

    A place in a tie of n pairs, r of them entailed, holds an entailment with the chance r / n.
    If it does, each earlier place of that tie holds one with the chance (r - 1) / (n - 1).
    """
    total, seen, hits = 0.0, 0, 0
    for size, entailed in ties:
        rate = (entailed - 1) / max(size - 1, 1)
        precisions = ((hits + 1 + before * rate) / (seen + before + 1) for before in range(size))
        total += entailed / size * sum(precisions)
        seen, hits = seen + size, hits + entailed
    return total / hits


def _reciprocal_rank(ties: Sequence[Tie]) -> float:
    """Gives 1 / the rank of the first entailment, as a mean over all orders of the ties."""
    total, rank, none_yet = 0.0, 0, 1.0
    for size, entailed in ties:
        for left in range(size, 0, -1):
            rank += 1
            total += none_yet * entailed / left / rank
            none_yet *= 1 - entailed / left
    return total


def _correlation(
    predictions: Sequence[Prediction], pairs: Sequence[Pair], column: str
) -> Mapping[str, Any]:
    """Gives Spearman's rho and Kendall's tau-b, over the pairs that have a rating."""
    from scipy.stats import kendalltau, spearmanr

    both = zip(predictions, pairs, strict=True)
    rated = [(p.score, r) for p, pair in both if (r := _rating(pair, column)) is not None]
    scores, ratings = ([each[side] for each in rated] for side in (0, 1))
    defined = len(set(scores)) > 1 and len(set(ratings)) > 1
    return {
        "column": column,
        "spearman": float(spearmanr(scores, ratings).statistic) if defined else None,
        "kendall": float(kendalltau(scores, ratings).statistic) if defined else None,
        "pairs": len(rated),
    }


def _rating(pair: Pair, column: str) -> float | None:
    if not (written := cell(pair.meta, column)):
        return None
    try:
        if isfinite(rating := float(written)):
            return rating
    except ValueError:
        pass
    raise RteError(
        f"--correlate {column}: pair {pair.id} has '{written[:40]}' there. Give a number such as "
        "2.5, or leave the cell empty."
    )
