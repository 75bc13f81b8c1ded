"""Numbers, money, percentages, measures, ordinals, dates and times, in a normal form."""

from rte_cli.core.document import Document, View
from rte_cli.linguistics.quantities import quantities
from rte_cli.views.base import Enricher


class Quantities(Enricher):
    """Numbers, money, percentages, measures, ordinals, dates and times.

    A DATE or TIME has its `parts`. The other types have `low` and `high` (which differ only in a
    range) in a base `unit`, a `bound` such as "more" or "about", and the `noun` that they count.
    `low` and `high` are floats, which round a long number; `exact` has both as decimal strings.
    """

    name = "quantities"
    language_files = ("quantities.tsv",)

    def build(self, document: Document) -> View:
        return View(
            tuple(
                document.constituent(self.name, tokens, kind, value, **attributes)
                for tokens, kind, value, attributes in quantities(document, self.language)
            )
        )
