"""The cells of a workbook, as Excel would show them. Only those that are filled take room."""

import io
import warnings
import zipfile
from dataclasses import dataclass, field
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.corpus.limits import check_size
from rte_cli.corpus.records import text_of


@dataclass
class Sheet:
    """Rows are counted from 1 and columns from 0. A cell with a fault has no text."""

    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    faults: dict[tuple[int, int], str] = field(default_factory=dict)  # what the cell holds


def read_sheets(data: bytes, file: str) -> dict[str, Sheet]:
    from openpyxl.reader.excel import ExcelReader

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            size = sum(part.file_size for part in archive.infolist())
            check_size(size, f"{file}, once unpacked,")
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.read()  # it warns about styles and other things that are not read
            sheets = {each.title: _values(each) for each in reader.wb.worksheets}
            pending = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
            for entry, link in reader.parser.find_sheets():
                if entry.name in sheets:
                    _add_markup(sheets[entry.name], archive.open(link.target), pending)
            return sheets
    except RteError:
        raise
    except Exception as error:  # openpyxl's errors have no common base
        raise RteError(f"{file}: broken workbook ({error}). Save it again, or as CSV.") from None


def _values(worksheet: Any) -> Sheet:
    sheet = Sheet()
    worksheet.reset_dimensions()  # or each row is padded to the width of the widest
    for number, cells in enumerate(worksheet.iter_rows(), 1):
        for at, cell in enumerate(cells):
            if cell.data_type == "e":
                sheet.faults[number, at] = f"the error {cell.value}"
            elif cell.value is not None and (text := _text(cell.value)):
                sheet.rows.setdefault(number, {})[at] = text
    return sheet


def _text(value: Any) -> str:
    """Gives a cell's value as text, and decodes Excel's escapes: `_x000D_` is a carriage return."""
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):
        value = unescape(value).replace("\r\n", "\n").replace("\r", "\n")
    return text_of(int(value) if isinstance(value, float) and value.is_integer() else value)


def _add_markup(sheet: Sheet, xml: Any, pending: bool) -> None:
    """Adds what openpyxl's reading of values leaves out: formulas with none, and merged cells.

    A program that writes a formula gives it no value, or else 0 in a workbook that it marks as
    `pending` a calculation. A merged cell's value is that of each row that it spans.
    """
    from lxml import etree
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    tags = ("{*}row", "{*}mergeCell")
    for _, element in etree.iterparse(xml, tag=tags, resolve_entities=False):
        for cell in element.iterfind("{*}c[{*}f]"):
            value = cell.findtext("{*}v")
            if (not value and cell.get("t") != "str") or (pending and value == "0"):
                number, column = coordinate_to_tuple(cell.get("r", ""))
                sheet.faults[number, column - 1] = "a formula that was never calculated"
                sheet.rows.get(number, {}).pop(column - 1, None)
        if merged := element.get("ref"):
            column, first, _, last = range_boundaries(merged)
            if text := sheet.rows.get(first, {}).get(column - 1):
                for number in filter(sheet.rows.__contains__, range(first, last + 1)):
                    sheet.rows[number][column - 1] = text
        element.clear()
