"""TSV and CSV: the separator, and what the quotes mean."""

import codecs
import csv
import re
from collections.abc import Iterator

from rte_cli.core.errors import RteError
from rte_cli.corpus import grid
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.grid import Row
from rte_cli.corpus.limits import MAX_FILE
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.records import Record

_DELIMITERS = "\t,;|"
_QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'
# Only a cell that swallowed the end of one row and the start of the next has a tab and a line feed.
_TSV_CELL = re.compile(
    r'("[^"\t]*+(?:""[^"\t]*+)*+"|"[^"\n]*+(?:""[^"\n]*+)*+"|(?!")[^\t\n]*)(\t|\n|\Z)'
)


def read_table(data: bytes, file: str, reading: Reading) -> Iterator[Record]:
    remedy = (
        "Save it as UTF-8, or give its encoding: `--encoding cp1252`, or with a config "
        "`--set data.encoding=cp1252`. Excel's Unicode Text is utf-16."
    )
    if data.startswith(codecs.BOM_UTF8) and "utf-8" not in codecs.lookup(reading.encoding).name:
        raise RteError(
            f"{file} is marked as UTF-8, but the encoding given is {reading.encoding}. Leave that "
            "out, or save all the files as UTF-8."
        )
    lines = decode(data, reading.encoding, file, remedy).split("\n")
    tops = {
        mark: [Row(n, _cells(line, mark)) for n, line in enumerate(lines[: grid.TITLE_ROWS], 1)]
        for mark in _DELIMITERS
    }
    delimiter, header = _find_header(tops, file, reading)
    titles = tops[delimiter][: header.number]
    rows = rows_under(header, lines, delimiter, file)
    return grid.to_records(header, [*titles, *rows], file, reading)


def rows_under(header: Row, lines: list[str], delimiter: str, file: str) -> list[Row]:
    """Cuts the lines under the header into cells. A header that is not in the file has number 0."""
    body, first = lines[header.number :], header.number + 1
    if delimiter != "\t":
        return _csv_rows(body, first, delimiter, file)
    quoted_header = header.number > 0 and bool(re.search(r'(^|\t)"', lines[header.number - 1]))
    return _tsv_rows(body, first, header.cells, quoted_header)


def _find_header(tops: dict[str, list[Row]], file: str, reading: Reading) -> tuple[str, Row]:
    """Finds the separator and the header, from the first rows as each separator would cut them."""
    named = {mark: grid.named_header(rows, reading) for mark, rows in tops.items()}
    if found := [(mark, header) for mark, header in named.items() if header]:
        return min(found, key=lambda each: each[1].number)
    wide = {
        mark: [cells for _, cells in rows if len(cells) > 1 and not grid.blank(cells)]
        for mark, rows in tops.items()
    }
    # The separator gives the most rows of one width. Commas may do so by chance, and come last.
    evenness = {mark: sum(len(row) == len(rows[0]) for row in rows) for mark, rows in wide.items()}
    mark = max(tops, key=lambda mark: (evenness[mark], mark != ","))
    if header := grid.positional_header(tops[mark], reading):
        return mark, header
    filled = [cells for _, cells in tops[mark] if not grid.blank(cells)]
    raise grid.no_header(file, [*wide[mark], *filled, []][0], reading)


def _cells(line: str, delimiter: str) -> list[str]:
    cells = re.findall(rf"(?:^|[{delimiter}]) *({_QUOTED}|[^{delimiter}]*)", line)
    return [_unquoted(cell.strip()).strip() for cell in cells]


def _csv_rows(lines: list[str], first: int, delimiter: str, file: str) -> list[Row]:
    csv.field_size_limit(MAX_FILE)  # so that our own limit speaks, and names the pair
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows, line = [], first
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = first + reader.line_num
    except csv.Error as error:
        raise RteError(
            f"{file}, line {line}: broken quoting ({error}). Put the whole cell in quotes, "
            "and double each quote inside it."
        ) from None
    return rows


def _tsv_rows(lines: list[str], first: int, header: list[str], quoted_header: bool) -> list[Row]:
    """Cuts lines at tabs, and decides for the whole file whether its quotes are syntax.

    In GLUE's files they are part of the text, and in a spreadsheet's they enclose cells. They are
    syntax if each cell that opens with one is properly quoted, and if that reading fits the header
    better, or as well and with the marks of a writer that quotes.
    """
    literal = [Row(number, line.split("\t")) for number, line in enumerate(lines, first)]
    if not any('"' in line for line in lines) or not (quoted := _quoted_rows(lines, first)):
        return literal
    literal_misfits, quoted_misfits = _misfits(literal, header), _misfits(quoted, header)
    if quoted_misfits > literal_misfits or (
        quoted_misfits == literal_misfits and not _written_with_quoting(quoted, quoted_header)
    ):
        return literal
    return [Row(line, [_unquoted(cell) for cell in cells]) for line, cells in quoted]


def _quoted_rows(lines: list[str], first: int) -> list[Row] | None:
    """Cuts lines into cells that keep their quotes. It gives None if a cell is badly quoted."""
    text, position, line = "\n".join(lines), 0, first
    rows = [Row(line, [])]
    while match := _TSV_CELL.match(text, position):
        rows[-1].cells.append(match[1])
        if not match[2]:
            return rows
        position, line = match.end(), line + match[0].count("\n")
        if match[2] == "\n":
            rows.append(Row(line, []))
    return None


def _written_with_quoting(rows: list[Row], quoted_header: bool) -> bool:
    """Tells whether the program that wrote the file used quotes to enclose cells.

    The signs are a quoted header, a doubled quote, or quotes on just the cells with commas. No such
    writer leaves a quote in an unquoted cell.
    """
    cells = [cell for _, row in rows for cell in row]
    if any('"' in cell and not cell.startswith('"') for cell in cells):
        return False
    return (
        quoted_header
        or any('""' in cell[1:-1] for cell in cells)
        or all(cell.startswith('"') == ("," in cell) for cell in cells)
    )


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') else cell


def _misfits(rows: list[Row], header: list[str]) -> int:
    return sum(not grid.blank(cells) and grid.fitted(cells, header) is None for _, cells in rows)
