"""A PDF's text as blocks. Its lines are numbered through all its pages, in reading order."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count
from typing import NamedTuple

from rte_cli.core.errors import RteError
from rte_cli.documents.blocks import Block, Kind, Line

_BULLET = re.compile(r"(?:[•◦▪●‣–*-]|\(cid:\d+\)|\d{1,2}[.)])(?:\s+|$)")
_LARGER = 1.15  # a heading's type, to that of the body
_MARGIN = 0.1  # of a page's height, where its header and its footer stand
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


class _Printed(NamedTuple):
    """One line of a page."""

    page: int
    box: int  # lines that stand close together share it
    text: str
    size: int
    in_margin: bool


def pdf_blocks(data: bytes, file: str) -> tuple[list[Block], dict[int, int]]:
    """Gives the blocks, and the page of each line. Headers and page numbers are left out."""
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        printed = list(_printed(data))
    except Exception as error:  # pdfminer meets a damaged file with errors of any class
        raise RteError(
            f"{file} cannot be read as a PDF ({type(error).__name__}). If it is damaged or has a "
            "password, save a sound copy without one."
        ) from error
    if not printed:
        raise RteError(f"{file} has no text. If it is a scan, run it through OCR first.")
    printed = _without_furniture(printed)
    return list(_blocks(printed)), {number: e.page for number, e in enumerate(printed, 1)}


def _printed(data: bytes) -> Iterator[_Printed]:
    from pdfminer.high_level import extract_pages
    from pdfminer.layout import LTChar, LTTextBox

    boxes = count()
    for number, page in enumerate(extract_pages(BytesIO(data)), 1):
        for box, index in zip((e for e in page if isinstance(e, LTTextBox)), boxes, strict=False):
            for line in box:
                sizes = Counter(round(each.size) for each in line if isinstance(each, LTChar))
                if text := " ".join(line.get_text().translate(_LIGATURES).split()):
                    in_margin = not _MARGIN < line.y0 / (page.height or 1) < 1 - _MARGIN
                    yield _Printed(number, index, text, sizes.most_common(1)[0][0], in_margin)


def _without_furniture(printed: Sequence[_Printed]) -> list[_Printed]:
    def shape(line: _Printed) -> str:
        return re.sub(r"\d+", "0", line.text)

    pages = Counter(text for text, _ in {(shape(e), e.page) for e in printed if e.in_margin})
    least = max(2, printed[-1].page // 3)
    return [
        e for e in printed if not (e.in_margin and (pages[shape(e)] >= least or e.text.isdigit()))
    ]


def _blocks(printed: Sequence[_Printed]) -> Iterator[Block]:
    sizes = Counter[int]()
    for line in printed:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size >= body * _LARGER), reverse=True)
    for group in _groups(printed):
        lines, first = [Line(number, each.text, False) for number, each in group], group[0][1]
        bullet = _BULLET.match(first.text)
        if first.size in larger:
            yield Block(Kind.HEADING, lines, larger.index(first.size) + 1)
        elif not bullet:
            yield Block(Kind.PARAGRAPH, _without_hyphens(lines))
        elif rest := first.text[bullet.end() :]:
            yield Block(Kind.ITEM, _without_hyphens([lines[0]._replace(text=rest), *lines[1:]]), 1)


def _groups(printed: Sequence[_Printed]) -> list[list[tuple[int, _Printed]]]:
    """Gives the numbered lines of each block: a new box, size or bullet starts one."""
    groups: list[list[tuple[int, _Printed]]] = []
    for number, line in enumerate(printed, 1):
        last = printed[number - 2]
        if (
            number == 1
            or (line.box, line.size) != (last.box, last.size)
            or _BULLET.match(line.text)
        ):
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
