"""The command that gives a table again, also after its project's folder has been moved."""

import json
import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rte_cli.config.yaml_file import CHECKPOINT, parse_setting
from rte_cli.core.errors import RteError
from rte_cli.corpus.frames import is_frame_file
from rte_cli.corpus.selection import split_name
from rte_cli.experiment.design import Design
from rte_cli.experiment.table import Cell, SystemRow
from rte_cli.resources.checkpoints import checkpoints_of
from rte_cli.runs.stored_config import operational_among, without_servers

SCRIPT = "command.sh"


@dataclass(frozen=True)
class Command:
    """It leaves out what bears on no result, such as the jobs and the address of a server."""

    rows: Sequence[SystemRow]
    design: Design
    settings: Mapping[str, Any]
    plugins: Sequence[str]
    options: Mapping[str, Any]  # the others: a flag, a value or a list of values for each

    def line(self, cells: Sequence[Cell], folder: Path) -> str:
        """Gives the command, with checkpoints pinned and paths that lead from the project."""
        design, pins = self.design, _pins(cells)
        rows = [self._row(row, cells, pins, folder) for row in self.rows]
        corpora = {
            option: [_named(design.names.get(name), self._path(name, folder)) for name in names]
            for option, names in (("on", design.on), ("train", design.train), ("test", design.test))
        }
        options = {
            **corpora,
            **{key: getattr(design, key) for key in ("transfer", "seeds", "sizes", "cv", "by")},
            **design.grading._asdict(),
            **self.options,
            "set": list(self._settings(cells, pins, folder)),
            "plugin": [self._path(name, folder) for name in self.plugins],
            "out": self._path(str(folder), folder),
        }
        words = [word for name, value in options.items() for word in _option(name, value)]
        return shlex.join(["rte", "table", *rows, *words])

    def files(self, cells: Sequence[Cell], folder: Path) -> dict[str, str]:
        """Gives the script, and a copy of each DataFrame that it names."""
        way = Path(os.path.relpath(self._project(folder), folder.resolve())).as_posix()
        script = (
            "#!/bin/sh\n# Makes this table again. Runs that are up to date are only read.\n"
            f'cd "$(dirname "$0")"/{shlex.quote(way)} || exit\n{self.line(cells, folder)}\n'
        )
        frames = filter(is_frame_file, self._files())
        return {SCRIPT: script} | {path.name: path.read_text("utf-8") for path in frames}

    def _row(
        self, row: SystemRow, cells: Sequence[Cell], pins: Mapping[str, str], folder: Path
    ) -> str:
        """Writes a row of the table as the command that repeats it must name it.

        If a config leaves its checkpoint unpinned, the config that its run stored is named instead.
        """
        path, name = self._path(row.path, folder), row.name
        if row.path.startswith(CHECKPOINT):
            model = row.path.removeprefix(CHECKPOINT)
            path = CHECKPOINT + pins.get(model, self._path(model, folder))
        else:
            own = [c for c in cells if c.system == row.heading and c.folders and not c.setting.size]
            if any(model not in self.settings.values() for model in _pins(own)):
                path, name = self._path(str(own[0].folders[0] / "config.yaml"), folder), row.heading
        return _named(name, path) + (f"@{row.corpus}" if row.corpus else "")

    def _settings(
        self, cells: Sequence[Cell], pins: Mapping[str, str], folder: Path
    ) -> Iterator[str]:
        configs = [study.experiment.config for cell in cells for study in cell.studies[:1]]
        private = {key for config in configs for key in operational_among(self.settings, config)}
        for key, value in without_servers(dict(self.settings)).items():
            if isinstance(value, str | Path):
                value = pins.get(str(value)) or self._path(str(value), folder)
            if key not in private:
                yield _setting(key, value)

    def _path(self, name: str, folder: Path) -> str:
        """Gives a file's name as seen from the project's folder, if the file is in that."""
        file, selection = split_name(name)
        path, project = Path(file), self._project(folder)
        if is_frame_file(path):
            path = folder.resolve() / path.name
        if path.is_absolute() and path.resolve().is_relative_to(project):
            inner = path.resolve().relative_to(project).as_posix()
            return (inner if "/" in inner else f"./{inner}") + selection  # never a shipped name
        return name

    def _files(self) -> list[Path]:
        design = self.design
        names = [*design.on, *design.train, *design.test, *self.plugins]
        names += [row.path.removeprefix(CHECKPOINT) for row in self.rows]
        names += [str(each) for each in self.settings.values() if isinstance(each, str | Path)]
        return list(filter(os.path.exists, (Path(split_name(name)[0]) for name in names)))

    def _project(self, folder: Path) -> Path:
        """Gives the working folder; if nothing is named from there, one round all that is named."""
        paths = [folder, *(path for path in self._files() if not is_frame_file(path))]
        if folder.is_relative_to(Path.cwd()) or not all(path.is_absolute() for path in paths):
            return Path.cwd()
        near = [path.resolve().parent for path in paths if path.parts[:2] == folder.parts[:2]]
        return Path(os.path.commonpath(near))


def _pins(cells: Sequence[Cell]) -> dict[str, str]:
    """Gives the pinned name of each checkpoint that the cells' runs used under another."""
    systems = (study.experiment.system for c in cells if c.folders for study in c.studies[:1])
    used = checkpoints_of(each for system in systems for each in system.active())
    return {each.name: each.pinned() for each in used if each.pinned() != each.name}


def _named(name: str | None, value: str) -> str:
    return f"{name}={value}" if name else value


def _setting(key: str, value: Any) -> str:
    """Gives KEY=VALUE, as JSON wherever the bare value would be read as something else."""
    with suppress(RteError):
        if parse_setting(bare := f"{key}={value}") == (key, value):
            return bare
    return f"{key}={json.dumps(value, ensure_ascii=False, default=str)}"


def _option(name: str, value: Any) -> list[str]:
    option = f"--{name.replace('_', '-')}"
    if isinstance(value, list | tuple):
        return [word for each in value for word in (option, str(each))]
    return [option] if value is True else [option, str(value)] if value else []
