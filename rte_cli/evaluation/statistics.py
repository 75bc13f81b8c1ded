"""Intervals and tests for right-or-wrong outcomes, with the standard library alone."""

from collections.abc import Sequence
from math import comb, hypot, sqrt
from statistics import NormalDist

Interval = tuple[float, float]

LEVEL = 0.05  # of significance
Z = NormalDist().inv_cdf(1 - LEVEL / 2)
_BITS = 128  # a term so many places below a sum, and all smaller ones, do not show in a float


def wilson(correct: float, total: float) -> Interval:
    """The 95% score interval: (k + z²/2 ± z √(k(n - k)/n + z²/4)) / (n + z²)."""
    centre = correct + Z * Z / 2
    spread = Z * sqrt(correct * (total - correct) / total + Z * Z / 4)
    low, high = (centre - spread) / (total + Z * Z), (centre + spread) / (total + Z * Z)
    return (low if correct else 0.0), (high if correct < total else 1.0)


def difference_interval(both: float, won: float, lost: float, neither: float) -> Interval:
    """Newcombe's 95% interval for (won - lost) / n, the difference of two paired accuracies.

    It joins the two Wilson intervals, allowing for the correlation φ of the systems' outcomes.
    """
    total = both + won + lost + neither
    ours, theirs = both + won, both + lost
    margins = ours * (total - ours) * theirs * (total - theirs)
    cross = both * neither - won * lost
    if cross > 0:
        cross = max(cross - total / 2, 0)
    phi = cross / sqrt(margins) if margins else 0.0

    def reach(a: float, b: float) -> float:
        return hypot(a - phi * b, b * sqrt(max(1 - phi * phi, 0)))

    (our_low, our_high), (their_low, their_high) = wilson(ours, total), wilson(theirs, total)
    delta = (won - lost) / total
    return (
        delta - reach(ours / total - our_low, their_high - theirs / total),
        delta + reach(our_high - ours / total, theirs / total - their_low),
    )


def mcnemar(won: int, lost: int) -> float:
    """The exact two-sided p-value: twice P(X ≤ min(won, lost)), X ~ Binomial(won + lost, ½)."""
    total, fewer = won + lost, min(won, lost)
    term, tail = comb(total, fewer), 0
    for count in range(fewer, -1, -1):
        tail += term
        if tail.bit_length() - term.bit_length() > _BITS:
            break
        term = term * count // (total - count + 1)
    return min(1.0, 2 * tail / (1 << total))


def holm(p_values: Sequence[float]) -> list[float]:
    """The i-th smallest of m p-values is multiplied by m - i + 1, and none overtakes another."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted
