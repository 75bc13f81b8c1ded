"""Rules that settle a pair before a decider is asked: a veto, a proof or a refutation."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rte_cli.core.decision import Decision
from rte_cli.core.labels import Label, Task
from rte_cli.decide.grounds import entailment_ground


class Override(NamedTuple):
    """Its confidence is its precision on the training pairs, with one right and one wrong added.

    A pair that it settles scores beyond all the scores that the decider gave the training pairs,
    and further beyond at a higher `rank`.
    """

    name: str  # what a pair is `decided by`
    feature: str
    label: Label | None  # None: the commonest other than entailment among the pairs that it meets
    rank: int  # positive for entailment
    title: str  # "a veto", "a proof"
    when_zero: bool = False  # it fires where the feature is not above 0
    certain: bool = True  # if not, it is dropped where the decider does clearly better in training

    def fires(self, row: Mapping[str, float]) -> bool:
        return (row.get(self.feature, 0) > 0) != self.when_zero

    def verdict(self, gold: Sequence[Label], task: Task) -> tuple[Label, float]:
        """A label and the confidence in it, from the training pairs that it settles."""
        label = self.label or max((e for e in task.labels if not e.entails), key=gold.count)
        return label, (gold.count(label) + 1) / (len(gold) + 2)

    def settle(self, row: Mapping[str, float], own: Decision, learned: Any) -> Decision:
        """`own` is the decider's. Untrained, a certain rule has confidence 1 and another 1/2."""
        untrained = str(self.label), 1.0 if self.certain else 0.5
        label, confidence = learned["verdicts"][self.name] if learned else untrained
        lowest, highest = (learned["lowest"], learned["highest"]) if learned else (0.0, 1.0)
        score = min(max(own.score, lowest), highest) + self.rank * (highest - lowest + 1)
        cause = f"{self.feature} is {row.get(self.feature, 0):g}"
        grounds = [entailment_ground(self.feature, not self.when_zero, self.rank > 0)]
        if self.label:
            reason = f"settled by {self.title}, as {cause}"
        else:
            reason = f"vetoed, because {cause}"
            grounds += [
                each for each in own.grounds if Label.NON_ENTAILMENT in (each.label, each.rival)
            ]
            if label != Label.NON_ENTAILMENT:
                reason += f"; {label} is the veto's label, by the training pairs that it met"
        shares = _beside(Label(label), confidence, own.probabilities)
        return Decision(Label(label), score, confidence, reason, self.name, tuple(grounds), shares)


def _beside(label: Label, confidence: float, own: Mapping[Label, float]) -> dict[Label, float]:
    """Gives the rule's label its confidence, and the others the rest in the decider's ratio."""
    others = {each: share + 1e-12 for each, share in own.items() if each is not label}
    scale = (1 - confidence) / (sum(others.values()) or 1)
    return (
        {each: share * scale for each, share in others.items()} | {label: confidence} if own else {}
    )


def first_firing(overrides: Sequence[Override], row: Mapping[str, float]) -> Override | None:
    return next((each for each in overrides if each.fires(row)), None)
