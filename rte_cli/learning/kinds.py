"""Feature augmentation for domain adaptation: shared weights, and corrections for each domain."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin, clone

# A regulariser restrains a larger column less: a kind shifts its intercept almost freely.
_MARK = 3.0
_COPY = 0.7


class ByKind(TransformerMixin, BaseEstimator):
    """Scales the features, and appends a copy of them for each kind of example.

    The last `kinds` columns mark the kinds. A copy is zero outside its kind, so its weights are
    corrections to the shared ones, and an example of no known kind gets the shared ones alone.
    Out come the features, the marks and the copies; `origins_` has the input column of each.
    """

    def __init__(self, scaler: Any, kinds: int) -> None:
        self.scaler, self.kinds = scaler, kinds

    def fit(self, matrix: NDArray[np.float64], labels: Any = None) -> Self:
        columns = np.arange(matrix.shape[1])
        self.scaler_ = clone(self.scaler).fit(matrix[:, : -self.kinds])
        self.origins_ = np.r_[columns, np.tile(columns[: -self.kinds], self.kinds)]
        return self

    def transform(self, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        shared, marks = self.scaler_.transform(matrix[:, : -self.kinds]), matrix[:, -self.kinds :]
        copies = (_COPY * mark[:, None] * shared for mark in marks.T)
        return np.hstack([shared, _MARK * marks, *copies])
