"""HTML as blocks: what a browser would show as the page's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest
from typing import Any

from lxml import etree
from lxml.html import defs

from rte_cli.documents.blocks import Block, Kind, Line, row_text
from rte_cli.documents.wrapping import has_colon, has_stop

LINE = "data-line"
"""An attribute that gives an element's line in the Markdown that it was made from."""

BOLD_LEVEL = 7  # of a paragraph in bold, which stands for a heading below all the real ones
_LEVELS = {"title": 0, **{f"h{level}": level for level in range(1, 7)}}
_UNSEEN = {"script", "style", "template", "noscript", "nav", "svg", "select", "del", "s", "strike"}
_RAW = {"title", "textarea", "iframe", "noframes"}  # a parser sees no tags within them
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_NESTING = {"ul", "ol", "dd", "blockquote", "table"}
_BLOCKS = {*defs.block_tags, *_LEVELS, "details", "summary", "main", "body"} - {"ins"}
_BLOCKS |= {"article", "aside", "figcaption", "figure", "footer", "header", "section"}
_TAG = re.compile(r"\s*<(?:[!?]|/?(\w+)[\s/>])")
_WIDEST_CELL = 50  # columns


def is_markup(source: str, closed: set[str]) -> bool:
    """Says whether the text opens with a comment, or with a tag that HTML has.

    In "Use a <script> tag" it is none, since what is never `closed` would hide all that follows.
    """
    if not (found := _TAG.match(source)):
        return False
    if not (name := (found[1] or "").lower()):
        return "<!--" not in source or "-->" in source
    return name in closed if name in _UNSEEN | _RAW else name in defs.tags | _BLOCKS


def html_blocks(source: str) -> list[Block]:
    """Gives the headings, paragraphs, items and code. A table's row is an item with its headers."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(f"{source}<p>".encode(), parser)
    if root is None:
        return []
    reader = _Reader(from_markdown=LINE in source[:200])
    reader.read(root)
    return [
        replace(block, kind=Kind.PARAGRAPH, depth=after.depth - 1)
        if _leads_in(block, after)
        else block
        for block, after in pairwise([*reader.blocks, *reader.blocks[-1:]])
    ]


def _leads_in(block: Block, after: Block) -> bool:
    """Says whether a line in bold governs only the list after it, and is no heading."""
    is_bold = (block.kind, block.depth) == (Kind.HEADING, BOLD_LEVEL)
    return is_bold and has_colon(block.text) and after.kind in (Kind.ITEM, Kind.ROW)


@dataclass
class _Reader:
    from_markdown: bool = False
    blocks: list[Block] = field(default_factory=list)
    line: int = 1
    lines: list[Line] = field(default_factory=list)  # of the block that is being read
    open: list[str] = field(default_factory=list)  # the tags of the blocks round it
    shown: bool = True  # whether a reader sees a break before the next line
    plain: bool = False  # whether the block has text that is not in bold
    bold: int = 0

    def read(self, root: Any) -> None:
        walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walk:
            if event == "start":
                self._start(element, walk)
                continue
            if event != "end":
                self.line += (element.text or "").count("\n")
            elif not _is_hidden(element):
                self._end(element.tag)
            if element is not root:
                self._add(element.tail or "")
        self._flush()

    def _start(self, element: Any, walk: Any) -> None:
        tag = element.tag
        if _is_hidden(element):
            self.line += "".join(element.itertext()).count("\n")
            walk.skip_subtree()
            return
        self.line = self._line_of(element)
        self.bold += tag in ("b", "strong")
        if tag in _BLOCKS:
            self._flush()
            self.open.append(tag)
        if tag == "br":
            self.shown = True
            self.lines.append(Line(self.line, ""))
        elif tag == "img" and "td" in self.open:
            self._add(element.get("alt", ""))
        elif tag == "table" and _holds_data(element):
            self.blocks += self._rows(element)
            walk.skip_subtree()
        elif tag == "sup" and (raised := "".join(element.itertext())).isdigit():
            is_power = self.lines and self.lines[-1].text[-1:].isdigit()
            self._add(f"^{raised}" if is_power else f"[{raised}]")
            walk.skip_subtree()
        else:
            self._add(element.text or "")

    def _end(self, tag: str) -> None:
        self.bold -= tag in ("b", "strong")
        if tag in _BLOCKS:
            self._flush()
            self.open.pop()

    def _line_of(self, element: Any) -> int:
        if not self.from_markdown:
            return max(self.line, int(element.sourceline or 0))
        return int(given) if (given := element.get(LINE, "")).isdecimal() else self.line

    def _add(self, text: str) -> None:
        for at, part in enumerate(text.split("\n")):
            self.line += at > 0
            if at or not self.lines:
                self.lines.append(Line(self.line, "", self.shown))
            if part:
                last = self.lines[-1]
                number = last.number if last.text.strip() else self.line
                self.lines[-1] = Line(number, last.text + part, last.shown)
            if part.strip():
                self.shown, self.plain = False, self.plain or not self.bold

    def _flush(self) -> None:
        lines = [e._replace(text=text) for e in self.lines if (text := " ".join(e.text.split()))]
        if lines:
            block = Block(Kind.PARAGRAPH, lines, self._depth())
            if level := next((tag for tag in self.open if tag in _LEVELS), None):
                block = Block(Kind.HEADING, lines, _LEVELS[level])
            elif "pre" in self.open:
                block = replace(block, kind=Kind.CODE)
            elif "li" in self.open or "dd" in self.open:
                block = replace(block, kind=Kind.ITEM)
            elif not self.plain and not has_stop(block.text):
                block = Block(Kind.HEADING, lines, BOLD_LEVEL)
            self.blocks.append(block)
        self.lines, self.shown, self.plain = [], True, False

    def _depth(self) -> int:
        return sum(tag in _NESTING for tag in self.open)

    def _rows(self, table: Any) -> Iterator[Block]:
        """Gives each row as "Plan: Basic; Fee: 10 euros", after the caption."""
        depth = self._depth()
        for caption in table.iter("caption"):
            yield Block(
                Kind.PARAGRAPH, [Line(self._line_of(caption), f"{_text(caption)}:")], depth - 1
            )
        grid = [(row, cells) for row, cells in _grid(table) if cells]
        if len(grid) > 1 and len(grid[0][1]) > 2 and table.find(".//th") is None:
            grid[0] = grid[0][0], [("th", text) for _, text in grid[0][1]]
        headers: list[str] = []
        in_header, section = False, ""  # a section's name spans a whole row
        for row, cells in grid:
            tags, texts = zip(*cells, strict=True)
            is_header = set(tags) == {"th"} or row.getparent().tag == "thead"
            if len(set(texts)) == 1 and len(row.xpath("td|th")) == 1 and (is_header or texts[1:]):
                section, in_header = texts[0], False
                yield Block(Kind.PARAGRAPH, [Line(self._line_of(row), f"{section}:")], depth)
            elif is_header:
                above = zip_longest(headers if in_header else (), texts, fillvalue="")
                headers = [" ".join(dict.fromkeys(pair)).strip() for pair in above]
                in_header = True
            elif written := row_text(headers, texts):
                in_header = False
                yield Block(Kind.ROW, [Line(self._line_of(row), written)], depth + bool(section))


def _is_hidden(element: Any) -> bool:
    hidden = element.get("hidden") is not None or _HIDING.search(element.get("style", ""))
    return bool(hidden) or element.tag in _UNSEEN


def _holds_data(table: Any) -> bool:
    """Says whether it is more than a frame for a page's layout."""
    return next(table.iterdescendants("table", "h1", "h2", "h3"), None) is None and any(
        row.xpath("td[2]|th") for row in table.iter("tr")
    )


def _text(element: Any) -> str:
    reader = _Reader()
    reader.read(element)
    return " ".join(block.text for block in reader.blocks)


def _grid(table: Any) -> Iterator[tuple[Any, list[tuple[str, str]]]]:
    """Gives each row with the tag and text of its cells. A cell stands in all that it spans."""
    carried: dict[int, tuple[int, tuple[str, str]]] = {}  # by column: its rows to come, and a cell
    for row in table.iter("tr"):
        if any(map(_is_hidden, [row, row.getparent()])):
            continue
        column = 0
        for cell in row.xpath("td|th"):
            content = cell.tag, _text(cell)
            for _ in range(min(_span(cell, "colspan"), _WIDEST_CELL)):
                while column in carried:
                    column += 1
                carried[column] = _span(cell, "rowspan"), content
        yield (
            row,
            [
                carried[at][1] if at in carried else ("td", "")
                for at in range(max(carried, default=-1) + 1)
            ],
        )
        carried = {at: (left - 1, each) for at, (left, each) in carried.items() if left > 1}


def _span(cell: Any, name: str) -> int:
    given = cell.get(name, "")[:4]
    return max(int(given), 1) if given.isdecimal() else 1
