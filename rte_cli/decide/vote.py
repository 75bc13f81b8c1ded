"""The majority of an ensemble's members."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from rte_cli.core.decision import Decision, Ground, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row


class Vote(Decider):
    """The label that most members give. Their summed confidence breaks a tie.

    The confidence is the winner's share of the votes. The score is the number of votes for
    entailment, plus the members' mean `probability` of it, over the number of members plus 1.
    """

    name = "vote"

    def features_read(self) -> tuple[str, ...]:
        return ("*.label.*",)

    def works_untrained(self) -> bool:
        return True

    def learn(self, examples: Examples) -> Any:
        return None

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        return [_count(row, task) for row in rows]

    def title(self) -> str:
        return "a vote of the members"

    def score_meaning(self) -> str:
        return "about the share of the members that answer entailment, from 0 to 1"

    def summary(self) -> Summary:
        return Summary("The majority of the members")


def _count(row: Row, task: Task) -> Decision:
    voters = {
        label: [name.removesuffix(end) for name in row if name.endswith(end)]
        for label in reversed(task.labels)
        for end in [f".label.{label}"]
    }

    def support(label: Label) -> tuple[int, float]:
        return len(voters[label]), sum(row.get(f"{name}.confidence", 0) for name in voters[label])

    winner, members = max(voters, key=support), [n for names in voters.values() for n in names]
    if not members:
        return Decision(Label.UNANSWERED, 0.0, 0.0, "no member gave a label")
    probability = fmean(row.get(f"{name}.probability", 0) for name in members)
    entailing = sum(len(names) for label, names in voters.items() if label.entails)
    reason = "; ".join(f"{label}: {', '.join(names)}" for label, names in voters.items() if names)
    score = (entailing + probability) / (len(members) + 1)
    grounds = tuple(
        Ground(f"{name}.label.{label}", True, label, "")
        for label in sorted(voters, key=support, reverse=True)
        for name in voters[label]
    )
    shares = {label: len(names) / len(members) for label, names in voters.items()}
    return Decision(winner, score, shares[winner], reason, grounds=grounds, probabilities=shares)
