"""The config in a run folder, with the copies of the user's files that let the run travel."""

import logging
import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rte_cli.config.schema import Config, Settings, build_config
from rte_cli.config.yaml_file import RawConfig, read_config, to_yaml
from rte_cli.core import registry
from rte_cli.core.component import Component, map_nested, resources_of
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest, file_digest
from rte_cli.core.plugins import must_be_given, plugin_file
from rte_cli.corpus.frames import is_frame_file
from rte_cli.corpus.selection import split_name
from rte_cli.resources.checkpoints import checkpoints_of
from rte_cli.resources.folders import from_here
from rte_cli.runs.format import Run
from rte_cli.runs.migrations import with_earlier_defaults

log = logging.getLogger(__name__)

_COPY = "copy-of-"


def write_config(
    config: Config, stored: dict[str, Any], draft: Path, folder: Path
) -> dict[str, str]:
    """Writes what `to_store` gave, with the files that it needs, and says what was taken.

    Checkpoints are pinned, and paths lead from the `folder` that the draft will become, so that the
    two can move together. Gives the manifest's `sources`, which serve where the run moves alone.
    """
    resources = resources_of(config.system.active())
    names = {each.name: each.pinned() for each in checkpoints_of(config.system.active())}
    paths = _relative_paths(stored, folder)
    for name, (file, selection) in _absolute_paths(stored).items():
        if is_frame_file(file):  # a DataFrame has no file of the user's
            paths[name] = Path(shutil.copyfile(file, draft / file.name)).name + selection
    (draft / "config.yaml").write_text(to_yaml(_renamed(stored, names | paths)), encoding="utf-8")
    copies = _copies(config)
    for path in _files_of(config.system.active()):
        if path in copies:
            shutil.copyfile(path, draft / copies[path])
            log.info(f"The run gets a copy of {path}, as {copies[path]}.")
        else:
            log.info(
                f"The run gets no copy of {path}, which is outside the config's folder. For it to "
                "travel with the run, move it there or name it with --set."
            )
    for corpus in filter(None, [*stored["data"]["train"], stored["data"]["test"]]):
        file = Path(split_name(corpus)[0])
        if file.is_absolute() and not (config.raw.offers(file) or is_frame_file(file)):
            log.info(f"The run reads its pairs from {file}, outside the config's folder.")
    return {new: old if old in resources else from_here(old) for old, new in paths.items()}


def leading_from(folder: Path, config: dict[str, Any]) -> dict[str, Any]:
    """Gives a resolved config that can be kept in the folder, and moved along with its files."""
    return _renamed(config, _relative_paths(config, folder))


def _relative_paths(config: dict[str, Any], folder: Path) -> dict[str, str]:
    """Gives the way from the folder to each of the user's files, if they share more than a root."""
    relative, folder = {}, folder.resolve()
    for name, (path, selection) in _absolute_paths(config).items():
        if path.parts[:2] == folder.parts[:2] and not is_frame_file(path):
            relative[name] = Path(os.path.relpath(path, folder)).as_posix() + selection
    return relative


def _absolute_paths(config: dict[str, Any]) -> dict[str, tuple[Path, str]]:
    """Gives each value that names a file or a folder, with that and any selection of its rows."""
    names: list[str] = []
    map_nested(config, lambda _, name: names.append(name), of=str)
    parted = {name: split_name(name) for name in filter(os.path.isabs, names)}
    there = set(filter(os.path.exists, (file for file, _ in parted.values())))
    return {name: (Path(file), rows) for name, (file, rows) in parted.items() if file in there}


def read_experiment(config: str | Path) -> RawConfig:
    """Gives a config, and if it is a run's, finds its files also where the run has moved alone."""
    raw, path = read_config(config), Path(config)
    if path.name == "config.yaml" and path.is_file():
        with suppress(RteError):  # it is the user's own file, or the run is damaged
            return _with_files_found(raw, Run(path.parent))
    return raw


def _with_files_found(raw: RawConfig, run: Run) -> RawConfig:
    folder, names = run.folder.resolve(), _moved_files(run)
    for name, source in run.manifest.sources.items():
        file, selection = split_name(name, folder)
        beside = (folder / file).resolve()
        names[name] = f"{beside}{selection}" if beside.exists() else source
    return replace(raw, data=_renamed(raw.data, names))


def to_store(config: Config, settings: Settings) -> dict[str, Any]:
    """Gives the resolved config, which names the copies and no server."""
    resolved = config.resolved(settings)
    return _renamed(resolved | {"ablate": without_servers(resolved["ablate"])}, _copies(config))


def settings_digest(stored: dict[str, Any], config: Config) -> str:
    """Gives a digest of the settings that results depend on.

    Corpora count by their content, so their paths are left out. So is what only reports show. A
    file counts by its name alone, whether it was copied or not, and a model's folder by its place
    in the working folder.
    """
    data = {key: value for key, value in stored["data"].items() if key not in ("train", "test")}
    lasting = stored | {"data": data, "name": "", "description": "", "by": []}
    lasting = {k: v for k, v in lasting.items() if k not in ("rank_within", "correlate")}
    resources = resources_of(config.components())
    names = {name: from_here(name) for name in resources} | _files_of(config.components())
    return digest(_renamed(lasting, names))


def _copies(config: Config) -> dict[str, str]:
    """Gives the files that the system reads and that the config may pass on, with their names."""
    used = _files_of(config.system.active())
    named = _files_of(config.components()).items()
    return {path: name for path, name in named if path in used and config.raw.offers(Path(path))}


def _files_of(components: Iterable[Component]) -> dict[str, str]:
    """Gives the name for a copy of each rule file or word list that they reach by its path.

    A file under `RTE_LEXICONS` has a relative name, and is left out. So are annotations.
    """
    files: dict[str, str] = {}
    for each in components:
        for path in map(Path, () if each.kind == "annotator" else each.own_files()):
            if path.is_absolute() and path.is_file() and str(path) not in files:
                name = _COPY + path.name.removeprefix(_COPY)
                while name.casefold() in map(str.casefold, files.values()):
                    name = f"{_COPY}another-{name.removeprefix(_COPY)}"
                files[str(path)] = name
    return files


def without_servers(variants: Any) -> Any:
    """Gives variants or settings as they were written, less any server's `url`."""
    if isinstance(variants, list):
        return list(map(without_servers, variants))
    if isinstance(variants, dict):
        kept = (key for key in variants if key.rpartition(".")[2] != "url")
        return {key: without_servers(variants[key]) for key in kept}
    return variants


def plugins_of(config: Config) -> dict[str, str]:
    given = (each for each in config.components() if must_be_given(type(each)))
    return {f"{each.kind} {each.name}": plugin_file(type(each)) for each in given}


def stored_config(run: Run, settings: Mapping[str, Any] | None = None) -> Config:
    """Reads a run's config. `settings` may change only its operational options."""
    for component, file in run.manifest.plugins.items():
        kind, _, name = component.partition(" ")
        if kind in registry.PACKAGES and name not in registry.components(kind, name):
            raise RteError(
                f"{run.folder} needs the {kind} '{name}' from {file or 'a notebook'}. A run never "
                f"loads code by itself: add --plugin {file or 'FILE.py'} if you trust that file."
            )
    for name in run.manifest.files:
        if name.startswith(_COPY):
            run.checked(name)
    raw = _with_files_found(read_config(run.checked("config.yaml")), run)
    raw = replace(raw, data=with_earlier_defaults(raw.data))
    config = build_config(raw)
    if not settings:
        return config
    changed = build_config(raw.overridden(settings))
    if changed.resolved(changed.settings) != config.resolved(config.settings):
        raise RteError(
            f"{run.folder} is a trained run, so --set can change only how a server is reached, as "
            "with metrics.llm.url. For any other change, give a config."
        )
    return changed


def operational_among(settings: Mapping[str, Any], config: Config) -> dict[str, Any]:
    """Gives the settings that a run does not store, and that must be given again to use it."""
    names = {f"{each.label}.{name}" for each in config.components() for name in each.operational}
    return {key: value for key, value in settings.items() if ".".join(key.split(".")[-2:]) in names}


def _moved_files(run: Run) -> dict[str, str]:
    """Finds, by their content, the files that have moved along with a run of format 1.

    Runs of that format hold no copies of their files.
    """
    return {
        name: str(moved)
        for name, fingerprint in run.manifest.resources.items()
        if run.manifest.format == 1 and (path := Path(name)).is_absolute() and not path.exists()
        for folder in run.folder.resolve().parents
        for depth in range(1, len(path.parts))
        if (moved := folder.joinpath(*path.parts[-depth:])).is_file()
        and file_digest(moved) == fingerprint
    }


def _renamed(config: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return dict(map_nested(config, lambda _, value: names.get(value, value), of=str))
