"""The relation between two determiners or two amounts, found by trying all the telling cases.

A determiner says how many of the things in its restrictor satisfy its body (the hits) and how many
do not (the misses). "At most three" and "five" exclude each other, since no case has both true.
"Every" is taken to imply that there are some. A relation must hold on each reading of a bare
numeral (exactly, at least) and of a vague word such as "many" or "about".
"""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rte_cli.core.semantics import SetRelation as R
from rte_cli.reasoning.natural_logic.relations import SAME, Default, Lexical, Warrant, between
from rte_cli.semantics.structure import Amount, Force, Sort
from rte_cli.semantics.words import Scope, Word

Number = Fraction | int
_TINY = Fraction(1, 10**9)
_HUGE = 10**12


class Vagueness(NamedTuple):
    """One reading of the vague words."""

    several: int
    many: int
    about: Fraction  # how far it reaches, as a share


_VAGUE = (Vagueness(2, 3, Fraction(3, 20)), Vagueness(3, _HUGE // 1000, Fraction(2, 5)))


class Quantifier(NamedTuple):
    force: Force
    amount: Amount | None = None
    total: Amount | None = None
    plural: bool = False
    partitive: bool = False
    marked: str = ""  # its words, if they say more than its force: "another", "almost all"
    negated: bool = False  # together with the negation of its body: "some ... not"

    @classmethod
    def of(cls, determiner: Word, negated: bool) -> "Quantifier":
        noun = determiner.host.nominal
        assert noun
        own = noun.determiner
        force = determiner.operators[Scope.BODY].force or own.force
        counts = force in (Force.SOME, Force.DEFINITE) and noun.sort in (Sort.NOUN, Sort.PRONOUN)
        plural = noun.plural and counts
        marked = "" if own.amount or determiner.is_a("plain_determiner") else own.words
        two = Amount(Fraction(2), Fraction(2)) if force in (Force.BOTH, Force.NEITHER) else None
        return cls(force, own.amount, own.total or two, plural, own.partitive, marked, negated)

    @property
    def is_one(self) -> bool:
        amount = self.amount
        return bool(amount and amount.low == amount.high == 1 and not amount.bound)

    def holds(self, hits: Number, misses: Number, strict: bool, vague: Vagueness) -> bool:
        if self.negated:
            hits, misses = misses, hits
        if self.total and not _within(self.total, hits + misses, True, vague):
            return False
        if self.amount:
            value = Fraction(100 * hits, hits + misses) if self.force is Force.SHARE else hits
            return _within(self.amount, value, strict, vague)
        return {
            Force.SOME: hits >= 1 + (strict and self.plural),
            Force.SEVERAL: hits >= vague.several,
            Force.MANY: hits >= vague.many,
            Force.FEW: hits < vague.many - 1,
            Force.MOST: hits > misses,
            Force.NOT_EVERY: misses > 0,
            Force.NO: hits == 0,
            Force.NEITHER: hits == 0,
        }.get(self.force, hits > 0 and misses == 0)


def _within(amount: Amount, value: Number, strict: bool, vague: Vagueness) -> bool:
    low, high, bound, *_ = amount
    if bound in ("more", "least", "less", "most"):
        return {"more": value > low, "least": value >= low, "less": value < high}.get(
            bound, value <= high
        )
    slack = abs(high) * vague.about if bound == "about" else 0
    capped = strict or bound == "exactly" or low != high
    return value >= low - slack and (value <= high + slack or not capped)


def _near(step: Number, *amounts: Amount | None) -> set[Number]:
    """Gives the values at which a claim about these amounts may change its truth."""
    near = set[Number]()
    for each in filter(None, amounts):
        ends = [int(end) if end.denominator == 1 else end for end in each[:2]]
        near.update(end + side * step for end in ends for side in (-1, 0, 1))
        near.update(
            round(each.high * tenths / 10) for tenths in range(20 * (each.bound == "about"))
        )
    return near


@lru_cache(maxsize=1 << 12)
def _counted(old: Quantifier, new: Quantifier) -> R:
    shares = _near(_TINY, *(each.amount for each in (old, new) if each.force is Force.SHARE))
    numbers = _near(1, *(each.amount for each in (old, new) if each.force is not Force.SHARE))
    totals, cases = _near(1, old.total, new.total), set[tuple[Number, Number]]()
    portions = {total * Fraction(share) / 100 for total in totals for share in shares}
    for hits in {0, 1, 2, 3, _VAGUE[-1].many, *numbers, *totals, *portions}:
        parts = (hits * (100 - share) / Fraction(share) for share in shares if share > 0)
        for misses in {0, 1, 2, _HUGE + hits, *parts, *(total - hits for total in totals)}:
            if min(hits, misses) >= 0 and hits + misses:
                cases |= {(hits, misses), (misses, hits)}
    worlds = [(*case, *reading) for case in cases for reading in product((False, True), _VAGUE)]
    return between(*([each.holds(*world) for world in worlds] for each in (old, new)))


def amounts(old: Amount, new: Amount) -> Lexical:
    """Gives the relation between two measures or sums, such as "about 6 feet" and "6 feet"."""
    if old.unit != new.unit:
        return Lexical.unrelated(Warrant.UNKNOWN)
    cases = list(product([*_near(_TINY, old, new), 10**30], (True, False), _VAGUE))
    certain, exact = (
        between(*([_within(amount, *case) for case in chosen] for amount in (old, new)))
        for chosen in (cases, [each for each in cases if each[1]])
    )
    return Lexical(certain, exact, (Warrant.QUANTITY,), (Default.EXACT,))


def determiners(old: Quantifier, new: Quantifier) -> Lexical:
    """Relates each to a quantifier that only counts, and those two to each other."""
    forces = {old.force, new.force}
    if old == new:
        return SAME
    if Force.COMPARED in forces:
        return Lexical.unrelated(Warrant.QUANTITY)
    whole = old.partitive or new.partitive or not forces.isdisjoint((Force.EVERY, Force.BOTH))
    (ours, there), (theirs, back) = _plain(old, new, whole), _plain(new, old, whole)
    single = [each.is_one for each in (ours, theirs)]
    numberless = [
        each._replace(plural=False) if not one else Quantifier(Force.SOME, negated=each.negated)
        for each, one in zip((ours, theirs), single, strict=True)
    ]
    certain = usual = _counted(*numberless)
    if any(single) or all(
        e.force is Force.SOME or (e.amount and e.amount.high == 1) for e in (ours, theirs)
    ):
        certain = _counted(ours, theirs)
    if forces == {Force.DEFINITE} and old.plural != new.plural:
        certain = R.INDEPENDENCE
    usual = (
        usual
        if certain in (R.INDEPENDENCE, R.FORWARD, R.REVERSE) and usual is not R.INDEPENDENCE
        else certain
    )
    counted = Lexical(
        certain, usual, (Warrant.QUANTITY,), (Default.NUMBER,) * (usual is not certain)
    )
    if any(each.negated and each.force in (Force.EVERY, Force.BOTH) for each in (old, new)):
        there = there.then(Lexical.assuming(R.EQUIVALENCE, Warrant.QUANTITY, Default.WIDE))
    return there.then(counted).then(back.converse)


def _plain(own: Quantifier, other: Quantifier, whole: bool) -> tuple[Quantifier, Lexical]:
    """Gives a quantifier that only counts, and this one's relation to it.

    "The dogs" are some dogs. Beside "all dogs" or "some of the dogs", they are the `whole` set.
    """
    plain, relation = own._replace(partitive=False, marked=""), SAME
    stronger = Lexical.known(R.FORWARD, Warrant.QUANTITY)
    same = stronger._replace(usual=R.EQUIVALENCE, defaults=(Default.SAME,))
    if own.marked and own.marked != other.marked:
        relation = same if own.force in (Force.SOME, Force.DEFINITE) else stronger
    if own.force is Force.BARE:
        generic = Lexical.assuming(R.EQUIVALENCE, Warrant.QUANTITY, Default.GENERIC)
        return plain._replace(
            force=Force.SOME if other.force is Force.DEFINITE else Force.MOST
        ), generic
    if own.force is other.force is Force.DEFINITE:
        return plain._replace(force=Force.EVERY), relation
    if own.force is Force.DEFINITE and whole and own.plural:
        each = Lexical.assuming(R.EQUIVALENCE, Warrant.QUANTITY, Default.EACH)
        return plain._replace(force=Force.EVERY), relation.then(each)
    if own.force is Force.DEFINITE:
        force, shares = Force.NUMBER if own.total else Force.SOME, (Force.MOST, Force.MANY)
        relation = relation.then(stronger if whole or other.force in shares else same)
        return plain._replace(force=force, amount=own.total, total=None), relation
    if own.partitive and not other.partitive and other.force is not Force.DEFINITE:
        upward = own.force in (Force.SOME, Force.SEVERAL, Force.NOT_EVERY)
        downward = R.REVERSE if own.force in (Force.NO, Force.EVERY) else R.INDEPENDENCE
        relation = relation.then(same._replace(certain=R.FORWARD if upward else downward))
    return plain, relation
