"""Tells a break within a sentence from one between sentences.

"It is not true that / Zenith sold yachts." is one sentence, and its second line is no evidence
that Zenith sold yachts. To join two things wrongly only gives a reader more context, while to cut
one wrongly can reverse its meaning. So where there is doubt, lines are joined.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rte_cli.core.language import word_list
from rte_cli.documents.blocks import Block, Kind, Line

CITATION = (
    r"\[\^?(?:(?i:doc|source|ref) ?)?\d{1,3}(?: ?[,–-] ?\d{1,3})*\]|【[^】]{0,40}†[^】]{0,60}】"
    r"|[(\[](?i:sources?: [^()\[\]]{1,60}|(?:source|document|passage|context) \d\d?"
    r"|[\w-]{1,40}\.(?:pdf|md|txt|html|docx)(?:, p(?:age|\.) ?\d+)?)[)\]]"
)
SPEAKER = re.compile(r"[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3}:(?= )")
_STOP = re.compile(rf"[.!?…。！？؟।](?:[\"'’”»)\]」』）*_ ]|{CITATION})*$")
_LONGEST_TAIL = 40  # characters that can follow a full stop
_WIDEST = 160  # columns: no editor wraps a text at more
_MENU = 3  # lines in a row with no stop, which are then no wrapped sentence
_FURNITURE = 3  # short blocks between two pages: a footer, a page number and a header
_SHORT = 80  # characters of such a block


def has_stop(text: str) -> bool:
    return bool(_STOP.search(text[-_LONGEST_TAIL:]))


def has_colon(text: str) -> bool:
    return text.rstrip("*_ ").endswith((":", "："))


def runs_on(text: str, following: str, language: str) -> bool:
    """Says whether the words on either side of a break show that a sentence goes on across it."""
    if has_stop(text) or has_colon(text):
        return False
    last, first = text.rpartition(" ")[2], following.lstrip().partition(" ")[0]
    dangling = last.islower() and last in word_list(language, "stopwords.txt")
    return dangling or text.endswith((",", "，", "、")) or (first[:1].isalpha() and first.islower())


def is_full(text: str, following: str, width: int) -> bool:
    """Says whether the next word would not have fitted on a line that was wrapped at `width`."""
    return width <= _WIDEST and len(text) + 1 + len(following.split()[0]) > width


def pieces(lines: Sequence[Line], language: str) -> Iterator[Sequence[Line]]:
    """Cuts a paragraph between the turns of a dialogue, and between lines that are a list."""
    width = max(len(line.text) for line in lines)
    turns = [at for at, line in enumerate(lines) if line.shown and SPEAKER.match(line.text)]
    cuts = {0, len(lines), *(turns if len(turns) > 1 and turns[0] == 0 else ())}
    run: list[int] = []  # the breaks in a row that nothing shows to be inside a sentence
    for at, (line, following) in enumerate(pairwise(lines), 1):
        if has_stop(line.text):
            cuts.update(_between_entries(run, lines, width))
            run = []
        elif following.shown and not runs_on(line.text, following.text, language):
            run.append(at)
    if has_stop(lines[-1].text) or has_colon(lines[-1].text):
        cuts.update(_between_entries(run, lines, width))
    else:
        cuts.update(run)
    return (lines[start:end] for start, end in pairwise(sorted(cuts)))


def _between_entries(breaks: list[int], lines: Sequence[Line], width: int) -> list[int]:
    """Gives those breaks before a full stop that part the entries of a menu or the like.

    The last entry stays with the sentence, since it may be that sentence's beginning.
    """
    short = [at for at in breaks if not is_full(lines[at - 1].text, lines[at].text, width)]
    return short[:-1] if len(short) > _MENU and width > _WIDEST / 2 else []


def rejoined(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Mends the sentences that an empty line or the end of a page has cut in two."""
    at = 0
    while at < len(blocks):
        block, lines = blocks[at], list(blocks[at].lines)
        while block.kind in (Kind.PARAGRAPH, Kind.ITEM):
            ahead = blocks[at + 1 : at + 2 + _FURNITURE]
            if (skipped := _before_the_rest(lines[-1].text, ahead, language)) is None:
                break
            first, *others = ahead[skipped].lines
            lines += [first._replace(shown=False), *others]
            at += 1 + skipped
        yield replace(block, lines=lines)
        at += 1


def _before_the_rest(text: str, ahead: Sequence[Block], language: str) -> int | None:
    """Gives the number of blocks between a sentence's start and its rest, if it has a rest."""
    for skipped, block in enumerate(ahead):
        if block.kind is not Kind.PARAGRAPH:
            break
        if len(block.text) <= _SHORT and not has_stop(block.text) and not block.text[0].islower():
            if any(each.text.isdigit() for each in ahead[: skipped + 2]):
                continue
            return 0 if not skipped and runs_on(text, block.text, language) else None
        return skipped if runs_on(text, block.text, language) else None
    return None
