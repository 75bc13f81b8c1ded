"""Data that pip has installed, with this toolkit or with a library."""

from dataclasses import dataclass
from pathlib import Path

from rte_cli.core.component import Resource
from rte_cli.core.fingerprint import file_digest


@dataclass(frozen=True)
class PackagedFile(Resource):
    name: str
    path: Path

    def __str__(self) -> str:
        return self.name

    def fingerprint(self) -> str:
        return file_digest(self.path)
