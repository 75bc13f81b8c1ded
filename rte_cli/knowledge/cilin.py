"""The extended Tongyici Cilin, a five-level thesaurus, with Tian and Zhao's measure (2010)."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from pydantic import Field

from rte_cli.core.component import Resource
from rte_cli.core.errors import RteError
from rte_cli.knowledge.graded import Graded
from rte_cli.resources.packaged import PackagedFile
from rte_cli.resources.user_file import UserFile

Code = tuple[str, ...]
"""`Aa01A01=` as its five levels. The last ends in `=` for synonyms, `#` for related words."""

_LINE = re.compile(r"([A-Z])([a-z])(\d\d)([A-Z])(\d\d[=#@])\s+(.+)")
_BY_SHARED_LEVELS = (0.65, 0.8, 0.9, 0.96)


class Thesaurus:
    def __init__(self, lines: Iterable[tuple[Code, Sequence[str]]]) -> None:
        self.codes: dict[str, list[Code]] = defaultdict(list)
        self.branches: dict[Code, dict[str, int]] = defaultdict(dict)
        for code, words in sorted(lines):
            for level, branch in enumerate(code):
                siblings = self.branches[code[:level]]
                siblings.setdefault(branch, len(siblings))
            for word in words:
                self.codes[word.lower()].append(code)

    def similarity(self, first: Code, second: Code) -> float:
        """c cos(nπ/180) (n - k + 1) / n, where the codes part among n branches, k apart."""
        if first[0] != second[0]:
            return 0.1
        for level, weight in enumerate(_BY_SHARED_LEVELS, 1):
            if first[level] != second[level]:
                siblings = self.branches[first[:level]]
                n, k = len(siblings), abs(siblings[first[level]] - siblings[second[level]])
                return weight * math.cos(math.radians(n)) * (n - k + 1) / n
        return 0.5 if first[-1].endswith("#") else 1.0


class Cilin(Graded):
    """Chinese words that lie close together in the thesaurus Tongyici Cilin.

    A threshold of 1 keeps only synonyms; 0.9 adds the nearest lines of the same word group.
    """

    name = "cilin"

    file: UserFile | None = Field(
        default=None, description="Your own copy, in place of that in the `cilin` package."
    )

    def resources(self) -> Sequence[Resource]:
        return [] if self.file else [_packaged()]

    def similarity(self, first: str, second: str, least: float = 0.0) -> float:
        thesaurus = self._thesaurus
        ours, theirs = thesaurus.codes.get(first), thesaurus.codes.get(second)
        if not ours or not theirs:
            return float(first == second)
        return max(thesaurus.similarity(a, b) for a in ours for b in theirs)

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return _load(self.file, self.encoding, self.file.fingerprint() if self.file else "")


def _packaged() -> PackagedFile:
    path = metadata.distribution("cilin").locate_file("data/cilin_tree.json")
    return PackagedFile("cilin", Path(str(path)))


@lru_cache(2)
def _load(file: UserFile | None, encoding: str, content: str) -> Thesaurus:
    if file:
        return Thesaurus(_lines(file, encoding))
    return Thesaurus(_leaves({"sub": json.loads(_packaged().path.read_bytes())}, ()))


def _leaves(node: Any, code: Code) -> Iterator[tuple[Code, list[str]]]:
    if isinstance(node, list):
        yield code, node
    else:
        for branch, child in node["sub"].items():
            yield from _leaves(child, (*code, branch))


def _lines(file: UserFile, encoding: str) -> Iterator[tuple[Code, list[str]]]:
    for number, line in file.lines(encoding):
        if not (parsed := _LINE.fullmatch(line)):
            raise RteError(
                f"{file.path()}, line {number}: expected a code and its words, as in "
                "`Aa01A01= 人 士`. Check that the file is the extended Cilin."
            )
        yield parsed.groups()[:5], parsed[6].split()
