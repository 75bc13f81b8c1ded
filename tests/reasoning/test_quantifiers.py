"""The relations between determiners, against counting in every small case."""

from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from rte_cli.reasoning.natural_logic.quantifiers import Quantifier, determiners
from rte_cli.semantics.structure import Amount, Force

BOUNDS = {
    "more": lambda value, bound: value > bound,
    "least": lambda value, bound: value >= bound,
    "less": lambda value, bound: value < bound,
    "most": lambda value, bound: value <= bound,
    "exactly": lambda value, bound: value == bound,
}
WORDS = {
    Force.SOME: lambda hits, misses: hits > 0,
    Force.NO: lambda hits, misses: hits == 0,
    Force.EVERY: lambda hits, misses: misses == 0,
    Force.NOT_EVERY: lambda hits, misses: misses > 0,
    Force.MOST: lambda hits, misses: hits > misses,
}
CASES = [case for case in product(range(25), repeat=2) if any(case)]


@st.composite
def quantifiers(draw):
    """A quantifier, and its truth in each case."""
    force = draw(st.sampled_from([*WORDS, Force.NUMBER, Force.SHARE]))
    negated, bound = draw(st.booleans()), draw(st.sampled_from(list(BOUNDS)))
    size = Fraction(draw(st.sampled_from([25, 50] if force is Force.SHARE else [1, 2, 5])))

    total = draw(st.sampled_from([None, Amount(Fraction(20), Fraction(20))]))

    def holds(hits, misses):
        if total and hits + misses != total.low:
            return False
        value = Fraction(100 * hits, hits + misses) if force is Force.SHARE else hits
        return WORDS[force](hits, misses) if force in WORDS else BOUNDS[bound](value, size)

    amount = None if force in WORDS else Amount(size, size, bound)
    truths = [holds(*case[:: -1 if negated else 1]) for case in CASES]
    return Quantifier(force, amount, total, negated=negated), truths


@given(quantifiers(), quantifiers())
def test_no_count_goes_against_a_certain_relation(old, new):
    relation = determiners(old[0], new[0]).certain
    possible = set(zip(old[1], new[1], strict=True))
    assert not (relation.entails and (True, False) in possible)
    assert not (relation.converse.entails and (False, True) in possible)
    assert not (relation.excludes and (True, True) in possible)
