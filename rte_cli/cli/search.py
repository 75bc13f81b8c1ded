"""`rte search`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rte_cli.checking.cases import Quoted
from rte_cli.cli.options import F, jobs_option, language_option, set_option, together, train_option
from rte_cli.cli.terminal import print_json
from rte_cli.core.escaping import printable
from rte_cli.corpus.new_pairs import new_pairs
from rte_cli.documents.reading import read_files
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.search.finding import TOP, find
from rte_cli.search.passages import passages


def judging_options(top: int | None, meaning: str) -> Callable[[F], F]:
    """Gives the options that `rte search` and `rte check` share."""
    return together(
        click.option(
            "--top",
            type=click.IntRange(min=1),
            default=top,
            show_default=True,
            metavar="N",
            help=meaning,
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
@judging_options(TOP, "How many of the best-ranked passages to judge.")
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
    """Find the passages that entail STATEMENT in FILES or folders: text, Markdown, HTML or PDF.

    RUN is a run folder or a config.
    """
    if not statement.strip():
        raise click.UsageError("STATEMENT is empty. Give a sentence, in quotes.")
    if os.path.isfile(statement):  # noqa: PTH113 (Path raises where a sentence is too long for a name)
        raise click.UsageError(
            f"STATEMENT should be a sentence, and {statement} is a file. To check each of its "
            f"sentences, use: rte check {run} {statement} {' '.join(map(str, files))}"
        )
    judge = Judge.named(run, **changes)
    found = list(passages(read_files(files, judge.language)))
    new_pairs([("-", statement)])  # checks the statement before any training
    with open_engine(jobs) as engine:
        hits = find(
            statement, found, judge.predictor(engine), engine, contradict, top, not no_expand
        )
    for passage, text, verdict in hits:
        first = Quoted.of(passage[0])
        if as_json:
            print_json(
                {
                    "file": first.file,
                    "line": first.line,
                    "end_line": passage[-1].end_line,
                    "text": text,
                }
                | ({"page": first.page} if first.page else {})
                | {key: getattr(verdict, key) for key in ("label", "score", "confidence")}
            )
        else:
            click.echo(
                printable(f"{first.place}: {verdict.label} {verdict.confidence:.2f}: {text}")
            )
