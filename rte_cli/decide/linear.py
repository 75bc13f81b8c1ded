"""A linear classifier as plain coefficients, which predicts without scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rte_cli.core.decision import Ground
from rte_cli.core.labels import Label
from rte_cli.decide.grounds import contests, weightiest

Floats = NDArray[np.float64]

# A regulariser restrains a larger column less: a kind shifts its intercept almost freely.
_MARK = 3.0
COPY = 0.7


def by_kind(scaled: Floats, kinds: int) -> Floats:
    """Augments the features with the marks of the kinds, and a copy for each kind.

    The last `kinds` columns are the marks. A copy is zero outside its kind, so its weights are
    corrections to the shared ones, and a pair of no known kind gets the shared ones alone.
    """
    if not kinds:
        return scaled
    shared, marks = scaled[:, :-kinds], scaled[:, -kinds:]
    return np.hstack([shared, _MARK * marks, *(COPY * mark[:, None] * shared for mark in marks.T)])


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

    def grounds(self, matrix: Any, names: Sequence[str]) -> list[tuple[Ground, ...]]:
        """Gives, for each pair, the features whose terms weigh most on either side."""
        inputs, weights = self._inputs(matrix), np.array(self.weights)
        margins = self.margins(matrix)
        if len(self.labels) == 2:
            weights, margins = np.r_[0 * weights, weights], np.c_[0 * margins, margins]
        found = []
        for row, own in zip(inputs, margins.tolist(), strict=True):
            grounds = []
            for contest in contests(self.labels, own):
                if isinstance(row, np.ndarray):
                    terms = self._with_copies(
                        row * (weights[contest.winner] - weights[contest.loser])
                    )
                    grounds += weightiest(contest, names, row, terms)
                else:
                    at = row.indices
                    terms = row.data * (weights[contest.winner, at] - weights[contest.loser, at])
                    grounds += weightiest(contest, [names[i] for i in at], row.data, terms)
            found.append(tuple(grounds))
        return found

    def _with_copies(self, terms: Floats) -> Floats:
        """Gives one term for each feature, its kind's correction included."""
        width, shared = len(self.scales), len(self.scales) - self.kinds
        if self.kinds:
            terms[:shared] += terms[width:].reshape(self.kinds, shared).sum(axis=0)
        return terms[:width]

    def _inputs(self, matrix: Any) -> Any:
        if not isinstance(matrix, np.ndarray):  # sparse, and so not centred
            return matrix.multiply(1 / np.array(self.scales)).tocsr()
        return by_kind((matrix - self.centres) / self.scales, self.kinds)
