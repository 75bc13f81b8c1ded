"""A first stage that settles the pairs that it can prove, and a decider for the rest."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace
from pydantic import Field

from rte_cli.core.decision import Decision, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.overrides import Override

BACK_OFF = "back-off"
_FINDINGS = {
    "proved": "a proof",
    "refuted": "a refutation",
    "plausible": "a proof under assumptions",
    "implausible": "a refutation under assumptions",
}


class BackOff(Decider):
    """Entailment where a feature says it is proved, contradiction where refuted, else `otherwise`.

    A result that is only plausible, because it rests on an assumption, comes after those two. It
    is heeded unless `otherwise` decides such training pairs better, by more than a standard error.
    """

    name = "back_off"
    tasks = (Task.TWO_WAY, Task.THREE_WAY)

    proved: str = Field(description="The feature that is above 0 where entailment is proved.")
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
        yes, no = Label.ENTAILMENT, task.collapse(Label.CONTRADICTION)
        stages = [
            ("proof", self.proved, yes, 1 + bool(self.plausible), True),
            ("refutation", self.refuted, no, -1 - bool(self.implausible), True),
            ("plausible", self.plausible, yes, 1, False),
            ("implausible", self.implausible, no, -1, False),
        ]
        return super().overrides(task) + [
            Override(name, feature, label, rank, title, certain=certain)
            for (name, feature, label, rank, certain), title in zip(
                stages, _FINDINGS.values(), strict=True
            )
            if feature
        ]

    def trained(self, examples: Examples) -> Self:
        return self.replace(otherwise=self.otherwise and self.otherwise.train(examples))

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        if self.otherwise is None:
            label = task.collapse(Label.UNKNOWN) or Label.UNKNOWN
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
        return (self.proved.partition(".")[0],)

    def summary(self) -> Summary:
        inner = self.otherwise.summary() if self.otherwise else Summary("unknown")
        first = " or ".join(self.features_read())
        return replace(inner, description=f"Settled by {first}. Otherwise: {inner.description}")

    def _unsettled(self, row: Row) -> str:
        """The prover may have found something that the config, or training, has not made a rule."""
        group = self.proved.rpartition(".")[0]
        provers = sum(name.endswith(".proved") for name in row)
        where = f" in the group {group}" if provers > 1 else ""
        for key, found in _FINDINGS.items():
            if row.get(f"{group}.{key}", 0) > 0:
                return f"the prover{where} finds {found}, but this system does not go by that"
        return f"nothing is proved{where}"
