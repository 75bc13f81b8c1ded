"""A model's own class probabilities, corrected as far as the training set warrants."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np
from pydantic import Field

from rte_cli.core.decision import Ground, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Examples, Row
from rte_cli.decide.grounds import contests, weightiest
from rte_cli.decide.top_class import Floats, TopClass, matrix


class Calibrated(TopClass):
    """A model's top class; once trained, with a temperature, biases and weights for other features.

    P(label) ∝ exp(sharpness · log p(label) + bias(label) + weights(label) · features), at the mode
    of a normal prior that is centred on the model as it is. So few pairs change little. Entailing
    pairs and the others weigh the same in all, so a training set's skew is not passed on.

    A pair that a language model left unanswered stays so, and is not learned from.
    """

    name = "calibrated"
    trains = True

    features: tuple[str, ...] = Field(
        default=(), description="Other features to weigh; `*` matches anything."
    )
    bias_spread: float = Field(
        default=0.5, ge=0, description="The prior's deviation for a bias; 0 keeps the top class."
    )
    weight_spread: float = Field(
        default=0.1, gt=0, description="The same for the weight of a standardised feature."
    )

    def features_read(self) -> tuple[str, ...]:
        return (*super().features_read(), *self.features)

    def features_weighed(self) -> Sequence[str]:
        return self.state["names"] if self.state else ()

    def works_untrained(self) -> bool:
        return not self.features

    def learn(self, examples: Examples) -> Any:
        from scipy.optimize import minimize
        from scipy.special import log_softmax

        examples = examples.subset(
            i for i, row in enumerate(examples.rows) if not self._failure(row)
        )
        if len(set(examples.labels)) < 2:
            return None
        seen = {name for row in examples.rows for name in row}
        names = sorted(n for n in seen if any(fnmatchcase(n, each) for each in self.features))
        values = matrix(examples.rows, names)
        means, scales = values.mean(axis=0), np.where(np.ptp(values, axis=0), values.std(axis=0), 1)
        inputs = np.c_[np.ones(len(values)), (values - means) / scales]
        own = self._logarithms(examples.rows, examples.task)
        gold = np.array(
            [[each is label for label in examples.task.labels] for each in examples.labels]
        )
        entails = np.array([label.entails for label in examples.labels])
        shares = np.where(entails, entails.mean(), 1 - entails.mean())
        importance = (min(shares) / shares)[:, None]
        spreads = np.c_[[self.bias_spread, *[self.weight_spread] * len(names)]]

        def unpack(point: Floats) -> tuple[float, Floats]:
            return np.exp(point[0]), point[1:].reshape(len(spreads), -1) * spreads

        def loss(point: Floats) -> tuple[float, Floats]:
            sharpness, weights = unpack(point)
            logarithms = log_softmax(sharpness * own + inputs @ weights, axis=1)
            error = importance * (np.exp(logarithms) - gold)
            slope = np.r_[sharpness * (error * own).sum(), (inputs.T @ error * spreads).ravel()]
            return point @ point / 2 - importance[:, 0] @ logarithms[gold], slope + point

        start = np.zeros(1 + len(spreads) * own.shape[1])
        sharpness, weights = unpack(minimize(loss, start, jac=True, method="BFGS").x)
        return {
            "labels": list(examples.task.labels),
            "names": names,
            "means": means.tolist(),
            "scales": scales.tolist(),
            "sharpness": round(float(sharpness), 6),
            "weights": weights.round(6).tolist(),
        }

    def summary(self) -> Summary:
        if not self.state:
            return Summary(f"The top class of {self.group}, untrained")
        labels, weights = self.state["labels"], np.array(self.state["weights"])
        biases = ", ".join(f"{a} {b:+.2f}" for a, b in zip(labels, weights[0], strict=True))
        toward = weights[1:] @ [1 if Label(label).entails else -1 for label in labels]
        return Summary(
            f"{self.group} at temperature {1 / self.state['sharpness']:.2f}, with biases {biases}",
            weights=dict(zip(self.state["names"], toward.round(6).tolist(), strict=True)),
            weight_kind="weight toward entailment, on scaled features",
        )

    def _grounds(
        self, row: Row, labels: Sequence[Label], shares: list[float]
    ) -> tuple[Ground, ...]:
        grounds = list(super()._grounds(row, labels, shares))
        if names := self.features_weighed():
            state = self.state
            (values,) = (matrix([row], names) - state["means"]) / state["scales"]
            weights = np.array(state["weights"])[1:]
            for contest in contests(labels, shares):
                terms = values * (weights[:, contest.winner] - weights[:, contest.loser])
                grounds += weightiest(contest, names, values, terms)
        return tuple(grounds)

    def _logits(self, rows: Sequence[Row], task: Task) -> tuple[Floats, str]:
        own = self._logarithms(rows, task)
        if not (state := self.state):
            return own, f"{self.group}, untrained,"
        values = (matrix(rows, state["names"]) - state["means"]) / state["scales"]
        logits = state["sharpness"] * own + np.c_[np.ones(len(rows)), values] @ state["weights"]
        return logits, f"{self.group}, calibrated,"
