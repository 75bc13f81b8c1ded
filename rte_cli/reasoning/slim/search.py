"""The breadth-first search over sequences of operators, and the options that bound it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Self

from msgspec.structs import replace
from pydantic import Field, field_validator

from rte_cli.core.options import Misnamed
from rte_cli.reasoning.rule_files import WithRules
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.operators import OPERATORS, Operator, shares_subject
from rte_cli.reasoning.slim.rewriting import rule_operator
from rte_cli.reasoning.slim.statement import Applied, Statement, Statements

NAMES = tuple(each.name for each in OPERATORS)


class Deriving(WithRules):
    """What the `statements` view and the `proof` aligner share."""

    needs = ("predicates", "entities")
    uses = ("coreference", "idioms", "phrasal_verbs", "quantities")
    languages = ("en",)

    operators: tuple[str, ...] = Field(
        default=NAMES, description=f"Any of {', '.join(NAMES)}. Each is the part `rule:NAME`."
    )
    depth: int = Field(default=4, ge=0, le=20, description="The most operators in a sequence.")
    limit: int = Field(
        default=400, ge=0, le=100_000, description="The most statements to derive from one text."
    )

    @field_validator("operators")
    @classmethod
    def _known_operators(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if name not in NAMES:
                raise Misnamed("operator", name, NAMES)
        return names

    def parts(self) -> tuple[str, ...]:
        return (*self.operators, *super().parts())

    def without_part(self, part: str) -> Self:
        operators = tuple(each for each in self.operators if each != part)
        return super().without_part(part).replace(operators=operators)

    @cached_property
    def _operators(self) -> list[Operator]:
        of_rules = (rule_operator(name, rules) for name, rules in self.rule_sets().items())
        return [*(each for each in OPERATORS if each.name in self.operators), *of_rules]

    def levels(self, discourse: Discourse) -> Iterator[list[Statement]]:
        """Yields the clauses' own statements, then the new ones one operator away, and so on.

        A state is a statement, reached by the shortest sequence of operators that gives it.
        """
        clauses = (
            each for each in discourse.frames["clause"] if not shares_subject(each, discourse)
        )
        level = [
            self._annotated(_stepped(each, "clause"), discourse)
            for each in clauses
            if _has_purpose(each, discourse)
        ]
        yield level
        seen, room = set(map(_content, level)), self.limit
        for depth in range(self.depth):
            found = self._found(discourse) if depth == 0 else iter(())
            made = chain(found, self._rewritten(level, discourse))
            level = list(islice(self._new(made, seen, discourse), room))
            room -= len(level)
            yield level

    def _found(self, discourse: Discourse) -> Iterator[tuple[Operator, Statement]]:
        for operator in self._operators:
            for each in operator.find(discourse) if operator.find else ():
                yield operator, each

    def _rewritten(
        self, level: list[Statement], discourse: Discourse
    ) -> Iterator[tuple[Operator, Statement]]:
        finals = {each.name for each in self._operators if each.final}
        rewriters = [(each, each.rewrite) for each in self._operators if each.rewrite]
        for statement in level:
            fired = {step.name for step in statement.steps}
            for operator, rewrite in rewriters if fired.isdisjoint(finals) else ():
                if _may_fire(operator, fired):
                    for each in rewrite(statement, discourse):
                        yield operator, each

    def _new(
        self, made: Iterable[tuple[Operator, Statement]], seen: set[Statement], discourse: Discourse
    ) -> Statements:
        for operator, statement in made:
            content = _content(statement)
            if content not in seen and _has_purpose(statement, discourse):
                seen.add(content)
                stepped = _stepped(statement, operator.name)
                annotate = operator.annotated and not statement.steps
                yield self._annotated(stepped, discourse) if annotate else stepped

    def _annotated(self, statement: Statement, discourse: Discourse) -> Statement:
        fired: set[str] = set()
        for operator in self._operators:
            if operator.annotate and _may_fire(operator, fired):
                fired.add(operator.name)
                if (changed := operator.annotate(statement, discourse)) != statement:
                    statement = _stepped(changed, operator.name)
        return statement


def _may_fire(operator: Operator, fired: set[str]) -> bool:
    return fired.issuperset(operator.requires) and fired.isdisjoint(operator.excludes)


def _has_purpose(statement: Statement, discourse: Discourse) -> bool:
    """Tells whether a statement shares a word with the other side, or may yet come to."""
    if discourse.wants(statement.tokens):
        return True
    heads = [each.head for each in statement.arguments]
    heads += [discourse.antecedents[each] for each in heads if each in discourse.antecedents]
    return any(map(discourse.wants_below, heads))


def _content(statement: Statement) -> Statement:
    return replace(statement, steps=(), rule="", assumes=())


def _stepped(statement: Statement, name: str) -> Statement:
    step = Applied(name, _content(statement), statement.rule)
    return replace(statement, steps=(*statement.steps, step), rule="")
