"""Results and explanations in the terminal."""

from collections.abc import Iterator, Sequence

import click
from rich.cells import cell_len
from rich.text import Text

from rte_cli.cli.terminal import out, say
from rte_cli.core.escaping import printable
from rte_cli.report import summary
from rte_cli.report.ablation import ablation_table
from rte_cli.report.table import Table
from rte_cli.runs.format import Run

_UNBOUNDED = 10_000
_NARROWEST_NAME = 12


def show_run(run: Run) -> None:
    show_line(f"{run.manifest.name}: ", summary.setting(run.manifest))
    show_line()
    show_metrics(run.metrics)
    if run.reached("ablate"):
        show_line()
        show_tables([ablation_table(run)])


def show_metrics(metrics: summary.Metrics) -> None:
    show_figures(summary.headline(metrics), summary.cautions(metrics))
    if tables := summary.tables(metrics):
        show_line()
        show_tables(tables)


def show_figures(figures: Sequence[summary.Figure], cautions: Sequence[str]) -> None:
    width = max((len(figure.name) for figure in figures), default=0)
    for name, value, remarks in figures:
        parts = (
            f"{name:{width}} ",
            (f"{value:>7}", "bold"),
            (printable(f"  {', '.join(remarks)}"), "dim"),
        )
        out.print(Text.assemble(*parts[: 3 if remarks else 2]), soft_wrap=True)
    for caution in cautions:
        say(caution, "yellow")


def show_tables(tables: Sequence[Table]) -> None:
    for index, table in enumerate(tables):
        if index:
            show_line()
        show_line(table.title)
        if table.rows:
            show_grid(table)
        if table.note:
            out.print(Text(table.note, "dim"))


def show_line(lead: str = "", rest: str = "") -> None:
    out.print(Text.assemble((printable(lead), "bold"), printable(rest)), soft_wrap=True)


def show_grid(table: Table) -> None:
    """Prints a table. Names wrap in a terminal that has room. Elsewhere a row is one line."""
    if not out.is_terminal:
        click.echo("\n".join(_padded(table)))
        return
    room = sum(
        2 + (max(map(len, cells)) if column.numeric else _NARROWEST_NAME)
        for column, *cells in zip(table.columns, *table.cells(), strict=True)
    )
    options = out.options.update_width(out.width if room <= out.width else _UNBOUNDED)
    for line in out.render_lines(table.to_rich(), options, pad=False):
        text = Text.assemble(*((piece.text, piece.style or "") for piece in line))
        text.rstrip()
        out.print(text, soft_wrap=True)


def _padded(table: Table) -> Iterator[str]:
    """Yields a table's lines as rich would draw them. Rich takes a millisecond for each row."""
    rows = table.cells()
    widths = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    for at, row in enumerate(rows):
        cells = []
        for column, width, cell in zip(table.columns, widths, row, strict=True):
            space = " " * (width - cell_len(cell))
            cells.append(space + cell if column.numeric else cell + space)
        yield "  ".join(cells).rstrip()
        if not at:
            yield "─" * (sum(widths) + 2 * (len(widths) - 1))
