"""Markdown and plain text as blocks. Both go through a CommonMark parser, and then `html`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from rte_cli.documents.blocks import Block
from rte_cli.documents.html import LINE, html_blocks, is_markup
from rte_cli.documents.wrapping import has_colon, has_stop, is_full, runs_on

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKER = re.compile(
    r"(?P<indent>[ \t>]*)(?:(?P<number>\d{1,9})[.)]|[-+*]|(?P<other>[•◦▪●‣–]|\(\d\d?\)|\(?[a-z]\)))"
    r"(?:[ \t]+|$)"
)
_FENCE = re.compile(r"\s*(```|~~~)")
_BOLD = re.compile(r"\*\*[^*]+\*\*:? *")
_FRONT_MATTER = re.compile(  # or a language model's thoughts before its answer
    r"---[ \t]*\n[\w-]+:.*\n(?:.*\n){0,200}?---[ \t]*$|\s*<think>(?s:.*?)</think>", re.MULTILINE
)
_LONGEST_LABEL = 30  # characters of a line with no colon that may head a list of one item
_LARGEST_NUMBER = 99  # that may open a list; "1984. It was cold." is no item


def markdown_blocks(text: str, language: str, plain: bool = False) -> list[Block]:
    """Gives the blocks of a text. If it is `plain`, an indented line is prose, and not code."""
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    numbered = list(_as_meant(re.sub("[\f\xa0]", " ", text).split("\n"), language))
    parser = _parser(plain)
    tokens = parser.parse("\n".join(line for _, line in numbered))
    closed = {name.lower() for name in re.findall(r"</(\w+)", text)}
    for token in tokens:
        token.hidden = False  # the paragraphs of a tight list, which carry their lines
        if token.map:
            token.attrSet(LINE, numbered[token.map[0]][0])
        if token.type == "html_block":
            place = f'<span {LINE}="{token.attrGet(LINE)}"></span>'
            token.content = place + _html(token.content, closed)
        _keep_literal(token.children or (), closed)
    return html_blocks(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser(plain: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
    return parser.enable(["table", "strikethrough"]).disable(["code"] if plain else [])


def _html(source: str, closed: set[str]) -> str:
    """Gives it as text if it only looks like HTML, as `<your name>` does."""
    return source if is_markup(source, closed) else escape(source)


def _keep_literal(inline: Sequence["Token"], closed: set[str]) -> None:
    """Keeps as text what is no markup, such as the asterisks of 2*3*4."""
    for at, token in enumerate(inline):
        if token.type == "html_inline":
            token.content = _html(token.content, closed)
        elif token.tag == "em" and 0 < at < len(inline) - 1:
            before, after = inline[at - 1].content[-1:], inline[at + 1].content[:1]
            if before.isdigit() and after.isdigit():
                token.type, token.content = "text", token.markup


def _as_meant(lines: Sequence[str], language: str) -> Iterator[tuple[int, str]]:
    """Gives each line with its number, mended where people write lists otherwise than CommonMark.

    A wrapped line may start with "2015." or a dash and be no item. An item may start with "•" or
    "(a)". And a list, or a heading in bold, may have no empty line after it.
    """
    previous, in_list, fenced, numbers = "", False, False, {0}
    for at, line in enumerate(lines):
        marker, mended = _MARKER.match(line), line
        if _FENCE.match(line):
            fenced = not fenced
        elif fenced or not line.strip():
            in_list = False
        elif marker and _is_item(marker, previous, lines[at + 1 : at + 3], in_list, numbers):
            in_list = True
            numbers.add(int(marker["number"] or 0))
            mended = f"{marker['indent']}- {line[marker.end() :]}" if marker["other"] else line
        elif marker:
            mended = re.sub(r"[-+*.)]", r"\\\g<0>", line, count=1)
        elif in_list and not line[0].isspace() and _ends_list(lines, at, language):
            in_list = False
            yield at + 1, ""
        elif at and _BOLD.fullmatch(lines[at - 1]) and not (in_list or line[0].islower()):
            yield at + 1, ""
        previous = "" if _FENCE.match(line) or line.lstrip().startswith("#") else line.strip(" \t>")
        yield at + 1, mended


def _is_item(
    marker: re.Match[str], previous: str, ahead: Sequence[str], in_list: bool, numbers: set[int]
) -> bool:
    number = int(marker["number"] or 1)
    expected = number <= 1 or number - 1 in numbers
    if not previous or has_stop(previous) or has_colon(previous):
        return expected or number <= _LARGEST_NUMBER
    goes_on = any(
        _MARKER.match(line) or line.startswith("  ") for line in [*filter(None, ahead)][:1]
    )
    opens = not marker["number"] and marker.string[marker.end() :][:1].isupper()
    return expected and (in_list or goes_on or (opens and len(previous) < _LONGEST_LABEL))


def _ends_list(lines: Sequence[str], at: int, language: str) -> bool:
    """Says whether an unindented line after an item starts something new."""
    previous, line = lines[at - 1].rstrip(), lines[at].rstrip()
    if has_stop(previous) or has_colon(line):
        return not runs_on(previous, line, language)
    width = max(len(each) for each in lines[at - 1 : at + 2])
    return not (runs_on(previous, line, language) or is_full(previous, line, width))
