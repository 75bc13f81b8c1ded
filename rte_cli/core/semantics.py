"""How the meanings of two expressions can be related."""

from enum import StrEnum
from functools import cached_property


class SetRelation(StrEnum):
    """The seven relations of natural logic (MacCartney and Manning 2009), from left to right."""

    EQUIVALENCE = "equivalence"  # couch, sofa
    FORWARD = "forward"  # poodle, dog: the left entails the right
    REVERSE = "reverse"  # dog, poodle
    NEGATION = "negation"  # human, non-human: exactly one of the two holds
    ALTERNATION = "alternation"  # cat, dog: not both
    COVER = "cover"  # animal, non-human: at least one
    INDEPENDENCE = "independence"  # hungry, hippo: nothing follows

    @property
    def converse(self) -> "SetRelation":
        """Gives the same relation read from right to left."""
        return _CONVERSES.get(self, self)

    @property
    def entails(self) -> bool:
        return self in (SetRelation.EQUIVALENCE, SetRelation.FORWARD)

    @property
    def excludes(self) -> bool:
        return self in (SetRelation.NEGATION, SetRelation.ALTERNATION)

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]


def join(first: SetRelation, second: SetRelation) -> SetRelation:
    """Gives the relation of x to z, if x has `first` to y and y has `second` to z.

    Where several relations remain possible, the answer is independence.
    """
    return _apply(_JOINS[first], second)


def _apply(row: str, relation: SetRelation) -> SetRelation:
    """Looks a relation up in a table's row, which has a symbol for each relation in their order."""
    return _BY_SYMBOL[row[2 * _COLUMNS[relation]]]


_SYMBOLS = dict(zip(SetRelation, "≡⊏⊐^|‿#", strict=True))
_BY_SYMBOL = {symbol: relation for relation, symbol in _SYMBOLS.items()}
_COLUMNS = {relation: column for column, relation in enumerate(SetRelation)}
_CONVERSES = {SetRelation.FORWARD: SetRelation.REVERSE, SetRelation.REVERSE: SetRelation.FORWARD}
_JOINS = {
    SetRelation.EQUIVALENCE: "≡ ⊏ ⊐ ^ | ‿ #",
    SetRelation.FORWARD: "⊏ ⊏ # | | # #",
    SetRelation.REVERSE: "⊐ # ⊐ ‿ # ‿ #",
    SetRelation.NEGATION: "^ ‿ | ≡ ⊐ ⊏ #",
    SetRelation.ALTERNATION: "| # | ⊏ # ⊏ #",
    SetRelation.COVER: "‿ ‿ # ⊐ ⊐ # #",
    SetRelation.INDEPENDENCE: "# # # # # # #",
}


class Monotonicity(StrEnum):
    """Which replacements of a word keep a sentence true."""

    UPWARD = "upward"  # by a broader one: "a poodle barked", so "a dog barked"
    DOWNWARD = "downward"  # by a narrower one: "no dog barked", so "no poodle barked"
    NON_MONOTONE = "non-monotone"  # by an equivalent only: "exactly two dogs barked"

    def compose(self, other: "Monotonicity") -> "Monotonicity":
        if Monotonicity.NON_MONOTONE in (self, other):
            return Monotonicity.NON_MONOTONE
        return Monotonicity.UPWARD if self is other else Monotonicity.DOWNWARD


class Projectivity(StrEnum):
    """What a function f makes of the relation between two arguments."""

    TRANSPARENT = "transparent"  # additive and multiplicative: "Ann ..."
    ADDITIVE = "additive"  # f(x or y) = f(x) or f(y): "some dog ..."
    MULTIPLICATIVE = "multiplicative"  # f(x and y) = f(x) and f(y): "every dog ..."
    UPWARD = "upward"  # "at least two dogs ..."
    NEGATING = "negating"  # anti-additive and anti-multiplicative: "not ..."
    ANTI_ADDITIVE = "anti-additive"  # f(x or y) = f(x) and f(y): "no dog ..."
    ANTI_MULTIPLICATIVE = "anti-multiplicative"  # f(x and y) = f(x) or f(y): "not every dog ..."
    DOWNWARD = "downward"  # "at most two dogs ..."
    NON_MONOTONE = "non-monotone"  # "exactly two dogs ..."

    def project(self, relation: SetRelation) -> SetRelation:
        """Gives the relation of f(x) to f(y), if x has `relation` to y."""
        return _apply(_PROJECTIONS[self], relation)

    @cached_property
    def monotonicity(self) -> Monotonicity:
        return _DIRECTIONS[self.project(SetRelation.FORWARD)]


_PROJECTIONS = {
    Projectivity.TRANSPARENT: "≡ ⊏ ⊐ ^ | ‿ #",
    Projectivity.ADDITIVE: "≡ ⊏ ⊐ ‿ # ‿ #",
    Projectivity.MULTIPLICATIVE: "≡ ⊏ ⊐ | | # #",
    Projectivity.UPWARD: "≡ ⊏ ⊐ # # # #",
    Projectivity.NEGATING: "≡ ⊐ ⊏ ^ ‿ | #",
    Projectivity.ANTI_ADDITIVE: "≡ ⊐ ⊏ | # | #",
    Projectivity.ANTI_MULTIPLICATIVE: "≡ ⊐ ⊏ ‿ ‿ # #",
    Projectivity.DOWNWARD: "≡ ⊐ ⊏ # # # #",
    Projectivity.NON_MONOTONE: "≡ # # # # # #",
}
_DIRECTIONS = {
    SetRelation.FORWARD: Monotonicity.UPWARD,
    SetRelation.REVERSE: Monotonicity.DOWNWARD,
    SetRelation.INDEPENDENCE: Monotonicity.NON_MONOTONE,
}
