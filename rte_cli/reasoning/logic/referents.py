"""Names, pronouns and definite descriptions, as constants.

"The king" is one constant wherever those words stand, and it is presupposed to be a king. That two
different phrases are the same thing is an assumption.
"""

from rte_cli.reasoning.logic.context import Body, Context, Symbol, Use
from rte_cli.reasoning.logic.descriptions import description, noun_phrase, several
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    Type,
    all_of,
    apply,
    exists,
    forall,
    free_variables,
    implies,
    thing,
    variable,
)
from rte_cli.semantics.structure import Nominal, Sort


def name(words: str) -> Term:
    return thing(f"name:{words}")


def introduce(nominal: Nominal, context: Context) -> Term:
    """Gives the constant for an indefinite phrase that is simply stated."""
    member = context.member
    constant = thing(f"some:{nominal.word} {'t' if member.is_text else 'h'}{nominal.head}")
    member.terms[nominal.head], member.scene[constant] = constant, nominal
    return constant


def definite(nominal: Nominal, body: Body, context: Context) -> Term:
    member = context.member
    if nominal.sort is Sort.GAP:
        return context.quantify(nominal.antecedent or nominal, body)
    if nominal.sort is Sort.PRONOUN:
        return body(_pronoun(nominal, context), context)
    if nominal.sort is Sort.NAME:
        if context.sign < 1 and (nominal.properties or nominal.phrases):  # "no fluent German"
            return body(thing(f"kind:{member.wording(nominal.tokens)}"), context)
        member.names.setdefault(nominal.word, nominal)
        member.terms[nominal.head] = constant = name(nominal.word)
        said = description(nominal, constant, context.outermost())
        return all_of(context.presuppose(said), body(constant, context))
    return _described(nominal, body, context)


def asides(nominal: Nominal, context: Context) -> Term:
    """Presupposes what appositions and relatives between commas add, outside any negation."""
    if not nominal.asides or (context.bound[nominal].type is Type.VARIABLE and context.sign < 1):
        return TRUE
    outside = context.outermost()._replace(time=context.outermost().world)
    return all_of(*(context.presuppose(outside.clause(each)) for each in nominal.asides))


def _described(nominal: Nominal, body: Body, context: Context) -> Term:
    member, common = context.member, context.common
    if not (nominal.properties or nominal.phrases or nominal.relatives or nominal.owner):
        for earlier, term in reversed([*context.bound.items()]):
            if earlier.word == nominal.word and nominal.word in context.supposed:
                return body(term, context)  # "if a dog barks, the dog is hungry"
    words = member.wording(own := noun_phrase(nominal))
    constant, outside = thing(f"the:{words}"), context.outermost()
    if member.is_goal and constant not in common.referents:
        constant = variable(f"d{nominal.head}")  # anything of the text's that fits will do
        member.wanted[constant] = None

    def fits(x: Term, inner: Context) -> Term:
        return all_of(description(nominal, x, inner), several(x) if nominal.plural else TRUE)

    said = fits(constant, outside)
    if context.is_open(said) or (
        nominal.word in context.supposed and constant.type is Type.VARIABLE
    ):
        x, inner = context.fresh()
        return exists([x], all_of(fits(x, inner), body(x, inner)))
    if constant.type is Type.VARIABLE:
        # "Did not see the red car" need not deny seeing "the car", and "this car" may be another.
        if context.sign < 1 or context.word_class("pronoun", nominal.determiner.words):
            wording = f"the “{member.quote(own)}” is whichever fits those words"
            there = exists(sorted(free_variables(said)), said)
            common.assume(f"there is such a thing as the “{member.quote(own)}”", there, Use.PROOF)
            said = all_of(said, common.assume(wording, use=Use.PROOF))
    elif not member.is_goal:
        common.referents |= {constant} if member.is_text else set()
        member.terms[nominal.head], member.scene[constant] = constant, nominal
        if nominal.owner and not nominal.plural and common.compares:
            _unique(nominal, constant, outside)
        _corefer(nominal, constant, context)
    here = TRUE
    if context.is_weak and context.sign > 0 and context.world != outside.world:
        here = Symbol(nominal.word, "NOUN").of(constant, context.world)
    return all_of(context.presuppose(said, nominal.word), here, body(constant, context))


def _unique(nominal: Nominal, constant: Term, context: Context) -> None:
    """Assumes that nothing else fits the description."""
    x, inner = context.fresh()
    only = forall([x], implies(description(nominal, x, inner.inner(-1)), apply("=", x, constant)))
    quoted = context.member.quote(nominal.tokens)
    context.common.assume(f"nothing else is “{quoted}”", only)


def _corefer(nominal: Nominal, constant: Term, context: Context) -> None:
    member = context.member
    head = member.antecedents.get(nominal.head)
    if head is not None and (earlier := member.terms.get(head)) and earlier != constant:
        wording = f"“{member.quote([nominal.head])}” refers to “{member.quote([head])}”"
        context.common.assume(wording, apply("=", constant, earlier))


def _pronoun(nominal: Nominal, context: Context) -> Term:
    member, common, word = context.member, context.common, nominal.word
    reflexive = common.lexicon.of("reflexive", member.document.tokens[nominal.head])
    if reflexive and context.subject and context.subject in context.bound:
        return context.bound[context.subject]
    head = member.antecedents.get(nominal.head, -1)
    known = common.pronouns.setdefault(word, [])
    earlier = member.terms.get(head)
    if earlier and earlier not in known:  # a second antecedent makes a second constant
        known.append(earlier)
    index = known.index(earlier) if earlier in known else 0
    constant = thing(f"pronoun:{word}{index + 1 if index else ''}")
    member.terms[nominal.head] = constant
    if context.word_class("personal", word):
        person = Symbol(common.lexicon.word("anyone"), "NOUN").of(constant, variable("s"))
        common.state(f"“{word}” is a person", forall([variable("s")], person))
    binders = [pair for pair in context.bound.items() if pair[1].type is Type.VARIABLE]
    binders = [pair for pair in binders if _may_bind(pair[0], nominal, head, context)]
    if not binders:
        _corefer(nominal, constant, context)
        return constant
    binder, term = binders[-1]
    wording = f"“{member.quote([nominal.head])}” refers to “{member.quote([binder.head])}”"
    return apply("ite", common.assume(wording), term, constant)


def _may_bind(binder: Nominal, pronoun: Nominal, antecedent: int, context: Context) -> bool:
    """Tells whether the pronoun may stand for it, as in "if someone sings, they are happy"."""
    if binder.sort is not Sort.NOUN or binder.head >= pronoun.head:
        return False
    is_pronoun = binder.head in binder.determiner.tokens
    third = context.word_class("anaphor", pronoun.word)
    return binder.head == antecedent or bool(is_pronoun and third and antecedent < binder.head)
