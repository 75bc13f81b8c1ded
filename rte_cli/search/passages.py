"""Cuts a user's text files into passages, each with its place."""

import logging
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len

from rte_cli.core.characters import UNSPACED
from rte_cli.core.errors import RteError
from rte_cli.core.pair import Span
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.limits import MAX_FILE
from rte_cli.linguistics.sentences import sentence_spans

log = logging.getLogger(__name__)

LONGEST = 500  # characters: about as long as the texts that the systems are trained on
_WRAPPED = range(50, 121)  # the width, in columns, of a line that an editor has broken
_CLOSERS = "[\"'’”)\\]」』）]*"
_STOP = r"(?:(?<!\b[A-Z])(?<!\b[A-Z][a-z])\.|[!?])"  # not that of "J." or "Mr."
_ENDS_LINE = re.compile(rf"(?:{_STOP}|[。！？]){_CLOSERS}$")
ITEM = re.compile(r"([-–*+•#>|]+|\d+[.)]|\(?(\d+|[a-z])\))\s")
_PIECE = re.compile(rf".{{1,{LONGEST // 2}}}(?:\s|$)|.{{1,{LONGEST // 2}}}")
_UNSPACED = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")  # with their punctuation


class Passage(NamedTuple):
    file: str
    line: int
    end_line: int
    text: str
    span: Span  # in its paragraph and those before it, so that overlaps can be told


def read_passages(paths: Sequence[Path], leaving_out: Path | None = None) -> list[Passage]:
    """In a folder, hidden files are ignored, and one that is not text is skipped with a warning."""
    found: dict[Path, list[Passage]] = {}
    for path in paths:
        for file in _files_under(path) if path.is_dir() else [path]:
            if file.resolve() in found or (leaving_out and file.samefile(leaving_out)):
                continue
            try:
                found[file.resolve()] = list(passages(read_text(file), str(file)))
            except RteError as error:
                if file == path:
                    raise
                log.warning(f"{error} It is skipped.")
    if not any(found.values()):
        where = ", ".join(map(str, paths)) + (f", apart from {leaving_out}" if leaving_out else "")
        raise RteError(f"There is no text in {where}. Give UTF-8 text files.")
    return [passage for each in found.values() for passage in each]


def _files_under(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts)
    )


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE:
            raise RteError(f"{file} is over the limit of {MAX_FILE:,} bytes. Split it.")
        text = decode(file.read_bytes(), "utf-8", str(file))
    except OSError as error:
        raise RteError(f"Cannot read {file}: {error.strerror}.") from error
    if "\0" in text:
        raise RteError(f"{file} is not plain text. Save it as UTF-8 text.")
    return text


def passages(text: str, file: str) -> Iterator[Passage]:
    """Each paragraph; a long one as runs of sentences, of which neighbours share one."""
    before = 0
    for first, lines in paragraphs(text):
        paragraph, ends = joined(lines)
        for start, end in _windows(paragraph):
            if any(map(str.isalnum, words := paragraph[start:end].rstrip())):
                line, last = (first + bisect_right(ends, at) for at in (start, end - 1))
                yield Passage(file, line, last, words, (before + start, before + end))
        before += len(paragraph)


def as_one_text(passages: Iterable[Passage]) -> str:
    """Passages in their files' order, without repeating a sentence that two neighbours share."""
    text, before = "", None
    for passage in passages:
        if before and before.file == passage.file and passage.span[0] < before.span[1]:
            text = text.removesuffix(before.text[passage.span[0] - before.span[0] :])
        elif before:
            text += "\n\n"
        text, before = text + passage.text, passage
    return text


def joined(lines: list[str]) -> tuple[str, list[int]]:
    """A paragraph as one line, and where in it each of its lines ends."""
    lines = [line if _UNSPACED.match(line[-1]) else f"{line} " for line in lines]
    return "".join(lines).rstrip(), list(accumulate(map(len, lines)))


def paragraphs(text: str) -> list[tuple[int, list[str]]]:
    """The number of each one's first line, and its lines."""
    found: list[tuple[int, list[str]]] = []
    previous = ""
    for number, line in enumerate((" ".join(each.split()) for each in text.split("\n")), 1):
        if previous and line and _continues(previous, line):
            found[-1][1].append(line)
        elif line:
            found.append((number, [line]))
        previous = line
    return found


def ends_sentence(line: str) -> bool:
    return bool(_ENDS_LINE.search(line[-9:]))


def _continues(previous: str, line: str) -> bool:
    """Whether the break between them is one of wrapping, and not between items of a list."""
    if ends_sentence(previous) or ITEM.match(line) or previous.startswith("#"):
        return False
    return cell_len(previous) in _WRAPPED or line[0].islower()


def _windows(paragraph: str) -> Iterator[Span]:
    sentences = sentence_spans(paragraph) if len(paragraph) > LONGEST else []
    cuts = [0]
    for end in [*(start for start, _ in sentences), len(paragraph)]:
        if end - cuts[-1] > LONGEST:
            cuts += [piece.end() for piece in _PIECE.finditer(paragraph, cuts[-1], end)]
        elif end > cuts[-1]:
            cuts.append(end)
    start = end = 0
    while end < len(cuts) - 1:
        reach = bisect_right(cuts, cuts[start] + LONGEST) - 1
        if reach > end:
            yield cuts[start], cuts[reach]
        start, end = max(start + 1, reach - 1), reach
