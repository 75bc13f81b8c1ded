"""Excel workbooks. A sheet is read as a table is."""

from collections.abc import Iterator
from itertools import islice

from rte_cli.core.errors import RteError
from rte_cli.corpus import grid
from rte_cli.corpus.columns import find_columns
from rte_cli.corpus.excel_sheets import Sheet, read_sheets
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.records import Record
from rte_cli.corpus.selection import Condition, one_part


def read_workbook(
    data: bytes, file: str, reading: Reading, conditions: list[Condition]
) -> tuple[Iterator[Record], list[Condition]]:
    """Gives the records of the sheet that holds pairs, and the conditions still to be applied.

    A condition that chose the sheet is used up.
    """
    sheets = read_sheets(data, file)
    tops = {name: _top(sheet) for name, sheet in sheets.items()}
    headers = {}
    for name, top in tops.items():
        if header := grid.named_header(top, reading) or grid.positional_header(top, reading):
            headers[name] = header
    if not headers:
        raise grid.no_header(
            file, next((top[0].cells for top in tops.values() if top), []), reading
        )
    name, conditions = one_part(list(headers), "sheet", conditions, file)
    _check_faults(sheets[name], headers[name], file, reading)
    return _records(sheets[name], headers[name], file, reading), conditions


def _top(sheet: Sheet) -> list[grid.Row]:
    rows = dict(islice(sheet.rows.items(), grid.TITLE_ROWS))
    columns = range(1 + max((at for cells in rows.values() for at in cells), default=0))
    return [grid.Row(n, [cells.get(at, "") for at in columns]) for n, cells in rows.items()]


def _check_faults(sheet: Sheet, header: grid.Row, file: str, reading: Reading) -> None:
    """Raises if a column that is read has a faulty cell. In other columns it counts as empty."""
    from openpyxl.utils import get_column_letter

    columns = find_columns(header.cells, reading.columns)
    fields = {header.cells.index(name): field for field, name in columns.items()}
    for (number, at), fault in sorted(sheet.faults.items()):
        if number > header.number and at in fields:
            raise RteError(
                f"{file}, row {number}: the {fields[at]} in cell {get_column_letter(at + 1)}"
                f"{number} is {fault}. Open the workbook, give the cell its value, and save it."
            )


def _records(sheet: Sheet, header: grid.Row, file: str, reading: Reading) -> Iterator[Record]:
    """Yields the rows of the columns that have a name. Cells outside them are the user's notes."""
    table = {at: name for at, name in enumerate(header.cells) if name not in ("", _unnamed(at))}
    rows = (grid.Row(n, [cells.get(at, "") for at in table]) for n, cells in sheet.rows.items())
    names = grid.Row(header.number, list(table.values()))
    for record in grid.to_records(names, rows, file, reading, "row"):
        cells = sheet.rows[record.position]
        beside = {_unnamed(at): text for at, text in cells.items() if at not in table}
        yield record._replace(fields=beside | record.fields)


def _unnamed(at: int) -> str:
    return f"column_{at + 1}"
