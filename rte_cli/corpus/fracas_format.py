"""`problem` elements: the FraCaS suite (Cooper et al. 1996) in MacCartney's XML, and JSeM."""

import logging
from collections.abc import Iterator
from typing import Any

from rte_cli.corpus.records import Record

log = logging.getLogger(__name__)

_ANSWERS = {"yes": "entailment", "no": "contradiction", "undef": ""}
_OUR_NAMES = {"fracas_answer": "label", "answer": "label", "jsem_id": "id"}


def read_fracas(root: Any, file: str) -> Iterator[Record]:
    """Yields a record for each problem that has a hypothesis. Its premises make one text."""
    headings: dict[str, str] = {}
    left_out = []
    for element in root.iter("comment", "problem"):
        if element.tag == "comment" and element.get("class") == "section":
            headings = {"section": _title(element)}
        elif element.tag == "comment" and element.get("class") == "subsection":
            headings["subsection"] = _title(element)
        elif element.tag == "problem":
            if hypothesis := _sentences(element.findall("h")):
                premises = element.findall("p")
                fields = _attributes(element) | {
                    "text": _sentences(premises),
                    "hypothesis": hypothesis,
                    "premises": str(len(premises)),
                }
                yield Record(element.sourceline, fields | headings)
            else:
                left_out.append(_attributes(element).get("id", "?"))
    if left_out:
        log.info(f"{file}: problems {', '.join(left_out)} have no hypothesis, and are left out.")


def _attributes(problem: Any) -> dict[str, str]:
    """Gives a problem's attributes under our names.

    `fracas_nonstandard` is dropped, since it is about the answer's wording, which is not read.
    """
    fields = {_OUR_NAMES.get(key, key): value for key, value in problem.items()}
    fields.pop("fracas_nonstandard", None)
    if "label" in fields:
        fields["label"] = _ANSWERS.get(fields["label"].strip().lower(), fields["label"])
    return fields


def _sentences(elements: list[Any]) -> str:
    """Gives the text of the elements. In JSeM it is the `script`, without the translation."""
    parts = (part for element in elements for part in element.findall("script") or [element])
    return " ".join(word for part in parts for word in "".join(part.itertext()).split())


def _title(heading: Any) -> str:
    """Gives a heading without its number: "2 PLURALS" is `plurals`."""
    return _sentences([heading]).lstrip("0123456789. ").lower()
