"""The one sentence splitter, and windows of sentences. They need no parser and no model."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from rte_cli.core.language import word_list
from rte_cli.core.pair import Span
from rte_cli.linguistics.typography import BLANK_LINE

_SPACE = re.compile(r"\s+")
_UNSPACED_STOP = re.compile(r"[。！？][’”」』）]*$")
_ABBREVIATED = re.compile(r"([\w.]+)\.$")
_INITIALS = re.compile(r"(?:[A-Z]\.)+[A-Z]|[ap]\.m")
_WORD = re.compile(r"[^\W\d_]+")


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    """Gives the sentences of a text. An empty line always ends one, and a line break never does.

    The cuts are those of `sentencex`, less any that would leave half of a sentence by itself.
    """
    from sentencex import get_sentence_boundaries

    cuts = []
    paragraphs = [0, *(found.end() for found in BLANK_LINE.finditer(text)), len(text)]
    for start, end in between(text, paragraphs):
        paragraph, last = re.sub(r"\s", " ", text[start:end]), 0
        found = get_sentence_boundaries(language.partition("-")[0], paragraph)
        cuts.append(start)
        for cut in (each["start_index"] for each in found[1:]):
            before, after = paragraph[max(last, cut - 500) : cut], paragraph[cut : cut + 30]
            if _is_boundary(before, after, language):
                cuts.append(start + (last := cut))
    return between(text, [*cuts, len(text)])


def _is_boundary(before: str, after: str, language: str) -> bool:
    """Says whether the text since the last cut is a whole sentence, given what comes next."""
    ended = before.rstrip()[-30:]
    if _UNSPACED_STOP.search(ended):
        return True
    is_spaced = before[-1:].isspace() or after[:1].isspace()
    if not (is_spaced and (opening := _WORD.search(before))):  # "Node.Js", "2. Costs"
        return False
    word = _ABBREVIATED.search(ended)
    if word and word[1] in word_list(language, "abbreviations.txt"):
        return False
    if word and _INITIALS.fullmatch(word[1]):  # "J.D. Edwards", but "the U.S. He left."
        return after.lstrip().partition(" ")[0].lower() in word_list(language, "stopwords.txt")
    goes_on = (following := _WORD.match(after.lstrip())) and following[
        0
    ].islower()  # '"Who?" she asked'
    return not goes_on or opening[0].islower() or ended[-2:-1].isspace()


def windows(text: str, size: Callable[[str], int], room: int) -> list[Span]:
    """Runs of sentences that cover the text, each of a `size` within `room`.

    A window repeats at least the last sentence of the one before, so any two neighbours are read
    together. To that end a sentence of over half the room is split.
    """
    if size(text) <= room:
        return [(0, len(text))]
    units = [part for span in sentence_spans(text) for part in _split(text, span, size, room // 2)]

    def extent(first: int, last: int) -> int:
        return size(text[units[first][0] : units[last][1]])

    found: list[Span] = []
    first, last = 0, -1
    while (last := last + 1) < len(units):
        while first < last and extent(first, last) > room:
            first += 1
        while last + 1 < len(units) and extent(first, last + 1) <= room:
            last += 1
        found.append((units[first][0], units[last][1]))
        start, first = first, last
        while first > start + 1 and extent(first - 1, last) <= room // 5:
            first -= 1
    return found


def _split(text: str, span: Span, size: Callable[[str], int], room: int) -> Iterator[Span]:
    """In halves until each fits, at a space where there is one."""
    start, end = span
    if end - start == 1 or size(text[start:end]) <= room:
        yield span
        return
    middle = (start + end) // 2
    space = _SPACE.search(text, middle, end)
    for half in between(text, [start, space.start() if space else middle, end]):
        yield from _split(text, half, size, room)


def between(text: str, cuts: Iterable[int]) -> list[Span]:
    """The stretches from each cut to the next, less their outer white space."""
    return [
        (end - len(piece.lstrip()), start + len(piece.rstrip()))
        for start, end in pairwise(cuts)
        if (piece := text[start:end]).strip()
    ]
