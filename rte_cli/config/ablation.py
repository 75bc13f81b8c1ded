"""The variants that a config's `ablate` section asks for, each a config of its own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from rte_cli.config.parsing import Keys
from rte_cli.config.schema import Ablation, Config, build_config
from rte_cli.config.yaml_file import RawConfig
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest

FULL = "full"
MAX_GRID = 2000


@dataclass(frozen=True)
class Change:
    name: str
    kind: str
    keys: Keys  # where the config asks for it
    settings: dict[str, Any]


def fitting_ablation(config: Config) -> tuple[Ablation, list[str]]:
    """Gives the config's ablation, checked, and the names of the variants left out of it.

    After `extends` or `--set` has replaced a part, an inherited variant may no longer apply. That
    is no mistake, so long as it did apply to the config that it was written for.
    """
    ablation = config.settings.ablate
    size = prod(map(len, ablation.grid.values()))
    if size > MAX_GRID:
        message = f"the grid has {size:,} cells, and the limit is {MAX_GRID:,}. Split it."
        raise config.raw.error(("ablate", "grid"), message)

    def applies(change: Change) -> bool:
        try:
            _apply(config.raw, change)
        except RteError:
            if config.raw.ablated is None:
                raise
            _apply(config.raw.ablated, change)
            return False
        return True

    removals = {
        key: tuple(
            parts
            for i, parts in enumerate(getattr(ablation, key))
            if applies(Change(_join(parts), key, (key, str(i)), {"without": parts}))
        )
        for key in ("without", "add")
    }
    named = {each.name: each.settings for each in _named(ablation) if applies(each)}
    grid = ablation.grid if all(map(applies, _grid(ablation))) else {}
    kept = Ablation.model_construct(None, **removals, variants=named, grid=grid)
    names = [change.name for change in _changes(kept)]
    if repeated := [name for name in names if [FULL, *names].count(name) > 1]:
        message = f"two rows are called '{repeated[0]}'. Rename or remove one."
        raise config.raw.error(("ablate",), message)
    return kept, [change.name for change in _changes(ablation) if change.name not in names]


def variants(config: Config, ablation: Ablation) -> list[tuple[Change, Config]]:
    return [(change, _apply(config.raw, change)) for change in _changes(ablation)]


def _apply(raw: RawConfig, change: Change) -> Config:
    settings = dict(change.settings)
    if "without" in settings:
        settings["without"] = _listed(raw.data.get("without")) + _listed(settings["without"])
    place = raw.where(("ablate", *change.keys))
    config = build_config(
        replace(raw, introduced=()).overridden(settings | {"ablate": None}, place)
    )
    config.refuse_unused_settings()
    return config


def _changes(ablation: Ablation) -> Iterator[Change]:
    for i, parts in enumerate(ablation.without):
        yield Change(f"without {_join(parts)}", "without", ("without", str(i)), {"without": parts})
    if added := [part for parts in ablation.add for part in parts]:
        yield Change("bare", "bare", ("add",), {"without": added})
    for i, parts in enumerate(ablation.add):
        others = [part for part in added if part not in parts]
        yield Change(f"bare + {_join(parts)}", "add", ("add", str(i)), {"without": others})
    yield from _named(ablation)
    yield from _grid(ablation)


def _named(ablation: Ablation) -> Iterator[Change]:
    for name, settings in ablation.variants.items():
        yield Change(name, "variant", ("variants", name), settings)


def _grid(ablation: Ablation) -> Iterator[Change]:
    axes = [
        list(values.items())
        if isinstance(values, dict)
        else [(f"{key.rpartition('.')[2]}={_short(value)}", value) for value in values]
        for key, values in ablation.grid.items()
    ]
    for cell in product(*axes) if axes else ():
        settings = {key: value for key, (_, value) in zip(ablation.grid, cell, strict=True)}
        yield Change(", ".join(label for label, _ in cell), "grid", ("grid",), settings)


def _listed(names: Any) -> list[Any]:
    return list(names) if isinstance(names, list | tuple) else [names] if names else []


def _join(parts: tuple[str, ...]) -> str:
    return " + ".join(parts)


def _short(value: Any) -> str:
    """Gives a value's caption. A run stores it, so it shows no folder and no server's address."""
    if isinstance(value, str) and value.startswith(("http://", "https://")):
        return f"server {digest(value)[:4]}"
    if isinstance(value, list | dict):
        return " ".join(map(_short, value.values() if isinstance(value, dict) else value)) or "none"
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else str(value)
