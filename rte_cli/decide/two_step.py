"""Three labels by two binary decisions, after Wang, Zhang and Neumann."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from rte_cli.core.decision import Decision, Summary, in_two_steps
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.grounds import answering


class TwoStep(Decider):
    """First unknown against the rest, then entailment against contradiction.

    Each step is any two-way decider. The score is the product of the two steps' confidences in
    "related" and in "entailed". The two-way task has no unknown pairs, so `entailed` decides alone.
    """

    name = "two_step"
    tasks = (Task.TWO_WAY, Task.THREE_WAY)

    related: Decider = Field(description="Says yes to entailment and to contradiction.")
    entailed: Decider = Field(description="Says yes to entailment, among the related pairs.")

    def trained(self, examples: Examples) -> Self:
        if examples.task is Task.TWO_WAY:
            return self.replace(entailed=self.entailed.train(examples))
        related = [label != Label.UNKNOWN for label in examples.labels]
        rest = examples.subset(i for i, yes in enumerate(related) if yes or not any(related))
        return self.replace(
            related=self.related.train(examples.binary(related)),
            entailed=self.entailed.train(rest.asking(Label.ENTAILMENT)),
            state="three-way",
        )

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        second = self.entailed.decide(rows, Task.TWO_WAY)
        if task is Task.TWO_WAY:
            return second
        return list(map(_combine, self.related.decide(rows, Task.TWO_WAY), second))

    def title(self) -> str:
        if self.state is None:
            return self.entailed.title()
        return f"{self.related.title()} (related?), then {self.entailed.title()} (entailed?)"

    def score_meaning(self) -> str:
        if self.state is None:
            return self.entailed.score_meaning()
        return "the confidence that the pair is related, times the confidence that it is entailed"

    def summary(self) -> Summary:
        second = self.entailed.summary()
        if self.state is None:
            return second
        first = self.related.summary()
        return Summary(f"Related? {first.description}. Entailed? {second.description}")


def _combine(first: Decision, second: Decision) -> Decision:
    related, entailed = (
        each.confidence if each.label.entails else 1 - each.confidence for each in (first, second)
    )
    score = related * entailed
    shares = in_two_steps(Label.UNKNOWN, 1 - related, second, Label.ENTAILMENT, Label.CONTRADICTION)
    grounds = answering(first.grounds, "entailment or contradiction", Label.UNKNOWN)
    if not first.label.entails:
        reason = f"unrelated: {first.reason}"
        return Decision(Label.UNKNOWN, score, first.confidence, reason, "", grounds, shares)
    grounds = answering(second.grounds, Label.ENTAILMENT, Label.CONTRADICTION) + grounds
    label = Label.ENTAILMENT if second.label.entails else Label.CONTRADICTION
    reason = f"related: {first.reason}; then {second.reason}"
    return Decision(label, score, first.confidence * second.confidence, reason, "", grounds, shares)
