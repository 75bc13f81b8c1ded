"""Rows of cells, from a text file or a spreadsheet: which is the header, and what fits under it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rte_cli.core.errors import RteError
from rte_cli.corpus.columns import HOW_TO_DECLARE, column_key, find_columns
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.records import Record
from rte_cli.corpus.spelling import is_label

TITLE_ROWS = 50  # how far down the header is looked for

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_ANNOTATOR = re.compile(r"label\d")


class Row(NamedTuple):
    number: int
    cells: list[str]


def named_header(rows: Iterable[Row], reading: Reading) -> Row | None:
    """Gives the first row that names a text and a hypothesis."""
    for row in rows:
        if {"text", "hypothesis"} <= find_columns(row.cells, reading.columns).keys():
            # A position such as 2 may equal a cell of any row, but no header holds a sentence.
            sentences = (row.cells[at : at + 1] for at in reading.positions.values())
            if not any(" " in cell for cells in sentences for cell in cells):
                return row
    return None


def positional_header(rows: Sequence[Row], reading: Reading) -> Row | None:
    """Makes a header for a table whose columns are declared by position.

    Its number is that of the row before the first pair. If the table does open with names, it takes
    their place.
    """
    positions = reading.positions
    first, *rest = [row for row in rows if not blank(row.cells)] or [Row(0, [])]
    if not {"text", "hypothesis"} <= positions.keys():
        return None
    if max(positions["text"], positions["hypothesis"]) >= len(first.cells):
        return None
    named = bool(rest) and _are_names(first.cells, rest[0].cells, reading)
    cells = [
        str(at + 1) if at in positions.values() else cell if named else f"column_{at + 1}"
        for at, cell in enumerate(first.cells)
    ]
    return Row(first.number if named else first.number - 1, cells)


def no_header(file: str, first: list[str], reading: Reading) -> RteError:
    if not first:
        return RteError(f"{file} is empty. Is it the right file?")
    if {"text", "hypothesis"} <= reading.positions.keys():
        return RteError(
            f"{file}: its first row has no column {max(reading.positions.values()) + 1}. With no "
            "header, that row must be a pair. Remove any title, or correct the positions."
        )
    return RteError(
        f"{file}: no header names a text and a hypothesis. The first row has {len(first)} cells: "
        f"{', '.join(cell[:40] for cell in first)[:500]}. {HOW_TO_DECLARE} If there is no header, "
        "give their positions, counted from 1: `--column text=1 --column hypothesis=2 "
        "--column label=3`."
    )


def to_records(
    header: Row, rows: Iterable[Row], file: str, reading: Reading, unit: str = "line"
) -> Iterator[Record]:
    """Yields a record for each row under the header. The rows above it are titles."""
    names = distinct_names(header.cells, f"{file}, {unit} {header.number}", reading)
    for number, written in rows:
        if number < header.number and _is_pair(written, names, reading):
            raise RteError(
                f"{file}, {unit} {number}: this looks like a pair, but the header is on {unit} "
                f"{header.number}. Move the header to the top, or remove this {unit} if it is a "
                "title."
            )
        if number <= header.number or blank(written):
            continue
        if (cells := fitted(written, header.cells)) is None:
            raise RteError(
                f"{file}, {unit} {number}: the header has {len(names)} cells, and this row "
                f"{len(written)}. Look for a missing or stray separator, or missing quotes."
            )
        if [cell.strip() for cell in cells] != header.cells:
            yield Record(number, dict(zip(names, cells, strict=True)), unit)


def distinct_names(header: Sequence[str], where: str, reading: Reading) -> list[str]:
    """Gives each column a name of its own, by adding its position to a name that is repeated.

    A repeated name is refused if the column is one that we read.
    """
    read = set(map(column_key, find_columns(header, reading.columns).values()))
    names: dict[str, str] = {}
    for number, written in enumerate(header, 1):
        name = written or f"column_{number}"
        if column_key(name) in names and column_key(name) in read:
            raise RteError(f"{where}: two columns are named '{name}'. Rename one.")
        while column_key(name) in names:
            name += f".{number}"
        names[column_key(name)] = name
    return list(names.values())


def fitted(cells: list[str], header: list[str]) -> list[str] | None:
    """Gives the row with one cell for each column, or None if it is unclear which cell is whose.

    Empty cells beyond the last named column are a spreadsheet's padding. MTurk ends its header
    with two columns for the requester to fill in, and gives its rows no cells for them.
    """
    required = header[:-2] if header[-2:] == ["Approve", "Reject"] else header
    if blank(cells[len(header) :]) and blank(required[len(cells) :]):
        return (cells + [""] * len(header))[: len(header)] if len(cells) != len(header) else cells
    return _with_annotators_evened(cells, header)


def blank(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))


def _with_annotators_evened(cells: list[str], header: list[str]) -> list[str] | None:
    """Fits a row of SNLI to its header, where it has more or fewer annotators' labels.

    They end the row, except that GLUE puts the gold label after them.
    """
    places = [at for at, name in enumerate(header) if _ANNOTATOR.fullmatch(column_key(name))]
    if not places or (after := len(header) - len(places) - places[0]) > 1:
        return None
    labels = [cell for cell in cells[places[0] :] if cell.strip()]
    if len(labels) <= after or not all(map(is_label, labels)):
        return None
    votes = labels[: len(labels) - after]
    return cells[: places[0]] + (votes + [""] * len(places))[: len(places)] + labels[len(votes) :]


def _are_names(first: list[str], second: list[str], reading: Reading) -> bool:
    """Tells whether the first row has a name where the second has a label, or else a sentence."""

    def cells(field: str) -> tuple[str, str]:
        at = reading.positions[field]
        return "".join(first[at : at + 1]), "".join(second[at : at + 1])

    if "label" in reading.positions:
        above, below = (is_label(cell, reading.label_map) for cell in cells("label"))
        return below and not above and len(cells("text")[0].split()) <= 2
    return all(
        _NAME.fullmatch(above) and not _NAME.fullmatch(below)
        for above, below in map(cells, ("text", "hypothesis"))
    )


def _is_pair(cells: list[str], names: list[str], reading: Reading) -> bool:
    """Tells whether a row above the header is a pair that sorting moved there, and not a title."""
    if len(cells) != len(names) or cells[0].startswith("#"):
        return False
    columns = find_columns(names, reading.columns)
    fields = {field: cells[names.index(name)] for field, name in columns.items()}
    labelled = is_label(fields.get("label", ""), reading.label_map)
    return bool(fields["text"] and fields["hypothesis"]) and labelled
