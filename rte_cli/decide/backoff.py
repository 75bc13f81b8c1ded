"""A first stage that settles the pairs that it can prove, and a decider for the rest."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace
from pydantic import Field

from rte_cli.core.decision import Decision, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row

PROOF, REFUTATION, BACK_OFF = "proof", "refutation", "back-off"


class BackOff(Decider):
    """Entailment where a feature says it is proved, contradiction where refuted, else `otherwise`.

    A settled pair's confidence is that stage's precision on the training pairs, with one right and
    one wrong added. Its score lies beyond those of all the training pairs that were backed off.
    """

    name = "back_off"
    tasks = (Task.TWO_WAY, Task.THREE_WAY)

    proved: str = Field(description="The feature that is above 0 where entailment is proved.")
    refuted: str | None = Field(default=None, description="The same for contradiction.")
    otherwise: Decider = Field(description="It learns from, and decides, the other pairs.")

    def features_read(self) -> tuple[str, ...]:
        return (self.proved, *filter(None, [self.refuted]))

    def trained(self, examples: Examples) -> Self:
        stages = [self._stage(row) for row in examples.rows]
        rest = examples.subset(i for i, stage in enumerate(stages) if stage == BACK_OFF)
        otherwise = self.otherwise.trained(rest if len(set(rest.labels)) > 1 else examples)
        scores = [each.score for each in otherwise.judge(examples.rows, examples.task)]
        precision = {}
        for name in (PROOF, REFUTATION):
            gold = [g for g, stage in zip(examples.labels, stages, strict=True) if stage == name]
            precision[name] = (gold.count(_label(name, examples.task)) + 1) / (len(gold) + 2)
        state = {"precision": precision, "lowest": min(scores), "highest": max(scores)}
        return self.replace(otherwise=otherwise, state=state)

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        decisions = self.otherwise.judge(rows, task)
        return [self._settle(row, each, task) for row, each in zip(rows, decisions, strict=True)]

    def summary(self) -> Summary:
        inner = self.otherwise.summary()
        first = " or ".join(self.features_read())
        return replace(inner, description=f"Settled by {first}. Otherwise: {inner.description}")

    def _stage(self, row: Row) -> str:
        if row.get(self.proved, 0) > 0:
            return PROOF
        return REFUTATION if self.refuted and row.get(self.refuted, 0) > 0 else BACK_OFF

    def _settle(self, row: Row, fallback: Decision, task: Task) -> Decision:
        if (stage := self._stage(row)) == BACK_OFF:
            return replace(fallback, reason=f"nothing is proved; {fallback.reason}", rule=stage)
        lowest, highest = self.state["lowest"], self.state["highest"]
        shift = (highest - lowest + 1) * (1 if stage == PROOF else -1)
        score = min(max(fallback.score, lowest), highest) + shift
        reason = f"settled by a {stage}, as {self.proved if stage == PROOF else self.refuted} is 1"
        return Decision(_label(stage, task), score, self.state["precision"][stage], reason, stage)


def _label(stage: str, task: Task) -> Label:
    if stage == PROOF:
        return Label.ENTAILMENT
    return Label.NON_ENTAILMENT if task is Task.TWO_WAY else Label.CONTRADICTION
