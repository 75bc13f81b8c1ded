"""A run file's cells, column by column. What the columns hold is `run_columns`' concern."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from rte_cli.core.errors import RteError
from rte_cli.corpus.columns import find_columns
from rte_cli.corpus.grid import TITLE_ROWS, Row, blank
from rte_cli.corpus.records import Record, text_of
from rte_cli.corpus.spelling import is_label
from rte_cli.corpus.table_format import rows_under

LAYOUTS = (
    "Write `id label`, `id label confidence`, `id gold label confidence` or one label a line, or "
    "open the file with a header that names the columns `id` and `prediction`."
)

_RANKED = re.compile(r"^\W*ranked *:\W*(yes|no)\b.*", re.IGNORECASE)
_WORD = re.compile(r'no[nt]? +entail\w+|[^\s"]+', re.IGNORECASE)


@dataclass(frozen=True)
class RunTable:
    places: list[str]  # of each row, to open an error's message
    header: list[str]  # empty if the file has none
    columns: list[Sequence[str]]
    ranked: bool = False  # it declares that its most entailed pairs come first


def json_table(records: Sequence[Record], path: Path, names: Iterable[str]) -> RunTable:
    """Makes a table of JSON records. A path among `names`, such as `output.label`, is a column."""
    if paths := [name for name in names if "." in name]:
        records = [record.opened(paths) for record in records]
    header = list(dict.fromkeys(chain.from_iterable(record.fields for record in records)))
    columns: list[Sequence[str]] = [[text_of(r.fields.get(n)) for r in records] for n in header]
    return RunTable([f"{path}, {record.place}" for record in records], header, columns)


def text_table(
    text: str, path: Path, ids: Collection[str], label_map: Mapping[str, str]
) -> RunTable:
    """Makes a table of a text file. Its first line is a header, unless it is an answer.

    A header that names ids or texts may have titles above it.
    """
    lines = text.split("\n")
    top = [(n, line) for n, line in enumerate(lines[:TITLE_ROWS], 1) if line.strip(' \t,;|"')]
    flags = {n: found[1].lower() for n, line in top if (found := _RANKED.match(line))}
    opening = [Row(n, _cells(line, ids)) for n, line in top if n not in flags]
    opening = [row for row in opening if not _is_comment(row.cells, ids)]
    if not opening:
        raise RteError(f"{path} holds no predictions. Is it the right file?")
    named = (row for row in opening if find_columns(row.cells, {}).keys() & {"id", "hypothesis"})
    number, first = next(named, opening[0])
    bare = len(first) == 1 and is_label(first[0], {"unanswered": "null", **label_map})
    header = [] if bare or first[0] in ids or re.match(r"[-.]?\d", first[0]) else first
    above = Row(number if header else number - 1, first)
    if mark := _separator(lines[number - 1], ids):
        cut = rows_under(above, lines, mark, str(path))
    else:
        cut = [Row(n, _WORD.findall(line)) for n, line in enumerate(lines, 1) if n > above.number]
    width = len(header) or max(at for at, cell in enumerate(first, 1) if cell)
    places, rows = [], []
    for number, cells in cut:
        if (
            blank(cells)
            or cells == header
            or (_is_comment(cells, ids) and len(cells) != len(header))
        ):
            continue
        places.append(f"{path}, line {number}")
        rows.append([*map(str.strip, cells), *[""] * (width - len(cells))])
        if len(cells) > width and not blank(cells[width:]):
            raise RteError(f"{places[-1]}: '{' '.join(cells)[:60]}' has too many cells. {LAYOUTS}")
    if not rows:
        raise RteError(f"{path} holds no predictions, only '{' '.join(first)[:60]}'. {LAYOUTS}")
    columns: list[Sequence[str]] = [[row[at] for row in rows] for at in range(width)]
    return RunTable(places, header, columns, "yes" in flags.values())


def _separator(line: str, ids: Collection[str]) -> str:
    """Gives a line's separator, or "" for spaces. In `7 YES 0,9` the comma is a decimal one."""
    if line.partition(" ")[0] in ids:
        return ""
    if " " in line.strip():
        line = re.sub(r"(?<=\d),(?=\d)", "", line)
    return next((mark for mark in "\t;|," if mark in line), "")


def _cells(line: str, ids: Collection[str]) -> list[str]:
    mark = _separator(line, ids)
    return (
        [cell.strip(' "') for cell in line.split(mark)] if mark else _WORD.findall(line) or [line]
    )


def _is_comment(cells: list[str], ids: Collection[str]) -> bool:
    return cells[0].startswith("#") and cells[0] not in ids
