"""Adjectives and adverbs, with their degrees: "tall", "very tall", "2 cm taller than Bob".

"Ann is taller than Bob" is height(ann) > height(bob). "Ann is tall" is a plain predicate, which an
axiom ties to a threshold on that scale wherever the pair has more than one word for the scale.
"""

from itertools import product

from rte_cli.reasoning.logic.amounts import within
from rte_cli.reasoning.logic.context import Common, Context, Symbol
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    all_of,
    apply,
    atom,
    forall,
    implies,
    number,
    real,
    thing,
    variable,
)
from rte_cli.semantics.structure import Comparative, Property

_X, _K, _S = variable("x"), variable("k"), variable("s")


def positive(graded: Property, subject: Term, situation: Term, context: Context, noun: str) -> Term:
    """Says that the property holds. A relative one is judged by the standard of the `noun`."""
    common = context.common
    if not graded.tag or graded.superlative:
        return atom(f"words:{context.member.wording(graded.tokens)}", subject, situation)
    relative = bool(context.word_class("relative", graded.word)) and graded.tag == "ADJ"
    word = Symbol(graded.word, "MODIFIER" if graded.tag == "NOUN" else graded.tag, relative)
    context.member.words.setdefault(word, graded.head)
    anything = not noun or context.word_class("anything", noun)
    standard = thing(f"class:for {'anything' if anything else noun}")
    if relative:
        common.classes.setdefault(standard)
    words = dict.fromkeys([word, _intensified(word, graded.intensifier)])
    common.graded.setdefault((word._replace(tag="ADJ"), graded.intensifier))
    return all_of(*(each.of(subject, situation, standard) for each in words))


def degree(
    graded: Property, subject: Term, situation: Term, context: Context, noun: str = ""
) -> Term:
    """Gives how much of the property the subject has.

    A skill has a scale for each `noun`: the better cook need not be the better singer.
    """
    scale, _ = _scale(context.common, graded.word)
    if noun and context.word_class("relative", graded.word) == "skill":
        scale = f"{scale} as a {noun}"
    context.common.scales.add(scale)
    return real(f"degree:{scale}", subject, situation)


def compared(graded: Property, first: Term, second: Term | None, context: Context) -> Term:
    """Says how two degrees are related.

    With no second, the first is the comparison's own measure.
    """
    comparison, common = graded.comparison or Comparative(), context.common
    if second is None:
        return within(common, first, comparison.measure) if comparison.measure else TRUE
    holds = relation(comparison, first, second, common, _scale(common, graded.word)[1])
    if not graded.intensifier:
        return holds
    return all_of(holds, atom(f"words:{graded.intensifier} more {graded.word}", first, second))


def relation(comparison: Comparative, first: Term, second: Term, common: Common, way: int) -> Term:
    """Says that the first is more than, less than or as much as the second.

    The `way` is 1 for up.
    """
    if comparison.factor != 1:
        small, large = (second, first) if way > 0 else (first, second)
        return apply("=", large, apply("*", number(comparison.factor), small))
    if way * (-1 if comparison.relation == "<" else 1) < 0:
        first, second = second, first
    ordered = apply("<=" if comparison.relation == ">=" else "<", second, first)
    if not comparison.measure:
        return ordered
    return all_of(ordered, within(common, apply("-", first, second), comparison.measure))


def add_thresholds(common: Common) -> None:
    """Ties the pair's adjectives to their scales, and puts "short" below "tall"."""
    by_scale: dict[str, dict[Symbol, int]] = {}
    for word, intensifier in common.graded:
        scale, way = _scale(common, word.lemma)
        by_scale.setdefault(scale, {}).update({word: way, _intensified(word, intensifier): way})
    for scale, ways in by_scale.items():
        if scale not in common.scales and len(set(ways.values())) < 2:
            continue
        for word, way in ways.items():
            value, threshold = real(f"degree:{scale}", _X, _S), _threshold(word)
            beyond = apply("<", *((threshold, value) if way > 0 else (value, threshold)))
            means = forall([_X, _K, _S], apply("=", word.of(_X, _S, _K), beyond))
            side = "above" if way > 0 else "below"
            common.state(f"to be “{word.lemma}” is to be {side} some degree of {scale}", means)
        for (low, down), (high, up) in product(ways.items(), repeat=2):
            if down < up:
                apart = forall([_K], apply("<", _threshold(low), _threshold(high)))
                common.state(f"what is “{low.lemma}” is not “{high.lemma}”", apart)
    for word, intensifier in common.graded:
        if intensifier:
            strong = _intensified(word, intensifier)
            holds = implies(strong.of(_X, _S, _K), word.of(_X, _S, _K))
            common.state(f"what is “{strong.lemma}” is “{word.lemma}”", forall([_X, _K, _S], holds))
    first, *others = common.classes or [TRUE]
    for other in others:
        names = " and ".join(each.symbol.partition(":")[2] for each in (first, other))
        common.assume(f"an adjective has the same standard {names}", apply("=", first, other))


def _threshold(word: Symbol) -> Term:
    return real(f"degree:least {word.lemma}", *[_K] * word.relative)


def _intensified(word: Symbol, intensifier: str) -> Symbol:
    return word._replace(lemma=f"{intensifier} {word.lemma}".strip())


def _scale(common: Common, word: str) -> tuple[str, int]:
    """Gives the scale that a word measures, and 1 if it points up the scale or -1 if down."""
    scale, way = (common.lexicon.signature("scale", word) or f"being_{word} +").rsplit(maxsplit=1)
    return scale.replace("_", " "), 1 if way == "+" else -1
