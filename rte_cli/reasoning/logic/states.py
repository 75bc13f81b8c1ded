"""Clauses with "be": "Ann is rich", "Ann is a poet", "there is a dog", "it is Ann who left".

One that says where or when holds in a situation of its own, so "rich in 1990" does not contradict
"poor in 2000".
"""

from rte_cli.reasoning.logic.context import Context, Symbol
from rte_cli.reasoning.logic.descriptions import attributed, description, modifier
from rte_cli.reasoning.logic.events import circumstances, some_case
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    all_of,
    any_of,
    apply,
    atom,
    exists,
    forall,
    implies,
    phrase,
)
from rte_cli.reasoning.logic.quantifiers import EXISTENTIAL
from rte_cli.semantics.structure import (
    Argument,
    Clause,
    Force,
    Junction,
    Kind,
    Nominal,
    Property,
    Sort,
    Tense,
)


def is_qualified(clause: Clause) -> bool:
    plain = len(clause.arguments) < 2 and not (clause.adverbs or clause.adjuncts)
    return clause.predicate is not None and not plain


def translate(clause: Clause, context: Context) -> Term:
    assert clause.subject
    x = context.bound[clause.subject]
    if clause.kind is Kind.EXISTENCE:
        return _existence(clause, x, context)
    if clause.complement:
        return _cleft(clause.complement.clause, clause.subject, context)
    s, inner = context.fresh("s")
    said = all_of(*circumstances(clause, s, inner), *(each(s) for each in context.conditions))
    if said == TRUE and not (context.is_strong and context.common.has_states):
        return _predicate(clause, x, context.time, context)
    # Who is afraid of dogs need not be afraid, but who is afraid at night is.
    kinds = {context.word_class("preposition", each.preposition) for each in clause.arguments}
    link = "in some respect" if clause.kind is Kind.PROPERTY and "plain" in kinds else "during"

    def describe(state: Term, within: Context) -> tuple[Term, Term]:
        others, measures = circumstances(clause, state, within)
        during = atom(f"role:{link}", state, context.time)
        return all_of(during, _predicate(clause, x, state, within), others), measures

    part = some_case(clause, describe, context, context.conditions)
    return any_of(_predicate(clause, x, context.time, context), part) if said == TRUE else part


def _predicate(clause: Clause, x: Term, situation: Term, context: Context) -> Term:
    predicate = clause.predicate
    if isinstance(predicate, Property):
        said = attributed(predicate, x, situation, context)
        return phrase(context.member.quote(predicate.tokens), said)
    if isinstance(predicate, Argument):
        return modifier(predicate, x, situation, context)
    assert predicate
    return _is(predicate, x, situation, context)


def _is(nominal: Nominal, x: Term, situation: Term, context: Context) -> Term:
    def equal(y: Term, _: Context) -> Term:
        return apply("=", x, y)

    force = nominal.determiner.force
    if nominal.sort is Sort.GROUP and nominal.junction is not Junction.NOR:
        join = any_of if nominal.junction is Junction.OR else all_of
        return join(*(_is(each, x, situation, context.inner()) for each in nominal.members))
    plain = nominal.sort in (Sort.NOUN, Sort.AMOUNT) and nominal.only is None and not nominal.asides
    if not plain or nominal.determiner.total or force not in (*EXISTENTIAL, Force.DEFINITE):
        return phrase(context.member.quote(nominal.tokens), context.quantify(nominal, equal))
    said = description(nominal, x, context, situation)
    if force is not Force.DEFINITE or nominal.owner:
        return said
    said = all_of(said, atom(f"mark:the {nominal.word}", x, situation))
    if context.is_weak and context.is_top and situation == context.world:
        return all_of(said, context.quantify(nominal, equal))
    return said


def _existence(clause: Clause, x: Term, context: Context) -> Term:
    """Translates "there is".

    Nouns have no tense, so it is an assumption that what there was, there still is.
    """
    said = all_of(*circumstances(clause, x, context), *(each(x) for each in context.conditions))
    tensed = clause.subject and any(
        each.tense is not Tense.NONE for each in clause.subject.relatives
    )
    tenses = context.member.other_tenses | {Tense.NONE}
    if not context.is_strong or tensed or clause.tense in tenses:
        return said
    return all_of(said, context.common.assume("both sentences speak of the same time"))


def _cleft(rest: Clause, focus: Nominal, context: Context) -> Term:
    """Translates a cleft sentence.

    "It is Ann who left" takes it that someone left, and that just one did.
    """
    context.common.tells_apart = True
    if not context.member.is_goal:
        outside = context.outermost()
        x, inner = outside.fresh()
        person = Symbol(context.common.lexicon.word("anyone"), "NOUN")
        alike = implies(person.of(context.bound[focus], outside.world), person.of(x, outside.world))
        context.presuppose(
            exists([x], all_of(inner.binding(focus, x).clause(rest), alike)), rest.word
        )
        y, inner = inner.inner(-1).fresh()
        both = all_of(*(inner.binding(focus, each).clause(rest) for each in (x, y)))
        if not focus.plural:
            wording = f"“{context.member.quote(rest.tokens)}” fits just one"
            context.presuppose(forall([x, y], implies(both, apply("=", x, y))), assumption=wording)
    return context.clause(rest)
