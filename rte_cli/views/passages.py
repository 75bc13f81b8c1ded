"""Whole texts and their sentences, in any language and with no parser."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from rte_cli.core.document import Constituent, Document, View
from rte_cli.core.pair import Span
from rte_cli.documents.sentences import between, sentence_spans
from rte_cli.views.base import Enricher


class Passage(Enricher):
    """The whole text as one constituent."""

    name = "passage"
    parsed = False

    def build(self, document: Document) -> View:
        return _view(self.name, document, between(document.text, [0, len(document.text)]))


class Sentences(Enricher):
    """Sentences by their punctuation. Where a full stop may end an abbreviation, two stay one."""

    name = "sentences"
    parsed = False

    def build(self, document: Document) -> View:
        return _view(self.name, document, sentence_spans(document.text, self.language))


def stretch(view: str, document: Document, spans: Iterable[Span]) -> Constituent | None:
    """Gives the constituent of the tokens in some spans of characters, if there are any."""
    spans, tokens = tuple(spans), document.tokens
    inside = tuple(
        index
        for start, end in spans
        for index in range(
            bisect_right(tokens, start, key=lambda token: token.end),
            bisect_left(tokens, end, key=lambda token: token.start),
        )
    )
    value = " ".join(document.text[start:end] for start, end in spans)
    return Constituent(view, inside, spans, inside[0], "X", value) if inside else None


def _view(name: str, document: Document, spans: Iterable[Span]) -> View:
    return View(tuple(filter(None, (stretch(name, document, [span]) for span in spans))))
