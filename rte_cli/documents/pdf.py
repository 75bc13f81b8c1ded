"""A PDF's text as blocks. Its lines are numbered through all its pages, in reading order."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count
from typing import Any, NamedTuple

from rte_cli.core.errors import RteError
from rte_cli.documents.blocks import Block, Kind, Line, row_text
from rte_cli.documents.html import BOLD_LEVEL
from rte_cli.documents.wrapping import has_stop

_BULLET = re.compile(r"(?:[•◦▪●‣–*\uf0b7-]|\(cid:\d+\)|\d{1,2}[.)])(?:\s+|$)")
_LARGER = 1.15  # a heading's type, to that of the body
_MARGIN = 0.1  # of a page's height, where its header and its footer stand
_CELL_WORDS = 4  # on each line of a box, for it to be a table's column and not a page's
_SAME_LEVEL = 0.003  # of a page's height: some two points
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


class _Printed(NamedTuple):
    """One line of a page."""

    page: int
    box: int  # lines that stand close together share it
    text: str
    size: int
    left: float
    height: float  # on the page, from 0 to 1
    is_bold: bool
    cells: Sequence[str] = ()  # where it is a table's row

    @property
    def in_margin(self) -> bool:
        return not _MARGIN < self.height < 1 - _MARGIN


def pdf_blocks(data: bytes, file: str) -> tuple[list[Block], dict[int, int]]:
    """Gives the blocks, and the page of each line. Headers and page numbers are left out."""
    from pdfminer.high_level import extract_pages

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        boxes = count()
        printed = [e for page in extract_pages(BytesIO(data)) for e in _printed(page, boxes)]
    except Exception as error:  # pdfminer meets a damaged file with errors of any class
        raise RteError(
            f"{file} cannot be read as a PDF ({type(error).__name__}). If it is damaged or has a "
            "password, save a sound copy without one."
        ) from error
    if not printed:
        raise RteError(f"{file} has no text. If it is a scan, run it through OCR first.")
    printed = list(_with_rows(_without_furniture(printed)))
    return list(_blocks(printed)), {number: e.page for number, e in enumerate(printed, 1)}


def _printed(page: Any, boxes: Iterator[int]) -> Iterator[_Printed]:
    from pdfminer.layout import LTChar, LTTextBox

    for box, index in zip((e for e in page if isinstance(e, LTTextBox)), boxes, strict=False):
        for line in box:
            letters = [e for e in line if isinstance(e, LTChar) and e.get_text().strip()]
            sizes = Counter(round(each.size) for each in letters)
            is_bold = all("bold" in str(each.fontname).lower() for each in letters)
            if text := " ".join(line.get_text().translate(_LIGATURES).split()):
                size, height = sizes.most_common(1)[0][0], line.y0 / (page.height or 1)
                yield _Printed(page.pageid, index, text, size, line.x0, height, is_bold)


def _without_furniture(printed: Sequence[_Printed]) -> list[_Printed]:
    def shape(line: _Printed) -> str:
        return re.sub(r"\d+", "0", line.text)

    pages = Counter(text for text, _ in {(shape(e), e.page) for e in printed if e.in_margin})
    least = max(2, printed[-1].page // 3)
    return [
        e for e in printed if not (e.in_margin and (pages[shape(e)] >= least or e.text.isdigit()))
    ]


def _with_rows(printed: Sequence[_Printed]) -> Iterator[_Printed]:
    """Makes one line of those that stand side by side as cells do, or as a bullet and its item.

    No line is taken out of a paragraph for that, so the columns of a page stay apart.
    """
    wide = {each.box for each in printed if len(each.text.split()) > _CELL_WORDS}
    lines = Counter(each.box for each in printed)
    levels: dict[int, list[_Printed]] = {}  # the lines on one level, under the position of each
    order = sorted(range(len(printed)), key=lambda at: (printed[at].page, printed[at].height))
    level: list[_Printed] = []
    for at in order:
        line = printed[at]
        if level and (line.page != level[0].page or line.height - level[0].height > _SAME_LEVEL):
            level = []
        level.append(line)
        levels[at] = level
    for at, line in enumerate(printed):
        first, *others = level = sorted(levels[at], key=lambda each: each.left)
        long = [each.box for each in level if each.box in wide]
        if len(others) == 1 and _BULLET.fullmatch(first.text):
            if line is not first:
                yield line._replace(text=f"{first.text} {line.text}")
        elif not others or first.box in wide or sum(lines[box] for box in long) > 1:
            yield line
        elif line is first:
            yield first._replace(cells=[each.text for each in level])


def _blocks(printed: Sequence[_Printed]) -> Iterator[Block]:
    sizes = Counter[int]()
    for line in printed:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size >= body * _LARGER), reverse=True)
    headers: Sequence[str] = ()
    for at, group in enumerate(groups := _groups(printed)):
        lines, first = [Line(number, each.text) for number, each in group], group[0][1]
        bullet = _BULLET.match(first.text)
        headers = headers if len(headers) == len(first.cells) else ()
        heads = len(first.cells) == len(groups[(at + 1) % len(groups)][0][1].cells) > 2
        if first.cells and heads and not headers:
            headers = first.cells
        elif first.cells:
            yield Block(Kind.ROW, [lines[0]._replace(text=row_text(headers, first.cells))], 1)
        elif first.size in larger:
            yield Block(Kind.HEADING, lines, larger.index(first.size) + 1)
        elif len(group) == 1 and first.is_bold and not has_stop(first.text):
            yield Block(Kind.HEADING, lines, BOLD_LEVEL)
        elif not bullet:
            yield Block(Kind.PARAGRAPH, _without_hyphens(lines))
        elif rest := first.text[bullet.end() :]:
            yield Block(Kind.ITEM, _without_hyphens([lines[0]._replace(text=rest), *lines[1:]]), 1)


def _groups(printed: Sequence[_Printed]) -> list[list[tuple[int, _Printed]]]:
    """Gives the numbered lines of each block: a new box, size, row or bullet starts one."""
    groups: list[list[tuple[int, _Printed]]] = []
    for number, line in enumerate(printed, 1):
        last = printed[number - 2]
        is_apart = (line.box, line.size) != (last.box, last.size) or line.cells or last.cells
        if number == 1 or is_apart or _BULLET.match(line.text):
            groups.append([])
        groups[-1].append((number, line))
    return groups


def _without_hyphens(lines: Sequence[Line]) -> list[Line]:
    """Puts together the words that the typesetter has divided."""
    mended: list[Line] = []
    for line in lines:
        if mended and re.search(r"[^\W\d]-$", mended[-1].text) and line.text[0].islower():
            end, _, rest = line.text.partition(" ")
            mended[-1] = mended[-1]._replace(text=mended[-1].text[:-1] + end)
            line = line._replace(text=rest)
        mended += [line] if line.text else []
    return mended
