"""The filters of the browser of pairs, and the rows of tables that lead to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from rte_cli.core.fingerprint import digest
from rte_cli.evaluation.breakdowns import BREAKDOWNS, Meta, parts, present
from rte_cli.report import diagnosis, summary
from rte_cli.report.table import Record, Table

_LONGEST_VALUE = 120
_MOST_VALUES = 100  # of a column that has no breakdown, and yet gets a filter
_MOST_OWN = 8  # such columns


@dataclass(frozen=True)
class ColumnFilter:
    column: str
    tags: bool  # whether a cell holds several values

    @property
    def parameter(self) -> str:
        return _parameter(self.column)

    @property
    def title(self) -> str:
        return BREAKDOWNS.get(self.column, self.column)

    def values(self, meta: Mapping[str, str]) -> list[str]:
        values = parts([meta], self.column, self.tags)
        return [_short(diagnosis.part_title(self.column, value)) for value in values]


def column_filters(meta: Meta, breakdowns: Mapping[str, Any]) -> list[ColumnFilter]:
    """Gives one for each breakdown, and for other columns whose values are few and recur.

    A column's cells are cut into tags if its breakdown's were.
    """
    keys = present([*BREAKDOWNS, *breakdowns], meta)
    filters = [
        ColumnFilter(key, bool(breakdowns.get(key, {}).keys() - parts(meta, key).keys()))
        for key in keys
    ]
    taken = {key.casefold() for key in keys}
    others = present(list({name: None for fields in meta for name in fields}), meta)
    own = (
        ColumnFilter(name, tags=False)
        for name in others
        if name.casefold() not in taken and _has_few_values(meta, name)
    )
    return [*filters, *islice(own, _MOST_OWN)]


def _has_few_values(meta: Meta, column: str) -> bool:
    values = {fields.get(column, "") for fields in meta}
    return 1 < len(values) <= min(_MOST_VALUES, len(meta) - 1)


def label_table(metrics: Mapping[str, Any]) -> Table:
    return _leading(summary.label_table(metrics), "gold", lambda row: row["label"])


def diagnosis_tables(metrics: Mapping[str, Any]) -> list[Table]:
    """Gives the breakdowns, and the failures under perturbation."""
    tables = []
    for key, table in zip(metrics["breakdowns"], diagnosis.breakdown_tables(metrics), strict=True):
        table = replace(table, rows=[row | {"part": _short(row["part"])} for row in table.rows])
        tables.append(_leading(table, _parameter(key), lambda row: row["part"]))
    tables += diagnosis.agreement_tables(metrics)
    rates, examples = diagnosis.rate_table(metrics), diagnosis.example_table(metrics)
    tables.append(_leading(rates, _parameter("perturbation"), lambda row: _short(row["kind"])))
    tables.append(_leading(examples, "pair", lambda row: row["id"]))
    return [table for table in tables if table.rows]


def _leading(table: Table, parameter: str, value: Callable[[Record], str]) -> Table:
    """Makes each row's first cell a link that sets this parameter of the page's address."""
    first, *others = table.columns
    first = replace(first, fragment=lambda row: {parameter: value(row)})
    return replace(table, columns=[first, *others])


def _parameter(column: str) -> str:
    """Gives a column's name in the address. The prefix tells a column "gold" from that filter."""
    return f"by-{column}"


def _short(value: str) -> str:
    """Cuts a long cell. A digest tells apart those that begin alike."""
    if len(value) <= _LONGEST_VALUE:
        return value
    return f"{value[:_LONGEST_VALUE]}… {digest(value)[:6]}"
