"""All that the operators can derive, as a view."""

from rte_cli.core.document import Document, View
from rte_cli.reasoning.slim.discourse import Discourse
from rte_cli.reasoning.slim.search import Deriving
from rte_cli.reasoning.slim.statement import VIEW, in_words
from rte_cli.views.base import Enricher


class StatementView(Deriving, Enricher):
    """The simple statements that a text commits to, made explicit by operators and rules.

    Each is shaped like a constituent of `predicates`, stands on the tokens that it came from, and
    has the `steps` that derived it and what it `assumes`. Rules rewrite a hypothesis only into
    what means the same.
    """

    name = VIEW

    def build(self, document: Document) -> View:
        return self._view(document, Document("", ()), is_hypothesis=False)

    def build_pair(self, text: Document, hypothesis: Document) -> tuple[View, View]:
        return self._view(text, hypothesis, False), self._view(hypothesis, text, True)

    def _view(self, document: Document, other: Document, is_hypothesis: bool) -> View:
        every = set(range(len(document.tokens)))
        discourse = Discourse(document, other, self.language, every, is_hypothesis)
        return View(
            tuple(
                each.constituent(
                    document,
                    VIEW,
                    steps=[[s.name, s.detail] for s in (in_words(document, s) for s in each.steps)],
                    assumes=list(each.assumes),
                )
                for level in self.levels(discourse)
                for each in level
            )
        )
