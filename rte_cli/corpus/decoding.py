"""Bytes to text."""

from rte_cli.core.errors import RteError


def decode(data: bytes, encoding: str, file: str, remedy: str = "Save it as UTF-8.") -> str:
    """Without a byte-order mark, and with each line ending in a line feed."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RteError(f"{file}, line {line}: not {encoding.upper()} text. {remedy}") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
