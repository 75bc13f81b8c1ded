"""The prover's verdicts against brute force, on sentences from a grammar with truth conditions.

A world says how many animals there are of each combination of being a dog, being hungry and
sleeping, from none to three. A second kind of world has three animals, some of which chase others.
"""

import random
from itertools import product

import numpy as np
import pytest

from tests.proofs import verdict

REGIONS = np.array(list(product([False, True], repeat=3)))
DOG, HUNGRY, SLEEPS = REGIONS.T
WORLDS = np.array(list(product(range(4), repeat=len(REGIONS))))
NOUNS = {"{}": np.ones(len(REGIONS), bool), "hungry {}": HUNGRY}
PREDICATES = {
    ("sleeps", "sleep"): SLEEPS,
    ("does not sleep", "do not sleep"): ~SLEEPS,
    ("is hungry", "are hungry"): HUNGRY,
    ("sleeps or is hungry", "sleep or are hungry"): SLEEPS | HUNGRY,
    ("is hungry and sleeps", "are hungry and sleep"): SLEEPS & HUNGRY,
}
# Each is a condition on how many of the noun's things the predicate holds of, and fails of.
DETERMINERS = {
    "A": lambda yes, no: yes > 0,
    "No": lambda yes, no: yes == 0,
    "Every": lambda yes, no: no == 0,
    "Not every": lambda yes, no: no > 0,
    "Most": lambda yes, no: yes > no,
    "At least two": lambda yes, no: yes >= 2,
    "At most two": lambda yes, no: yes <= 2,
    "More than two": lambda yes, no: yes > 2,
    "Exactly two": lambda yes, no: yes == 2,
}
SINGULAR = ("A", "No", "Every", "Not every")


def about_sets(rng, determiner=None):
    """A sentence, the worlds in which it is true, and those in which it is fit to be said."""
    determiner = determiner or rng.choice(list(DETERMINERS))
    noun, members = rng.choice([("dog", DOG), ("animal", DOG | ~DOG)])
    (frame, described), (verbs, holds) = (
        rng.choice([*each.items()]) for each in (NOUNS, PREDICATES)
    )
    if determiner == "Every" and "not" in verbs[0]:  # it has two readings
        return about_sets(rng, determiner)
    plural = determiner not in SINGULAR
    phrase = f"{determiner} {frame.format(noun)}{'s' * plural}".replace("A animal", "An animal")
    yes, no = (WORLDS @ (members & described & each) for each in (holds, ~holds))
    least = {"Every": 1, "Most": 2}.get(determiner, 0)
    return f"{phrase} {verbs[plural]}.", DETERMINERS[determiner](yes, no), yes + no >= least


def judged(premises, hypothesis):
    """What brute force and the prover say. Who says "every dog" takes it that there are dogs."""
    text = np.logical_and.reduce([truth & fit for _, truth, fit in premises])
    wording, truth, fit = hypothesis
    follows, clashes = not (text & ~truth).any(), not (text & truth & fit).any()
    found = verdict(" ".join(each[0] for each in premises), wording, "logic")
    assert follows or found != "proved", (premises, wording)
    assert clashes or found != "refuted", (premises, wording)
    return text.any() and (follows or clashes), found in ("proved", "refuted")


@pytest.mark.parametrize("size", [1, 2])
def test_it_proves_nothing_false_about_sets_and_most_of_what_is_true(size):
    rng = random.Random(size)
    results = [judged([about_sets(rng) for _ in range(size)], about_sets(rng)) for _ in range(90)]
    found = [proved for valid, proved in results if valid]
    assert len(found) > 10 and sum(found) > 0.7 * len(found)


_RANDOM = np.random.default_rng(0)
_DENSITY = _RANDOM.choice([0.15, 0.5, 0.85], (3, 20_000, 1))
IS_DOG, IS_HUNGRY = _RANDOM.random((2, 20_000, 3)) < _DENSITY[:2]
CHASES = _RANDOM.random((20_000, 3, 3)) < _DENSITY[2, :, :, None]
KINDS = {"dog": IS_DOG, "hungry dog": IS_DOG & IS_HUNGRY, "animal": IS_DOG | ~IS_DOG}


def about_chasing(rng):
    first, second = rng.choices(list(KINDS), k=2)
    outer, inner = rng.choice(SINGULAR), rng.choice(["A", "No", "Every"])
    objects = KINDS[second][:, None, :]
    holds = DETERMINERS[inner]((objects & CHASES).sum(2), (objects & ~CHASES).sum(2))
    truth = DETERMINERS[outer]((KINDS[first] & holds).sum(1), (KINDS[first] & ~holds).sum(1))
    fit = KINDS[first].any(1) | (outer != "Every")
    fit &= KINDS[second].any(1) | ((outer, inner) != ("A", "Every"))
    wording = f"{outer} {first} chases {inner.lower()} {second}."
    return wording.replace("A animal", "An animal").replace("a animal", "an animal"), truth, fit


def test_so_too_with_one_quantifier_inside_another():
    rng = random.Random(0)
    results = [judged([about_chasing(rng)], about_chasing(rng)) for _ in range(110)]
    found = [proved for valid, proved in results if valid]
    assert len(found) > 10 and sum(found) > 0.7 * len(found)
