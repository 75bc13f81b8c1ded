"""Determiners and conjoined noun phrases, as quantifiers over the rest of the clause.

"Every dog barks" is ∀x (dog(x) → barks(x)), and "at most two dogs bark" is #x (dog(x) ∧ barks(x))
≤ 2. Monotonicity needs no rule: it follows from where the two parts stand in the formula.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from rte_cli.reasoning.logic import degrees, referents
from rte_cli.reasoning.logic.amounts import DIRECTIONS, within
from rte_cli.reasoning.logic.context import Body, Construal, Context, Use
from rte_cli.reasoning.logic.descriptions import description, several
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    all_of,
    any_of,
    apply,
    atom,
    count,
    exists,
    forall,
    implies,
    negation,
    number,
    real,
    thing,
)
from rte_cli.semantics.structure import Amount, Comparative, Force, Junction, Nominal, Sort

EXISTENTIAL = (Force.BARE, Force.INDEFINITE, Force.SOME)
# The determiners with which a phrase names a kind, and no things, under a reading.
_KINDS = {Construal.KIND: (Force.BARE,), Construal.SOUGHT: (*EXISTENTIAL, Force.ANY, Force.NUMBER)}
_SUBJECTS = (Construal.SUBJECT, Construal.GENERIC, Construal.TOGETHER)


def quantify(nominal: Nominal, body: Body, context: Context, reading: Construal) -> Term:
    """Says that the body holds of what the noun phrase is about."""
    context.fresh()
    if nominal in context.bound:
        return body(context.bound[nominal], context)

    def said(x: Term, inner: Context) -> Term:
        inner = inner.binding(nominal, x)
        return all_of(body(x, inner), referents.asides(nominal, inner))

    translate = _quantified if nominal.only is None else _only
    return translate(nominal, said, context, reading)


def _quantified(nominal: Nominal, said: Body, context: Context, reading: Construal) -> Term:
    force, joined = nominal.determiner.force, nominal.sort is Sort.GROUP
    as_one = joined and (reading, nominal.junction) == (Construal.TOGETHER, Junction.AND)
    as_kind = force in _KINDS.get(reading, ()) and not nominal.is_definite
    if as_one or (as_kind and nominal.sort is not Sort.GAP) or nominal.sort is Sort.DATE:
        return said(thing(f"kind:{context.member.wording(nominal.tokens)}"), context)
    if joined:
        return _conjoined(nominal, said, context, reading)
    if nominal.sort is Sort.AMOUNT:
        return _some(nominal, said, context)
    if nominal.determiner.total and (force is Force.DEFINITE or force is Force.EVERY):
        force = Force.EVERY
    elif nominal.sort is not Sort.NOUN or force is Force.DEFINITE:
        return referents.definite(nominal, said, context)
    if nominal.exceptions:
        return _but(nominal, said, context)
    presupposed = _domain(nominal, context)
    if force is Force.ANY:
        some = context.licenses_any and reading is not Construal.EACH
        return _some(nominal, said, context) if some else _every(nominal, said, context)
    if reading is Construal.WANTED and force in (*EXISTENTIAL, Force.NUMBER):
        said = partial(_in_world, said, context.world)
        context = context.inner()._replace(world=thing("situation:wished"))
    if (size := at_least(nominal)) and not context.common.compares:
        # With no numbers to compare, one member can stand for all, which is much easier to prove.
        return _some(nominal, partial(_one_of, size, said), context)
    if force in EXISTENTIAL:
        generic = reading is Construal.GENERIC and force is Force.BARE
        found = _generic(nominal, said, context) if generic else _some(nominal, said, context)
    elif force in (Force.EVERY, Force.BOTH):
        found = all_of(_every(nominal, said, context), _not_empty(nominal, context))
    elif force is Force.NOT_EVERY:
        found = negation(_every(nominal, said, context.inner(-1)))
    elif force in (Force.NO, Force.NEITHER):
        found = negation(_some(nominal, said, context.inner(-1)))
    else:
        found = _counted(nominal, said, context)
    if reading in _SUBJECTS and context.is_top:
        found = all_of(found, _one_scene(nominal, said, context))
    return all_of(presupposed, found)


def _one_of(size: str, body: Body, x: Term, context: Context) -> Term:
    return all_of(atom(f"mark:one of {size}", x) if size != "1" else TRUE, body(x, context))


def _in_world(body: Body, world: Term, x: Term, context: Context) -> Term:
    return body(x, context._replace(world=world))


def size_of(nominal: Nominal, body: Body, context: Context, sign: int = 0) -> Term:
    x, inner = context.inner(sign).fresh()
    context.common.tells_apart = True
    return count(x, all_of(description(nominal, x, inner), body(x, inner)))


def _some(nominal: Nominal, body: Body, context: Context) -> Term:
    """Says that the body holds of some such thing.

    What the text simply states to exist gets a name, so that a pronoun can refer to it.
    """
    x, inner = context.fresh()
    named = context.is_top and not context.member.is_goal
    if named:
        x, inner = referents.introduce(nominal, context), context
    plural = nominal.plural and context.sign > 0 and not nominal.amount
    said = all_of(description(nominal, x, inner), several(x) if plural else TRUE, body(x, inner))
    return said if named else exists([x], said)


def _every(nominal: Nominal, body: Body, context: Context) -> Term:
    x, inner = context.fresh()
    return forall([x], implies(description(nominal, x, inner.inner(-1)), body(x, inner)))


def _but(nominal: Nominal, body: Body, context: Context) -> Term:
    """Translates an exception.

    "Every boy but Tom left": Tom is a boy who did not leave, and the other boys left.
    """
    context.common.tells_apart = True
    way = -1 if nominal.determiner.force is Force.NO else 1

    def holds(sign: int, x: Term, inner: Context) -> Term:
        return body(x, inner.inner()) if sign > 0 else negation(body(x, inner.inner(-1)))

    def is_excepted(x: Term, inner: Context) -> Term:
        return all_of(description(nominal, x, inner.inner()), holds(-way, x, inner))

    def usual(x: Term, inner: Context) -> Term:
        same = (inner.quantify(e, lambda y, _: apply("=", x, y)) for e in nominal.exceptions)
        return any_of(*same, holds(way, x, inner))

    excepted = (context.quantify(each, is_excepted) for each in nominal.exceptions)
    return all_of(_every(nominal, usual, context), *excepted)


def _not_empty(nominal: Nominal, context: Context) -> Term:
    """Says that there are such things: who says "every dog" takes it that there are dogs."""
    if not context.is_top or context.member.is_goal:
        return TRUE
    x, inner = context.fresh()
    return exists([x], all_of(description(nominal, x, inner), several(x)))


def _domain(nominal: Nominal, context: Context) -> Term:
    """Presupposes the size of the set in "both dogs" and "all four dogs"."""
    two = nominal.determiner.force in (Force.BOTH, Force.NEITHER)
    total = Amount(Fraction(2), Fraction(2)) if two else nominal.determiner.total
    if not total:
        return TRUE
    size = size_of(nominal, lambda *_: TRUE, context.outermost())
    return context.presuppose(within(context.common, size, total), nominal.word)


def _generic(nominal: Nominal, body: Body, context: Context) -> Term:
    """Translates a statement about a kind.

    "Birds fly" is about a typical bird. That it holds of every bird is an assumption.
    """
    member, common = context.member, context.common
    words = member.wording(nominal.tokens)
    typical, inner = thing(f"kind:typical {words}"), context.inner()
    if not context.is_weak or context.sign < 0:
        holds = implies(description(nominal, typical, context.inner(-1)), body(typical, inner))
        if common.has_generics or not context.is_strong:
            return holds
        some = common.assume(f"“{words}” means some {words}")
        return any_of(holds, all_of(some, _some(nominal, body, inner)))
    common.has_generics |= member.is_text
    every = implies(common.assume(f"“{words}” means all {words}"), _every(nominal, body, inner))
    plural = several(typical) if nominal.plural else TRUE
    return all_of(description(nominal, typical, inner), plural, body(typical, inner), every)


def _one_scene(nominal: Nominal, body: Body, context: Context) -> Term:
    """Assumes, for a refutation, that both sentences speak of the same things.

    "Two men sing" contradicts "two men do not sing" only if there are no more men.
    """
    amount = nominal.determiner.amount
    if context.member.is_goal or not amount or amount.bound or amount.low < 2:
        return TRUE
    if context.common.compares:  # with different numbers, they are plainly not the same
        return TRUE
    wording = f"both sentences speak of the same “{context.member.quote([nominal.head])}”"
    same = context.common.assume(wording, use=Use.REFUTATION)
    return implies(same, _every(nominal, body, context))


def at_least(nominal: Nominal) -> str:
    """Names the number in "two dogs" or "several dogs"; empty unless it means so many or more."""
    force, amount = nominal.determiner.force, nominal.determiner.amount
    if nominal.determiner.total:
        return ""
    if force is Force.NUMBER and amount and amount.low >= 1:
        upward = amount.bound in ("", "more", "least")
        figures = "–".join(dict.fromkeys(map(str, (amount.low, amount.high))))
        return f"{amount.bound} {figures}".strip() if upward else ""
    return force.value if force is Force.SEVERAL else ""


def _counted(nominal: Nominal, body: Body, context: Context) -> Term:
    determiner, common = nominal.determiner, context.common
    force, amount = determiner.force, determiner.amount
    if force in (Force.MOST, Force.SHARE):
        way = DIRECTIONS.get(amount.bound, 0) if amount else 1
        x, inner = context.inner(0).fresh()
        class_, holds = description(nominal, x, inner), body(x, context.inner(way).fresh()[1])
        yes, no = count(x, all_of(class_, holds)), count(x, all_of(class_, negation(holds)))
        whole = apply("+", yes, no)
        share = within(common, yes, amount, whole) if amount else apply("<", no, yes)
        return all_of(share, apply("<=", number(2), whole)) if context.is_weak else share
    if determiner.comparison:
        return _compared(nominal, determiner.comparison, body, context)
    if not amount:
        way = -1 if force is Force.FEW else 1
        size, threshold = size_of(nominal, body, context, way), _threshold(nominal, context)
        return apply("<", size, threshold) if way < 0 else apply("<=", threshold, size)
    if amount.bound == "exactly" and context.member.is_text:
        common.numerals[amount.low] = nominal.word
    if amount.bound or amount.low != amount.high:
        size = size_of(nominal, body, context, DIRECTIONS.get(amount.bound, 0))
        return within(common, size, amount)
    return _numeral(nominal, amount.low, body, context)


def _compared(nominal: Nominal, comparison: Comparative, body: Body, context: Context) -> Term:
    """Translates a comparison of two counts.

    In "more books than Bob" the rival is another subject, and in "than pens" another noun.
    """
    own, standard, subject = size_of(nominal, body, context), comparison.standard, context.subject

    def exceeds(theirs: Term) -> Term:
        return degrees.relation(comparison, own, theirs, context.common, 1)

    def exceeds_rival(y: Term, inner: Context) -> Term:
        return exceeds(size_of(nominal, body, inner.binding(subject or nominal, y)))

    if standard and standard.sort is Sort.NOUN and standard.determiner.force is Force.BARE:
        return exceeds(size_of(standard, body, context))
    if standard and subject in context.bound:
        return context.quantify(standard, exceeds_rival, Construal.EACH)
    return exceeds(real(f"number:{context.member.wording(nominal.tokens)}"))


def _numeral(nominal: Nominal, value: Fraction, body: Body, context: Context) -> Term:
    """Translates a bare number.

    "Three dogs" is at least three, and is assumed to be exactly three. Four dogs are at least
    three, but nobody calls them "three dogs". So a goal with a number that the text lacks must have
    it exactly.
    """
    common = context.common
    if value == 1 and context.is_strong and nominal.word not in common.numerals.values():
        return _some(nominal, body, context)
    size = size_of(nominal, body, context, 1)
    least, exactly = apply("<=", number(value), size), apply("=", size, number(value))
    if context.member.is_text:
        common.numerals[value] = nominal.word
    if context.sign < 1:
        return least
    if context.is_weak and nominal.word in common.recounted and not context.member.is_text:
        return least
    if context.is_weak:
        return all_of(least, implies(common.assume("each number is exact"), exactly))
    return least if value in common.numerals or not common.numerals else exactly


def _threshold(nominal: Nominal, context: Context) -> Term:
    """Gives the count at which a vague determiner starts.

    How many are "several", "many" or too many to be "few". It depends on what is counted.
    """
    determiner, common = nominal.determiner, context.common
    some = real("number:several")
    limits = all_of(apply("<=", number(2), some), apply("<=", some, number(3)))
    common.state("“several” starts at two or three", limits)
    if determiner.force is Force.SEVERAL:
        return some
    counted = context.member.wording(t for t in nominal.tokens if t > determiner.tokens[-1])
    intense = context.word_class("intensifier", determiner.words.partition(" ")[0])
    names = Force.FEW, Force.MANY, determiner.words if intense else determiner.force
    few, many, own = values = [real(f"number:{each} {counted}") for each in names]
    order = number(1), *([own] if determiner.force is Force.FEW else []), few, many
    order += (own,) if determiner.force is Force.MANY else ()
    rising = all_of(*(apply("<=", *pair) for pair in pairwise(order)), apply("<", some, many))
    common.state(
        f"“{determiner.words} {counted}” has its place among few, several and many", rising
    )
    usual = (apply("=", v, real(f"number:{name}")) for v, name in zip(values, names, strict=True))
    common.assume(f"“{determiner.words} {counted}” has the usual standard", all_of(*usual))
    return own


def _conjoined(group: Nominal, body: Body, context: Context, reading: Construal) -> Term:
    if group.junction is Junction.NOR:
        inner = context.inner(-1)
        return negation(any_of(*(inner.quantify(each, body) for each in group.members)))
    if group.junction is Junction.OR and reading is not Construal.EACH:
        return any_of(*(context.inner().quantify(each, body) for each in group.members))

    def apart(x: Term, inner: Context) -> Term:
        return body(x, inner._replace(is_top=False))  # "Ann and Bob own a dog" may be two dogs

    nouns = [each for each in group.members if _is_one_thing(each, context)]
    others = (context.quantify(m, apart, reading) for m in group.members if m not in nouns)
    return all_of(*others, _distinct(nouns, [], apart, context))


def _is_one_thing(nominal: Nominal, context: Context) -> bool:
    forces = (Force.INDEFINITE, Force.DEFINITE) if context.is_weak else (Force.INDEFINITE,)
    plain = nominal.sort is Sort.NOUN and nominal.only is None and not nominal.determiner.total
    return plain and nominal.determiner.force in forces


def _distinct(nouns: Sequence[Nominal], taken: list[Term], body: Body, context: Context) -> Term:
    """Says that conjoined nouns are different things: "a man and a pilot" are two people."""

    def rest(x: Term, inner: Context) -> Term:
        others = (apply("distinct", x, each) for each in taken)
        return all_of(body(x, inner), *others, _distinct(nouns[1:], [*taken, x], body, inner))

    return context.quantify(nouns[0], rest) if nouns else TRUE


def _only(nominal: Nominal, body: Body, context: Context, reading: Construal) -> Term:
    """Translates "only".

    "Only Ann left" takes it that Ann left, and says that whoever left is Ann.
    """
    x, inner = context.fresh()
    context.common.tells_apart = True

    def is_one(member: Nominal) -> Term:
        if member.sort is Sort.NOUN and member.determiner.force in EXISTENTIAL:
            return description(member, x, inner)
        return _quantified(member, lambda y, _: apply("=", x, y), inner, Construal.PLAIN)

    members = nominal.members if nominal.sort is Sort.GROUP else [nominal]
    whoever = forall([x], implies(body(x, inner.inner(-1)), any_of(*map(is_one, members))))
    if not context.is_weak or context.sign < 0:
        return whoever
    return all_of(whoever, _quantified(nominal, body, context.inner(), Construal.PLAIN))
