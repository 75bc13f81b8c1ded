"""A file's bytes, unpacked if it is compressed. The size limit holds for what comes out."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from rte_cli.core.errors import RteError
from rte_cli.corpus.limits import MAX_FILE, check_size
from rte_cli.corpus.selection import Condition, one_part

# What such a file opens with. Hugging Face's cache keeps files under names with no suffix.
_COMPRESSED = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ\x00": lzma.open}
_ZIP = b"PK\x03\x04"
_NOTES = re.compile(
    r"\..*|thumbs\.db|(readme|licen[cs]e|copying|changelog|citation)(([._-].*)?\.txt)?"
    r"|(dataset_info|state)\.json|.*\.(md|rst|pdf|docx?|html?|bib|cff|dtd|xsd|py|pl|sh|png|jpe?g)",
    re.IGNORECASE,
)
_DAMAGE = (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


def unpack(path: Path, conditions: list[Condition]) -> tuple[bytes, str, list[Condition]]:
    """Gives a file's unpacked content, its suffix, and the conditions still to be applied.

    A condition that chose a file in an archive is used up.
    """
    try:
        check_size(path.stat().st_size, str(path))
        data = path.read_bytes()
    except OSError as error:
        raise RteError(f"Cannot read {path}: {error.strerror}.") from error
    name = PurePosixPath(path.name)
    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if "xl/workbook.xml" in archive.namelist():
                    return data, ".xlsx", conditions
                members = _corpora(archive.namelist())
                member, conditions = one_part(members, "file", conditions, str(path))
                check_size(archive.getinfo(member).file_size, f"{path}, once unpacked,")
                with archive.open(member) as stream:
                    data, name = stream.read(MAX_FILE + 1), PurePosixPath(member)
        for mark, opener in _COMPRESSED.items():
            if data.startswith(mark):
                with opener(io.BytesIO(data)) as unpacked:  # type: ignore[operator]
                    data, name = unpacked.read(MAX_FILE + 1), PurePosixPath(name.stem)
    except (*_DAMAGE, RuntimeError) as error:  # zipfile's for a password or an unknown method
        raise RteError(
            f"Cannot unpack {path}: {error}. Unpack it yourself, or get it again if it was cut off."
        ) from None
    check_size(len(data), f"{path}, once unpacked,")
    return data, name.suffix.lower(), conditions


def _corpora(members: list[str]) -> list[str]:
    """Lists an archive's files, except notes, programs and the hidden files that macOS adds."""
    files = (member for member in members if not member.endswith("/"))
    return [file for file in files if not _NOTES.fullmatch(PurePosixPath(file).name)]
