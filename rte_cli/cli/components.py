"""`rte components`."""

import inspect
from collections.abc import Iterator
from typing import Any

import click
import msgspec
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rte_cli.align.group import Group
from rte_cli.cli.terminal import out, print_json
from rte_cli.config.yaml_file import read_config, shipped_configs
from rte_cli.core import registry
from rte_cli.core.component import Component, map_nested, plain
from rte_cli.core.errors import RteError, suggest


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
def components(name: str | None, as_json: bool) -> None:
    """List all that a config can name, with options. NAME is a kind, or one component."""
    entries = list(_entries())
    chosen = [each for each in entries if name in (None, each["kind"], each["name"])]
    if not chosen:
        names = [each[key] for each in entries for key in ("kind", "name")]
        raise RteError(f"There is no component or kind '{name}'. {suggest(str(name), names)}")
    kind = None
    for entry in chosen:
        if as_json:
            print_json(entry)
            continue
        if entry["kind"] != kind:
            out.rule(Text(kind := entry["kind"], "bold"), align="left")
        _show(entry, in_full=entry["name"] == name)


def _entries() -> Iterator[dict[str, Any]]:
    for kind in registry.PACKAGES:
        yield from (_entry(cls) for _, cls in sorted(registry.components(kind).items()))
    features = "; ".join(f"{name}, {each}" for name, each in Group.descriptions.items())
    group = _entry(Group)
    yield group | {"description": f"{group['description']} Its features: {features}."}
    for name in shipped_configs():
        description = read_config(name).data.get("description", "")
        yield {"kind": "config", "name": name, "description": description, "options": {}}


def _entry(cls: type[Component]) -> dict[str, Any]:
    options = {}
    for name in cls.option_names():
        field = cls.model_fields[name]
        if field.description:
            default = None if field.is_required() else field.get_default(call_default_factory=True)
            options[name] = {
                "description": field.description,
                "required": field.is_required(),
                "default": plain(map_nested(default, lambda _, each: each.name)),
            }
    return {
        "kind": cls.kind,
        "name": cls.name,
        "description": inspect.cleandoc(cls.__doc__ or ""),
        "needs": cls.needs,
        "languages": cls.languages,
        "options": options,
    }


def _show(entry: dict[str, Any], in_full: bool) -> None:
    paragraphs = [" ".join(each.split()) for each in entry["description"].split("\n\n")]
    notes = [
        f" {key.title()}: {', '.join(entry[key])}."
        for key in ("needs", "languages")
        if entry.get(key)
    ]
    text = "\n".join(paragraphs if in_full else paragraphs[:1])
    out.print(Text.assemble((entry["name"], "bold cyan"), "  ", text, ("".join(notes), "dim")))
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for name, option in entry["options"].items():
        default = (
            ""
            if option["required"]
            else f" Default: {msgspec.json.encode(option['default']).decode()}"
        )
        table.add_row(Text(name, "green"), Text.assemble(option["description"], (default, "dim")))
    if entry["options"]:
        out.print(Padding(table, (0, 0, 0, 4), expand=False))
