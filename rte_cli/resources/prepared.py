"""Folders that are made once from a checkpoint, such as its exported graph.

Those of a model from the hub stay in `RTE_HOME` until newer code replaces them. The others are in
the cache, which keeps the latest few, since fine-tuning makes a model for each fold and seed.
"""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rte_cli.resources.checkpoints import Checkpoint, HubCheckpoint
from rte_cli.resources.download import Download
from rte_cli.resources.folders import cache_folder, home_folder

_FOLDER = "prepared"
_KEY = "-" + "[0-9a-f]" * 12
_KEPT = 4  # of each kind, in the cache


@dataclass(frozen=True)
class Prepared(Download):
    checkpoint: Checkpoint
    kind: str
    key: str  # a digest of all that goes into it
    make: Callable[[Path], None]
    passing: bool = False  # it belongs in the cache, wherever its checkpoint came from

    def __str__(self) -> str:
        return f"{_FOLDER}/{self._name(self.root == home_folder())}-{self.key[:12]}"

    @cached_property
    def root(self) -> Path:
        """Gives the folder that holds it: `RTE_HOME`, unless that is read-only and lacks it."""
        home = home_folder()
        if isinstance(self.checkpoint, HubCheckpoint) and not self.passing:
            there = (home / _FOLDER / f"{self._name(True)}-{self.key[:12]}").is_dir()
            if there or os.access(home, os.W_OK):
                return home
        return cache_folder()

    def path(self) -> Path:
        folder = super().path()
        with suppress(OSError):
            os.utime(folder)  # the folders that were used last are kept
        return folder

    def fill(self, folder: Path) -> None:
        at_home = self.root == home_folder()
        alike = sorted(folder.parent.glob(self._name(at_home) + _KEY), key=os.path.getmtime)
        for old in alike[::-1][1 if at_home else _KEPT - 1 :]:
            shutil.rmtree(old, ignore_errors=True)
        self.make(folder)

    def _name(self, at_home: bool) -> str:
        return f"{self.checkpoint.name.replace('/', '--')}-{self.kind}" if at_home else self.kind


def in_cache() -> list[Path]:
    """Returns the folders that `rte cache clear` deletes."""
    return list((cache_folder() / _FOLDER).glob(f"*{_KEY}"))
