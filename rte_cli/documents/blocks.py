"""What every format is read into: blocks of lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import accumulate, zip_longest
from typing import NamedTuple

from rte_cli.core.characters import UNSPACED

_UNSPACED = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")  # with their punctuation
_MARKS = dict.fromkeys("✓✔✅☑", "yes") | dict.fromkeys("✗✘✖❌×☐", "no")  # unknown to most models


class Kind(StrEnum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()  # of a table, with each cell after its header
    CODE = auto()


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str
    shown: bool = True  # whether a reader sees a break before it, as with <br> in HTML


@dataclass(frozen=True)
class Block:
    kind: Kind
    lines: Sequence[Line]
    depth: int = 0  # a heading's level, or the number of lists, tables and quotations round it

    @property
    def text(self) -> str:
        return joined(self.lines)[0]


def joined(lines: Sequence[Line]) -> tuple[str, list[int]]:
    """Gives the lines as one, and where in it each of them ends."""
    texts = [line.text for line in lines]
    texts = [
        text if _UNSPACED.match(text[-1]) and _UNSPACED.match(following) else f"{text} "
        for text, following in zip(texts, [*texts[1:], ""], strict=True)
    ]
    return "".join(texts).rstrip(), list(accumulate(map(len, texts)))


def row_text(headers: Sequence[str], cells: Sequence[str]) -> str:
    """Gives "Plan: Basic; Fee: 10 euros". Of two cells with no headers, the first is the header."""
    cells = [_MARKS.get(each.rstrip("\ufe0f"), each) for each in cells]
    if not headers and len(cells) == 2 and all(cells):
        headers, cells = cells[:1], cells[1:]
    named = zip_longest(headers[: len(cells)], cells, fillvalue="")
    parts = (f"{name.rstrip(':')}: {text}" if name else text for name, text in named if text)
    return "; ".join(dict.fromkeys(parts) if headers else parts)
