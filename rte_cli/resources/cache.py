"""Computed results, in one SQLite file that any number of processes may share."""

import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import is_unstored

log = logging.getLogger(__name__)

T = TypeVar("T")
Key = tuple[str, str]
"""The fingerprint of a step, and the digest of what it was run on."""

_COLUMNS = "step TEXT, item TEXT, checksum INTEGER, value BLOB, PRIMARY KEY (step, item)"
_SCHEMA = f"CREATE TABLE IF NOT EXISTS results ({_COLUMNS})"
_BATCH = 900  # under the oldest limit on a statement's variables
_LARGEST = 999_000_000  # bytes; SQLite allows a row 10⁹
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Cache:
    """A value that fails its checksum is a miss, and a file that SQLite rejects is begun anew."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "results.sqlite"

    def get(self, step: str, items: Iterable[str]) -> dict[str, bytes]:
        wanted = list(items)

        def read(db: sqlite3.Connection) -> dict[str, bytes]:
            values = {}
            for start in range(0, len(wanted), _BATCH):
                batch = wanted[start : start + _BATCH]
                rows = db.execute(
                    "SELECT item, checksum, CAST(value AS BLOB) FROM results "
                    f"WHERE step = ? AND item IN ({','.join('?' * len(batch))})",
                    [step, *batch],
                )
                for item, checksum, value in rows:
                    if value is not None and checksum == _checksum(step, item, value):
                        values[item] = value
            return values

        return self._use(read) if wanted else {}

    def put(self, values: Mapping[Key, bytes]) -> None:
        """Stores the values. One that is too large for SQLite is left out, to be computed again."""
        rows = [
            (step, item, _checksum(step, item, value), value)
            for (step, item), value in values.items()
            if len(value) <= _LARGEST and not is_unstored(step + item)
        ]
        self._use(lambda db: db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", rows))

    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def clear(self) -> None:
        if self.path.exists():
            with FileLock(self.path.with_suffix(".lock")):
                self._delete()

    def _delete(self) -> None:
        """Deletes the database, unless it is a sound one with someone else's tables."""
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(self.path)) as db:
            tables = db.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
            if any(_COLUMNS not in sql for (sql,) in tables):
                raise RteError(
                    f"{self.path} is not a cache that rte made, so it is left alone. Move it, or "
                    "set RTE_CACHE to another folder."
                )
        for ending in ("", "-journal"):
            self.path.with_name(self.path.name + ending).unlink(missing_ok=True)

    def _use(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """Runs an action under our lock, so that nobody has the file open as it is replaced."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock")):
                try:
                    return self._transact(action)
                except sqlite3.DatabaseError as error:
                    if getattr(error, "sqlite_errorcode", _DAMAGED[0]) & 0xFF not in _DAMAGED:
                        raise
                    self._delete()
                    log.warning(f"The cache {self.path} is damaged ({error}), so it is rebuilt.")
                    return self._transact(action)
        except (sqlite3.Error, OSError) as error:
            raise RteError(
                f"Cannot use the cache {self.path}: {error}. Make room on its disk, or set "
                "RTE_CACHE to another folder."
            ) from error

    def _transact(self, action: Callable[[sqlite3.Connection], T]) -> T:
        with closing(sqlite3.connect(self.path, timeout=600)) as db, db:
            db.execute("PRAGMA synchronous = OFF")  # the journal still survives a killed process
            db.execute(_SCHEMA)
            return action(db)


def _checksum(step: str, item: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(f"{step} {item}".encode()))
