"""Whether one quantity entails or excludes another."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import inf

from pydantic import Field

from rte_cli.core.alignment import Basis, Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.core.semantics import SetRelation
from rte_cli.metrics.base import Metric

SCORES = {"same": 1.0, "within": 0.9, "close": 0.7, "number": 0.7}
WORDING = {
    "same": "is",
    "within": "lies within",
    "close": "is roughly",
    "number": "has the same number as",
    "conflict": "excludes",
}
RELATIONS = {
    "same": SetRelation.EQUIVALENCE,
    "within": SetRelation.FORWARD,
    "close": SetRelation.INDEPENDENCE,  # a likeness, on which no proof may rest
    "number": SetRelation.INDEPENDENCE,
    "conflict": SetRelation.ALTERNATION,
}
ROUNDING = 0.02  # allowed between converted units, and beside a round number in the millions
ROUND_DIGITS = 4  # "27.53 billion" may have been rounded, and 27,531,208,114 was not
ROUND_SIZES = (1e6, 1e15)  # a longer number is a code or a result, in which every digit counts

End = tuple[Fraction | float, int]
"""An interval's end. Where it is open, the second member is 1 for just above, -1 for just below."""


class QuantityMetric(Metric):
    """Amounts by the containment of their intervals, and dates by their parts.

    "$5.2 million" entails "more than five million dollars", and "5 May 1990" entails "the 1990s".
    Two of one kind that cannot both hold are opposed; two counts, only if they count the same noun.
    """

    name = "quantity"
    compares = ("quantities",)
    needs = ("quantities",)

    tolerance: float = Field(
        default=0.1, ge=0, le=1, description="How far 'about' reaches, as a share of the number."
    )
    opposition: float = Field(
        default=-0.5,
        gt=-min(SCORES.values()),
        le=0,
        description="The score of a conflict. It is smaller than any match, so that a match wins.",
    )

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        dated = "parts" in source.attributes or "parts" in target.attributes
        rule = _dates(source, target) if dated else self._amounts(source, target)
        if not rule:
            return None
        have, want = problem.text.surface(source), problem.hypothesis.surface(target)
        score = SCORES.get(rule, self.opposition)
        reason = f"{have} {WORDING[rule]} {want}"
        return Match(score, reason, f"quantity.{rule}", {}, RELATIONS[rule], Basis.QUANTITIES)

    def _amounts(self, source: Constituent, target: Constituent) -> str | None:
        have, want = source.attributes, target.attributes
        if (source.type, have["unit"]) != (target.type, want["unit"]):
            kinds = {source.type, target.type}
            bare = "NUMBER" in kinds and "ORDINAL" not in kinds  # "aged 45" and "45 years old"
            return "number" if bare and _written(source) == _written(target) else None
        (low, high), (least, most) = self._interval(source), self._interval(target)
        nouns = {have["noun"], want["noun"]}
        other_things = len(nouns - {""}) > 1
        if source.value == target.value:
            return "number" if other_things else "same"
        if least <= low and high <= most:
            return "close" if other_things else "within"
        if self._close(source, target):
            return "close"
        disjoint = high < least or most < low
        return "conflict" if disjoint and len(nouns) == 1 else None

    def _interval(self, quantity: Constituent) -> tuple[End, End]:
        (low, high), bound = _ends(quantity), quantity.attributes["bound"]
        if bound == "about":
            reach = _exactly(self.tolerance)
            return (low - reach * abs(low), 0), (high + reach * abs(high), 0)
        intervals: dict[str, tuple[End, End]] = {
            "": ((low, 0), (high, 0)),
            "more": ((low, 1), (inf, 0)),
            "least": ((low, 0), (inf, 0)),
            "less": ((-inf, 0), (high, -1)),
            "most": ((-inf, 0), (high, 0)),
        }
        return intervals[bound]

    def _close(self, source: Constituent, target: Constituent) -> bool:
        """Tells whether two quantities are the same but for rounding or a hedge.

        For example, the news reports "at least 12 dead" as "12 dead".
        """
        have, want = source.attributes, target.attributes
        bounds = {have["bound"], want["bound"]}
        if bounds & {"more", "least"} and bounds & {"less", "most"}:
            return False
        if want["bound"] in ("more", "less") and not have["bound"]:
            return False
        if have["bound"] in ("less", "most") and not want["bound"]:
            return False
        rounded = have["factor"] != want["factor"]
        rounded = rounded or _is_round(have["exact"][0]) or _is_round(want["exact"][0])
        margin = ROUNDING if rounded and not want["bound"] else 0.0
        if have["bound"] == want["bound"] == "about":
            margin = self.tolerance
        if not margin:
            return _ends(source) == _ends(target)
        ends = zip(_ends(source), _ends(target), strict=True)
        return all(abs(a - b) <= _exactly(margin) * max(abs(a), abs(b)) for a, b in ends)


@lru_cache(2**14)
def _exactly(number: float | str) -> Fraction:
    """Gives a number as the fraction that its decimals spell."""
    return Fraction(str(number))


def _ends(quantity: Constituent) -> tuple[Fraction, ...]:
    return tuple(map(_exactly, quantity.attributes["exact"]))


@lru_cache(2**14)
def _is_round(figure: str) -> bool:
    low = Decimal(figure).copy_abs()
    digits = "".join(map(str, low.as_tuple().digits)).rstrip("0")
    return ROUND_SIZES[0] <= low < ROUND_SIZES[1] and len(digits) <= ROUND_DIGITS


def _written(quantity: Constituent) -> Fraction | None:
    """Gives the number before its unit was converted, or a date's year."""
    attributes = quantity.attributes
    if "parts" in attributes:
        year = attributes["parts"].get("year")
        return None if year is None else Fraction(year)
    return _ends(quantity)[0] / _exactly(attributes["factor"])


def _dates(source: Constituent, target: Constituent) -> str | None:
    if source.type != target.type:  # "2000" may have been read as a year in one text alone
        bare = "NUMBER" in (source.type, target.type)
        return "number" if bare and _written(source) == _written(target) else None
    have, want = source.attributes["parts"], target.attributes["parts"]
    if any(have[part] != want[part] for part in have if part in want):
        return "conflict"
    if have.keys() >= want.keys():
        return "same" if have == want else "within"
    return None
