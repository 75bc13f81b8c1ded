"""The steps of a proof, or of the lack of one, as data and in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from rte_cli.core.alignment import Step
from rte_cli.reasoning.logic.context import Premise
from rte_cli.reasoning.logic.formula import Term, printed
from rte_cli.reasoning.verdict import FORMULA, SMT2

_MOST_QUOTED = 4


@dataclass(frozen=True)
class Used:
    """A sentence or an axiom that the proof needs."""

    premise: Premise

    def told(self) -> Step:
        return Step(self.premise.role.value, self.premise.wording)


@dataclass(frozen=True)
class Translated:
    words: str
    formula: Term

    def told(self) -> Step:
        return Step(FORMULA, f"{self.words}: {printed(self.formula)}")


@dataclass(frozen=True)
class Exported:
    script: str

    def told(self) -> Step:
        return Step(SMT2, self.script)


@dataclass(frozen=True)
class Opaque:
    member: str  # "text" or "hypothesis"
    passages: Sequence[str]

    def told(self) -> Step:
        said = f"in the {self.member}, the clause with {_listed(self.passages, 'and')}"
        return Step("opaque", f"{said} is not understood, and can only match its own words")


@dataclass(frozen=True)
class CounterModel:
    """Every model of the text in which the hypothesis is false makes one of these phrases fail."""

    phrases: Sequence[str]

    def told(self) -> Step:
        case = f", since {_listed(self.phrases, 'or')} need not hold" if self.phrases else ""
        return Step("counter-model", f"the text could be true and the hypothesis false{case}")


@dataclass(frozen=True)
class Stopped:
    is_inconsistent: bool

    def told(self) -> Step:
        if self.is_inconsistent:
            return Step("inconsistent", "the text contradicts itself, so nothing is drawn from it")
        return Step("limit", "the solver used up its steps")


def _listed(passages: Sequence[str], conjunction: str) -> str:
    *first, last = (f"“{each}”" for each in passages[:_MOST_QUOTED])
    return f"{', '.join(first)} {conjunction} {last}" if first else last
