"""LogitBoost: Algorithm 6 of Friedman, Hastie and Tibshirani, "Additive logistic regression"."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

Floats = NDArray[np.float64]

_LEAST_WEIGHT = 1e-12  # where a probability has reached 0 or 1


class Addend(NamedTuple):
    """A function of one feature x: offset + slope x + step [x > cut]."""

    feature: int
    offset: float
    slope: float = 0.0
    step: float = 0.0
    cut: float = 0.0

    def __call__(self, matrix: Floats) -> Floats:
        values = matrix[:, self.feature]
        return self.offset + self.slope * values + self.step * (values > self.cut)


Learner = Callable[[Floats, Floats], Addend]
"""From responses and weights to their weighted least-squares fit."""


class LogitBoost(ClassifierMixin, BaseEstimator):
    """An additive logistic model, fitted by Newton steps.

    Each round fits, for each of the J classes, a function f to z = (y - p) / (p (1 - p)) with
    weights p (1 - p), and adds (J - 1) / J (f - the classes' mean f) to the class's F. Then
    p = softmax(F). With two classes this is the paper's Algorithm 3.

    `base` is "stump", or "line" for a regression on one feature, which is Weka's SimpleLogistic.
    `max_response` bounds |z|, as the paper advises.
    """

    def __init__(
        self,
        n_estimators: int = 10,
        learning_rate: float = 1.0,
        base: str = "stump",
        max_response: float = 3.0,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.base = base
        self.max_response = max_response

    def _check_parameters(self) -> None:
        check_scalar(self.n_estimators, "n_estimators", Integral, min_val=1)
        positive = {"target_type": Real, "min_val": 0, "include_boundaries": "right"}
        check_scalar(self.learning_rate, "learning_rate", max_val=1, **positive)
        check_scalar(self.max_response, "max_response", max_val=np.inf, **positive)
        if self.base not in ("stump", "line"):
            raise ValueError(f"base is {self.base!r}, and must be 'stump' or 'line'.")

    def fit(self, X: Any, y: Any) -> Self:
        self._check_parameters()
        matrix, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self.classes_, positions = np.unique(y, return_inverse=True)
        targets = np.eye(len(self.classes_))[positions]
        learn = _stumps(matrix) if self.base == "stump" else _lines(matrix)
        sums = np.zeros_like(targets)
        self.terms_: list[list[Addend]] = []
        self.feature_importances_ = np.zeros(matrix.shape[1])
        for _ in range(self.n_estimators):
            p = softmax(sums, axis=1)
            weights = np.maximum(p * (1 - p), _LEAST_WEIGHT)
            responses = np.clip((targets - p) / weights, -self.max_response, self.max_response)
            terms = list(map(learn, responses.T, weights.T))
            sums += self._update(terms, matrix)
            self.terms_.append(terms)
            for term, weight in zip(terms, weights.T, strict=True):
                fitted = term(matrix)
                gain = weight @ (fitted - np.average(fitted, weights=weight)) ** 2
                self.feature_importances_[term.feature] += gain
        self.feature_importances_ /= self.feature_importances_.sum() or 1
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        matrix = validate_data(self, X, dtype=float, reset=False)
        return np.asarray(softmax(sum(self._update(each, matrix) for each in self.terms_), axis=1))

    def predict(self, X: Any) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _update(self, terms: list[Addend], matrix: Floats) -> Floats:
        fitted = np.column_stack([term(matrix) for term in terms])
        centred: Floats = fitted - fitted.mean(axis=1, keepdims=True)
        return self.learning_rate * (1 - 1 / len(terms)) * centred


def _stumps(matrix: Floats) -> Learner:
    """Gives the learner that fits a stump: one cut of one feature.

    Each feature is sorted once, so that a round tries every cut with two running sums.
    """
    order = np.argsort(matrix.T, axis=1, kind="stable")
    values = np.take_along_axis(matrix.T, order, axis=1)
    features, places = np.nonzero(values[:, :-1] < values[:, 1:])

    def learn(responses: Floats, weights: Floats) -> Addend:
        mass, total = weights.sum(), weights @ responses
        if not len(features):
            return Addend(0, total / mass)
        low_mass, low_total = (
            each[order].cumsum(axis=1)[features, places] for each in (weights, weights * responses)
        )
        high_mass = np.maximum(mass - low_mass, _LEAST_WEIGHT)
        low, high = low_total / low_mass, (total - low_total) / high_mass
        best = (low**2 * low_mass + high**2 * high_mass).argmax()
        feature, place = features[best], places[best]
        cut = values[feature, place : place + 2].mean()
        return Addend(int(feature), low[best], step=high[best] - low[best], cut=cut)

    return learn


def _lines(matrix: Floats) -> Learner:
    varies = np.ptp(matrix, axis=0) > 0

    def learn(responses: Floats, weights: Floats) -> Addend:
        means = np.average(matrix, axis=0, weights=weights)
        centred = matrix - means
        covariances, variances = (weights * responses) @ centred, weights @ centred**2
        slopes = np.divide(covariances, variances, out=np.zeros_like(means), where=varies)
        best = int((slopes * covariances).argmax())
        offset = np.average(responses, weights=weights) - slopes[best] * means[best]
        return Addend(best, offset, slopes[best])

    return learn
