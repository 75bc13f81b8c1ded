"""Rules that settle a pair before a decider is asked: a veto, a proof or a refutation."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from rte_cli.core.decision import Decision
from rte_cli.core.labels import Label, Task
from rte_cli.core.options import Section
from rte_cli.decide.grounds import entailment_ground

FILTER = "filter "  # before a feature's name, in the name of a rule that is no finding

Features = Annotated[
    tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
]


class ProverFinding(NamedTuple):
    """What a reasoner can say of a pair."""

    name: str  # what the pair is then `decided by`
    title: str
    label: Label
    certain: bool  # nothing is assumed


FINDINGS = {
    "proved": ProverFinding("proof", "a proof", Label.ENTAILMENT, True),
    "refuted": ProverFinding("refutation", "a refutation", Label.CONTRADICTION, True),
    "plausible": ProverFinding("plausible", "a proof under assumptions", Label.ENTAILMENT, False),
    "implausible": ProverFinding(
        "implausible", "a refutation under assumptions", Label.CONTRADICTION, False
    ),
}
"""By the key of the feature that reports each."""

_OVERRULING = 2 / 3  # the confidence of an untrained rule that a decider's probabilities oppose


class Override(NamedTuple):
    """Its confidence is its precision on the training pairs, with one right and one wrong added.

    A pair that it settles scores beyond all the scores that the decider gave the training pairs,
    and further beyond at a higher `rank`.
    """

    name: str  # what a pair is `decided by`
    title: str  # "a veto", "a proof"
    label: Label
    rank: int  # positive for entailment
    when: tuple[str, ...] = ()  # features that must all be above 0
    unless: tuple[str, ...] = ()  # and those of which none may be
    certain: bool = False
    yields: bool = False  # it is dropped where the decider does clearly better in training
    is_written: bool = False  # in a config's `rules`

    @property
    def key(self) -> str:
        """Gives the key by which rules share what they learn. A written rule's has its label."""
        return f"{self.name}: {self.label}" if self.is_written else self.name

    @property
    def feature(self) -> str:
        return (self.when or self.unless)[0]

    @property
    def is_finding(self) -> bool:
        return any(self.name == each.name for each in FINDINGS.values())

    def fires(self, row: Mapping[str, float]) -> bool:
        return all(row.get(name, 0) > 0 for name in self.when) and not any(
            row.get(name, 0) > 0 for name in self.unless
        )

    def verdict(self, gold: Sequence[Label]) -> tuple[Label, float]:
        """Gives its label, and the confidence in that by the training pairs that it settles."""
        return self.label, (gold.count(self.label) + 1) / (len(gold) + 2)

    def settle(self, row: Mapping[str, float], own: Decision, learned: Any) -> Decision:
        """Gives the rule's decision in the place of `own`, which is the decider's."""
        untrained = self.label, self._untrained_confidence(own)
        label, confidence = learned["verdicts"][self.key] if learned else untrained
        lowest, highest = (learned["lowest"], learned["highest"]) if learned else (0.0, 1.0)
        score = min(max(own.score, lowest), highest) + self.rank * (highest - lowest + 1)
        cause = " and ".join(f"{e} is {row.get(e, 0):g}" for e in self.when or self.unless)
        grounds = [entailment_ground(self.feature, bool(self.when), self.rank > 0)]
        if self.is_finding or self.label.entails:
            reason = f"settled by {self.title}, as {cause}"
        else:
            reason = f"vetoed, because {cause}"
            grounds += [
                each for each in own.grounds if Label.NON_ENTAILMENT in (each.label, each.rival)
            ]
        shares = _beside(Label(label), confidence, own.probabilities)
        return Decision(Label(label), score, confidence, reason, self.name, tuple(grounds), shares)

    def _untrained_confidence(self, own: Decision) -> float:
        if own.probabilities:
            return max(own.probabilities.get(self.label, 0.0), _OVERRULING)
        return 1.0 if self.certain else 0.5


class WrittenRule(Section):
    """A rule as a config writes it: `{when: logic.refuted, then: contradiction}`."""

    when: Features = Field(min_length=1)
    unless: Features = ()
    then: Literal["entailment", "contradiction", "unknown"]

    def override(self, task: Task) -> Override:
        """Gives the rule as an override.

        It is called a proof or a refutation only if it gives what the reasoner has found.
        """
        meant, sign = Label(self.then), 1 if self.then == "entailment" else -1
        label, found = in_task(meant, task), finding_of(self.when[0])
        if found and found.label is meant:
            name, title, _, certain = found
        else:
            title = "a rule" if meant.entails else "a veto"
            name, certain = f"{FILTER}{self.when[0]}", False
        rule = Override(name, title, label, sign * (1 + certain), self.when, self.unless, certain)
        return rule._replace(is_written=True)


def veto(feature: str, required: bool, task: Task) -> Override:
    """Gives a filter's rule. A refutation is a contradiction, and any other doubt is unknown."""
    found = None if required else finding_of(feature)
    refutes = found and found.label is Label.CONTRADICTION
    label = in_task(Label.CONTRADICTION if refutes else Label.UNKNOWN, task)
    when, unless = ((), (feature,)) if required else ((feature,), ())
    return Override(f"{FILTER}{feature}", "a veto", label, -1, when, unless)


def finding_of(feature: str) -> ProverFinding | None:
    return FINDINGS.get(feature.rpartition(".")[2])


def in_task(label: Label, task: Task) -> Label:
    """Gives the task's counterpart of one of the three labels."""
    return task.collapse(label) or (Label.FORWARD if label.entails else Label.INDEPENDENT)


def _beside(label: Label, confidence: float, own: Mapping[Label, float]) -> dict[Label, float]:
    """Gives the rule's label its confidence, and the others the rest in the decider's ratio."""
    others = {each: share + 1e-12 for each, share in own.items() if each is not label}
    scale = (1 - confidence) / (sum(others.values()) or 1)
    return (
        {each: share * scale for each, share in others.items()} | {label: confidence} if own else {}
    )


def first_firing(overrides: Sequence[Override], row: Mapping[str, float]) -> Override | None:
    return next((each for each in overrides if each.fires(row)), None)
