"""The two ways to make a view: from text, and from other views."""

from collections.abc import Sequence
from typing import ClassVar

from rte_cli.core.component import Component
from rte_cli.core.document import Annotation, Document, View


class Annotator(Component):
    kind = "annotator"

    def annotate(self, texts: Sequence[str]) -> list[Annotation]:
        """One annotation a text. Offsets index the text as given, and heads form no cycle."""
        raise NotImplementedError


class Enricher(Component):
    """Builds the view of its own `name`. Override `build`, or `build_pair` to see both members."""

    kind = "view"
    parsed: ClassVar[bool] = True  # False: it gets `Annotation.unparsed`, and no annotator runs

    def build(self, document: Document) -> View:
        raise NotImplementedError

    def build_pair(self, text: Document, hypothesis: Document) -> tuple[View, View]:
        return self.build(text), self.build(hypothesis)
