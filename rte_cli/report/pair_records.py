"""What the page's browser is given of each pair, as JSON."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from rte_cli.core.decision import Prediction
from rte_cli.report.account import Narrator
from rte_cli.report.explanation import why
from rte_cli.report.filters import column_filters
from rte_cli.runs.format import Explanation, Run, StoredLink, StoredPair
from rte_cli.runs.stored_pairs import StoredPairs


class PairRecords:
    """Most features belong to every pair, so the first pair's are described once, in `glossary`.

    Any other, such as one for each word, is described in its pair's record and counts in its size.
    """

    def __init__(self, run: Run, narrator: Narrator) -> None:
        self._pairs, self._narrator = StoredPairs(run, run.scored_split), narrator
        self._language = run.manifest.language
        self.filters = column_filters(self._pairs.meta, run.metrics["breakdowns"])
        self.glossary: dict[str, str] = {}
        for first in (self._pairs[each.id] for each in run.predictions[:1]):
            self.glossary = {name: narrator.meaning(name) for name in first.pair.features}
            self.glossary |= {e.group: narrator.purpose(e.group) for e in first.alignments}

    def encode(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        """Yields each pair's JSON with "<" escaped, so it cannot close its script element."""
        for each in predictions:
            record = self._record(self._pairs[each.id])
            yield msgspec.json.encode(record).replace(b"<", rb"\u003c") + b","

    def _record(self, explanation: Explanation) -> dict[str, Any]:
        parts = {each.parameter: each.values(explanation.pair.meta) for each in self.filters}
        record = pair_record(explanation, self._narrator, self._language, self.glossary)
        return record | {"parts": parts}


def pair_record(
    explanation: Explanation, narrator: Narrator, language: str, described: Container[str] = ()
) -> dict[str, Any]:
    """Gives all that a page shows of a pair. What is not yet `described` carries its meaning."""
    pair = explanation.pair
    return {
        "id": pair.id,
        "text": pair.text,
        "hypothesis": pair.hypothesis,
        "language": language,
        "meta": pair.meta,
        "prediction": explanation.prediction,
        "account": narrator.account(explanation),
        "features": [
            each if each[0] in described else (*each, narrator.meaning(each[0]))
            for each in pair.features.items()
        ],
        "groups": [
            {
                "name": each.group,
                **({} if each.group in described else {"purpose": narrator.purpose(each.group)}),
                "score": each.score,
                "links": [_link(pair, link) for link in each.links],
                "steps": each.steps,
            }
            for each in explanation.alignments
        ],
    }


def as_array(records: Sequence[bytes]) -> bytes:
    """Joins records into an array. Each ends in its comma, so their sizes add up to the whole."""
    return b"[%s]" % b"".join(records).removesuffix(b",")


def _link(pair: StoredPair, link: StoredLink) -> tuple[Any, ...]:
    """Gives a link as an array, which saves room, since links are most of the file."""
    marks = link.attributes.get("monotonicity")
    fields = link.text, link.hypothesis, round(link.score, 4), why(pair, link)
    return (*fields, marks) if marks else fields
