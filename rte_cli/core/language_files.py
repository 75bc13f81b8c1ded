"""Which data files each language has."""

from functools import cache
from pathlib import Path

from rte_cli.core.fingerprint import file_digest

LANGUAGES = Path(__file__).parent.parent / "languages"


def has_data(language: str, *names: str) -> bool:
    return all((LANGUAGES / language / name).is_file() for name in names)


@cache
def data_digest(language: str) -> str:
    folder = LANGUAGES / language
    return file_digest(folder) if folder.is_dir() else ""
