"""A linear classifier as plain coefficients, which predicts without scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rte_cli.core.labels import Label

Floats = NDArray[np.float64]

# A regulariser restrains a larger column less: a kind shifts its intercept almost freely.
_MARK = 3.0
_COPY = 0.7
_GROUNDS = 3  # features named on each side of a decision
_LEAST_TERM = 0.05  # that is worth naming


def by_kind(scaled: Floats, kinds: int) -> Floats:
    """Feature augmentation: the features, the marks of the kinds, and a copy for each kind.

    The last `kinds` columns are the marks. A copy is zero outside its kind, so its weights are
    corrections to the shared ones, and a pair of no known kind gets the shared ones alone.
    """
    if not kinds:
        return scaled
    shared, marks = scaled[:, :-kinds], scaled[:, -kinds:]
    return np.hstack([shared, _MARK * marks, *(_COPY * mark[:, None] * shared for mark in marks.T)])


class Linear(Struct, frozen=True):
    """margins = weights · by_kind((features - centres) / scales) + intercepts

    With two labels there is one row of weights, which speaks for the second.
    """

    labels: list[Label]
    centres: list[float]
    scales: list[float]
    kinds: int
    weights: list[list[float]]
    intercepts: list[float]

    def margins(self, matrix: Any) -> Floats:
        return np.asarray(self._inputs(matrix) @ np.transpose(self.weights) + self.intercepts)

    def toward_entailment(self) -> Floats:
        signs = np.where([label.entails for label in self.labels], 1, -1)
        return np.asarray(signs[-len(self.weights) :] @ np.array(self.weights))

    def grounds(self, matrix: Any, names: Sequence[str]) -> list[str]:
        """For each pair, the features whose terms weigh most on either side."""
        found = []
        for places, values in self._terms(matrix):
            order = np.argsort(-np.abs(values), kind="stable")
            terms = list(zip(values[order].tolist(), places[order].tolist(), strict=True))
            text = ""
            for side, sign in (("for", 1), ("against", -1)):
                largest = [(x, at) for x, at in terms if sign * x >= _LEAST_TERM][:_GROUNDS]
                shown = ", ".join(f"{names[at]} {x:+.2f}" for x, at in largest)
                text += f"; {side}: {shown}" if shown else ""
            found.append(text)
        return found

    def _terms(self, matrix: Any) -> list[tuple[Any, Floats]]:
        """For each pair, some columns and their weighted values, a kind's corrections included."""
        inputs, weights = self._inputs(matrix), self.toward_entailment()
        if not isinstance(inputs, np.ndarray):
            return [(row.indices, row.data * weights[row.indices]) for row in inputs]
        width, shared = len(self.scales), len(self.scales) - self.kinds
        terms, copies = np.hsplit(inputs * weights, [width])
        terms[:, :shared] += copies.reshape(len(terms), self.kinds, shared).sum(axis=1)
        return [(np.arange(width), row) for row in terms]

    def _inputs(self, matrix: Any) -> Any:
        if not isinstance(matrix, np.ndarray):  # sparse, and so not centred
            return matrix.multiply(1 / np.array(self.scales)).tocsr()
        return by_kind((matrix - self.centres) / self.scales, self.kinds)
