"""Words particular to a language: the data files under `languages/<code>/`.

Blank lines and lines that start with `#` are skipped. A language's files are in the cache key of
every component but the annotators, which therefore must not read them.
"""

from functools import cache
from pathlib import Path

from rte_cli.core.fingerprint import file_digest

LANGUAGES = Path(__file__).parent.parent / "languages"


def has_data(language: str, *names: str) -> bool:
    return all((LANGUAGES / language / name).is_file() for name in names)


@cache
def table(language: str, name: str) -> tuple[tuple[str, ...], ...]:
    """The tab-separated rows of a file; none where the language has no such file."""
    if not has_data(language, name):
        return ()
    lines = (LANGUAGES / language / name).read_text(encoding="utf-8").splitlines()
    return tuple(tuple(line.split("\t")) for line in lines if line.strip() and line[0] != "#")


@cache
def word_list(language: str, name: str) -> frozenset[str]:
    """The words of a file that separates them by white space."""
    return frozenset(word for row in table(language, name) for cell in row for word in cell.split())


@cache
def data_digest(language: str) -> str:
    folder = LANGUAGES / language
    return file_digest(folder) if folder.is_dir() else ""
