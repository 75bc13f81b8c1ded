"""How figures are written, so that all tables write them alike. An undefined one is a dash."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from rte_cli.core.labels import Task
from rte_cli.report.table import Column, Record

DASH = "–"
TASKS = {Task.TWO_WAY: "two-way", Task.THREE_WAY: "three-way", Task.RITE: "RITE multi-class"}


def percent(value: float) -> str:
    return f"{_hundredths(value):.2f}"


def points(value: float) -> str:
    return f"{_hundredths(value):+.2f}" if value else "0.00"


def coefficient(value: float) -> str:
    return f"{value:z.3f}"


def probability(value: float) -> str:
    return "<0.0001" if value < 0.0001 else f"{value:.4f}"


def span(low: float, high: float) -> str:
    return f"{100 * low:.1f}–{100 * high:.1f}"


def _hundredths(share: float) -> Decimal:
    """Gives a percentage in decimal, where a half rounds to even: 100 * 0.59125 is not 59.125."""
    return Decimal(f"{100 * share:.10f}")


def name(title: str, key: str) -> Column:
    return Column(title, lambda row: DASH if row[key] is None else str(row[key]), numeric=False)


def number(title: str, key: str, write: Callable[[Any], str] = str) -> Column:
    return Column(title, lambda row: DASH if row[key] is None else write(row[key]))


def compared(title: str, key: str, write: Callable[[Any], str] = str) -> Column:
    """Gives the column for a figure that a row has only if it has a baseline."""
    column = number(title, key, write)
    return Column(title, lambda row: DASH if row["baseline"] is None else column.show(row))


def leaked(rows: Sequence[Record]) -> list[Column]:
    """Gives the column of test pairs that also occur in training, if any row has some."""
    return [number("Leaked", "leaked")] if any(row["leaked"] for row in rows) else []


def name_of_test(rows: Sequence[Record]) -> str:
    by_text = "a permutation test that resamples by text"
    shared = [bool(row["texts"]) for row in rows if row["pairs"]]
    if not any(shared):
        return "the exact McNemar test"
    if all(shared):
        return f"{by_text}, since many pairs share one"
    return f"the exact McNemar test or, where many pairs share a text, {by_text}"


def tests_note(rows: Sequence[Record]) -> str:
    return (
        "Δ is in points of accuracy. Won pairs are right in this row alone, lost ones in its "
        f"baseline alone. p is from {name_of_test(rows)}, and Holm corrects it for the number of "
        "rows."
    )


def _interval(row: Record) -> str:
    if not row["pairs"]:
        return DASH
    return span(row["accuracy_low"], row["accuracy_high"]) + (
        " by text" if row.get("texts") else ""
    )


ACCURACY = (number("Acc. %", "accuracy", percent), Column("95% CI", _interval))
TESTS = (
    compared("Δ", "delta", points),
    compared("Won", "won"),
    compared("Lost", "lost"),
    compared("p", "p_value", probability),
    compared("Holm", "p_holm", probability),
)
