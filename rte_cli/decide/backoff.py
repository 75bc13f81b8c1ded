"""A first stage that settles the pairs that it can prove, and a decider for the rest."""

from collections.abc import Sequence
from itertools import product
from typing import Self

from msgspec.structs import replace
from pydantic import Field

from rte_cli.core.decision import Decision, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.overrides import FINDINGS, Override, in_task

BACK_OFF = "back-off"


class BackOff(Decider):
    """Entailment where a feature says it is proved, contradiction where refuted, else `otherwise`.

    A result that is only plausible, because it rests on an assumption, comes after those two. It
    is heeded unless `otherwise` decides such training pairs better, by more than a standard error.
    For another order, or for several provers, write `rules`, which come before all four.
    """

    name = "back_off"
    tasks = (Task.TWO_WAY, Task.THREE_WAY)

    proved: str | None = Field(
        default=None, description="The feature that is above 0 where entailment is proved."
    )
    refuted: str | None = Field(default=None, description="The same for contradiction.")
    plausible: str | None = Field(default=None, description="The same for a plausible entailment.")
    implausible: str | None = Field(
        default=None, description="The same for a plausible contradiction."
    )
    otherwise: Decider | None = Field(
        default=None,
        description="It learns from, and decides, the other pairs. Without it they are unknown, "
        "and no training is needed.",
    )

    def features_read(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.proved, self.refuted, self.plausible, self.implausible]))

    def works_untrained(self) -> bool:
        return self.otherwise is None or self.otherwise.works_untrained()

    def overrides(self, task: Task) -> list[Override]:
        found = super().overrides(task)
        for key, (name, title, label, certain) in FINDINGS.items():
            if feature := getattr(self, key):
                lesser = self.plausible if label.entails else self.implausible
                rank = (1 + bool(certain and lesser)) * (1 if label.entails else -1)
                rule = Override(name, title, in_task(label, task), rank, (feature,))
                found.append(rule._replace(certain=certain, yields=not certain))
        return found

    def trained(self, examples: Examples) -> Self:
        return self.replace(otherwise=self.otherwise and self.otherwise.train(examples))

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        if self.otherwise is None:
            label = in_task(Label.UNKNOWN, task)
            return [Decision(label, 0.0, 0.5, self._unsettled(row), BACK_OFF) for row in rows]
        return [
            replace(
                each, reason=f"{self._unsettled(row)}; {each.reason}", rule=each.rule or BACK_OFF
            )
            for row, each in zip(rows, self.otherwise.decide(rows, task), strict=True)
        ]

    def title(self) -> str:
        return self.otherwise.title() if self.otherwise else "default"

    def score_meaning(self) -> str:
        return self.otherwise.score_meaning() if self.otherwise else "0 wherever nothing is proved"

    def groups_shown(self) -> tuple[str, ...]:
        return (self.proved.partition(".")[0],) if self.proved else ()

    def summary(self) -> Summary:
        inner = self.otherwise.summary() if self.otherwise else Summary("unknown")
        first = " or ".join([*(rule.when[0] for rule in self.rules), *self.features_read()])
        return replace(inner, description=f"Settled by {first}. Otherwise: {inner.description}")

    def _unsettled(self, row: Row) -> str:
        """Says why no rule settles the pair.

        The prover may have found something that the config, or training, has not made a rule.
        """
        read = [self.proved] if self.proved else self.filters
        groups = list(dict.fromkeys(name.rpartition(".")[0] for name in read))
        several = sum(name.endswith(".proved") for name in row) > 1
        for group, (key, found) in product(groups, FINDINGS.items()):
            if row.get(f"{group}.{key}", 0) > 0:
                prover = f"the prover in the group {group}" if several else "the prover"
                return f"{prover} finds {found.title}, but this system does not go by that"
        alone = several and len(groups) == 1
        return f"nothing is proved in the group {groups[0]}" if alone else "nothing is proved"
