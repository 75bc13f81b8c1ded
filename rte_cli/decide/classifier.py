"""A scikit-learn classifier, tuned by cross-validation on the training set.

The state holds the training features and the chosen parameters, and the estimator is fitted again
from them. So a stored run needs no pickle, and outlives an upgrade of scikit-learn.
"""

import logging
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import product
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, field_validator

from rte_cli.core.decision import Decision, Summary
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.core.options import Misnamed
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.estimators import ESTIMATORS
from rte_cli.decide.folds import folds, most_folds

log = logging.getLogger(__name__)

_SPARSE_FROM = 300  # columns
_CHECKED = 50  # training pairs whose probabilities are stored
_LEAST_OF_A_KIND = 20  # training pairs
_SHOWN = 40  # weights in a summary
_GROUNDS = 3  # features named on each side of a decision
_LEAST_TERM = 0.05  # that is worth naming


class Classifier(Decider):
    """A classifier over any features. Its score is the probability of entailment."""

    name = "classifier"

    model: str = Field(default="logistic", description=f"One of {', '.join(ESTIMATORS)}.")
    features: tuple[str, ...] = Field(
        default=("*",), min_length=1, description="The features to use; `*` matches anything."
    )
    parameters: dict[str, Any] = Field(
        default={}, description="The estimator's parameters: a value, or a list of values to try."
    )
    by: str | None = Field(
        default=None,
        description="Features that mark kinds of pair, such as `task.*`. Each kind with at least "
        f"{_LEAST_OF_A_KIND} training pairs gets corrections to the weights that all share.",
    )
    folds: int = Field(default=5, ge=2, description="Folds for tuning.")
    scaling: Literal["standard", "range"] = Field(
        default="standard",
        description="To unit variance, or into [-1, 1], which does not blow up rare features. "
        "A sparse matrix always gets `range`.",
    )

    @field_validator("model")
    @classmethod
    def _known_model(cls, model: str) -> str:
        if model not in ESTIMATORS:
            raise Misnamed("model", model, ESTIMATORS)
        return model

    @field_validator("parameters")
    @classmethod
    def _known_parameters(cls, parameters: dict[str, Any], info: Any) -> dict[str, Any]:
        if parameters and "model" in info.data:
            valid = ESTIMATORS[info.data["model"]].make({}, 0).get_params()
            for name, value in parameters.items():
                if name not in valid:
                    raise Misnamed("parameter", name, valid, key=name)
                if value == []:
                    raise ValueError(f"{name} has no value to try")
        return parameters

    def features_read(self) -> tuple[str, ...]:
        return self.features

    def learn(self, examples: Examples) -> Any:
        seen = Counter(name for row in examples.rows for name in row)
        marks = {name for name in seen if self.by and fnmatchcase(name, self.by)}
        names = sorted(
            name
            for name in seen.keys() - marks
            if any(fnmatchcase(name, each) for each in self.features)
        )
        kinds = sorted(name for name in marks if seen[name] >= _LEAST_OF_A_KIND and names)
        columns = {name: column for column, name in enumerate(names + kinds)}
        state: dict[str, Any] = {
            "names": names,
            "kinds": kinds,
            "rows": [
                [[columns[name], value] for name, value in row.items() if value and name in columns]
                for row in examples.rows
            ],
            "labels": list(examples.labels),
            "seed": examples.seed,
            "scaling": self.scaling,
        }
        with _steady():
            training = _Training(self.model, state)
            state["parameters"] = self._tune(training, examples)
            fitted = training.fit(state["parameters"])
            state["check"] = _probabilities(fitted, training.matrix[:_CHECKED]).round(6).tolist()
        return state

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        training, fitted = self._fitted
        matrix = training.vectorise(rows)
        with _steady():
            probabilities = _probabilities(fitted, matrix)
            grounds = _grounds(fitted, matrix, list(training.columns))
        labels = [Label(each) for each in fitted.classes_]
        scores = probabilities[:, [label.entails for label in labels]].sum(axis=1)
        return [
            Decision(
                labels[row.argmax()],
                float(score),
                float(row.max()),
                f"{self.model} gives "
                + ", ".join(f"{label} {p:.2f}" for label, p in zip(labels, row, strict=True))
                + why,
            )
            for row, score, why in zip(probabilities, scores, grounds, strict=True)
        ]

    def summary(self) -> Summary:
        names, fitted = self.state["names"], self._fitted[1]
        chosen = ", ".join(f"{key}={value}" for key, value in self.state["parameters"].items())
        description = f"{self.model} over {len(names)} features" + (chosen and f" ({chosen})")
        if kinds := self.state["kinds"]:
            description += f", with corrections for {', '.join(kinds)}"
        if (weights := _weights(fitted)) is not None:
            kind = "weight toward entailment, on scaled features"
        elif hasattr(fitted[-1], "feature_importances_"):
            weights, kind = fitted[-1].feature_importances_, "importance"
        else:
            return Summary(description)
        weights = weights[: len(names)]  # those that all kinds share
        order = np.argsort(-np.abs(weights), kind="stable")[:_SHOWN]
        shown = {names[i]: round(float(weights[i]), 6) for i in order}
        return Summary(description, weights=shown, weight_kind=kind)

    def _tune(self, training: "_Training", examples: Examples) -> dict[str, Any]:
        given = {k: v if isinstance(v, list) else [v] for k, v in self.parameters.items()}
        grid = ESTIMATORS[self.model].grid | given
        candidates = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
        count = min(self.folds, most_folds(examples.labels, examples.texts))
        if count < 2 or len(candidates) == 1:
            return candidates[-1]
        splits = folds(examples.labels, examples.texts, count, examples.seed)
        return max(candidates, key=lambda each: sum(training.right(each, *s) for s in splits))

    @cached_property
    def _fitted(self) -> "tuple[_Training, Any]":
        with _steady():
            training = _Training(self.model, self.state)
            fitted = training.fit(self.state["parameters"])
            again = _probabilities(fitted, training.matrix[:_CHECKED])
        if (drift := np.abs(again - self.state["check"]).max()) > 1e-3:
            log.warning(
                "This version of scikit-learn fits the stored classifier differently: its "
                f"probabilities move by up to {drift:.3f}. The run's manifest.json names the "
                "version that gives the stored ones."
            )
        return training, fitted


class _Training:
    """The training set as a matrix. Open vocabularies stay sparse where the estimator allows."""

    def __init__(self, model: str, state: dict[str, Any]) -> None:
        from sklearn.utils import get_tags

        self.estimator, self.seed = ESTIMATORS[model], state["seed"]
        self.kinds = len(state["kinds"])
        self.columns = {name: column for column, name in enumerate(state["names"] + state["kinds"])}
        self.sparse = (
            len(self.columns) >= _SPARSE_FROM
            and not self.kinds
            and get_tags(self.estimator.make({}, 0)).input_tags.sparse
        )
        self.ranged = self.sparse or state["scaling"] == "range"
        self.matrix = self._matrix(state["rows"])
        self.labels = np.array([str(label) for label in state["labels"]])

    def vectorise(self, rows: Sequence[Row]) -> Any:
        columns = self.columns
        return self._matrix([[(columns[n], row[n]) for n in row if n in columns] for row in rows])

    def fit(self, parameters: dict[str, Any], chosen: Any = slice(None)) -> Any:
        from sklearn.dummy import DummyClassifier
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import MaxAbsScaler, StandardScaler

        from rte_cli.learning.kinds import ByKind

        matrix, labels = self.matrix[chosen], self.labels[chosen]
        varies = (matrix.max(axis=0) - matrix.min(axis=0)).max() > 0
        learnable = varies and len(set(labels)) > 1
        estimator = self.estimator.make(parameters, self.seed) if learnable else DummyClassifier()
        scaler = MaxAbsScaler() if self.ranged else StandardScaler()
        if self.kinds:
            scaler = ByKind(scaler, self.kinds)
        try:
            return make_pipeline(scaler, estimator).fit(matrix, labels)
        except ValueError as error:
            raise RteError(f"The classifier cannot be fitted: {error}") from error

    def right(self, parameters: dict[str, Any], train: list[int], held: list[int]) -> int:
        fitted = self.fit(parameters, train)
        best = _probabilities(fitted, self.matrix[held]).argmax(axis=1)
        return int((fitted.classes_[best] == self.labels[held]).sum())

    def _matrix(self, rows: Sequence[Sequence[Sequence[Any]]]) -> Any:
        from scipy.sparse import csr_matrix

        values = [value for row in rows for _, value in row]
        columns = [column for row in rows for column, _ in row]
        starts = np.cumsum([0, *map(len, rows)])
        shape = (len(rows), max(len(self.columns), 1))
        matrix = csr_matrix((values, columns, starts), shape, dtype=float).sorted_indices()
        return matrix if self.sparse else matrix.toarray()


def _weights(fitted: Any) -> NDArray[np.float64] | None:
    """Toward entailment, where the model is linear."""
    if not hasattr(fitted[-1], "coef_"):
        return None
    signs = np.where([Label(each).entails for each in fitted.classes_], 1, -1)
    return np.asarray(signs[-len(fitted[-1].coef_) :] @ fitted[-1].coef_)


def _grounds(fitted: Any, matrix: Any, names: Sequence[str]) -> list[str]:
    """For each pair, the features whose terms in a linear model weigh most on either side."""
    from scipy.sparse import csr_matrix

    if (weights := _weights(fitted)) is None:
        return [""] * matrix.shape[0]
    columns = np.arange(len(weights))
    gather = csr_matrix((weights, (columns, getattr(fitted[0], "origins_", columns))))
    table = (csr_matrix(fitted[0].transform(matrix)) @ gather).tolil()
    found = []
    for values, places in zip(table.data, table.rows, strict=True):
        terms = sorted(zip(values, places, strict=True), key=lambda term: -abs(term[0]))
        text = ""
        for side, sign in (("for", 1), ("against", -1)):
            shown = [f"{names[at]} {term:+.2f}" for term, at in terms if sign * term >= _LEAST_TERM]
            text += f"; {side}: {', '.join(shown[:_GROUNDS])}" if shown else ""
        found.append(text)
    return found


def _probabilities(fitted: Any, matrix: Any) -> NDArray[np.float64]:
    """A support vector machine has none, so its margins go through a softmax, uncalibrated."""
    from scipy.special import softmax

    if hasattr(fitted, "predict_proba"):
        return np.asarray(fitted.predict_proba(matrix))
    margins = fitted.decision_function(matrix)
    return np.asarray(softmax(np.c_[-margins, margins] if margins.ndim == 1 else margins, axis=1))


@contextmanager
def _steady() -> Iterator[None]:
    """One thread, so that sums come out the same however many jobs there are."""
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        yield
