"""What a noun phrase says of one thing: "big red car in the yard" is a conjunction.

Dropping a modifier is then dropping a conjunct. A modifier that cannot be dropped, as in "former
student", is one predicate with its noun.
"""

from dataclasses import replace

from rte_cli.reasoning.logic import degrees, times
from rte_cli.reasoning.logic.amounts import size, unit_of, within
from rte_cli.reasoning.logic.context import Construal, Context, Symbol
from rte_cli.reasoning.logic.formula import (
    PLURAL,
    TRUE,
    Term,
    all_of,
    any_of,
    atom,
    implies,
    negation,
    phrase,
    real,
)
from rte_cli.semantics.structure import Argument, Force, Nominal, Property, Sort

OWNED = "owned by"  # the relation of "Ann's dog"
# A noun phrase with one of these may take its scope outside the noun that it modifies.
_WIDE = (Force.EVERY, Force.NOT_EVERY, Force.BOTH, Force.MOST, Force.SHARE, Force.ANY)


def description(nominal: Nominal, x: Term, context: Context, situation: Term | None = None) -> Term:
    """Says that the noun and its modifiers hold of `x`, in the situation or else in the world."""
    member, where = context.member, situation or context.world
    context = context.binding(nominal, x)
    if nominal.members:
        return any_of(*(description(each, x, context.inner(), where) for each in nominal.members))
    head, properties = _noun(nominal, x, where, context)
    parts = [head, *(_attribute(each, nominal, x, where, context) for each in properties)]
    if nominal.owner:
        owned = OWNED if context.is_weak else "of"
        parts.append(context.quantify(nominal.owner, lambda y, _: related(owned, x, y, where)))
    for each in nominal.phrases:
        if each.filler.determiner.force in _WIDE:
            words = member.wording(each.filler.tokens)
            parts.append(atom(f"words:{each.preposition} {words}", x, where))
        else:
            parts.append(modifier(each, x, where, context))
    parts += [phrase(member.quote(c.tokens), context.clause(c)) for c in nominal.relatives]
    if nominal.unread:
        member.unread |= dict.fromkeys(nominal.unread)
        parts.append(atom(f"words:{member.wording(nominal.unread)}", x))
    said = _with_contents(nominal, x, all_of(*parts), context)
    words = member.wording(noun_phrase(nominal))
    whole = atom(f"words:{words}", x, where)
    if nominal.phrases and nominal.is_definite and context.word_class("total", nominal.word):
        return context.as_a_whole(said, whole, noun_phrase(nominal))
    return context.same_as(said, whole) if words in context.common.reparsed else said


def noun_phrase(nominal: Nominal) -> list[int]:
    """Gives a noun phrase's words, less its determiner and what is said aside."""
    apart = {*nominal.determiner.tokens, *(at for each in nominal.asides for at in each.tokens)}
    return [each for each in nominal.tokens if each not in apart and each != nominal.only]


def related(preposition: str, first: Term, second: Term, situation: Term) -> Term:
    return atom(f"relation:{preposition}", first, second, situation)


def modifier(argument: Argument, x: Term, situation: Term, context: Context) -> Term:
    """Says that a prepositional phrase holds of a thing."""
    preposition, filler = argument.preposition, argument.filler
    if dated := times.condition(argument.role, filler, context):
        return dated(x)
    if context.word_class("preposition", preposition) == "lacking":
        having = Argument(f"prep:{context.common.lexicon.words('comitative')[0]}", filler)
        return negation(modifier(having, x, situation, context.inner(-1)))
    reading = reading_after(preposition, context)
    holds = context.quantify(filler, lambda y, _: related(preposition, x, y, situation), reading)
    return phrase(f"{preposition} {context.member.quote(filler.tokens)}", holds)


def reading_after(preposition: str, context: Context) -> Construal:
    if context.word_class("collective", preposition):
        return Construal.TOGETHER
    kind = context.word_class("intensional_preposition", preposition)
    return Construal.KIND if kind else Construal.PLAIN


def attributed(
    graded: Property, x: Term, situation: Term, context: Context, noun: str = ""
) -> Term:
    """Says that an adjective, or a comparison by it, holds of a thing."""
    if graded.alternatives:
        first = replace(graded, alternatives=[])
        choices = first, *graded.alternatives
        return any_of(*(attributed(each, x, situation, context, noun) for each in choices))
    if not (comparison := graded.comparison):
        return degrees.positive(graded, x, situation, context, noun)
    own, standard = degrees.degree(graded, x, situation, context, noun), comparison.standard
    if not standard:
        return degrees.compared(graded, own, None, context)
    if standard.amount:
        value = size(context.common, standard.amount, standard.amount.low)
        return degrees.compared(graded, own, value, context)

    def exceeds(y: Term, _: Context) -> Term:
        theirs = degrees.degree(graded, y, situation, context, noun)
        return degrees.compared(graded, own, theirs, context)

    return context.quantify(standard, exceeds, Construal.EACH)


def _noun(nominal: Nominal, x: Term, where: Term, context: Context) -> tuple[Term, list[Property]]:
    """Gives the noun with the modifiers that belong to it, and the other modifiers."""
    member, properties, word = context.member, nominal.properties, nominal.word
    if nominal.amount:
        value = real(f"amount:size {unit_of(nominal.amount)}".strip(), x)
        return within(context.common, value, nominal.amount), properties
    if nominal.sort is not Sort.NOUN or context.word_class("anything", word):
        return TRUE, properties
    for at, each in enumerate(properties):
        privative = context.word_class("privative", each.word)
        if privative or context.word_class("nonsubsective", each.word):
            inner = (token for later in properties[at:] for token in later.tokens)
            whole = atom(f"words:{member.wording(inner)} {word}", x, where)
            if privative and context.is_weak and at == len(properties) - 1:
                denied = context.common.assume(f"a “{each.word} {word}” is no “{word}”")
                whole = all_of(whole, implies(denied, negation(Symbol(word, "NOUN").of(x, where))))
            return whole, properties[:at]
    last = properties[-1] if properties else Property(0, "", "")
    if last.tag and context.common.is_one_word(compound := f"{last.word} {word}", word):
        word, properties = compound, properties[:-1]
    elif last.tag == "NOUN":
        parts = Symbol(last.word, "MODIFIER"), Symbol(word, "NOUN")
        member.words.setdefault(Symbol(compound, "NOUN", parts=parts), nominal.head)
    member.words.setdefault(Symbol(word, "NOUN"), nominal.head)
    if roles := _roles(nominal, context):
        member.nominalised.setdefault(Symbol(word, "NOUN"), roles)
    return phrase(member.quote([nominal.head]), Symbol(word, "NOUN").of(x, where)), properties


def _roles(nominal: Nominal, context: Context) -> dict[str, str]:
    """Gives the role that each of a noun's prepositions marks, if the noun names an event."""
    if nominal.word.endswith(tuple(context.common.lexicon.words("agent_suffix"))):
        return {}
    roles = {OWNED: "subject"} if nominal.owner else {}
    for each in nominal.phrases:
        if name := context.word_class("marks_role", each.preposition):
            roles[each.preposition] = name
    return roles


def _attribute(graded: Property, nominal: Nominal, x: Term, where: Term, context: Context) -> Term:
    member = context.member
    if graded.superlative or context.word_class("ranking", graded.word):
        # It ranks what the rest of the phrase describes, and no wider or narrower class.
        said = atom(f"words:{member.wording(noun_phrase(nominal))}", x)
    else:
        said = attributed(graded, x, where, context, nominal.word)
    return phrase(member.quote(graded.tokens), said)


def _with_contents(nominal: Nominal, x: Term, said: Term, context: Context) -> Term:
    """Adds what a container noun says of its contents.

    A group of men is men, and a slice of bread may count as bread, or bread as a slice.
    """
    kind = context.word_class("container", nominal.word)
    if not (kind and nominal.phrases and context.sign > 0):
        return said
    preposition, filler = nominal.phrases[0].preposition, nominal.phrases[0].filler
    bare = filler.sort is Sort.NOUN and filler.determiner.force in (Force.BARE, Force.NUMBER)
    if not (bare and context.word_class("partitive", preposition)):
        return said
    same = all_of(description(filler, x, context), several(x) if filler.plural else TRUE)
    if context.is_weak and kind == "group":
        return all_of(said, same)
    counts = context.common.assume(f"a “{nominal.word} of {filler.word}” is “{filler.word}”")
    if context.is_weak:
        return all_of(said, implies(counts, same))
    alone = len(nominal.phrases) == 1 and not (nominal.properties or nominal.relatives)
    return any_of(said, all_of(counts, same)) if alone and not filler.determiner.amount else said


def several(x: Term) -> Term:
    return atom(PLURAL, x)
