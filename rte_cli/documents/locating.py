"""Finds where a sentence stands in the text that it was read from, markup and all."""

import re
from itertools import accumulate

from rte_cli.core.pair import Span
from rte_cli.documents.structure import Sentence


class Locator:
    def __init__(self, text: str) -> None:
        self._text = text
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
        self._starts = list(accumulate(map(len, lines), initial=0))

    def span(self, sentence: Sentence) -> Span:
        """Gives its exact place, else that from its first word to its last, else its lines."""
        last = len(self._starts) - 1
        low, high = (self._starts[min(n, last)] for n in (sentence.line - 1, sentence.end_line))
        if (start := self._text.find(sentence.text, low, high)) >= 0:
            return start, start + len(sentence.text)
        words = re.findall(r"\w+", sentence.text)
        opening = re.compile(r"\W{0,9}".join(words[:3])).search(self._text, low, high)
        start = end = opening.start() if opening else low
        for word in words:
            if (found := self._text.find(word, end, high)) >= 0:
                end = found + len(word)
        return (start, end) if start < end else (low, high)
