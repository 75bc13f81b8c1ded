"""A statement is a proposition with its derivation."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rte_cli.core.alignment import Step
from rte_cli.core.document import Constituent, Document
from rte_cli.semantics.propositions import Proposition
from rte_cli.views.predicates import arguments, stance_of

VIEW = "statements"


class Applied(NamedTuple):
    """An operator with what it gave, and the rewrite rule that it used, if any."""

    name: str
    result: Proposition
    rule: str


class Statement(Proposition, frozen=True):
    """An argument with no tokens is a clause, for which its head stands: it is a statement too."""

    steps: tuple[Applied | Step, ...] = ()  # from the text's own words; a view has them in words
    rule: str = ""  # the rule behind the step that is being taken
    assumes: tuple[str, ...] = ()  # what its derivation takes for granted

    def assuming(self, what: str) -> "Statement":
        return replace(self, assumes=(*self.assumes, what))


Statements = Iterator[Statement]


def statement_of(constituent: Constituent) -> Statement:
    """Gives the statement behind a constituent of the `statements` view."""
    steps = tuple(Step(*each) for each in constituent.attributes["steps"])
    assumes = tuple(constituent.attributes["assumes"])
    found = tuple(arguments(constituent))
    value, head, tokens = constituent.value, constituent.head, constituent.tokens
    return Statement(value, head, tokens, found, stance_of(constituent), steps, assumes=assumes)


def wording(document: Document, statement: Proposition) -> str:
    """Gives the statement in the notation of rules: `not sell(subject=Ann, to=Bo) [possible]`."""
    tokens, stance = document.tokens, statement.stance
    slots = ", ".join(
        f"{each.role.removeprefix('prep:')}="
        + (" ".join([tokens[t].text for t in each.tokens]) or f"{tokens[each.head].text}…")
        for each in statement.arguments
    )
    hedge = "" if stance.factivity == "fact" else f" [{stance.modality or stance.factivity}]"
    return f"{'not ' * (stance.polarity < 0)}{statement.predicate}({slots}){hedge}"


def in_words(document: Document, step: Applied | Step) -> Step:
    if isinstance(step, Step):
        return step
    return Step(step.name, wording(document, step.result) + (step.rule and f", by {step.rule}"))
