"""A verb phrase with its objects bound, or else as one opaque atom."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from rte_cli.linguistics.tokens import lemma
from rte_cli.reasoning.logic import complements, events, states, times
from rte_cli.reasoning.logic.amounts import DIRECTIONS
from rte_cli.reasoning.logic.context import Construal, Context
from rte_cli.reasoning.logic.descriptions import reading_after
from rte_cli.reasoning.logic.formula import TRUE, Term, all_of, atom, exists, implies, phrase
from rte_cli.semantics.structure import (
    Argument,
    Clause,
    Force,
    Junction,
    Kind,
    Nominal,
    Property,
    Tense,
)


def translate(clause: Clause, context: Context) -> Term:
    said = _alone(clause, context)
    if clause.unread or clause.only is not None:
        said = all_of(said, opaque(clause, verb_phrase(clause), context))
    if clause.unread:
        return said
    if clause.only is not None:  # "Ann only sings" takes it that she sings
        outside = context.outermost()._replace(time=context.time)
        wording = f"“{context.member.quote([clause.only])}” takes the rest for granted"
        context.presuppose(_with_arguments(clause, clause.arguments, outside), assumption=wording)
        if not context.is_weak:
            return said
        said = all_of(said, _only_the_object(clause, clause.only, context))
    read, words = _with_arguments(clause, clause.arguments, context), verb_phrase(clause)
    if _is_conditioned(clause, context):
        read = context.as_a_whole(read, opaque(clause, words, context), words)
    elif context.member.wording(words) in context.common.reparsed and clause.only is None:
        read = context.same_as(read, opaque(clause, words, context))
    return all_of(said, read)


def _is_conditioned(clause: Clause, context: Context) -> bool:
    """Tells whether a prepositional phrase may set the terms on which the rest holds.

    It may in "will win with help", "is faster than Bo on sand" and "spent at most $5 on food".
    """
    phrases = [each.preposition for each in clause.arguments if each.preposition]
    kinds = {context.word_class("bound_preposition", each) for each in phrases}
    if "rate" in kinds or ("condition" in kinds and clause.tense is Tense.FUTURE):
        return True
    graded = (each for each in (clause.predicate, *clause.adverbs) if isinstance(each, Property))
    thing = clause.filling("object")
    capped = thing and thing.amount and DIRECTIONS.get(thing.amount.bound) == -1
    return bool(phrases and (capped or any(each.comparison for each in graded)))


def _only_the_object(clause: Clause, only: int, context: Context) -> Term:
    """Assumes that "only" belongs to the object.

    "Ann has only seen Rome" most often means "Ann has seen only Rome".
    """
    thing = clause.filling("object")
    if context.sign < 0 or not thing or thing is clause.subject or len(clause.arguments) > 2:
        return TRUE
    quoted = context.member.quote
    meant = context.common.assume(f"“{quoted([only])}” is about “{quoted(thing.tokens)}”")
    focused = [
        each._replace(filler=replace(thing, only=only)) if each.filler is thing else each
        for each in clause.arguments
    ]
    rest = replace(clause, arguments=focused)
    return implies(meant, _with_arguments(rest, focused, context.inner()))


def _alone(clause: Clause, context: Context) -> Term:
    """Marks a singular subject of a predicate that may hold of a group.

    "The floods killed 30 people" does not say that one flood did, so the singular is marked.
    """
    subject = clause.subject
    if not subject or subject.plural or subject not in context.bound or context.sign < 1:
        return TRUE
    marked = context.is_weak or subject.determiner.force in (Force.INDEFINITE, Force.SOME)
    if not (marked and is_collective(clause, context)):
        return TRUE
    return atom("mark:singular", context.bound[subject])


def is_wholly_opaque(clause: Clause) -> bool:
    """Tells whether not even a clause's subject can be told from the rest."""
    if clause.junction is Junction.NOR and (clause.modals or clause.negation):
        return True
    if not clause.subject:
        return bool(clause.unread) or not (
            clause.complement or (clause.anchor and clause.word and clause.kind is Kind.VERB)
        )
    if clause.kind is Kind.EXISTENCE and clause.complement:
        return True
    if clause.unread and clause.kind in (Kind.EXISTENCE, Kind.CLEFT):
        return True
    end = max(clause.subject.tokens, default=-1)
    return bool(clause.unread) and not (end < clause.unread[0] and end < clause.head)


def keeps_operators(clause: Clause) -> bool:
    """Tells whether the modals and negation of an opaque verb phrase surely cover all of it."""
    operators = (*clause.negation, *clause.auxiliaries, *(each.token for each in clause.modals))
    gapless = clause.tokens[-1] - clause.tokens[0] < len(clause.tokens)  # so with no comma
    return gapless and not clause.adjuncts and max(operators, default=-1) < clause.unread[0]


def opaque(clause: Clause, tokens: Sequence[int] | None, context: Context) -> Term:
    """Gives one atom for some words of a clause, said of its subject.

    With None, for all its words.
    """
    member, manner = context.member, []
    if tokens is None:
        tokens, spelt = clause.tokens, [member.wording(clause.tokens)]
        member.unread |= dict.fromkeys(clause.unread or tokens)
    else:
        head = lemma(member.document.tokens[clause.head])
        spelt = [head if each == clause.head else member.wording([each]) for each in tokens]
        manner = ["being"] * clause.progressive + ["been"] * clause.passive
        member.unread |= dict.fromkeys(clause.unread)
    known = (context.bound.get(each) for each in (clause.anchor, clause.subject) if each)
    terms = [*dict.fromkeys(filter(None, known))]
    symbol = f"opaque{len(terms)}:{' '.join(filter(None, [*manner, *spelt]))}"
    if not context.conditions:
        return phrase(member.quote(tokens), atom(symbol, *terms, context.time))
    e, _ = context.fresh("e")
    said = atom(f"timed {symbol}", e, *terms, context.time)
    return exists([e], all_of(said, *(each(e) for each in context.conditions)))


def is_collective(clause: Clause, context: Context) -> bool:
    """Tells whether a clause may be true of a group and not of each member, as "met" is."""
    predicate = clause.predicate
    words = [clause.word, *(each.word for each in clause.adverbs)]
    words += [predicate.word] if isinstance(predicate, Property | Nominal) else []
    fillers = [each.filler for each in clause.arguments]
    others = (each for each in fillers if each is not clause.subject)
    words += [word for e in others for word in (e.word, *(p.word for p in e.properties))]
    if isinstance(predicate, Nominal) and predicate.plural and predicate.is_definite:
        return True  # "Ann and Bo are the winners"
    if clause.unread or any(each is not clause.subject and _is_counted(each) for each in fillers):
        return True
    return any(context.word_class("collective", each) for each in words)


def _is_counted(nominal: Nominal) -> bool:
    return bool(nominal.amount or nominal.determiner.amount or nominal.determiner.comparison)


def verb_phrase(clause: Clause) -> list[int]:
    """Gives a clause's words, less its subject, conjuncts and separately translated operators."""
    apart = {*(clause.subject.tokens if clause.subject else ())}
    if not clause.unread or keeps_operators(clause):
        apart |= {*clause.negation, *clause.auxiliaries, *(each.token for each in clause.modals)}
    end = clause.conjuncts[0].tokens[0] if clause.conjuncts else inf
    return [each for each in clause.tokens if each not in apart and each < end]


def _with_arguments(clause: Clause, arguments: Sequence[Argument], context: Context) -> Term:
    """Binds the objects, and those other phrases whose quantifiers reach beyond the event."""
    for at, each in enumerate(arguments):
        if each.filler not in context.bound and _has_scope(each, context):
            rest = partial(_bound, clause, arguments[at + 1 :])
            return context.quantify(each.filler, rest, _reading(clause, each, context))
    if clause.complement and clause.kind is not Kind.CLEFT:
        said = events.translate(clause, context)
        return complements.with_implications(clause, clause.complement, said, context)
    if clause.kind is Kind.VERB:
        return events.translate(clause, context)
    return states.translate(clause, context)


def _bound(clause: Clause, rest: Sequence[Argument], _: Term, context: Context) -> Term:
    return _with_arguments(clause, rest, context)


def _has_scope(argument: Argument, context: Context) -> bool:
    filler = argument.filler
    if times.condition(argument.role, filler, context):
        return False
    return context.word_class("preposition", argument.preposition) != "lacking"


def _reading(clause: Clause, argument: Argument, context: Context) -> Construal:
    preposition, word = argument.preposition, clause.word
    counted = clause.subject and _is_counted(clause.subject)
    if argument.role == "subject" and (counted or is_collective(clause, context)):
        return Construal.TOGETHER
    if preposition and context.word_class("seeking", word) == preposition:
        return Construal.WANTED
    circumstance = context.word_class("preposition", preposition) == "circumstance"
    intensional = context.word_class("intensional", word)
    if intensional and argument.role != "subject" and not circumstance:
        return Construal.WANTED if intensional == "upward" else Construal.SOUGHT
    if clause.kind is Kind.PROPERTY and not circumstance:
        return Construal.KIND
    if context.word_class("collective", word):
        return Construal.TOGETHER
    return reading_after(preposition, context)
