"""Numbers with bounds and units, as conditions on a value."""

from fractions import Fraction
from math import log10

from rte_cli.reasoning.logic.context import Common
from rte_cli.reasoning.logic.formula import Term, all_of, apply, number, real
from rte_cli.semantics.structure import Amount

DAY = 86_400
SECONDS, MONTHS = "second", "month"
_METRIC = ("metre", "m²", "kg", "litre", "km/h")
DIRECTIONS = {"more": 1, "least": 1, "less": -1, "most": -1}


def unit_of(amount: Amount) -> str:
    return SECONDS if amount.unit == MONTHS else amount.unit


def between(low: Term, value: Term, high: Term) -> Term:
    return all_of(apply("<=", low, value), apply("<=", value, high))


def vague(common: Common, name: str, low: Fraction, high: Fraction, wording: str) -> Term:
    """Gives a number of which only its limits are known."""
    value = real(f"number:{name}")
    common.state(wording, between(number(low), value, number(high)))
    return value


def month(common: Common) -> Term:
    limits = Fraction(28 * DAY), Fraction(31 * DAY)
    length = vague(common, "month", *limits, "a month has 28 to 31 days")
    usual = between(number(30 * DAY), length, number(Fraction(61, 2) * DAY))
    common.assume("a month is of the usual length, 30 to 30½ days", usual)
    return length


def size(common: Common, amount: Amount, value: Fraction, whole: Term | None = None) -> Term:
    """Gives a value of the amount, in the unit that `unit_of` names.

    A share is taken of the `whole`.
    """
    if whole:
        return apply("*", number(value / 100), whole)
    if amount.unit == MONTHS:
        return apply("*", number(value), month(common))
    if amount.unit in _METRIC and not log10(amount.factor).is_integer():
        # Otherwise "5 km" would contradict "3.1 miles".
        wording = "a conversion to metric units may be rounded"
        rounding = vague(common, "rounding", Fraction(97, 100), Fraction(103, 100), wording)
        return apply("*", number(value), rounding)
    return number(value)


def within(common: Common, value: Term, amount: Amount, whole: Term | None = None) -> Term:
    """Says that the value is the amount, or is within its bound or range."""
    low, high = (size(common, amount, each, whole) for each in (amount.low, amount.high))
    match amount.bound:
        case "more":
            return apply("<", low, value)
        case "least":
            return apply("<=", low, value)
        case "less":
            return apply("<", value, high)
        case "most":
            return apply("<=", value, high)
        case "about" if whole:
            return within(common, value, Amount(amount.low * 9 / 10, amount.high * 11 / 10), whole)
        case "about":
            wording = "“about” allows an error of 2% to 20%"
            error = vague(common, "error", Fraction(1, 50), Fraction(1, 5), wording)
            scale = 30 * DAY if amount.unit == MONTHS else 1
            slack = apply("*", number(abs(amount.high) * scale), error)
            return between(apply("-", low, slack), value, apply("+", high, slack))
    return apply("=", value, low) if low == high else between(low, value, high)
