"""Digests of big files."""

from contextlib import suppress
from pathlib import Path

from rte_cli.core.fingerprint import digest, file_digest
from rte_cli.resources.folders import cache_folder


def remembered_digest(path: Path) -> str:
    """A model takes hundreds of megabytes, too much to read at every start."""
    stat = path.stat()
    key = digest(str(path), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    note = cache_folder() / "digests" / key
    with suppress(OSError, ValueError):
        if len(known := note.read_text(encoding="ascii")) == 32:
            return known
    found = file_digest(path)
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(found, encoding="ascii")
    return found
