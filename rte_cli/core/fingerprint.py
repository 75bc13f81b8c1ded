"""Digests of data and files, from which cache keys are made."""

import hashlib
import secrets
from pathlib import Path
from typing import Any

import msgspec

_UNSTORED = "-unstored-key"


def digest(*parts: Any) -> str:
    """Gives a digest of plain data. If the data holds an `unstored_key`, the digest is one too."""
    encoded = msgspec.msgpack.encode(parts, order="deterministic")
    mark = _UNSTORED if _UNSTORED.encode() in encoded else ""
    return hashlib.blake2b(encoded, digest_size=16).hexdigest() + mark


def unstored_key() -> str:
    """Gives a key for what has no digest. It equals no other, and the cache keeps nothing by it."""
    return secrets.token_hex(16) + _UNSTORED


def is_unstored(key: str) -> bool:
    return _UNSTORED in key


def file_digest(path: Path) -> str:
    """Gives a digest of a file's bytes, or of the names and bytes of all files under a folder."""
    if path.is_dir():
        files = sorted(p for p in path.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
        return digest([(p.relative_to(path).as_posix(), file_digest(p)) for p in files])
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
