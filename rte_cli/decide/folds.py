"""Folds for cross-validation, and samples."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rte_cli.core.pair import Pair, skeleton

T = TypeVar("T")

INNER_FOLDS = 5  # within a training set: for tuning and for cross-fitting

Fold = tuple[list[int], list[int]]
"""Positions to train on, and positions held out."""


def fold_groups(pairs: Sequence[Pair], count: int) -> list[str]:
    """A name for each pair, equal for those that must share one of `count` folds.

    Pairs with one text always must. So must pairs with one hypothesis, the rarest hypothesis first,
    unless that makes a group larger than a fold or puts all the pairs of a label in one group.
    """
    texts = [skeleton(pair.text) for pair in pairs]
    sharing: dict[str, list[str]] = {}
    for text, pair in zip(texts, pairs, strict=True):
        sharing.setdefault(skeleton(pair.hypothesis), []).append(text)
    shared = sorted((each for each in sharing.values() if len(each) > 1), key=len)
    names = _joined(Counter(texts), shared, most=len(pairs) / count)
    found = [names[text] for text in texts]
    labels = [pair.label for pair in pairs]
    by_text, by_both = (
        Counter(label for label, _ in set(zip(labels, each, strict=True)))
        for each in (texts, found)
    )
    return texts if any(by_both[label] == 1 < by_text[label] for label in by_text) else found


def _joined(sizes: dict[str, int], shared: list[list[str]], most: float) -> dict[str, str]:
    """Each text's group, once the texts of each list are joined where that gives at most `most`.

    Smaller groups move into the largest, so a text moves at most log n times.
    """
    names, members = {text: text for text in sizes}, {text: [text] for text in sizes}
    for texts in shared:
        met = dict.fromkeys(names[text] for text in texts)
        largest, *others = sorted(met, key=lambda name: -sizes[name])
        if (size := sum(sizes[name] for name in met)) <= most:
            moved = [text for name in others for text in members.pop(name)]
            names.update(dict.fromkeys(moved, largest))
            members[largest] += moved
            sizes[largest] = size
    return names


def most_folds(labels: Sequence[str], groups: Sequence[str]) -> int:
    return min(len(set(groups)), max(Counter(labels).values(), default=0))


def folds(labels: Sequence[str], groups: Sequence[str], count: int, seed: int) -> list[Fold]:
    """Stratified by label, with the pairs of one group in one fold. Empty folds are left out."""
    return _folds(tuple(map(str, labels)), tuple(groups), count, seed)


@lru_cache(maxsize=64)
def _folds(labels: tuple[str, ...], groups: tuple[str, ...], count: int, seed: int) -> list[Fold]:
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    rows = np.array([numbers[group] for group in groups])
    classes, columns = np.unique(labels, return_inverse=True)
    table = np.zeros((len(numbers), len(classes)))
    np.add.at(table, (rows, columns), 1)
    dealt = _deal(table, count, seed)[rows]
    splits = [(np.flatnonzero(dealt != at), np.flatnonzero(dealt == at)) for at in range(count)]
    return [(train.tolist(), held.tolist()) for train, held in splits if len(held) and len(train)]


def _deal(table: NDArray[Any], count: int, seed: int) -> NDArray[Any]:
    """A fold for each group, from the table of how many pairs of each label it has.

    The most lopsided group comes first. Each goes where it leaves the labels most evenly spread,
    and in a tie to the smallest fold. These are the folds of scikit-learn's StratifiedGroupKFold,
    which takes ten times as long, and whose shuffling has changed between its versions.
    """
    shuffled = np.random.RandomState(seed).permutation(len(table))
    order = shuffled[np.argsort(-table[shuffled].std(axis=1), kind="stable")]
    totals, choices = table.sum(axis=0), np.eye(count)[:, :, None]
    held, dealt = np.zeros((count, len(totals))), np.zeros(len(table), dtype=int)
    for group in order:
        spreads = ((held + choices * table[group]) / totals).std(axis=1).mean(axis=1).tolist()
        sizes, best = held.sum(axis=1).tolist(), 0
        for fold in range(1, count):
            tied = spreads[fold] - spreads[best] <= 1e-8 + 1e-5 * spreads[best]
            if spreads[fold] < spreads[best] or (tied and sizes[fold] < sizes[best]):
                best = fold
        held[best] += table[group]
        dealt[group] = best
    return dealt


def stratified_sample(labels: Sequence[Hashable], size: int, seed: int) -> list[int]:
    """Positions, in order. Under one seed, a larger sample holds every smaller one."""
    shuffled = random.Random(seed).sample(range(len(labels)), len(labels))
    totals, seen, turns = Counter(labels), Counter[Hashable](), {}
    for at in shuffled:
        turns[at] = seen[labels[at]] / totals[labels[at]]
        seen[labels[at]] += 1
    return sorted(sorted(shuffled, key=turns.__getitem__)[:size])


def inner_folds(pairs: Sequence[Pair], seed: int) -> list[Fold]:
    """Of a training set; none where it is too small to be parted."""
    labels, groups = [str(pair.label) for pair in pairs], fold_groups(pairs, INNER_FOLDS)
    count = min(INNER_FOLDS, most_folds(labels, groups))
    return folds(labels, groups, count, seed) if count > 1 else []


def in_order(splits: Sequence[Fold], parts: Sequence[Sequence[T]]) -> list[T]:
    """The results for each fold's held-out pairs, back in the order of the corpus."""
    both = zip(splits, parts, strict=True)
    placed = {at: item for (_, held), part in both for at, item in zip(held, part, strict=True)}
    return [placed[at] for at in range(len(placed))]
