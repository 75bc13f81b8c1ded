"""Sums and differences of possessions: "Tom had 5 pens, and lost 2 pens" leaves him with three.

The sum is an assumption, since the text need not tell of every pen.
"""

from collections.abc import Iterator
from fractions import Fraction

from rte_cli.reasoning.logic.amounts import within
from rte_cli.reasoning.logic.context import Member
from rte_cli.reasoning.logic.formula import apply, number, real
from rte_cli.reasoning.logic.translation import Excerpt, Forms
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.structure import Clause, Force, Junction, Nominal, Sort, Tense, walk

_HOLDS = "holds"
_SIGNS = {_HOLDS: 1, "gains": 1, "loses": -1, "to": -1}


def with_sum(forms: Forms, text: Excerpt, hypothesis: Excerpt) -> Forms:
    """Adds the sum, if each count of the hypothesis's noun in the text has its place in it."""
    goal, common = hypothesis.sentences[0], forms.common
    asked = goal.filling("object")
    if not asked or not (amount := asked.determiner.amount) or len(hypothesis.sentences) > 1:
        return forms
    if not _asks_for_sum(goal, asked, forms.hypothesis):
        return forms
    nominals = [n for each in text.sentences for n in walk(each) if isinstance(n, Nominal)]
    counted = [each for each in nominals if each.word == asked.word and each.determiner.amount]
    signs = dict(_changes(text, goal, counted, nominals, common.lexicon))
    terms = [signs[each] * _count(each) for each in counted if signs.get(each)]
    if len(signs) < len(counted) or len(terms) < 2 or not all(terms) or sum(terms) < 0:
        return forms
    written = " ".join(f"{'+' if each > 0 else '−'} {float(abs(each)):g}" for each in terms)
    same = common.assume(f"the text tells of each “{asked.word}” once: {written.strip('+ ')}")
    total = real(f"number:the {asked.word} in all")
    last = max(at for at, each in enumerate(text.sentences) if counted[-1] in walk(each))
    ours = apply("=", total, apply("+", *map(number, terms)))
    return forms.supposing(same, last, ours, within(common, total, amount))


def _count(nominal: Nominal) -> Fraction:
    """Gives the phrase's number, or zero if it gives a bound, a range or a share."""
    amount, force = nominal.determiner.amount, nominal.determiner.force
    exact = amount and force is Force.NUMBER and not amount.bound and amount.low == amount.high
    return amount.low if amount and exact else Fraction(0)


def _asks_for_sum(goal: Clause, asked: Nominal, member: Member) -> bool:
    """Tells whether the goal is just "X has N things", or "X bought N things in all"."""
    if goal.negation or goal.modals or asked.determiner.force is not Force.NUMBER:
        return False
    holder, lexicon = goal.filling("subject"), member.common.lexicon
    core = {goal.head, asked.head, *asked.determiner.tokens, *goal.auxiliaries}
    rest = [e for e in goal.tokens if e not in core and not (holder and e in holder.tokens)]
    holds = lexicon.signature("transfer", goal.word) == _HOLDS and goal.tense is Tense.PRESENT
    sums = (lexicon.of("summing", member.document.tokens[each]) for each in rest)
    return bool(holds or rest) and all(sums)


def _changes(
    text: Excerpt, goal: Clause, counted: list[Nominal], nominals: list[Nominal], lexicon: Lexicon
) -> Iterator[tuple[Nominal, int]]:
    """Gives each counted object of a plain clause, with 1 if it adds, -1 if it takes away, or 0."""
    holder = goal.filling("subject")
    words = {each.head: each.word for each in nominals if each.word}

    def name(nominal: Nominal | None) -> str:
        nominal = nominal and (nominal.antecedent or nominal)
        if nominal and nominal.sort is Sort.PRONOUN:
            return words.get(text.antecedents.get(nominal.head, -1), nominal.word)
        return nominal.word if nominal else ""

    alike = (n for n in nominals if holder and n.sort is Sort.PRONOUN and n.word == holder.word)
    holders = {*map(name, alike)} or {
        e.word for e in (holder.members or [holder] if holder else ())
    }
    possesses, started = lexicon.signature("transfer", goal.word) == _HOLDS, set()
    stated = (each for each in text.sentences if each.junction is not Junction.OR)
    for clause in (each for sentence in stated for each in (sentence, *sentence.conjuncts)):
        thing, actor = clause.filling("object"), name(clause.filling("subject"))
        hedged = clause.negation or clause.modals or clause.adjuncts or clause.unread
        if not thing or thing not in counted or hedged:
            continue
        effect, acts = lexicon.signature("transfer", clause.word), actor in holders
        if not possesses:
            if clause.word == goal.word:
                yield thing, int(acts or not holder)
        elif effect == "to" and not acts:
            yield (
                thing,
                int(name(clause.filling("indirect") or clause.filling("prep:to")) in holders),
            )
        elif effect and not (effect == _HOLDS and actor in started):  # a later count is no change
            started.add(actor)
            yield thing, _SIGNS[effect] * acts
