"""Whether an answer is supported: a threshold on its weakest claim."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace
from pydantic import Field

from rte_cli.core.decision import FAILURES, NO_CLAIM, UNCHECKED, Decision
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Examples, Row
from rte_cli.decide.threshold import Threshold


class Support(Threshold):
    """A threshold on the score of the aligner `claims`. Each claim is labelled by it too.

    Three-way, what falls below it is a contradiction if the model finds that likelier than not.
    A pair that could not be checked is unanswered, and is not learned from.
    """

    name = "support"
    tasks: ClassVar[tuple[Task, ...]] = (Task.TWO_WAY, Task.THREE_WAY)

    feature: str = Field(default="claims.score", description="The score of that aligner's group.")

    @property
    def group(self) -> str:
        return self.feature.rpartition(".")[0]

    def learn(self, examples: Examples) -> Any:
        checked = examples.subset(
            i for i, row in enumerate(examples.rows) if not self._failure(row)
        )
        return super().learn(checked.binary(label.entails for label in checked.labels))

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        decisions = super().judge(rows, Task.TWO_WAY)
        return [self._refined(row, each, task) for row, each in zip(rows, decisions, strict=True)]

    def groups_shown(self) -> tuple[str, ...]:
        return (self.group,)

    def _failure(self, row: Row) -> str | None:
        return next((n for n in (UNCHECKED, *FAILURES) if row.get(f"{self.group}.{n}")), None)

    def _refined(self, row: Row, decision: Decision, task: Task) -> Decision:
        if failure := self._failure(row):
            return Decision(
                Label.UNANSWERED, 0.0, 0.0, f"it could not be checked: {failure}", failure
            )
        if row.get(f"{self.group}.{NO_CLAIM}"):
            return Decision(task.labels[1], 0.0, 1.0, "the answer claims nothing", NO_CLAIM)
        if decision.label.entails or task is Task.TWO_WAY:
            return decision
        opposed = row.get(f"{self.group}.contradiction", 0.0)
        label = Label.CONTRADICTION if opposed > 1 / 2 else Label.UNKNOWN
        return replace(
            decision, label=label, confidence=decision.confidence * max(opposed, 1 - opposed)
        )
