"""A verb as an event with roles (Parsons 1990), bound inside every quantifier (Champollion 2015).

"Ann sold the car in Leeds" is ∃e (sell(e) ∧ subject(e, ann) ∧ object(e, car) ∧ in(e, leeds)). The
roles are those of the active voice, so a passive needs no rule.
"""

from collections.abc import Callable, Sequence
from functools import partial

from rte_cli.reasoning.logic import adjuncts, complements, degrees, times
from rte_cli.reasoning.logic.context import Condition, Construal, Context, Symbol, Use
from rte_cli.reasoning.logic.descriptions import attributed, modifier, related
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    all_of,
    any_of,
    atom,
    exists,
    forall,
    implies,
    negation,
    phrase,
)
from rte_cli.semantics.structure import Clause, Kind, Nominal, Property, Sort

INTRANSITIVE = "mark:intransitive"
MARKS = "mark:whole", "mark:ongoing"  # of the two aspects


def role(name: str, event: Term, filler: Term) -> Term:
    return atom(f"role:{name}", event, filler)


def translate(clause: Clause, context: Context) -> Term:
    found = _event(clause, context, context.conditions)
    for adverb in clause.adverbs:
        if rival := _rival(adverb):
            outdoes = partial(_outdoes, clause, adverb)
            found = all_of(found, context.inner().quantify(rival, outdoes, Construal.EACH))
    return found


def circumstances(clause: Clause, e: Term, context: Context) -> tuple[Term, Term]:
    """Gives what the adverbials say of the event, and apart from that, its dates and amounts."""
    parts, measures, subject = [], [], clause.subject and context.bound.get(clause.subject)
    edge = context.word_class("edge", clause.word) if not clause.complement else ""
    for each in clause.arguments:
        if dated := times.condition(each.role, each.filler, context, edge):
            # "The storm began on Monday" tells when the storm starts.
            lasts = edge and subject and (edge == "length" or not clause.filling("object"))
            measures.append(dated(subject if subject and lasts else e))
        elif each.preposition:
            parts.append(modifier(each, e, context.world, context))
    for adverb in clause.adverbs:
        if not _rival(adverb):
            said = attributed(adverb, e, context.world, context)
            parts.append(phrase(context.member.quote(adverb.tokens), said))
    parts += [each(e) for each in adjuncts.conditions(clause, context)]
    words = (token for each in clause.arguments for token in each.filler.tokens)
    figures = context.member.quote(
        t for t in words if context.member.document.tokens[t].upos == "NUM"
    )
    return all_of(*parts), phrase(figures or "the date", all_of(*measures))


def _event(clause: Clause, context: Context, conditions: Sequence[Condition]) -> Term:
    return some_case(clause, partial(_description, clause), context, conditions)


def some_case(
    clause: Clause,
    describe: Callable[[Term, Context], tuple[Term, Term]],
    context: Context,
    conditions: Sequence[Condition],
) -> Term:
    """Says that some event or state fits a description, which gives its dates and amounts apart."""
    member = context.member
    e, inner = context.fresh("e")
    described, measures = describe(e, inner)
    found = exists([e], all_of(described, measures, *(each(e) for each in conditions)))
    if measures == TRUE or member.is_text or not (context.is_weak and context.sign > 0):
        return found
    # "Ann left in 1990" contradicts "Ann left in 1992" only if she did not leave twice.
    wording = f"both sentences speak of the same case of “{member.quote([clause.head])}”"
    same = context.common.assume(wording, use=Use.REFUTATION)
    context.common.denies = True
    described, _ = describe(e, inner.inner(-1))
    return all_of(found, implies(same, forall([e], implies(described, measures))))


def _description(clause: Clause, e: Term, context: Context) -> tuple[Term, Term]:
    member, predicate = context.member, clause.predicate
    word = Symbol(predicate.word if isinstance(predicate, Property) else clause.word, "VERB")
    if clause.kind is Kind.VERB:
        member.words.setdefault(word, clause.head)
    parts = [phrase(member.quote([clause.head]), word.of(e, context.time))]
    for name, filler in clause.arguments:
        if filler in context.bound and not name.startswith("prep:"):
            said = _role(clause, name, e, context.bound[filler], context)
            named = filler.sort is not Sort.GAP
            parts.append(
                phrase(f"{member.quote(filler.tokens)} as its {name}", said) if named else said
            )
    if clause.complement:
        said = complements.content(clause.complement, e, context)
        parts.append(phrase(member.quote(clause.complement.clause.tokens), said))
    others, measures = circumstances(clause, e, context)
    return all_of(
        *parts, _objectless(clause, e, context), _aspect(clause, e, context), others
    ), measures


def _role(clause: Clause, name: str, e: Term, filler: Term, context: Context) -> Term:
    if name == "indirect" and (preposition := context.word_class("giving", clause.word)):
        return related(preposition, e, filler, context.world)
    if name == "object" and clause.complement and clause.complement.form != "finite":
        name = "controlled"  # who believes Bob to be rich need not believe Bob
    return role(name, e, filler)


def _objectless(clause: Clause, e: Term, context: Context) -> Term:
    """Marks an event whose verb has no object.

    "Ann broke the vase" does not say that Ann broke, though who eats bread eats.
    """
    if clause.passive or clause.complement or clause.filling("object"):
        return TRUE
    mark = atom(INTRANSITIVE, e)
    if not context.is_strong or context.word_class("ergative", clause.word):
        return mark
    y, _ = context.fresh("y")
    transitive = exists([y], role("object", e, y))
    if not context.word_class("optional_object", clause.word):
        wording = f"“{clause.word}” means the same with no object"
        transitive = all_of(context.common.assume(wording), transitive)
    return any_of(mark, transitive)


def _aspect(clause: Clause, e: Term, context: Context) -> Term:
    """Marks an event as whole or ongoing: who was building a house may not have built it."""
    if not context.common.has_both_aspects:
        return TRUE
    mark = atom(MARKS[clause.progressive], e)
    if not context.is_strong:
        return mark
    return any_of(mark, context.common.assume("“does” and “is doing” say the same"))


def _rival(adverb: Property) -> Nominal | None:
    standard = adverb.comparison.standard if adverb.comparison else None
    return standard if standard and not standard.amount else None


def _outdoes(clause: Clause, adverb: Property, rival: Term, context: Context) -> Term:
    """Translates a comparison by an adverb.

    "Ann ran faster than Bob": he ran, and no run of hers fails to be faster than one of his.
    """
    theirs = context.binding(clause.subject, rival) if clause.subject else context

    def fails(e: Term) -> Term:
        def lags(other: Term) -> Term:
            first, second = (degrees.degree(adverb, x, context.world, context) for x in (e, other))
            return negation(degrees.compared(adverb, first, second, context))

        return _event(clause, theirs.inner(-1)._replace(variables=(*theirs.variables, e)), [lags])

    return all_of(_event(clause, theirs, ()), negation(_event(clause, context.inner(-1), [fails])))
