"""Corpora as JSON Lines and as RTE XML, so that reading them gives the same pairs."""

import json
import re
from typing import TYPE_CHECKING, Any

import msgspec
from lxml import etree

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus

if TYPE_CHECKING:
    from pandas import DataFrame

_ATTRIBUTE = re.compile(r"(?!xml)[a-z_][a-z0-9_.-]{0,99}", re.IGNORECASE | re.ASCII)


def as_jsonl(corpus: Corpus) -> bytes:
    language = {"language": corpus.language} if corpus.language else {}
    rows = (
        {"id": pair.id, "text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label}
        | _further(pair)
        | language
        for pair in corpus.pairs
    )
    # Unicode's other line breaks are escaped, or tools that split at them would cut a pair in two.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    lines = (json.dumps(row, ensure_ascii=False).translate(breaks) + "\n" for row in rows)
    return "".join(lines).encode()


def as_frame(corpus: Corpus) -> "DataFrame":
    """Gives the rows of `as_jsonl`."""
    import pandas

    return pandas.DataFrame(msgspec.json.Decoder().decode_lines(as_jsonl(corpus)))


def as_xml(corpus: Corpus) -> bytes:
    """Gives the corpus as RTE's XML.

    A two-way corpus gets RTE3's YES and NO, and any other its labels in capitals, as in RTE5.
    """
    spellings = {label: label.upper() for label in Label}
    if {pair.label for pair in corpus.pairs} <= {Label.ENTAILMENT, Label.NON_ENTAILMENT, None}:
        spellings = {Label.ENTAILMENT: "YES", Label.NON_ENTAILMENT: "NO"}
    root = etree.Element("entailment-corpus")
    for pair in corpus.pairs:
        try:
            if corpus.language:
                root.set("lang", corpus.language)
            root.append(_element(pair, spellings))
        except ValueError:
            raise RteError(
                f"{corpus.name}, pair {pair.id}: XML cannot hold its control characters. "
                "Remove them, or use `--to jsonl`."
            ) from None
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _element(pair: Pair, spellings: dict[Label, str]) -> Any:
    element = etree.Element("pair", id=pair.id)
    if pair.label:
        element.set("entailment", spellings[pair.label])
    etree.SubElement(element, "t").text = pair.text
    etree.SubElement(element, "h").text = pair.hypothesis
    for name, value in _further(pair).items():
        if isinstance(value, str) and _ATTRIBUTE.fullmatch(name):
            element.set(name, value)
        else:
            content = value if isinstance(value, str) else json.dumps(value)
            etree.SubElement(element, "field", name=name).text = content
    return element


def _further(pair: Pair) -> dict[str, Any]:
    links = {} if pair.links is None else {"gold_links": msgspec.to_builtins(pair.links)}
    return pair.meta | links


WRITERS = {"jsonl": as_jsonl, "xml": as_xml}
