"""The class that a model itself finds likeliest."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from rte_cli.core.decision import FAILURES, Decision, Ground, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.grounds import answering, entailment_ground
from rte_cli.metrics.classes import CLASSES

Floats = NDArray[np.float64]

_LEAST = 1e-6  # a probability, so that its logarithm is finite


class TopClass(Decider):
    """A model's likeliest class, with nothing learned. A pair that it left unanswered stays so."""

    name = "top_class"
    trains = False

    group: str = Field(
        description="The group whose aligner, `evidence` or `chat`, gives the probabilities."
    )
    reverse: str | None = Field(
        default=None, description="The same group run in reverse, which labels=rite needs."
    )

    @property
    def tasks(self) -> tuple[Task, ...]:  # type: ignore[override]
        return tuple(task for task in Task if self.reverse or task is not Task.RITE)

    def features_read(self) -> tuple[str, ...]:
        groups = filter(None, [self.group, self.reverse])
        return tuple(f"{group}.{name}" for group in groups for name in CLASSES)

    def works_untrained(self) -> bool:
        return True

    def learn(self, examples: Examples) -> Any:
        return None

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        (logits, source), labels = self._logits(rows, task), task.labels
        weights = np.exp(logits - logits.max(1, keepdims=True))  # importing SciPy's softmax is slow
        return [
            Decision(Label.UNANSWERED, 0.0, 0.0, f"the model gave no answer: {failure}", failure)
            if (failure := self._failure(row))
            else Decision(
                labels[shares.argmax()],
                float(shares[[label.entails for label in labels]].sum()),
                float(shares.max()),
                f"{source} gives "
                + ", ".join(f"{label} {p:.2f}" for label, p in zip(labels, shares, strict=True)),
                grounds=self._grounds(row, labels, shares.tolist()),
                probabilities=dict(zip(labels, shares.tolist(), strict=True)),
            )
            for row, shares in zip(rows, weights / weights.sum(1, keepdims=True), strict=True)
        ]

    def title(self) -> str:
        return "a model that reads the whole pair"

    def score_meaning(self) -> str:
        return "the probability of entailment, from 0 to 1"

    def groups_shown(self) -> tuple[str, ...]:
        return (self.group,)

    def summary(self) -> Summary:
        return Summary(f"The top class of {self.group}")

    def _logits(self, rows: Sequence[Row], task: Task) -> tuple[Floats, str]:
        """Gives a column for each label, and what a reason calls their source."""
        return self._logarithms(rows, task), self.group

    def _grounds(
        self, row: Row, labels: Sequence[Label], shares: list[float]
    ) -> tuple[Ground, ...]:
        """Gives the model's likeliest class in each direction, before any calibration."""

        def own(group: str) -> tuple[Ground, ...]:
            top = max(CLASSES, key=lambda name: row.get(f"{group}.{name}", 0))
            return (entailment_ground(f"{group}.{top}", True, top == "entailment"),)

        if not (self.reverse and Label.REVERSE in labels):
            return own(self.group)
        names = (f"{each} in the reverse direction" for each in Task.TWO_WAY.labels)
        return own(self.group) + answering(own(self.reverse), *names)

    def _failure(self, row: Row) -> str | None:
        groups = list(filter(None, [self.group, self.reverse]))
        return next((n for n in FAILURES for group in groups if row.get(f"{group}.{n}")), None)

    def _logarithms(self, rows: Sequence[Row], task: Task) -> Floats:
        """Gives each label's log-probability. RITE's two directions count as independent."""

        def read(group: str | None) -> Floats:
            shares = matrix(rows, [f"{group}.{name}" for name in CLASSES])
            return np.asarray(np.log(shares.clip(_LEAST)).T)

        entailment, neutral, contradiction = read(self.group)
        other = np.maximum(neutral, contradiction)
        if task is Task.TWO_WAY:
            return np.column_stack([entailment, other])
        if task is Task.THREE_WAY:
            return np.column_stack([entailment, neutral, contradiction])
        back = read(self.reverse)
        other_back = back[1:].max(axis=0)
        return np.column_stack(
            [
                entailment + other_back,
                other + back[0],
                entailment + back[0],
                np.maximum(contradiction + other_back, other + back[2]),
                neutral + back[1],
            ]
        )


def matrix(rows: Sequence[Row], names: Sequence[str]) -> Floats:
    values = [[row.get(name, 0.0) for name in names] for row in rows]
    return np.array(values, dtype=float).reshape(len(rows), len(names))
