"""The operators of a clause in their order of scope: subject, modals, negation, tense, conjunction.

"Every dog might not bark" is ∀x (dog(x) → ∃w (maybe(now, w) ∧ ¬barks(x, w))). A clause with unread
words is *opaque*: one atom, named by its words, that follows only from the same words.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rte_cli.linguistics.tokens import lemma
from rte_cli.reasoning.logic import adjuncts, predicates
from rte_cli.reasoning.logic.context import Construal, Context, Part
from rte_cli.reasoning.logic.formula import (
    Term,
    all_of,
    any_of,
    apply,
    atom,
    exists,
    forall,
    implies,
    negation,
    thing,
    variable,
)
from rte_cli.reasoning.logic.quantifiers import EXISTENTIAL
from rte_cli.semantics.structure import (
    Clause,
    Force,
    Junction,
    Kind,
    Modal,
    Nominal,
    Sort,
    Tense,
)

Operator = Callable[[Part, Context], Term]


def translate(clause: Clause, context: Context) -> Term:
    if any(each.repeats for each in (clause, *clause.conjuncts)):
        conjuncts = [_in_full(each) for each in clause.conjuncts]
        clause, context = replace(_in_full(clause), conjuncts=conjuncts), context.inner()
    unscoped = (context.word_class("indefinite_adverb", each.word) for each in clause.adverbs)
    if predicates.is_wholly_opaque(clause) or (clause.negation and any(unscoped)):
        found = predicates.opaque(clause, None, context)
    else:
        found = adjuncts.conditioned(clause, partial(_coordinated, clause), context)
    words, member = context.member.wording(clause.tokens), context.member
    if not member.is_text or words not in context.common.goals or context.conditions:
        return found
    return context.same_as(found, same_words(words, context.world))


def same_words(words: str, world: Term) -> Term:
    return atom(f"sentence:{words}", world)


def at_tense(tense: Tense, world: Term) -> Term:
    return world if tense is Tense.PRESENT else thing(f"situation:{tense}", world)


def _in_full(clause: Clause) -> Clause:
    """Gives the clause with the verb phrase that it leaves out, and that phrase's words."""
    if not (clause.repeats and clause.subject):
        return clause
    return replace(clause.in_full(), tokens=tuple(predicates.verb_phrase(clause.repeats)))


def _coordinated(clause: Clause, context: Context) -> Term:
    """Translates a clause and its conjuncts.

    Conjuncts that share a subject stand in its scope: "nobody sang and danced".
    """
    runs = [[clause]]
    for each in clause.conjuncts:
        shares = each.subject and each.subject.sort is Sort.GAP and not each.subject.tokens
        runs[-1].append(each) if shares else runs.append([each])
    parts = [partial(_with_subject, run, clause.junction) for run in runs]
    return _joined(clause.junction, parts, context, [run[0] for run in runs])


def _joined(
    junction: Junction, parts: Sequence[Part], context: Context, clauses: Sequence[Clause]
) -> Term:
    if len(parts) == 1 or junction in (Junction.AND, Junction.BUT):
        return all_of(*(part(context) for part in parts))
    context, choices = context.inner(-1 if junction is Junction.NOR else 1), []
    for part, clause in zip(parts, clauses, strict=True):
        choices.append(part(context))
        context = adjuncts.supposing(clause, context)
    return negation(any_of(*choices)) if junction is Junction.NOR else any_of(*choices)


def _with_subject(run: list[Clause], junction: Junction, context: Context) -> Term:
    first, *later = run
    if predicates.is_wholly_opaque(first):
        return predicates.opaque(first, None, context)
    sharing = [each for each in later if _shares_operators(first, each, junction, context)]
    own = [each for each in later if each not in sharing]
    context = _timed(first, context)._replace(subject=first.subject)
    wide, denial, narrow = _operators(first)
    subject: list[Operator] = [partial(_subject, first)] if first.subject else []

    def core(inner: Context) -> Term:
        together = [first, *sharing]
        parts = [partial(predicates.translate, first)]
        parts += [partial(_sharing, each) for each in sharing]
        return _joined(junction, parts, _timed(first, inner), together)

    def verb_phrases(operators: list[Operator], inner: Context) -> Term:
        head = partial(adjuncts.beside, first, partial(_scoped, operators, core))
        parts = [head, *(partial(_with_subject, [each], junction) for each in own)]
        return _joined(junction, parts, inner, [first, *own])

    force = first.subject.determiner.force if first.subject else None
    is_definite = bool(first.subject and first.subject.is_definite)
    if first.kind is Kind.EXISTENCE:
        below = partial(verb_phrases, [])
        return _scoped([*wide, *denial, *narrow, *subject], below, context)
    if wide and not own and force in EXISTENTIAL and not is_definite:
        return _scoped([*wide, *subject], partial(verb_phrases, [*denial, *narrow]), context)
    high = _scoped(subject, partial(verb_phrases, [*wide, *denial, *narrow]), context)
    if not (denial and force is Force.EVERY and not own and context.is_top):
        return high
    low = _scoped([*wide, *denial, *subject], partial(verb_phrases, narrow), context)
    quoted = context.member.quote(first.subject.determiner.tokens if first.subject else ())
    return apply("ite", context.common.assume(f"“{quoted} … not” means “none”"), high, low)


def _sharing(clause: Clause, context: Context) -> Term:
    return _with_subject([clause], Junction.AND, context._replace(shares_tense=True))


def _shares_operators(first: Clause, later: Clause, junction: Junction, context: Context) -> bool:
    """Tells whether a later verb shares the first one's negation and modals.

    It does in "did not sing or dance", but not in "did not sing and danced".
    """
    token = context.member.document.tokens[later.head]
    inflected = later.tense is not Tense.NONE and token.text.lower() != lemma(token)
    if later.auxiliaries or not first.auxiliaries or (inflected and not later.passive):
        return False
    return not (first.negation and junction is Junction.BUT)


def _timed(clause: Clause, context: Context) -> Context:
    if clause.tense is Tense.NONE or context.shares_tense:
        return context
    return context._replace(time=at_tense(clause.tense, context.world))


def _operators(clause: Clause) -> tuple[list[Operator], list[Operator], list[Operator]]:
    """Gives the modals outside the negation, the negation, and the modals inside it."""
    if clause.unread and not predicates.keeps_operators(clause):
        return [], [], []
    wide: list[Operator] = [partial(_modal, each) for each in clause.modals if each.wide]
    narrow: list[Operator] = [partial(_modal, each) for each in clause.modals if not each.wide]
    return wide, [partial(_denied, clause)] if clause.negation else [], narrow


def _scoped(operators: Sequence[Operator], part: Part, context: Context) -> Term:
    if not operators:
        return part(context)
    return operators[0](partial(_scoped, operators[1:], part), context)


def _denied(clause: Clause, part: Part, context: Context) -> Term:
    """Negates a part of a clause.

    "Some" stays outside a negation: who did not see some dogs may have seen others.
    """
    context.common.denies = True
    raised: list[Operator] = [
        partial(_raised, each.filler)
        for each in clause.arguments
        if each.filler.determiner.force is Force.SOME and each.filler is not clause.subject
    ]
    denied = _scoped(raised, lambda inner: negation(part(inner.inner(-1))), context)
    words = context.member.wording(clause.negation)
    plain = context.word_class("plain_negator", words) or words in context.common.negators
    if plain or not (context.is_strong and context.member.is_goal):
        return denied
    return all_of(denied, context.common.assume(f"“{words}” says no more than “not”"))


def _raised(nominal: Nominal, part: Part, context: Context) -> Term:
    return context.quantify(nominal, lambda _, inner: part(inner))


def _subject(clause: Clause, part: Part, context: Context) -> Term:
    assert clause.subject
    reading = Construal.SUBJECT
    if clause.subject.sort is Sort.GROUP and predicates.is_collective(clause, context):
        reading = Construal.TOGETHER
    elif _is_generic(clause, context):
        reading = Construal.GENERIC
    return context.quantify(clause.subject, lambda _, inner: part(inner), reading)


def _is_generic(clause: Clause, context: Context) -> bool:
    """Tells whether a bare subject would name a kind.

    A bare subject names a kind in "birds fly" and "dogs were loyal", but not in "dogs came".
    """
    if clause.kind in (Kind.PROPERTY, Kind.NOMINAL):
        return True
    timeless = clause.tense is Tense.PRESENT and not clause.progressive
    return clause.kind is Kind.VERB and timeless


def _modal(modal: Modal, part: Part, context: Context) -> Term:
    w, inner = context.fresh("w")
    epistemic = context.word_class("epistemic", modal.word)
    word = "maybe" if epistemic else lemma(context.member.document.tokens[modal.token])
    open_, holds = atom(f"modal:{word}", context.world, w), part(inner._replace(world=w, time=w))
    if modal.force in ("possible", "reported"):
        possible = exists([w], all_of(open_, holds))
        return (
            any_of(possible, part(context.inner())) if epistemic and context.is_strong else possible
        )
    v, u = variable("v"), variable("u")
    some_way = forall([v], exists([u], atom(f"modal:{word}", v, u)))
    context.common.state(f"what “{word}” be so is not also what “{word}” not be so", some_way)
    return forall([w], implies(open_, holds))
