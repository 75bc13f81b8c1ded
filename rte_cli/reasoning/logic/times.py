"""Dates, order and duration, as arithmetic: "in 1990" is 1990 ≤ time < 1991.

A date with a year is an interval of the calendar. One without, such as "on Monday", is an interval
of a *cycle*. A time on the calendar has a place in each cycle too.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from rte_cli.reasoning.logic.amounts import DAY, MONTHS, SECONDS, between, unit_of, within
from rte_cli.reasoning.logic.context import Condition, Context
from rte_cli.reasoning.logic.formula import (
    Term,
    all_of,
    any_of,
    apply,
    forall,
    number,
    real,
    variable,
)
from rte_cli.semantics.structure import Amount, Junction, Nominal, Sort

CALENDAR = "calendar"
# For each axis, the number of steps in its cycle, and the length of a step.
_AXES = {
    CALENDAR: (0, 12, MONTHS),
    "year": (12, 1, MONTHS),
    "month": (0, DAY, SECONDS),
    "week": (7, DAY, SECONDS),
    "day": (1440, 60, SECONDS),
    "half-day": (720, 60, SECONDS),
}
_EDGES = "start", "end"
_E = variable("e")


class Interval(NamedTuple):
    axis: str
    start: Term
    end: Term


def time_of(event: Term) -> Term:
    return real(f"time:{CALENDAR} time", event)


def condition(role: str, filler: Nominal, context: Context, edge: str = "") -> Condition | None:
    """Gives what a date or a bare amount says of an event; None for any other noun phrase.

    With a verb such as "begin" or "last", the `edge` is what the date tells of its subject.
    """
    if filler.sort is Sort.GROUP and filler.junction is Junction.OR:
        choices = [condition(role, each, context, edge) for each in filler.members]
        known = [each for each in choices if each]
        return (lambda e: any_of(*(c(e) for c in known))) if len(known) == len(choices) else None
    if filler.phrases or filler.properties or filler.only or filler.determiner.tokens:
        return None
    relation = context.word_class("temporal", role.removeprefix("prep:"))
    if amount := filler.amount:
        return _measured(role, relation, amount, context, edge)
    intervals = list(_intervals(filler.date))
    relation = "at" if role == "modifier" else relation
    if not intervals or relation in ("", "length"):
        return None
    if relation in _EDGES:
        relation, edge = "at", relation
    point = edge if edge in _EDGES else "time"
    intervals = intervals if relation == "at" else intervals[:1]
    return lambda e: all_of(*(_dated(e, point, relation, each, context) for each in intervals))


def _measured(role: str, relation: str, amount: Amount, context: Context, edge: str) -> Condition:
    name = f"{role.removeprefix('prep:')} {unit_of(amount)}".strip()
    if unit_of(amount) == SECONDS:
        if relation == "length" or (edge == "length" and not relation):
            plain = amount._replace(unit="")
            return lambda event: within(context.common, _length(event, amount.unit, context), plain)
        if relation in ("at", "before", "after") and not amount.bound:
            name = "delay"
            amount = amount._replace(bound={"before": "less", "after": "more"}.get(relation, ""))
    return lambda event: within(context.common, real(f"amount:{name}", event), amount)


def _intervals(date: Mapping[str, int]) -> Iterator[Interval]:
    """Yields the date on each axis that it has a place on, the widest first."""

    def interval(axis: str, start: Fraction | int, length: Fraction | int) -> Interval:
        return Interval(axis, number(start), number(start + length))

    in_year = date.get("month", 1) - 1 + Fraction(date.get("day", 1) - 1, 31)
    length = Fraction(1, 31) if "day" in date else 1 if "month" in date else 12
    if "year" in date:
        yield interval(CALENDAR, date["year"] + in_year / 12, Fraction(length, 12))
    elif "century" in date:
        yield interval(
            CALENDAR, date.get("decade", date["century"]), 10 if "decade" in date else 100
        )
    if "month" in date:
        yield interval("year", in_year, length)
    if "day" in date:
        yield interval("month", date["day"], 1)
    if "weekday" in date:
        yield interval("week", date["weekday"], 1)
    if "hour" in date:
        minutes = date["hour"] * 60 + date.get("minute", 0)
        if "pm" in date:
            yield interval("day", minutes + 720 * date["pm"], 1)
        yield interval("half-day", minutes + 720 * (minutes < 60), 1)  # twelve comes after eleven


def _dated(event: Term, point: str, relation: str, interval: Interval, context: Context) -> Term:
    axis, start, end = interval
    time = real(f"time:{axis} {point}", event)
    if relation in ("before", "after"):
        if axis != CALENDAR:  # a Saturday is after one Monday, and before the next
            place = f"time:{axis} {point} in order"
            same = forall([_E], apply("=", real(place, _E), real(time.symbol, _E)))
            context.common.assume(f"the times are in the same {axis}", same)
            time = real(place, event)
        return apply("<", time, start) if relation == "before" else apply("<=", end, time)
    inside = all_of(apply("<=", start, time), apply("<", time, end))
    if point not in _EDGES or not context.is_weak:
        return inside
    _assume_length(axis, context)
    return all_of(inside, apply("=", real(f"time:{axis} {point} named", event), start))


def _length(event: Term, unit: str, context: Context) -> Term:
    if unit == MONTHS:
        months, seconds = real(f"time:{MONTHS}s", _E), real(f"time:{SECONDS}s", _E)
        least, most = (apply("*", number(days * DAY), months) for days in (28, 31))
        context.common.state(
            "months have 28 to 31 days", forall([_E], between(least, seconds, most))
        )
    return real(f"time:{unit}s", event)


def _assume_length(axis: str, context: Context) -> None:
    """Assumes that a length is the end less the start: from Friday to Monday is three days."""
    cycle, step, unit = _AXES[axis]
    start, end = (real(f"time:{axis} {edge} named", _E) for edge in ("start", "end"))
    wraps = apply("ite", apply("<", end, start), number(cycle), number(0))
    length = apply("*", number(step), apply("+", apply("-", end, start), wraps))
    formula = forall([_E], apply("=", _length(_E, unit, context), length))
    context.common.assume(f"a length is the difference of two times in the {axis}", formula)
