"""What every reasoner returns, and the one meaning of "proved".

A result is *proved* or *refuted* only where nothing is assumed. One that rests on an assumption is
*plausible* or *implausible*, and names the assumption.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from rte_cli.core.alignment import Alignment, Link, Step
from rte_cli.core.description import CONFLICT, SUPPORT, Description
from rte_cli.core.labels import Label

FORMULA = "formula"  # the name of the steps that a short account leaves out
SMT2 = "smt2"  # that of the step which holds a solver's problem


class Outcome(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    PLAUSIBLE = "plausible"
    IMPLAUSIBLE = "implausible"
    OPEN = "no proof"


class ProofStep(Protocol):
    """A reasoner keeps its steps as data, and they are put into words last."""

    def told(self) -> Step: ...


@dataclass(frozen=True)
class Verdict:
    relation: Label = Label.UNKNOWN  # entailment, contradiction or unknown
    assumptions: tuple[str, ...] = ()  # each a clause: "both sentences speak of the same man"
    steps: tuple[ProofStep, ...] = ()

    @property
    def outcome(self) -> Outcome:
        if self.relation is Label.ENTAILMENT:
            return Outcome.PLAUSIBLE if self.assumptions else Outcome.PROVED
        if self.relation is Label.CONTRADICTION:
            return Outcome.IMPLAUSIBLE if self.assumptions else Outcome.REFUTED
        return Outcome.OPEN

    @property
    def is_certain(self) -> bool:
        return self.outcome in (Outcome.PROVED, Outcome.REFUTED)

    def alignment(
        self, score: float, links: Sequence[Link], features: Mapping[str, float] | None = None
    ) -> Alignment:
        """Gives the verdict as an alignment, whose last steps are the assumptions and the outcome.

        `features` are the reasoner's own.
        """
        settled = self.relation is not Label.UNKNOWN
        steps = (
            *(each.told() for each in self.steps),
            *(Step("assume", each) for each in self.assumptions if settled),
            Step(self.outcome.value, _ENDINGS[self.outcome]),
        )
        outcomes = {
            "proved": self.outcome is Outcome.PROVED,
            "refuted": self.outcome is Outcome.REFUTED,
            "plausible": self.relation is Label.ENTAILMENT,
            "implausible": self.relation is Label.CONTRADICTION,
        }
        own = {name: float(holds) for name, holds in outcomes.items()} | dict(features or {})
        return Alignment(score, tuple(links), steps, own)


_ENDINGS = {
    Outcome.PROVED: "the hypothesis follows, with nothing assumed",
    Outcome.REFUTED: "the text and the hypothesis cannot both be true",
    Outcome.PLAUSIBLE: "the hypothesis follows if these assumptions hold",
    Outcome.IMPLAUSIBLE: "the text contradicts the hypothesis if these assumptions hold",
    Outcome.OPEN: "the hypothesis is neither derived nor contradicted",
}


def outcome_descriptions(reasoner: str) -> dict[str, Description]:
    """Describes the four features of a verdict. The reasoner is named as in "natural logic"."""
    assumes = f"\n{reasoner} assumes that {{steps:assume}}"
    return {
        "proved": Description(
            "1 if the hypothesis is proved with nothing assumed",
            high=f"{reasoner} proves the hypothesis",
            zero=f"{reasoner} finds no proof that is free of assumptions",
            direction=SUPPORT,
        ),
        "refuted": Description(
            "1 if the hypothesis is refuted with nothing assumed",
            high=f"{reasoner} refutes the hypothesis",
            zero=f"{reasoner} finds no refutation that is free of assumptions",
            direction=CONFLICT,
        ),
        "plausible": Description(
            "1 if the hypothesis is derived, with or without assumptions",
            high=f"{reasoner} derives the hypothesis{assumes}",
            zero=f"{reasoner} cannot derive the hypothesis",
            direction=SUPPORT,
        ),
        "implausible": Description(
            "1 if a contradiction is derived, with or without assumptions",
            high=f"{reasoner} derives a contradiction{assumes}",
            zero=f"{reasoner} derives no contradiction",
            direction=CONFLICT,
        ),
    }
