"""Intervals and paired tests for any measure, by leaving out a block of pairs at a time.

The more a measure moves when a block is left out, the less it can be trusted. With g blocks, its
variance is g - 1 times the variance of the g values, and Student's t has g - 1 degrees of freedom.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from rte_cli.core.fingerprint import digest
from rte_cli.evaluation.statistics import LEVEL, Interval

BLOCKS = 100


def blocks(units: Sequence[str]) -> list[int]:
    """Gives a block for each pair. Pairs of one unit share it, whatever the corpus's order."""
    dealt = {unit: at % BLOCKS for at, unit in enumerate(sorted(set(units), key=digest))}
    return [dealt[unit] for unit in units]


def interval(value: float, left_out: Sequence[float]) -> Interval:
    """Gives the 95% interval of a measure, from its values with each block left out."""
    from scipy.special import stdtrit

    reach = float(stdtrit(len(left_out) - 1, 1 - LEVEL / 2)) * _error(left_out)
    return value - reach, value + reach


def paired_test(delta: float, first: Sequence[float], second: Sequence[float]) -> float:
    """Gives the two-sided p-value of a difference between two systems.

    It is never less than the chance that one of two equal systems wins in every block.
    """
    from scipy.special import stdtr

    if not delta:
        return 1.0
    error = _error([ours - theirs for ours, theirs in zip(first, second, strict=True)])
    tails = 2 * float(stdtr(len(first) - 1, -abs(delta) / error)) if error else 0.0
    return max(tails, 2.0 ** (1 - len(first)))


def _error(left_out: Sequence[float]) -> float:
    return sqrt((len(left_out) - 1) * float(np.var(left_out)))
