"""`rte search`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rte_cli.api import new_pairs, open_engine
from rte_cli.cli.new_pairs import open_predictor
from rte_cli.cli.options import F, jobs_option, language_option, set_option, together, train_option
from rte_cli.cli.terminal import print_json
from rte_cli.core.escaping import printable
from rte_cli.search.finding import TOP, find
from rte_cli.search.passages import read_passages


def judging_options(top: int) -> Callable[[F], F]:
    """Those that `rte check` has too."""
    return together(
        click.option(
            "--top",
            type=click.IntRange(min=1),
            default=top,
            show_default=True,
            metavar="N",
            help="How many of the best-ranked passages to judge.",
        ),
        click.option("--no-expand", is_flag=True, help="Rank by the statement's own words alone."),
        language_option,
        set_option,
        train_option,
        jobs_option,
    )


@click.command()
@click.argument("run")
@click.argument("statement")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--contradict", is_flag=True, help="Find passages that contradict it, with a three-way system."
)
@judging_options(TOP)
@click.option("--json", "as_json", is_flag=True, help="Print one object a passage.")
def search(
    run: str,
    statement: str,
    files: tuple[Path, ...],
    contradict: bool,
    top: int,
    no_expand: bool,
    as_json: bool,
    jobs: int | None,
    **changes: Any,
) -> None:
    """Find the passages that entail STATEMENT in text FILES or folders.

    RUN is a run folder or a config.
    """
    if not statement.strip():
        raise click.UsageError("STATEMENT is empty. Give a sentence, in quotes.")
    if os.path.isfile(statement):  # noqa: PTH113 (Path raises where a sentence is too long for a name)
        raise click.UsageError(
            f"STATEMENT should be a sentence, and {statement} is a file. To check each of its "
            f"sentences, use: rte check {run} {statement} {' '.join(map(str, files))}"
        )
    passages = read_passages(files)
    new_pairs([(passages[0].text, statement)])  # checks the statement before any training
    with open_engine(jobs) as engine:
        predictor = open_predictor(run, engine, **changes)
        hits = find(statement, passages, predictor, engine, contradict, top, not no_expand)
    for (file, line, end_line, text, _), verdict in hits:
        file = click.format_filename(file)
        if as_json:
            print_json(
                {"file": file, "line": line, "end_line": end_line, "text": text}
                | {key: getattr(verdict, key) for key in ("label", "score", "confidence")}
            )
        else:
            click.echo(
                printable(f"{file}:{line}: {verdict.label} {verdict.confidence:.2f}: {text}")
            )
