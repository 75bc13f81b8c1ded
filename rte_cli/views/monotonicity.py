"""Monotonicity marks as a view."""

from rte_cli.core.document import Document, View
from rte_cli.linguistics.tokens import is_punctuation, lemma
from rte_cli.semantics.lexicon import LANGUAGE_FILES
from rte_cli.semantics.monotonicity import marks
from rte_cli.views.base import Enricher


class MonotonicityMarks(Enricher):
    """Each word, typed upward, downward or non-monotone, with the `cues` that made it so."""

    name = "monotonicity"
    languages = ("en",)
    language_files = LANGUAGE_FILES

    def build(self, document: Document) -> View:
        marked = []
        for index, mark in enumerate(marks(document, self.language)):
            if not is_punctuation(token := document.tokens[index]):
                cues = [document.tokens[each].text for each in mark.cues]
                direction = mark.direction.value
                marked.append(
                    document.constituent(self.name, [index], direction, lemma(token), cues=cues)
                )
        return View(tuple(marked))
