"""All that a config can name, from the components' own docstrings, options and descriptions."""

import inspect
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from rte_cli.align.group import Group
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config, shipped_configs
from rte_cli.core import registry
from rte_cli.core.component import Component, map_nested, plain
from rte_cli.core.description import Description

_INTRODUCTION = """\
# Components

These are all the parts that a [config](config.md) can name. `rte components` lists them with a line
each, and `rte components NAME` shows one in full. [Extending](../extending.md) shows how
to add your own.

```sh
rte components aligner
rte components tree_edit
```

An option's default stands in a table, or in brackets after its name.

A feature is named after its group or its extractor, as in `lexical.score`. In the tables of
features, `*` and NAME stand for a part of the name that comes from the data, and another word in
capitals stands for the option of that name.

This page is made from the source, by `rte components --markdown > docs/reference/components.md`.
"""
_KINDS = {
    "annotator": ("Annotators", "An [annotator](annotators.md) tags and parses a text."),
    "view": ("Views", "A [view](views.md) picks out a text's constituents, such as its names."),
    "knowledge": (
        "Knowledge sources",
        "A [knowledge source](knowledge.md) gives rules between words, as from poodle to dog.",
    ),
    "metric": (
        "Metrics",
        "A metric scores a constituent of the text against one of the hypothesis, from -1 for "
        "opposed to 1 for the same.",
    ),
    "group": ("Groups", "Every group gives these features, besides those of its aligner."),
    "aligner": ("Aligners", "An aligner chooses a pair's links, and scores the whole."),
    "feature": ("Features", "An extractor, under `features:`, reads more numbers off a pair."),
    "decider": ("Deciders", "A decider turns a pair's features into a label."),
}


class Option(Struct, frozen=True):
    description: str
    required: bool
    default: Any  # plain data

    @property
    def shown_default(self) -> str:
        return json.dumps(self.default, ensure_ascii=False)


class Listing(Struct, frozen=True):
    kind: str
    name: str
    description: str
    needs: tuple[str, ...] = ()
    languages: tuple[str, ...] | None = None
    options: dict[str, Option] = {}
    features: dict[str, str] = {}  # what each means

    @property
    def summary(self) -> str:
        return " ".join(self.description.partition("\n\n")[0].split())

    @property
    def notes(self) -> list[str]:
        lists = {"Needs the views": self.needs, "Languages": self.languages}
        return [f"{lead}: {', '.join(names)}." for lead, names in lists.items() if names]


def classes() -> Iterator[type[Component]]:
    for kind in _KINDS:
        known = {Group.name: Group} if kind == Group.kind else registry.components(kind)
        yield from (known[name] for name in sorted(known))


def entry_of(cls: type[Component]) -> Listing:
    options = {}
    for name in cls.option_names():
        field = cls.model_fields[name]
        if field.description:
            default = None if field.is_required() else field.get_default(call_default_factory=True)
            default = plain(map_nested(default, lambda _, each: each.name))
            options[name] = Option(field.description, field.is_required(), to_builtins(default))
    features = {
        key: _with_capitals(each.meaning if isinstance(each, Description) else each)
        for key, each in getattr(cls, "descriptions", {}).items()
    }
    description = inspect.cleandoc(cls.__doc__ or "")
    return Listing(cls.kind, cls.name, description, cls.needs, cls.languages, options, features)


def config_entries() -> Iterator[Listing]:
    for name in shipped_configs():
        yield Listing("config", name, read_config(name).data.get("description", ""))


def features_of_config(name: str) -> dict[str, str]:
    system = build_config(read_config(name)).system
    described = {feature: system.describe(feature) for feature in system.feature_names()}
    return {feature: each.meaning if each else "" for feature, each in described.items()}


def reference_page(entries: Iterable[Listing]) -> str:
    """Gives the component reference, in Markdown."""
    blocks = [_INTRODUCTION.rstrip()]
    for kind, members in groupby(entries, lambda each: each.kind):
        title, lead = _KINDS.get(kind, ("Shipped configs", ""))
        blocks += [f"## {title}", lead]
        listed = list(members)
        for at, entry in enumerate(listed):
            blocks += _section(entry, listed[:at])
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(entry: Listing, earlier: list[Listing]) -> list[str]:
    """Gives an entry's blocks, with a link in place of the rows that an earlier one has too."""
    like, shared = _likest(entry, earlier, lambda each: each.options)
    names = [f"`{name}`" for name in shared]
    if like and entry.languages and entry.languages == like.languages:
        entry, names = replace(entry, languages=None), ["The languages", *names]
    source, common = _likest(entry, earlier, lambda each: each.features)
    notes = [
        *entry.notes,
        f"{_as_for(names, like)}." if like else "",
        f"The features {_as_for([f'`{key}`' for key in common], source)}." if source else "",
    ]
    options = [
        (f"`{name}`", "required" if each.required else f"`{each.shown_default}`", each.description)
        for name, each in entry.options.items()
        if name not in shared
    ]
    features = [(f"`{key}`", text) for key, text in entry.features.items() if key not in common]
    return [
        f"### `{entry.name}`",
        entry.description,
        " ".join(filter(None, notes)),
        _rows(("option", "default", "meaning"), options, "Option {} ({}): {}"),
        _rows(("feature", "value"), features, "Feature {}: {}."),
    ]


def _likest(
    entry: Listing, others: list[Listing], rows: Callable[[Listing], Mapping[str, object]]
) -> tuple[Listing | None, list[str]]:
    """Gives the entry that has most of this one's rows, if it has two or more, and their names."""
    found = [
        (o, [key for key, row in rows(entry).items() if rows(o).get(key) == row]) for o in others
    ]
    other, names = max(found, key=lambda each: len(each[1]), default=(None, []))
    return (other, names) if len(names) > 1 else (None, [])


def _as_for(names: list[str], other: Listing) -> str:
    link = f"[`{other.name}`](#{other.name.replace('.', '')})"
    return f"{', '.join(names[:-1])} and {names[-1]} are as for {link}"


def _with_capitals(meaning: str) -> str:
    return re.sub(r"{(\w+)}", lambda slot: slot[1].upper(), meaning)


def _rows(header: tuple[str, ...], rows: list[Any], sentence: str) -> str:
    """Gives a table, or the sentence where there is only one row."""
    if len(rows) == 1:
        return sentence.format(*rows[0])
    lines = [header, ["---"] * len(header), *rows] if rows else []
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in escaped)
