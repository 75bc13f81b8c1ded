"""A linear classifier whose weights keep to the directions that the features declare.

Among correlated features, a free fit often gives one the wrong sign: two measures of overlap get
+0.9 and -0.2. The sum is right, but an explanation then counts overlap against entailment. Here
the objective is that of scikit-learn's LogisticRegression or LinearSVC,

    ½ |weights|² + C Σ loss(margins, label),

and L-BFGS-B minimises it within bounds. A feature's weights for the labels are written as a sum of
*moves*, such as "favour contradiction over the others", whose sizes may not be negative.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rte_cli.core.description import Direction
from rte_cli.core.labels import Label

Floats = NDArray[np.float64]


@dataclass
class DirectedLinear:
    """Its columns are the features, a mark for each kind of pair, and each kind's copies.

    A kind's weight is the shared one plus `copy` times its copy's, and that sum is what keeps to
    the direction. As in scikit-learn, two labels have one row of `coef_`, for the second.
    """

    directions: Sequence[Direction | None]
    C: float
    hinge: bool = False  # the squared hinge loss, in place of the logistic
    kinds: int = 0
    copy: float = 1.0

    def fit(self, matrix: Any, gold: Any) -> Self:
        from scipy.optimize import Bounds, minimize

        if not (isinstance(self.C, int | float) and self.C > 0):
            raise ValueError(f"C must be a number above 0, and is {self.C!r}.")
        self.classes_, answers = np.unique(gold, return_inverse=True)
        labels = list(map(Label, self.classes_))
        own = [each if _bears_on(each, labels) else None for each in self.directions]
        columns = [*own, *[None] * self.kinds, *own * self.kinds]
        by_direction = {each: _moves(each, labels) for each in set(columns)}
        moves = np.array([by_direction[each] for each in columns])  # column, move, row of weights
        rows = moves.shape[2]
        targets = np.eye(len(labels))[answers][:, -rows:]

        def unpacked(point: Floats) -> tuple[Floats, Floats]:
            sizes = point[:-rows].reshape(moves.shape[:2])
            return self._as_corrections(np.einsum("cm,cmr->cr", sizes, moves)), point[-rows:]

        def objective(point: Floats) -> tuple[float, Floats]:
            weights, intercepts = unpacked(point)
            loss, slopes = (_hinge if self.hinge else _logistic)(
                matrix @ weights + intercepts, targets
            )
            by_weight = self._through_corrections(weights / self.C + matrix.T @ slopes)
            gradient = np.r_[np.einsum("cr,cmr->cm", by_weight, moves).ravel(), slopes.sum(axis=0)]
            return (loss + (weights**2).sum() / (2 * self.C)) / len(gold), gradient / len(gold)

        least = np.repeat([0 if each else -np.inf for each in columns], moves.shape[1])
        bounds = Bounds(np.r_[least, [-np.inf] * rows], np.inf)
        options = {"maxiter": 2000, "ftol": 1e-12, "gtol": 1e-7}
        start = np.zeros(len(least) + rows)
        best = minimize(objective, start, jac=True, bounds=bounds, options=options)
        weights, self.intercept_ = unpacked(best.x)
        self.coef_ = weights.T
        return self

    def predict(self, matrix: Any) -> Any:
        margins = matrix @ self.coef_.T + self.intercept_
        best = margins.argmax(axis=1) if len(self.coef_) > 1 else (margins[:, 0] > 0).astype(int)
        return self.classes_[best]

    def _as_corrections(self, weights: Floats) -> Floats:
        """Turns each kind's whole weights into those of its copies."""
        shared, start = len(self.directions), len(self.directions) + self.kinds
        weights[start:] = (weights[start:] - np.tile(weights[:shared], (self.kinds, 1))) / self.copy
        return weights

    def _through_corrections(self, gradient: Floats) -> Floats:
        """Takes a gradient back through `_as_corrections`, by the chain rule."""
        shared, start = len(self.directions), len(self.directions) + self.kinds
        gradient[start:] /= self.copy
        gradient[:shared] -= gradient[start:].reshape(self.kinds, *gradient[:shared].shape).sum(0)
        return gradient


def _bears_on(direction: Direction | None, labels: Sequence[Label]) -> bool:
    is_conflict = direction is Direction.CONFLICT
    return Label.ENTAILMENT in labels or (is_conflict and Label.CONTRADICTION in labels)


def _moves(direction: Direction | None, labels: Sequence[Label]) -> Floats:
    """Gives a row for each move. A feature with no direction may make the same moves backwards.

    A gap may favour any label but entailment, and support does the opposite. A conflict favours
    contradiction most. Among RITE's five labels, that is the only constraint.
    """
    backwards = direction is Direction.SUPPORT
    favoured: list[list[Label]]
    if Label.ENTAILMENT not in labels:
        others = [each for each in labels if each is not Label.CONTRADICTION]
        favoured, backwards = [[each] for each in others[: len(labels) - 1]], True
    elif direction is Direction.CONFLICT and len(labels) == 3:
        favoured = [[Label.CONTRADICTION], [Label.CONTRADICTION, Label.UNKNOWN]]
    else:
        favoured = [[other] for other in labels if not other.entails]
    sign = -1.0 if backwards else 1.0
    moves = sign * np.array([[label in some for label in labels] for some in favoured])
    if len(labels) == 2:
        return np.asarray(moves[:, 1:] - moves[:, :1])
    return np.asarray(moves - moves.mean(axis=1, keepdims=True))


def _logistic(margins: Floats, targets: Floats) -> tuple[float, Floats]:
    """Gives the summed loss, and its derivative by each margin."""
    every = margins if margins.shape[1] > 1 else np.c_[np.zeros_like(margins), margins]
    totals = np.logaddexp.reduce(every, axis=1, keepdims=True)
    return float(totals.sum() - (margins * targets).sum()), np.exp(margins - totals) - targets


def _hinge(margins: Floats, targets: Floats) -> tuple[float, Floats]:
    signs = 2 * targets - 1
    shortfalls = np.maximum(0, 1 - signs * margins)
    return float((shortfalls**2).sum()), -2 * signs * shortfalls
