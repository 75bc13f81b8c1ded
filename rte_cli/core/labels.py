"""Labels, and the tasks that they belong to."""

from collections.abc import Collection, Mapping
from enum import StrEnum


class Label(StrEnum):
    ENTAILMENT = "entailment"
    NON_ENTAILMENT = "non-entailment"
    CONTRADICTION = "contradiction"
    UNKNOWN = "unknown"
    FORWARD = "forward"
    REVERSE = "reverse"
    BIDIRECTIONAL = "bidirectional"
    INDEPENDENT = "independent"
    UNANSWERED = "unanswered"  # a system gave no label; it is in no task, and so never right

    @property
    def entails(self) -> bool:
        return self in (Label.ENTAILMENT, Label.FORWARD, Label.BIDIRECTIONAL)


class Task(StrEnum):
    TWO_WAY = "2"
    THREE_WAY = "3"
    RITE = "rite"

    @classmethod
    def finest(cls, labels: Collection[Label]) -> "Task":
        """Gives the task with the most labels that all of these can be put in."""
        return next(task for task in reversed(cls) if all(map(task.collapse, labels)))

    @property
    def labels(self) -> tuple[Label, ...]:
        return _LABELS[self]

    def collapse(self, label: Label) -> Label | None:
        """Gives the label in this task's terms, or None where it is too coarse for the task."""
        if label in self.labels or label is Label.UNANSWERED:
            return label
        if self is Task.RITE:
            return None
        if label.entails:
            return Label.ENTAILMENT
        if self is Task.TWO_WAY:
            return Label.NON_ENTAILMENT
        return None if label is Label.NON_ENTAILMENT else Label.UNKNOWN

    def pooled(self, shares: Mapping[Label, float]) -> dict[Label, float]:
        """Gives probabilities or votes by this task's labels, or nothing if one is too coarse."""
        pooled = dict.fromkeys(self.labels, 0.0)
        for label, share in shares.items():
            if not (coarse := self.collapse(label)) or coarse not in pooled:
                return {}
            pooled[coarse] += share
        return pooled if shares else {}


_LABELS = {
    Task.TWO_WAY: (Label.ENTAILMENT, Label.NON_ENTAILMENT),
    Task.THREE_WAY: (Label.ENTAILMENT, Label.UNKNOWN, Label.CONTRADICTION),
    Task.RITE: (
        Label.FORWARD,
        Label.REVERSE,
        Label.BIDIRECTIONAL,
        Label.CONTRADICTION,
        Label.INDEPENDENT,
    ),
}
