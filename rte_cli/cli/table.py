"""`rte table`."""

from pathlib import Path
from typing import Any

import click

from rte_cli import api
from rte_cli.cli import options
from rte_cli.cli.corpus_options import assignments
from rte_cli.cli.show import show_tables
from rte_cli.cli.terminal import say
from rte_cli.config.yaml_file import is_named_config
from rte_cli.evaluation.criteria import CRITERIA
from rte_cli.experiment.headings import named


def _sizes(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> list[int]:
    size: Any = click.IntRange(min=2)
    return [size.convert(each, param, ctx) for group in given for each in group.split(",")]


def _is_row(word: str) -> bool:
    """Tells whether a word after `--on` is a system, and so not one more corpus."""
    unnamed = named(word)[1]
    path = Path(unnamed.partition("@")[0])
    is_file = Path(unnamed).is_file() or path.is_file() or (path / "manifest.json").is_file()
    return is_named_config(word) or is_named_config(unnamed) or is_file


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Turns `--on a b` into `--on a --on b`, since click's options have a fixed length."""
        spread: list[str] = []
        for word in args:
            more = spread[-2:-1] == ["--on"] and not (word.startswith("-") or _is_row(word))
            spread += ["--on", word] if more else [word]
        return super().parse_args(ctx, spread)


@click.command(cls=_Command)
@click.argument("systems", metavar="CONFIG...", nargs=-1, required=True)
@click.option(
    "--on", multiple=True, metavar="NAME...", help="Train and test on these corpora's splits."
)
@options.train_option
@click.option("--test", multiple=True, metavar="CORPUS", help="Test on this. Repeatable.")
@click.option("--transfer", is_flag=True, help="Set each training set against each test set.")
@options.single_option(
    "--seeds", type=click.IntRange(min=1), metavar="N", help="Give the mean over N seeds."
)
@click.option(
    "--sizes",
    multiple=True,
    callback=_sizes,
    metavar="N,N...",
    help="Also train on samples of these sizes, for learning curves.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=lambda ctx, param, given: assignments(given, "--column", "prediction=answer"),
    metavar="FIELD=NAME",
    help="A column of the run files or the corpora, as in `rte score`. Repeatable.",
)
@options.by_option
@options.grading_options
@click.option(
    "--measure",
    multiple=True,
    metavar="NAME",
    help=f"Rank and test by this. Repeatable. One of {', '.join(CRITERIA)}.",
)
@click.option("--intervals", is_flag=True, help="Show each figure's 95% interval.")
@click.option("--mean", is_flag=True, help="Add a column with each row's mean.")
@options.comparison_options
def table(systems: tuple[str, ...], **settings: Any) -> None:
    """Evaluate several systems on several corpora, as a matrix. The first is the baseline.

    A row may also be a checkpoint, as hf:OWNER/NAME, or a run file or folder, as PATH[@CORPUS].
    NAME= before a row or a corpus gives it a heading.
    """
    matrix = api.table(systems, **settings)
    show_tables(matrix.tables())
    for note in matrix.notes():
        say(note, "yellow")
    for sentence in matrix.models():
        say(sentence, "dim")
    say(f"Folder: {matrix.folder}")
