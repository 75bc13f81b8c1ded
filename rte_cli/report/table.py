"""One table, in each form that a result is wanted in. Its text stays text in all of them."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from markupsafe import Markup, escape
from rich import box
from rich.table import Table as RichTable
from rich.text import Text

from rte_cli.core.escaping import as_text

if TYPE_CHECKING:
    import pandas as pd

Record = dict[str, Any]

_LATEX = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after \\ or a rule, a bare [ or * would be read as its argument
        "]": "{]}",
        "*": "{*}",
        "Δ": r"$\Delta$",
        "–": "--",
        "†": r"\rlap{$^\dagger$}",  # it takes no width, so the digits stay in line
        "±": r"$\pm$",
        "→": r"$\rightarrow$",
    }
)


@dataclass(frozen=True)
class Column:
    title: str
    show: Callable[[Record], str]
    numeric: bool = True
    bold: Callable[[Record], bool] = lambda row: False
    link: Callable[[Record], str] = lambda row: ""  # in HTML: a relative path
    fragment: Callable[[Record], dict[str, str]] = lambda row: {}  # in HTML: what follows the #

    def address(self, row: Record) -> str:
        fragment = urlencode(self.fragment(row))
        return quote(self.link(row)) + (f"#{fragment}" if fragment else "")


@dataclass(frozen=True)
class Table:
    """`rows` are the data, whole in CSV and a DataFrame. `columns` are what a reader is shown."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Record]
    note: str = ""

    def cells(self) -> list[list[str]]:
        """Gives the header and then the rows, each cell on one line with no control character."""
        body = [[column.show(row) for column in self.columns] for row in self.rows]
        lines = [[column.title for column in self.columns], *body]
        return [[_one_line(cell) for cell in line] for line in lines]

    def _written(self, write: Callable[[str], str], bold: str) -> list[list[str]]:
        """Gives the cells in some notation, in which `bold` is the pattern for bold type."""
        header, *body = self.cells()
        return [list(map(write, header))] + [
            [
                bold.format(write(cell)) if column.bold(row) else write(cell)
                for column, cell in zip(self.columns, line, strict=True)
            ]
            for row, line in zip(self.rows, body, strict=True)
        ]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows)

    def to_csv(self, keys: Sequence[str] = ()) -> str:
        """Gives CSV at full precision. Text that a spreadsheet would run gets a leading `'`."""
        stream = io.StringIO()
        keys = list(keys or (self.rows[0] if self.rows else ()))
        lines = [keys, *([row[key] for key in keys] for row in self.rows)]
        csv.writer(stream, lineterminator="\n").writerows(map(_inert, line) for line in lines)
        return stream.getvalue()

    def to_markdown(self) -> str:
        header, *body = self._written(markdown_text, "**{}**")
        rule = ["---:" if column.numeric else "---" for column in self.columns]
        table = "".join(f"| {' | '.join(line)} |\n" for line in [header, rule, *body])
        return table + (f"\n{markdown_text(self.note)}\n" if self.note else "")

    def to_latex(self) -> str:
        """Gives a `tabular` for the booktabs package."""
        header, *body = [
            " & ".join(e) + r" \\" for e in self._written(latex_text, r"\textbf{{{}}}")
        ]
        alignment = "".join("r" if column.numeric else "l" for column in self.columns)
        opening = rf"\begin{{tabular}}{{{alignment}}}"
        lines = [opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
        return "".join(f"{line}\n" for line in lines)

    def to_html(self, figures: Sequence[Markup] = ()) -> str:
        """Gives HTML. `figures`, one for the header and one for each row, make a second column."""
        kinds = ["number" if column.numeric else "name" for column in self.columns]
        lines = []
        for index, line in enumerate(self._written(escape, "<strong>{}</strong>")):
            for at, column in enumerate(self.columns if index else ()):
                if address := column.address(self.rows[index - 1]):
                    line[at] = f'<a href="{escape(address)}">{line[at]}</a>'
            cells = list(zip(kinds, line, strict=True))
            if figures:
                cells.insert(1, ("figure", figures[index]))
            tag = "td" if index else "th"
            row = "".join(f'<{tag} class="{kind}">{cell}</{tag}>' for kind, cell in cells)
            lines.append(f"<tr>{row}</tr>")
        return f"<table><thead>{lines[0]}</thead><tbody>{''.join(lines[1:])}</tbody></table>"

    def to_rich(self) -> RichTable:
        """Gives a table for the terminal. Where space is short, names wrap. No cell is cut."""
        table = RichTable(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
        )
        header, *body = self.cells()
        for title, column in zip(header, self.columns, strict=True):
            table.add_column(
                Text(title),
                justify="right" if column.numeric else "left",
                no_wrap=column.numeric,
                overflow="fold",
            )
        for row, line in zip(self.rows, body, strict=True):
            styles = ["bold" if column.bold(row) else "" for column in self.columns]
            table.add_row(*map(Text, line, styles))
        return table

    _repr_html_ = to_html  # how a notebook shows it


def markdown_sections(tables: Sequence[Table]) -> str:
    return "\n".join(f"## {markdown_text(each.title)}\n\n{each.to_markdown()}" for each in tables)


def markdown_text(text: str) -> str:
    """Escapes Markdown. An underscore inside a word marks nothing up, and is left readable."""
    special = r"[\\`*\[\]<>|~$&]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(special, r"\\\g<0>", _one_line(text))


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def latex_text(text: str) -> str:
    return re.sub(r"(?<![\w-])-(?=\d)", "$-$", _one_line(text).translate(_LATEX))


def _inert(value: Any) -> Any:
    return as_text(value) if isinstance(value, str) else value
