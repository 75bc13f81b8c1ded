"""The parts into which a corpus's further columns cut its pairs."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from rte_cli.core.errors import RteError, suggest

Meta = Sequence[Mapping[str, str]]
"""The further columns of each pair."""

# The keys of a pair's `meta` that results are always broken down by, and what a report calls each.
BREAKDOWNS = {
    "task": "task",
    "length": "length",
    "category": "category",
    "perturbation": "perturbation",
    "decided by": "deciding rule",
}
UNSTATED = "(none)"

_BETWEEN_TAGS = re.compile(r"[;|]|(?<!\d)[:,]|[:,](?!\d)")  # but not in 12:30 or 1,000


def cell(fields: Mapping[str, str], column: str) -> str:
    """Gives a pair's value in a column, whose name may be in any letter case."""
    wanted = column.casefold()
    found = next((value for name, value in fields.items() if name.casefold() == wanted), "")
    return unicodedata.normalize("NFC", found)


def parts(meta: Meta, key: str, tags: bool = False) -> dict[str, list[int]]:
    """Gives the pairs' positions by their value for `key`. Those without one come last.

    With `tags`, a cell such as `paper:downward` puts its pair in two parts.
    """
    by_value: dict[str, list[int]] = {}
    for index, fields in enumerate(meta):
        text = cell(fields, key)
        values = [each.strip(" []'\"") for each in _BETWEEN_TAGS.split(text)] if tags else [text]
        for value in dict.fromkeys(filter(None, values)) or [UNSTATED]:
            by_value.setdefault(value, []).append(index)
    return dict(sorted(by_value.items(), key=lambda item: (item[0] == UNSTATED, item[0])))


def present(columns: Sequence[str], meta: Meta) -> list[str]:
    """Gives the columns that some pair has a value for, in any letter case, each once."""
    names = {name.casefold() for fields in meta for name, value in fields.items() if value}
    spellings = {column.casefold(): column for column in columns}
    return [column for name, column in spellings.items() if name in names]


def check_columns(columns: Sequence[str], meta: Meta, option: str = "--by") -> None:
    if absent := [c for c in columns if c != "decided by" and not present([c], meta)]:
        names = {name for fields in meta for name in fields}
        raise RteError(
            f"{option} {absent[0]}: the pairs have no such column. {suggest(absent[0], names)}"
        )
