"""The options that say how to read a corpus, for the commands that take one directly."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

import click
from pydantic import ValidationError

from rte_cli.core.errors import RteError
from rte_cli.corpus.reading import Reading

_OPTIONS = {"columns": "--column", "label_map": "--label-map", "encoding": "--encoding"}


def reading_options(
    command: Callable[..., Any], run_fields: Sequence[str] = ()
) -> Callable[..., Any]:
    """Adds the three options, and passes them to the command as `reading: Reading`.

    With `run_fields`, `--column` takes those too, and all that it names is passed as `columns`.
    """
    of_runs = f" In a run file, also for {', '.join(run_fields)}." if run_fields else ""

    @click.option(
        "--label-map",
        multiple=True,
        metavar="SPELLING=LABEL,...",
        help="What the file's labels mean, as in None=non-entailment,maybe=unknown.",
    )
    @click.option(
        "--column",
        multiple=True,
        metavar="FIELD=NAME",
        help="The file's column for text, hypothesis, label, id or question: a name, a position "
        f"counted from 1, or a path such as example.premise.{of_runs} Repeatable.",
    )
    @click.option("--encoding", default="utf-8", help="Of TSV and CSV files.", show_default=True)
    @wraps(command)
    def with_reading(
        *args: Any, label_map: Iterable[str], column: Iterable[str], encoding: str, **kwargs: Any
    ) -> Any:
        columns = assignments(column, "--column", "text=premise")
        kwargs |= {"columns": columns} if run_fields else {}
        try:
            reading = Reading(
                columns={field: name for field, name in columns.items() if field not in run_fields},
                label_map=assignments(label_map, "--label-map", "0=entailment"),
                encoding=encoding,
            )
        except ValidationError as error:
            fault = error.errors()[0]
            raise RteError(f"{_OPTIONS[str(fault['loc'][0])]}: {fault['ctx']['error']}") from None
        return command(*args, reading=reading, **kwargs)

    return with_reading


def assignments(values: Iterable[str], option: str, example: str) -> dict[str, str]:
    """Reads an option's `KEY=VALUE,KEY=VALUE` into a mapping.

    A lone assignment is not split at commas, so that a column's name may hold one.
    """
    assigned: dict[str, str] = {}
    for value in values:
        for item in value.split(",") if value.count("=") > 1 else [value]:
            key, _, meaning = (part.strip() for part in item.partition("="))
            if not meaning:
                raise RteError(f"{option}: cannot read '{item}'. Write it as in {example}.")
            if assigned.setdefault(key, meaning) != meaning:
                raise RteError(f"{option}: '{key}' is given two meanings. Keep one.")
    return assigned
