"""The interface of a decider."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from rte_cli.core.component import Component
from rte_cli.core.decision import Decision, Summary
from rte_cli.core.labels import Label, Task

Row = Mapping[str, float]
"""The features of one pair. A missing one is 0."""


@dataclass(frozen=True)
class Examples:
    """Labelled training pairs, as a decider sees them."""

    rows: Sequence[Row]
    labels: Sequence[Label]
    texts: Sequence[str]  # equal for pairs that share a text, which must share a fold
    task: Task
    seed: int = 0

    def subset(self, indices: Iterable[int]) -> "Examples":
        chosen = list(indices)
        return Examples(
            [self.rows[i] for i in chosen],
            [self.labels[i] for i in chosen],
            [self.texts[i] for i in chosen],
            self.task,
            self.seed,
        )


class Decider(Component):
    """Override `learn` and `judge`; one that is built of other deciders overrides `trained`."""

    kind = "decider"
    tasks: ClassVar[tuple[Task, ...]] = tuple(Task)

    def features_read(self) -> tuple[str, ...]:
        """Names or patterns, each of which the config must provide."""
        return ()

    def works_untrained(self) -> bool:
        """Whether `judge` also works with no state."""
        return False

    def learn(self, examples: Examples) -> Any:
        """Plain JSON data, which is `self.state` from then on."""
        raise NotImplementedError

    def trained(self, examples: Examples) -> Self:
        return self.replace(state=self.learn(examples))

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        raise NotImplementedError

    def summary(self) -> Summary:
        return Summary()
