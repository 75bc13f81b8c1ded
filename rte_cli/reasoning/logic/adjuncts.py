"""Conditionals, and the other adverbial clauses: "if", "unless", "because", "before", "without"."""

from collections.abc import Iterator
from dataclasses import replace

from rte_cli.linguistics.tokens import lemma
from rte_cli.reasoning.logic.context import Condition, Context, Part
from rte_cli.reasoning.logic.descriptions import description
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    all_of,
    apply,
    atom,
    forall,
    implies,
    negation,
    phrase,
)
from rte_cli.reasoning.logic.quantifiers import EXISTENTIAL
from rte_cli.reasoning.logic.times import time_of
from rte_cli.semantics.structure import Adjunct, Clause, Force, Junction, Nominal, Sort, Tense


def conditioned(clause: Clause, main: Part, context: Context) -> Term:
    """Translates a clause with its conjuncts, under the conditions that any of them has."""
    for each in (clause, *clause.conjuncts):
        for adjunct in each.adjuncts if not each.unread else ():
            if each.is_condition(adjunct):
                main = _conditional(clause, adjunct, main)
    return main(context)


def supposing(clause: Clause, context: Context) -> Context:
    words = {lemma(context.member.document.tokens[each]) for each in clause.tokens}
    return context._replace(supposed=context.supposed | words)


def beside(clause: Clause, main: Part, context: Context) -> Term:
    """Translates the verb phrase, with the clauses that hold whether or not it is denied."""
    # "Did not sleep because Bo cried" may deny the reason or give one, so a goal needs both.
    unclear = clause.negation and context.is_strong
    apart = [each for each in _holding(clause) if each.set_off or (unclear and each.words)]
    words = context.member.wording([clause.head])
    said = (
        all_of(_holds(clause, each, context), _link(each, context, words) if each.words else TRUE)
        for each in apart
    )
    return all_of(main(context), *said)


def conditions(clause: Clause, context: Context) -> Iterator[Condition]:
    """Yields what the other adverbial clauses say of the event."""
    for each in clause.adjuncts:
        if each in _holding(clause):
            if not each.set_off:
                yield _accompanied(clause, each, context)
        elif not clause.is_condition(each):
            yield _qualified(clause, each, context)


def _conditional(clause: Clause, adjunct: Adjunct, main: Part) -> Part:
    condition = adjunct.clause

    def sufficient(context: Context) -> Term:
        """Translates "if". An indefinite is universal: "if a dog barks, it is hungry"."""
        variables, described = [], []
        for nominal in _indefinites(condition):
            x, context = context.fresh()
            variables.append(x)
            described.append(description(nominal, x, context.inner(-1)))
            context = context.binding(nominal, x)
        met = phrase(context.member.quote(condition.tokens), context.inner(-1).clause(condition))
        result = main(supposing(condition, context.inner()))
        return forall(variables, implies(all_of(*described, met), result))

    def necessary(context: Context) -> Term:
        return implies(main(context.inner(-1)), context.inner().clause(condition))

    def whole(context: Context) -> Term:
        if adjunct.link == "unless":
            unmet = negation(context.inner().clause(condition))
            return implies(unmet, main(supposing(condition, context.inner())))
        if adjunct.link == "only_if":
            return necessary(context)
        return all_of(sufficient(context), necessary(context) if adjunct.link == "iff" else TRUE)

    return whole


def _indefinites(clause: Clause) -> Iterator[Nominal]:
    if clause.unread or clause.modals or clause.junction not in (Junction.AND, Junction.BUT):
        return
    for each in clause.arguments:
        nominal = each.filler
        indefinite = nominal.determiner.force in (*EXISTENTIAL, Force.ANY)
        plain = nominal.sort is Sort.NOUN and indefinite and not nominal.plural
        is_subject = nominal is clause.subject
        if not (plain or nominal.is_definite) or (clause.negation and not is_subject):
            return  # what follows is in its scope
        if plain and nominal.only is None and (is_subject or each.role == "object"):
            yield nominal


def _holding(clause: Clause) -> list[Adjunct]:
    links = ("holds", "when") if not clause.unread else ()
    return [e for e in clause.adjuncts if e.link in links and not clause.is_condition(e)]


def _holds(clause: Clause, adjunct: Adjunct, context: Context, *conditions: Condition) -> Term:
    """Gives the formula that an adjunct's own clause holds.

    In "Ann will leave after Bob comes", the present tense is about the future.
    """
    inner = adjunct.clause
    if inner.tense is Tense.PRESENT and (clause.tense is Tense.FUTURE or clause.modals):
        inner = replace(inner, tense=Tense.NONE)
    return phrase(context.member.quote(inner.tokens), context.clause(inner, *conditions))


def _link(adjunct: Adjunct, context: Context, main: str = "", *event: Term) -> Term:
    """Gives an atom for the link itself, since "A because B" says more than "A and B"."""
    words = f"{main} {adjunct.words} {context.member.wording(adjunct.clause.tokens)}"
    return atom(f"words:{words.strip()}", *event)


def _accompanied(clause: Clause, adjunct: Adjunct, context: Context) -> Condition:
    holds = _holds(clause, adjunct, context.inner())
    return lambda e: all_of(holds, _link(adjunct, context, "", e) if adjunct.words else TRUE)


def _qualified(clause: Clause, adjunct: Adjunct, context: Context) -> Condition:
    """Gives what a clause with "before", "after" or "without" says of the event.

    "A before B" puts A before every B, and "A after B" after some B (Anscombe 1964).
    """

    def said(event: Term) -> Term:
        inner = context._replace(variables=(*context.variables, event)).inner()

        def ordered(operator: str, sign: int) -> Term:
            def order(other: Term) -> Term:
                first, second = (other, event) if operator != ">=" else (event, other)
                return apply(operator.replace(">", "<"), time_of(first), time_of(second))

            return _holds(clause, adjunct, inner.inner(sign), order)

        quoted = context.member.quote(adjunct.clause.tokens)
        if adjunct.link == "without":
            return negation(_holds(clause, adjunct, inner.inner(-1)))
        if adjunct.link not in ("before", "after"):
            return _link(adjunct, context, "", event)
        before = adjunct.link == "before"
        found = negation(ordered("<=", -1)) if before else ordered("<", 1)
        if not context.is_weak or context.sign < 0:
            return found
        more = _holds(clause, adjunct, inner) if before else negation(ordered(">=", -1))
        wording = f"“{quoted}” {'did happen' if before else 'happened only once'}"
        return all_of(found, implies(context.common.assume(wording), more))

    return said
