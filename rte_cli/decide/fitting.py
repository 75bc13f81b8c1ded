"""Fits and tunes a scikit-learn estimator on a table of features."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from rte_cli.core.description import Direction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.progress import Advance
from rte_cli.decide.estimators import ESTIMATORS, Cells, Estimator
from rte_cli.decide.folds import Fold
from rte_cli.decide.linear import COPY, Linear, by_kind
from rte_cli.learning.directed import DirectedLinear


@dataclass(frozen=True)
class Learner:
    """An estimator with its training set. The columns of `rows` are `names` and then `kinds`."""

    DATA: ClassVar = ("names", "kinds", "rows", "labels", "seed", "scaling")

    estimator: Estimator
    names: list[str]
    kinds: list[str]
    rows: Cells
    labels: Sequence[str]
    seed: int
    scaling: str
    directions: Sequence[Direction | None] = ()  # of the features, for a linear model

    def best(
        self, candidates: list[dict[str, Any]], splits: list[Fold], advance: Advance
    ) -> dict[str, Any]:
        """Gives the parameters that get most held-out pairs right. The first of equals wins."""
        right, gold = np.zeros(len(candidates)), self._gold
        with _fitting():
            for train, held in filter(lambda split: self._is_learnable(split[0]), splits):
                scaling = self._pipeline("passthrough")
                known = scaling.fit_transform(self._matrix[train])
                unseen = scaling.transform(self._matrix[held])
                for at, parameters in enumerate(candidates):
                    model = self._model(parameters).fit(known, gold[train])
                    right[at] += (model.predict(unseen) == gold[held]).sum()
                    advance(1)
        return candidates[right.argmax()]

    def fit(self, parameters: dict[str, Any]) -> Any:
        """Gives a `Linear` if the estimator is linear or has nothing to learn, else a pipeline."""
        kinds, width = len(self.kinds), self._matrix.shape[1]
        if not self._is_learnable(slice(None)):
            labels, counts = np.unique(self._gold, return_counts=True)
            weights = [[0.0] * by_kind(np.zeros((1, width)), kinds).shape[1]] * len(labels)
            priors = np.log(counts).tolist()
            return Linear(
                list(map(Label, labels)), [0.0] * width, [1.0] * width, kinds, weights, priors
            )
        with _fitting():
            pipeline = self._pipeline(self._model(parameters))
            fitted = pipeline.fit(self._matrix, self._gold)
        if not self.estimator.linear:
            return fitted
        scaler, model = (
            fitted[0].named_transformers_["features"] if kinds else fitted[0],
            fitted[-1],
        )
        centres, intercepts = getattr(scaler, "mean_", np.zeros(width - kinds)), model.intercept_
        if self.scaling == "range" and isinstance(self._matrix, np.ndarray) and not kinds:
            # The same margins, with terms that say how a pair differs from the usual one.
            centres = self._matrix.mean(axis=0)
            intercepts = intercepts + model.coef_ @ (centres / scaler.scale_)
        return Linear(
            list(map(Label, model.classes_)),
            centres.tolist() + [0.0] * kinds,
            scaler.scale_.tolist() + [1.0] * kinds,
            kinds,
            model.coef_.tolist(),
            np.broadcast_to(intercepts, len(model.coef_)).tolist(),
        )

    def _model(self, parameters: dict[str, Any]) -> Any:
        if not any(self.directions):
            return self.estimator.make(parameters, self.seed)
        hinge = self.estimator is ESTIMATORS["svm_linear"]
        return DirectedLinear(self.directions, parameters["C"], hinge, len(self.kinds), COPY)

    @cached_property
    def _matrix(self) -> Any:
        return self.estimator.matrix(self.rows, len(self.names + self.kinds), len(self.kinds))

    @cached_property
    def _gold(self) -> Any:
        return np.array([str(label) for label in self.labels])

    def _is_learnable(self, chosen: Any) -> bool:
        matrix = self._matrix[chosen]
        return (matrix.max(axis=0) - matrix.min(axis=0)).max() > 0 and len(
            set(self._gold[chosen])
        ) > 1

    def _pipeline(self, model: Any) -> Any:
        from sklearn.compose import ColumnTransformer
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, StandardScaler

        ranged = self.scaling == "range" or not isinstance(self._matrix, np.ndarray)
        scaler = MaxAbsScaler() if ranged else StandardScaler()
        if not (kinds := len(self.kinds)):
            return Pipeline([("scale", scaler), ("model", model)])
        shared = ColumnTransformer([("features", scaler, slice(-kinds))], remainder="passthrough")
        copies = FunctionTransformer(by_kind, kw_args={"kinds": kinds})
        return Pipeline([("scale", shared), ("copy", copies), ("model", model)])


@contextmanager
def _fitting() -> Iterator[None]:
    try:
        with one_thread():
            yield
    except ValueError as error:
        raise RteError(f"The classifier cannot be fitted: {error}") from error


@contextmanager
def one_thread() -> Iterator[None]:
    """Keeps the libraries to one thread, so that sums do not depend on the number of jobs."""
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        yield
