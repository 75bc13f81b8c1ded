"""The sentences of a summary, each with its line."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rte_cli.core.language import word_list
from rte_cli.linguistics.sentences import between, sentence_spans
from rte_cli.search.passages import ITEM, ends_sentence, joined, paragraphs

# Markdown's two kinds of heading, and its blocks of code.
_NO_CLAIM = re.compile(r"^ *#+[ \t].*|^.+\n=+[ \t]*$|^```[^`\n]*\n(?s:.*?)^```", re.MULTILINE)
_WORD_AFTER_STOP = re.compile(r"(?<=\w\. )\w+(?![\w.])")
_WORD_WITH_STOP = re.compile(r"\b(\w+)\. ")


class Claim(NamedTuple):
    line: int
    text: str


def claims_in(text: str, language: str) -> Iterator[Claim]:
    """Headings and code claim nothing, and a list's bullets and numbers are left off."""
    prose = _NO_CLAIM.sub(lambda found: "\n" * found[0].count("\n"), text)
    for first, lines in _paragraphs(prose):
        paragraph, ends = joined(lines)
        opening = item.end() if (item := ITEM.match(paragraph)) else 0
        cuts = [at for at in _sentence_starts(paragraph, language) if at > opening]
        for start, end in between(paragraph, [opening, *sorted(cuts), len(paragraph)]):
            if any(map(str.isalnum, sentence := paragraph[start:end])):
                yield Claim(first + bisect_right(ends, start), sentence)


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    """Lines that end in no full stop at all are one claim each, and no wrapped sentence."""
    for first, lines in paragraphs(text):
        if ends_sentence(lines[-1]) or any(line[0].islower() for line in lines[1:]):
            yield first, lines
        else:
            yield from ((number, [line]) for number, line in enumerate(lines, first))


def _sentence_starts(paragraph: str, language: str) -> set[int]:
    """ "May." could be an abbreviation, but not in "It closed in May. The owner left"."""
    stopwords, titles = (word_list(language, e) for e in ("stopwords.txt", "abbreviations.txt"))
    names = {word.end() for word in _WORD_WITH_STOP.finditer(paragraph) if word[1] in titles}
    return {start for start, _ in sentence_spans(paragraph)} - names | {
        word.start()
        for word in _WORD_AFTER_STOP.finditer(paragraph)
        if word[0].istitle() and word[0].lower() in stopwords
    }
