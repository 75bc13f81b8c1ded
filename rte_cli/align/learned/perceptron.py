"""Choosing links under a linear model, and learning the model from gold links."""

import random
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from rte_cli.align.learned.candidates import Candidate, Cell
from rte_cli.core.alignment import Problem
from rte_cli.core.document import Constituent, Document
from rte_cli.core.pair import GoldLink, Span

PRIOR = {"bias": -0.5, "same": 1.0, "entailed": 1.0}
"""Where learning starts: link what the metric matches."""

_RATE = 0.1
_NOTHING = (-1,)


def scores(options: Sequence[Candidate], weights: Mapping[str, float]) -> list[float]:
    return [
        sum([weights.get(name, 0.0) * value for name, value in option.features.items()])
        for option in options
    ]


def decode(options: Sequence[Candidate], values: Sequence[float], whole: bool = False) -> list[int]:
    """Links of positive score, the best first, each token once. A phrase makes many to many.

    With `whole`, what is left over then takes its link to nothing, whatever that scores.
    """
    ranked = [at for _, at in sorted((-value, at) for at, value in enumerate(values) if value > 0)]
    if whole:
        ranked += [at for at, each in enumerate(options) if not (each.text and each.hypothesis)]
    taken: tuple[set[int], set[int]] = (set(), set())
    chosen = []
    for at in ranked:
        ends = options[at].text, options[at].hypothesis
        claims = [(used, end.tokens) for used, end in zip(taken, ends, strict=True) if end]
        if all(used.isdisjoint(tokens) for used, tokens in claims):
            chosen.append(at)
            for used, tokens in claims:
                used.update(tokens)
    return chosen


def gains(options: Sequence[Candidate], problem: Problem, links: Sequence[GoldLink]) -> list[int]:
    """For each candidate, its token pairs that are gold less those that are not."""
    gold: set[Cell] = set()
    for link in links:
        if link.sure:
            ours = _overlapping(problem.text, link.text)
            gold.update(product(ours, _overlapping(problem.hypothesis, link.hypothesis)))
    return [
        sum(1 if cell in gold else -1 for cell in product(_at(each.text), _at(each.hypothesis)))
        for each in options
    ]


def learn(
    examples: Sequence[tuple[Sequence[Candidate], Sequence[int]]], epochs: int, seed: int
) -> dict[str, float]:
    """An averaged structured perceptron with a margin, and AdaGrad's step for each feature.

    An example is a pair's candidates and their gains. The update runs from the alignment that is
    best once errors get a bonus, toward that of the most gain, whose ties the model breaks.
    """
    from sklearn.feature_extraction import DictVectorizer

    vectoriser = DictVectorizer()
    whole = vectoriser.fit_transform([PRIOR, *(o.features for each, _ in examples for o in each)])
    weights, start, instances = whole[0].toarray()[0], 1, []
    for options, gain in examples:
        instances.append((options, np.array(gain), whole[start : start + len(options)]))
        start += len(options)
    total, squares, shuffler = weights.copy(), np.full_like(weights, 1e-8), random.Random(seed)
    for _ in range(epochs):
        shuffler.shuffle(instances)
        for options, gained, matrix in instances:
            values, step = matrix @ weights, np.zeros(len(options))
            step[decode(options, ((gained > 0) * (gained + np.tanh(values / 9) / 2)).tolist())] += 1
            step[decode(options, (values - np.sign(gained) / 2).tolist())] -= 1
            if step.any():
                change = step @ matrix
                squares += change**2
                weights += _RATE * change / np.sqrt(squares)
            total += weights
    mean = (total / (epochs * len(instances) + 1)).round(4).tolist()
    return {name: each for name, each in zip(vectoriser.feature_names_, mean, strict=True) if each}


def _at(end: Constituent | None) -> Sequence[int]:
    return end.tokens if end else _NOTHING


def _overlapping(document: Document, span: Span) -> Sequence[int]:
    start, end = span
    found = [at for at, each in enumerate(document.tokens) if each.start < end and start < each.end]
    return found or _NOTHING
