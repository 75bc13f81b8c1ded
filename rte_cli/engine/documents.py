"""Parsed texts, for the commands that read pairs with no system."""

from collections.abc import Iterable

import msgspec

from rte_cli.core.document import Annotation, Document
from rte_cli.core.pair import Pair, texts_of
from rte_cli.engine.scheduler import Engine
from rte_cli.views.base import Annotator


def documents(engine: Engine, annotator: Annotator, pairs: Iterable[Pair]) -> dict[str, Document]:
    """Each text and hypothesis, with no views."""
    found = {}
    for text, encoded in engine.annotate(annotator, texts_of(pairs)).items():
        annotation = msgspec.msgpack.decode(encoded, type=Annotation)
        found[text] = Document(text, annotation.tokens, annotation.entities)
    return found
