"""Folds for cross-validation."""

import warnings
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

Fold = tuple[list[int], list[int]]
"""Positions to train on, and positions held out."""


def most_folds(labels: Sequence[str], texts: Sequence[str]) -> int:
    return min(len(set(texts)), max(Counter(labels).values(), default=0))


def folds(labels: Sequence[str], texts: Sequence[str], count: int, seed: int) -> list[Fold]:
    """Stratified by label, with the pairs of one text in one fold. Empty folds are left out."""
    return _folds(tuple(map(str, labels)), tuple(texts), count, seed)


@lru_cache(maxsize=64)
def _folds(labels: tuple[str, ...], texts: tuple[str, ...], count: int, seed: int) -> list[Fold]:
    from sklearn.model_selection import StratifiedGroupKFold

    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # a class with fewer pairs than folds
        splits = list(splitter.split(labels, labels, [numbers[text] for text in texts]))
    return [(train.tolist(), held.tolist()) for train, held in splits if len(held) and len(train)]
