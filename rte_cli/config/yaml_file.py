"""A config as plain data: YAML files, `extends` and `--set`, with the place of every value."""

import os
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from rte_cli.config.lexicons import lexicons_file, lists_of_sources, spelt_out
from rte_cli.config.parsing import Keys, parse_yaml
from rte_cli.core.component import map_nested
from rte_cli.core.errors import RteError, suggest
from rte_cli.core.options import Misnamed
from rte_cli.core.registry import components
from rte_cli.corpus.selection import absolute_name, file_named, split_name
from rte_cli.resources.folders import lexicons_folder, shipped

DECLARING = ("knowledge", "metrics")  # the sections that name components for others to use
MAX_BYTES = 1_000_000
CHECKPOINT = "hf:"  # before a model's name or folder, which then stands for a config


@dataclass(frozen=True)
class RawConfig:
    data: dict[str, Any]
    places: dict[Keys, str]
    folders: tuple[Path, ...] = ()  # of the files, the extending one first
    ablated: "RawConfig | None" = None  # the config that `ablate` was written for, if another
    introduced: tuple[Keys, ...] = ()  # the names under `metrics` or `knowledge` that `set` added
    typed: tuple[str, ...] = ()  # the strings that the user gave as settings, and no file did
    home: Path | None = None  # the folder of the config that the user named

    def offers(self, path: Path) -> bool:
        """Tells whether a run may copy this file: it is in `home`, or the user named it.

        A config may have come from anyone. So the folder of one that it extends does not count,
        and nor does a link that leads out of its own.
        """
        path, folders = path.resolve(), (*self.folders, Path())
        named = (file_named(split_name(name)[0], each) for name in self.typed for each in folders)
        inside = self.home is not None and path.is_relative_to(self.home)
        return inside or any(file and file.resolve() == path for file in named)

    def place(self, keys: Keys) -> str:
        return next(
            self.places[keys[:n]] for n in range(len(keys), -1, -1) if keys[:n] in self.places
        )

    def is_shipped(self, keys: Keys) -> bool:
        """Tells whether the value comes from a shipped config, and so was not the user's choice."""
        return self.place(keys).startswith(f"{shipped('configs')}{os.sep}")

    def where(self, keys: Keys) -> str:
        return self.place(keys) + (f" ({'.'.join(keys)})" if keys else "")

    def error(self, keys: Keys, message: str) -> RteError:
        return RteError(f"{self.where(keys)}: {message}")

    def set(self, key: str, value: Any, place: str) -> "RawConfig":
        """Gives a copy with `value` at a dotted key. A list's item goes by name or position.

        Where the `place` is an option, such as --train, the value is the user's own.
        """
        data, words = deepcopy(self.data), key.split(".")
        if words[0] == "views" and len(words) > 2:
            data["views"] = _with_view(data.get("views") or [], words[1])
        try:
            keys = _assign(data, words, deepcopy(value))
        except LookupError as error:
            raise RteError(f"{place}: {error.args[0]}") from error
        places = {k: v for k, v in self.places.items() if k[: len(keys)] != keys}
        places = {keys[:n]: place for n in range(1, len(keys) + 1)} | places
        ablated = None if keys[0] == "ablate" else self.ablated or self
        new = keys[0] in DECLARING and keys[1:] and keys[1] not in (self.data.get(keys[0]) or ())
        introduced = (*self.introduced, keys[:2]) if new else self.introduced
        typed = list(self.typed)
        if place == f"--set {key}" or re.fullmatch(r"--\w+", place):
            map_nested(value, lambda _, each: typed.append(each), of=str)
        raw = replace(self, data=data, places=places, ablated=ablated)
        return replace(raw, introduced=introduced, typed=tuple(typed)).with_lexicons()

    def with_lexicons(self) -> "RawConfig":
        """Gives a copy with each name such as `lexicon.broad` replaced by its sources."""
        if not lists_of_sources(self.data):
            return self
        data, places = deepcopy(self.data), dict(self.places)
        for keys, component in lists_of_sources(data):
            try:
                component["knowledge"], named = spelt_out(component["knowledge"])
            except Misnamed as error:
                raise self.error(keys, str(error)) from error
            places = {k: v for k, v in places.items() if k == keys or k[: len(keys)] != keys}
            places = {("knowledge", name): str(lexicons_file()) for name in named} | places
            if named:
                data["knowledge"] = _merge(named, data.get("knowledge") or {})
        return replace(self, data=data, places=places)

    def overridden(self, settings: Mapping[str, Any], place: str = "") -> "RawConfig":
        """Gives a copy with these settings. A `place` says that they are not the user's own."""
        raw = self
        for key, value in settings.items():
            raw = raw.set(key, value, place or f"--set {key}")
        return raw

    def with_options(
        self,
        train: Sequence[str] = (),
        test: str | None = None,
        language: str | None = None,
        cv: int | None = None,
        by: Sequence[str] = (),
    ) -> "RawConfig":
        """Gives a copy with the commands' options applied. An error then names the option."""
        raw = self
        for option, key, value in (
            ("--train", "data.train", list(train)),
            ("--test", "data.test", test),
            ("--language", "data.language", language),
            ("--cv", "cv", cv),
            ("--by", "by", list(by)),
        ):
            if value not in (None, []):
                raw = raw.set(key, value, option)
        return raw


def shipped_configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("configs").glob("*.yaml"))}


def is_named_config(name: str) -> bool:
    """Tells whether a name is a config with no file of the user's: `boli`, or `hf:MODEL`."""
    return name.lower() in shipped_configs() or name.startswith(CHECKPOINT)


def config_name(config: str) -> str:
    """Gives the name that a config has by default: its file's stem, or its checkpoint's name."""
    if config.startswith(CHECKPOINT):
        return Path(config.removeprefix(CHECKPOINT)).name.partition("@")[0] or "checkpoint"
    return Path(config).stem


def read_config(config: str | Path, within: tuple[Path, ...] = ()) -> RawConfig:
    """Reads a path, a shipped config or `hf:MODEL`. `within` are the files that extend it."""
    if str(config).startswith(CHECKPOINT):
        return _of_checkpoint(str(config))
    path = _find(str(config), within)
    if path.stat().st_size > MAX_BYTES:
        raise RteError(f"{path} is not a config: the limit is {MAX_BYTES:,} bytes.")
    data, places = parse_yaml(path.read_bytes(), str(path))
    if not isinstance(data, dict):
        raise RteError(f"{path} is not a config: it should be a mapping of keys to values.")
    folder = path.resolve().parent
    data = {"name": path.stem} | data
    data |= {key: _anchor(data[key], folder) for key in ("data", "ablate") if key in data}
    raw = RawConfig(data, places, (folder,), home=folder)
    if (parent := data.pop("extends", None)) is None:
        return raw.with_lexicons()
    if not isinstance(parent, str):
        raise raw.error(("extends",), "give the name or path of one config")
    base = read_config(parent, (*within, path))
    if "ablate" in data:
        base = replace(base, data={k: v for k, v in base.data.items() if k != "ablate"})
    ablated = None if "ablate" in data else base.ablated or base
    merged = _merge(base.data, data), base.places | places
    return RawConfig(*merged, (folder, *base.folders), ablated, home=folder).with_lexicons()


def member_configs(raw: RawConfig) -> dict[str, RawConfig]:
    """Reads an ensemble's members. Each is a name, a path, or a config written in place."""
    given = raw.data.get("members") or {}
    if not isinstance(given, list | dict):
        raise raw.error(("members",), "give a list of configs, or a mapping from names to configs.")
    found = {}
    for key, spec in given.items() if isinstance(given, dict) else enumerate(given):
        keys = ("members", str(key))
        own = dict(spec) if isinstance(spec, dict) else {"extends": spec}
        parent = own.pop("extends", None) or own.pop("type", None)  # `set` writes `type`
        name = (
            key if isinstance(given, dict) else own.get("name") or config_name(str(parent or key))
        )
        if name in found:
            raise raw.error(keys, f"two members are called '{name}'. Name them in a mapping.")
        for shared in sorted(own.keys() & {"data", "language", "labels", "seed", "cv", "ablate"}):
            raise raw.error(
                (*keys, shared), "members share this with their ensemble. Set it there."
            )
        places = {k[2:]: place for k, place in raw.places.items() if k[:2] == keys}
        member = RawConfig({"name": name} | own, {(): raw.place(keys)} | places, raw.folders)
        if parent:
            nearby = (f / f"{parent}{end}" for f in raw.folders for end in ("", ".yaml", ".yml"))
            try:
                base = read_config(next((path for path in nearby if path.is_file()), str(parent)))
            except RteError as error:
                raise raw.error(keys, str(error)) from error
            folders = (*base.folders, *raw.folders)
            new = tuple(
                (section, each)
                for section in DECLARING
                for each in own.get(section) or ()
                if each not in (base.data.get(section) or ())
            )
            merged = _merge(base.data, member.data), base.places | member.places
            member = RawConfig(*merged, folders, introduced=new)
        if spec is not None:
            found[str(name)] = replace(member, typed=raw.typed, home=raw.home).with_lexicons()
    return found


def to_yaml(config: Mapping[str, Any]) -> str:
    return yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None)


def parse_setting(setting: str) -> tuple[str, Any]:
    key, equals, value = setting.partition("=")
    if not equals or not key.strip():
        raise RteError(f"--set {setting}: write key=value, as in --set annotator=stanza.")
    return key.strip(), parse_yaml(value, f"--set {key}")[0]


def _of_checkpoint(config: str) -> RawConfig:
    """Gives `nli` with another model, and with a decision that learns nothing."""
    changes = {
        "name": config_name(config),
        "description": "A checkpoint's likeliest class, untrained.",
        "data.train": None,
        "metrics.nli.model": config.removeprefix(CHECKPOINT),
        "decision": {"type": "top_class", "group": "nli"},
        "ablate": {},
    }
    raw = read_config(shipped_configs()["nli"])
    return RawConfig(raw.data, {(): config}).overridden(changes, config)


def _find(config: str, within: tuple[Path, ...]) -> Path:
    folder = within[-1].parent if within else Path()
    named = shipped_configs()
    nearby = [folder / Path(config + suffix).expanduser() for suffix in ("", ".yaml", ".yml")]
    candidates = [nearby[0], *nearby[1:] * bool(within), named.get(config.lower()), *nearby[1:]]
    found = [path for path in candidates if path and path.is_file()]
    if unseen := [path for path in found if not any(map(path.samefile, within))]:
        return unseen[0]
    where = f"{within[-1]} (extends): " if within else ""
    if found:
        raise RteError(f"{where}the configs extend each other in a circle.")
    raise RteError(f"{where}'{config}' is no file and no shipped config. {suggest(config, named)}")


def _anchor(value: Any, folder: Path) -> Any:
    """Makes the names of files beside the config absolute, so that a stored copy finds them."""
    if isinstance(value, dict):
        return {key: _anchor(item, folder) for key, item in value.items()}
    if isinstance(value, list):
        return [_anchor(item, folder) for item in value]
    named = (
        isinstance(value, str) and len(value) < 255 and Path(split_name(value, folder)[0]).suffix
    )
    if named and not (lexicons_folder() / value).exists():
        return absolute_name(value, folder)
    return value


def _merge(base: Any, over: Any) -> Any:
    """Lays one config's value over another's.

    Mappings merge key by key, unless they name different types. All else is replaced. `null` takes
    an inherited key out, and `...` in a list stands for the inherited items.
    """
    if isinstance(base, list) and isinstance(over, list):
        return [item for each in over for item in (base if each == "..." else [each])]
    if isinstance(base, str) and isinstance(over, dict):
        base = {"type": base}
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    if "type" in base and over.get("type", base["type"]) != base["type"]:
        return over
    merged = base | {key: _merge(base.get(key), value) for key, value in over.items()}
    return {key: value for key, value in merged.items() if value is not None or not base.get(key)}


def _with_view(views: Any, name: str) -> Any:
    """Gives the list with a view of that name in it, so that an inferred one can take options."""
    if not isinstance(views, list) or name not in components("view", name):
        return views
    listed = (each.get("type") if isinstance(each, dict) else each for each in views)
    return views if name in listed else [*views, name]


def _assign(node: dict[Any, Any] | list[Any], words: list[str], value: Any) -> Keys:
    """Names may hold dots (`wordnet.synonym`), so the longest one that is there is taken."""
    if isinstance(node, list):
        slots: dict[str, Any] = {str(i): i for i in range(len(node))}
        names = [item.get("type") if isinstance(item, dict) else item for item in node]
        slots |= {name: i for i, name in enumerate(names) if isinstance(name, str)}
    else:
        slots = {str(key): key for key in node}
    size = next((n for n in range(len(words), 0, -1) if ".".join(words[:n]) in slots), 0)
    if not size and isinstance(node, list):
        raise LookupError(f"the list has no item '{words[0]}'. {suggest(words[0], slots)}")
    slot: Any = slots[".".join(words[:size])] if size else words[0]
    if not (rest := words[size or 1 :]):
        node[slot] = value
        return (str(slot),)
    child = node[slot] if size else None
    if not isinstance(child, dict | list):
        child = node[slot] = {"type": child} if isinstance(child, str) else {}
    return (str(slot), *_assign(child, rest, value))
