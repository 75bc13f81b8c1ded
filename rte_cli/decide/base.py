"""The interface of a decider."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any, ClassVar, Literal, Self

from pydantic import Field

from rte_cli.core.alignment import Alignment
from rte_cli.core.component import Component
from rte_cli.core.decision import Decision, Summary
from rte_cli.core.description import CONFLICT, SUPPORT, Direction
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.decide.overrides import Override, WrittenRule, first_firing, veto

Row = Mapping[str, float]
"""The features of one pair. A missing one is 0."""


class Evidence(dict[str, float]):
    """The `Row` of a decider that has `needed_groups`: features, and what they were read off."""

    def __init__(self, features: Row, pair: Pair, alignments: Mapping[str, Alignment]) -> None:
        super().__init__(features)
        self.pair = pair  # its id and its two texts, with no label
        self.alignments = alignments  # of those groups, less any that an ablation has removed


@dataclass(frozen=True)
class Examples:
    """Labelled training pairs, as a decider sees them."""

    rows: Sequence[Row]
    labels: Sequence[Label]
    texts: Sequence[str]  # equal for pairs that must share a fold, as those with one text do
    task: Task
    seed: int = 0
    directions: Mapping[str, Direction] = field(default_factory=dict)  # by name or by pattern

    def subset(self, indices: Iterable[int]) -> "Examples":
        chosen = list(indices)
        return Examples(
            [self.rows[i] for i in chosen],
            [self.labels[i] for i in chosen],
            [self.texts[i] for i in chosen],
            self.task,
            self.seed,
            self.directions,
        )

    def binary(self, answers: Iterable[bool]) -> "Examples":
        """Gives the same pairs under a yes-or-no question, with entailment for yes."""
        labels = [Label.ENTAILMENT if yes else Label.NON_ENTAILMENT for yes in answers]
        return Examples(self.rows, labels, self.texts, Task.TWO_WAY, self.seed)

    def asking(self, label: Literal[Label.ENTAILMENT, Label.CONTRADICTION]) -> "Examples":
        """Gives the same pairs, under the question whether they have this label."""
        if label is Label.ENTAILMENT:
            answers, directions = [each.entails for each in self.labels], self.directions
        else:
            answers = [each == label for each in self.labels]
            directions = {name: SUPPORT for name, d in self.directions.items() if d is CONFLICT}
        return replace(self.binary(answers), directions=directions)


class Decider(Component):
    """Override `learn` and `judge`; one that is built of other deciders overrides `trained`.

    Its users call `train` and `decide`, which add the overrides to those.
    """

    kind = "decider"
    tasks: ClassVar[tuple[Task, ...]] = tuple(Task)
    trains: ClassVar[bool] = True  # if not, no step is cross-fitted for its sake
    learned_fields = ("state", "override_state")

    require: tuple[str, ...] = Field(
        default=(), description="Features that veto an entailment unless they are above 0."
    )
    forbid: tuple[str, ...] = Field(
        default=(), description="Features that veto an entailment where they are above 0."
    )
    rules: tuple[WrittenRule, ...] = Field(
        default=(),
        description="Rules that settle a pair, each as `{when: FEATURES, unless: FEATURES, then: "
        "LABEL}`. They come after those two filters, and the first that applies counts.",
    )
    override_state: Any = Field(default=None, exclude=True)

    # What a subclass may override.

    def features_read(self) -> tuple[str, ...]:
        """Names or patterns, each of which the config must provide."""
        return ()

    def check_size(self, pairs: int) -> None:
        """Raise now, before any work, if it cannot learn from so many pairs."""

    def features_weighed(self) -> Sequence[str]:
        """Lists the features that its state has a weight for."""
        return ()

    def works_untrained(self) -> bool:
        """Tells whether `judge` also works with no state."""
        return False

    def learn(self, examples: Examples) -> Any:
        """Gives what it learns as plain JSON data, which is `self.state` from then on."""
        raise NotImplementedError

    def trained(self, examples: Examples) -> Self:
        return self.replace(state=self.learn(examples))

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        raise NotImplementedError

    def summary(self) -> Summary:
        return Summary()

    def title(self) -> str:
        """Gives its name in an explanation, such as "a threshold"."""
        return f"the decider {self.name}"

    def score_meaning(self) -> str:
        """Completes "The score is". A feature's name in braces gets its description."""
        return "higher for a pair that is more likely entailed"

    def groups_shown(self) -> tuple[str, ...]:
        """Lists the groups whose steps belong to the explanation of each of its decisions."""
        return ()

    def overrides(self, task: Task) -> list[Override]:
        """Lists the rules that come before its own judgment. The first that fires counts."""
        return [
            *(veto(name, True, task) for name in self.require),
            *(veto(name, False, task) for name in self.forbid),
            *(rule.override(task) for rule in self.rules),
        ]

    # What its users call.

    @property
    def filters(self) -> tuple[str, ...]:
        """Lists the features that its filters and rules read."""
        ruled = (name for rule in self.rules for name in (*rule.when, *rule.unless))
        return tuple(dict.fromkeys([*self.require, *self.forbid, *ruled]))

    def deciders(self) -> "list[Decider]":
        """Lists this decider and those that it is built of."""
        return [each for _, each in self.walk() if isinstance(each, Decider)]

    def needs_training(self) -> bool:
        return not self.works_untrained()

    def keeping_filters(self, keep: Callable[[str], bool]) -> Self:
        """Gives a copy whose filters and rules read only the features to keep.

        A rule is dropped if its `when` loses a feature, but not if its `unless` does.
        """
        rules = tuple(
            rule.model_copy(update={"unless": tuple(filter(keep, rule.unless))})
            for rule in self.rules
            if all(map(keep, rule.when))
        )
        kept = self.map_children(
            lambda _, each: each.keeping_filters(keep) if isinstance(each, Decider) else each
        )
        require, forbid = (tuple(filter(keep, each)) for each in (self.require, self.forbid))
        return kept.replace(require=require, forbid=forbid, rules=rules)

    def train(self, examples: Examples) -> Self:
        overrides = self.overrides(examples.task)
        return self._train_under(overrides, examples) if overrides else self.trained(examples)

    def decide(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        learned = self.override_state
        rules = [e for e in self.overrides(task) if not learned or e.key in learned["verdicts"]]
        return [
            rule.settle(row, decision, learned) if (rule := first_firing(rules, row)) else decision
            for row, decision in zip(rows, self.judge(rows, task) if rows else [], strict=True)
        ]

    def _train_under(self, overrides: list[Override], examples: Examples) -> Self:
        """Trains on the pairs that it will be asked about: those that no override settles."""
        fired = [first_firing(overrides, row) for row in examples.rows]
        rest = examples.subset(at for at, rule in enumerate(fired) if rule is None)
        trained = self.trained(rest if len(set(rest.labels)) > 1 else examples)
        own = trained.judge(examples.rows, examples.task)
        verdicts = {}
        for rule in overrides:
            met = [at for at, each in enumerate(fired) if each and each.key == rule.key]
            gold = [examples.labels[at] for at in met]
            won = sum(examples.labels[at] == rule.label != own[at].label for at in met)
            lost = sum(examples.labels[at] == own[at].label != rule.label for at in met)
            if rule.yields and lost - won > sqrt(lost + won):  # by over a standard error
                return self._train_under([each for each in overrides if each != rule], examples)
            verdicts[rule.key] = rule.verdict(gold)
        scores = [each.score for each in own]
        state = {"verdicts": verdicts, "lowest": min(scores), "highest": max(scores)}
        return trained.replace(override_state=state)
