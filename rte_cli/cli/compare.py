"""`rte compare`."""

from pathlib import Path

import click

from rte_cli.cli.options import by_option
from rte_cli.cli.score import labels_option, run_reading_options
from rte_cli.cli.show import show_tables
from rte_cli.cli.terminal import print_json
from rte_cli.core.labels import Task
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.report.comparison import abridged, compared_by, comparison_tables
from rte_cli.report.diagnosis import shortened
from rte_cli.report.lineup import line_up
from rte_cli.report.table import markdown_sections


@click.command()
@click.argument("baseline", metavar="RUN", type=click.Path(path_type=Path))
@click.argument(
    "others", metavar="RUN...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--corpus", multiple=True, metavar="CORPUS", help="The pairs that run files answer. Repeatable."
)
@labels_option
@by_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["terminal", "markdown", "csv", "latex"]),
    default="terminal",
    show_default=True,
    help="CSV and LaTeX hold one table: the systems, or that of --table or --by.",
)
@click.option(
    "--table",
    type=click.Choice(["systems", "tasks", "disagreements"]),
    help="Print only this table, with all its rows.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one object with each table's rows.")
@run_reading_options
def compare(
    baseline: Path,
    others: tuple[Path, ...],
    corpus: tuple[str, ...],
    labels: Task | None,
    by: tuple[str, ...],
    form: str,
    table: str | None,
    as_json: bool,
    reading: Reading,
    columns: dict[str, str],
) -> None:
    """Test whether runs really differ, and list the pairs on which they do.

    Each RUN is a run folder or a run file, and all are on the same pairs. The first is the
    baseline. A long table is cut to its first rows unless --table asks for it.
    """
    single = form in ("csv", "latex") and not as_json
    if single and len(by) + bool(table) > 1:
        raise click.UsageError(f"--format {form} holds one table. Give one --by, or --table.")
    corpora = [load_corpus(name, reading.of_any_size()) for name in corpus]
    lineup = line_up([baseline, *others], corpora, reading.label_map, columns, labels)
    named = {name: t for name, t in comparison_tables(lineup).items() if table in (name, None)}
    breakdowns = compared_by(lineup, by)
    if as_json:
        rows = {name: each.rows for name, each in named.items()}
        by_column = {column: each.rows for column, each in breakdowns.items()}
        print_json({"labels": lineup.task} | rows | ({"breakdowns": by_column} if by else {}))
    elif single:
        chosen = [*breakdowns.values(), *named.values()][0]
        click.echo((chosen.to_csv() if form == "csv" else chosen.to_latex()).encode(), nl=False)
    else:
        tables = [each if table else abridged(name, each) for name, each in named.items()]
        tables[1:1] = map(shortened, breakdowns.values())
        if form == "terminal":
            show_tables(tables)
        else:
            click.echo(markdown_sections(tables).encode(), nl=False)
