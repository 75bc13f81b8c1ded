"""A user's components in one file, with no package around it."""

import re
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest


@dataclass(frozen=True)
class Plugin:
    """A file as it was when it was loaded. Each version of it becomes a module of its own."""

    path: Path
    source: bytes

    @property
    def module(self) -> str:
        stem = re.sub(r"\W", "_", self.path.stem)
        return f"rte_plugin_{stem}@{digest(str(self.path), self.source)[:12]}"

    def run(self) -> None:
        module = sys.modules[self.module] = ModuleType(self.module)
        vars(module).update(__file__=str(self.path), __plugin__=self)
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))

    def __reduce__(self) -> tuple[Any, ...]:
        """Sends the source to a worker, which runs it and so needs no copy of the file."""
        return _received, (self.path, self.source)


def _received(path: Path, source: bytes) -> Plugin:
    plugin = Plugin(path, source)
    if plugin.module not in sys.modules:
        plugin.run()
    return plugin


def load_plugin(file: str | Path) -> None:
    """Runs the file, and so registers its components. It may import the modules beside it."""
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise RteError(f"There is no plugin file {file}. Give the path of a Python file.")
    try:
        Plugin(path, path.read_bytes()).run()
    except Exception as error:  # it is the user's code, which may raise anything
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        line = f", line {frames[-1].lineno}" if frames else ""
        raise RteError(f"{file}{line}: {type(error).__name__}: {error}") from error


def plugin_of(module: str) -> Plugin | None:
    """Gives the plugin that this module was made from, if it was."""
    return getattr(sys.modules.get(module), "__plugin__", None)


def must_be_given(cls: type) -> bool:
    """Tells whether a class is from a plugin, a script or a notebook, which no import finds."""
    return cls.__module__ == "__main__" or not getattr(
        sys.modules.get(cls.__module__), "__spec__", None
    )


def plugin_file(cls: type) -> str:
    """Gives the name of the file that a class came from, or "" for a notebook's class."""
    return Path(getattr(sys.modules.get(cls.__module__), "__file__", "")).name
