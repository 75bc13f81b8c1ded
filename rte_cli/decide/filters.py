"""Rules that veto an entailment before the decider is asked."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from pydantic import Field, model_validator

from rte_cli.core.component import Component
from rte_cli.core.decision import Decision
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row


class Filtered(Component):
    """The `decision` of a config: any decider takes `require` and `forbid` beside its options.

    A vetoed pair gets the label, other than entailment, that is commonest among the training pairs
    that the same filter vetoes. Its score falls below that of every training pair.
    """

    kind = "decision"
    name = "decision"

    decider: Decider
    require: tuple[str, ...] = Field(default=(), description="Features that must be above 0.")
    forbid: tuple[str, ...] = Field(default=(), description="Features that must not be.")

    @model_validator(mode="wrap")
    @classmethod
    def _part_filters_from_decider(cls, spec: Any, handler: Callable[[Any], Any]) -> Any:
        if isinstance(spec, Filtered):
            return spec
        own = [key for key in ("require", "forbid") if isinstance(spec, dict) and key in spec]
        rest = {key: value for key, value in spec.items() if key not in own} if own else spec
        return handler({"decider": rest} | {key: spec[key] for key in own})

    @property
    def filters(self) -> tuple[str, ...]:
        return self.require + self.forbid

    def keeping(self, keep: Callable[[str], bool]) -> Self:
        return self.replace(
            require=tuple(filter(keep, self.require)), forbid=tuple(filter(keep, self.forbid))
        )

    def trained(self, examples: Examples) -> Self:
        """The decider learns from the pairs that it will be asked about: those that pass."""
        if not self.filters:
            return self.replace(decider=self.decider.trained(examples))
        vetoes = [self._veto(row) for row in examples.rows]
        passing = examples.subset(i for i, veto in enumerate(vetoes) if veto is None)
        decider = self.decider.trained(passing if len(set(passing.labels)) > 1 else examples)
        scores = [decision.score for decision in decider.judge(examples.rows, examples.task)]
        verdicts = {}
        for name in self.filters:
            gold = [g for g, veto in zip(examples.labels, vetoes, strict=True) if veto == name]
            label = max((each for each in examples.task.labels if not each.entails), key=gold.count)
            verdicts[name] = [label, (gold.count(label) + 1) / (len(gold) + 2)]
        state = {"verdicts": verdicts, "lowest": min(scores), "highest": max(scores)}
        return self.replace(decider=decider, state=state)

    def works_untrained(self) -> bool:
        return not self.filters and self.decider.works_untrained()

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        decisions = self.decider.judge(rows, task) if rows else []
        return [self._apply(row, decision) for row, decision in zip(rows, decisions, strict=True)]

    def _veto(self, row: Row) -> str | None:
        failed = [name for name in self.require if row.get(name, 0) <= 0]
        failed += [name for name in self.forbid if row.get(name, 0) > 0]
        return failed[0] if failed else None

    def _apply(self, row: Row, decision: Decision) -> Decision:
        if (veto := self._veto(row)) is None:
            return decision
        label, confidence = self.state["verdicts"][veto]
        lowest, highest = self.state["lowest"], self.state["highest"]
        score = min(decision.score, highest) - (highest - lowest) - 1
        reason = f"vetoed, because {veto} is {row.get(veto, 0):g}"
        return Decision(Label(label), score, confidence, reason, f"filter {veto}")
