"""`rte components`."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import click
import msgspec
from msgspec.structs import replace
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rte_cli.cli.terminal import out, print_json
from rte_cli.core.errors import RteError, suggest
from rte_cli.report.components import (
    Listing,
    classes,
    config_entries,
    entry_of,
    features_of_config,
    reference_page,
)


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, with every detail.")
@click.option("--markdown", is_flag=True, help="Print the reference page of the components.")
def components(name: str | None, as_json: bool, markdown: bool) -> None:
    """List all that a config can name, with a line each.

    NAME is a kind, such as aligner, or one component or config, which is then shown with its
    options and its features.
    """
    entries = list(map(entry_of, classes()))
    entries += [] if markdown else config_entries()
    chosen = [each for each in entries if name in (None, each.kind, each.name)]
    if not chosen:
        names = [name for each in entries for name in (each.kind, each.name)]
        raise RteError(f"There is no component or kind '{name}'. {suggest(str(name), names)}")
    chosen = [
        replace(each, features=features_of_config(each.name))
        if (each.kind, each.name) == ("config", name)
        else each
        for each in chosen
    ]
    if markdown:
        click.echo(reference_page(chosen).encode(), nl=False)
    elif as_json:
        for entry in chosen:
            print_json(msgspec.to_builtins(entry))
    elif all(each.name == name for each in chosen):
        for entry in chosen:
            _show(entry)
    else:
        _list(chosen)


def _list(entries: Sequence[Listing]) -> None:
    """A terminal's lines are cut at its width."""
    width = max(len(each.name) for each in entries)
    for kind, members in groupby(entries, lambda each: each.kind):
        out.print(Text(kind, "bold"))
        for entry in members:
            line = Text.assemble((f"  {entry.name:{width}}", "cyan"), "  ", entry.summary)
            if out.is_terminal:
                line.truncate(out.width, overflow="ellipsis")
            out.print(line, soft_wrap=True)
    out.print(Text("`rte components NAME` shows one with its options and features.", "dim"))


def _show(entry: Listing) -> None:
    out.print(Text.assemble((entry.name, "bold cyan"), (f" ({entry.kind})", "dim")))
    for paragraph in filter(None, [*entry.description.split("\n\n"), " ".join(entry.notes)]):
        out.print(Text(" ".join(paragraph.split())))
    options = {
        name: Text.assemble(
            each.description,
            (" Required." if each.required else f" Default: {each.shown_default}", "dim"),
        )
        for name, each in entry.options.items()
    }
    _section("Options", options)
    _section("Features", {name: Text(meaning) for name, meaning in entry.features.items()})
    out.print()


def _section(title: str, rows: Mapping[str, Text]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for name, text in rows.items():
        table.add_row(Text(name, "green"), text)
    if rows:
        out.print(Text(f"\n{title}", "bold"))
        out.print(Padding(table, (0, 0, 0, 2), expand=False))
