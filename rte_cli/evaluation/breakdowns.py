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


def parts(meta: Meta, key: str, tags: bool = False) -> dict[str, list[int]]:
    """The pairs' positions by their value for `key`. Those without one come last.

    With `tags`, a cell such as `paper:downward` puts its pair in two parts.
    """
    found: dict[str, list[int]] = {}
    wanted = key.casefold()
    for index, fields in enumerate(meta):
        cell = next((value for name, value in fields.items() if name.casefold() == wanted), "")
        cell = unicodedata.normalize("NFC", cell)
        values = [each.strip(" []'\"") for each in _BETWEEN_TAGS.split(cell)] if tags else [cell]
        for value in dict.fromkeys(filter(None, values)) or [UNSTATED]:
            found.setdefault(value, []).append(index)
    return dict(sorted(found.items(), key=lambda item: (item[0] == UNSTATED, item[0])))


def present(columns: Sequence[str], meta: Meta) -> list[str]:
    """Those that some pair has a value for, in any letter case, and each once."""
    names = {name.casefold() for fields in meta for name, value in fields.items() if value}
    spellings = {column.casefold(): column for column in columns}
    return [column for name, column in spellings.items() if name in names]


def check_columns(columns: Sequence[str], meta: Meta) -> None:
    if absent := [c for c in columns if c != "decided by" and not present([c], meta)]:
        names = {name for fields in meta for name in fields}
        raise RteError(
            f"--by {absent[0]}: the pairs have no such column. {suggest(absent[0], names)}"
        )
