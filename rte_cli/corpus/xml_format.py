"""XML as the organisers of RTE and RITE wrote it: `pair` elements under any root."""

import codecs
import io
import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from rte_cli.core.errors import RteError
from rte_cli.corpus.columns import column_key
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.fracas_format import read_fracas
from rte_cli.corpus.limits import MAX_NESTING, too_deep
from rte_cli.corpus.records import Record

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")
# Files that declare these commonly hold characters that only the superset has.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
_BLOCKS = {"br", "p", "div", "li", "s", "sentence", "headline", "title", "dateline", "h1", "h2"}
_EDGE = "\ufdd0"  # a code point that Unicode keeps for a program's own use
_LOOSE = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&#\d+;|&#x[\da-fA-F]+;"  # left as they are
    r"|&(?P<entity>[\w.-]+);|(?P<bare>&|<(?=[\s\d=$.-]))",
    re.DOTALL,
)


def read_xml(data: bytes, file: str) -> Iterator[Record]:
    source = io.BytesIO(_well_formed(_decoded(data, file)).encode())
    events = etree.iterparse(
        source,
        events=("start", "end"),
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
    )
    depth, pair, has_pairs = 0, None, False
    try:
        for event, element in events:
            depth += 1 if event == "start" else -1
            if _name(element.tag).lower() != "pair":
                if depth > MAX_NESTING:
                    named = "" if pair is None else f", pair {pair.get('id', 'without an id')}"
                    raise too_deep(f"{file}, line {element.sourceline}{named}")
            elif event == "end":
                yield Record(element.sourceline, _fields(element, file))
                element.clear()
                pair, has_pairs = None, True
            elif pair is None:
                pair = element
            else:
                raise RteError(
                    f"{file}, line {element.sourceline}: a pair starts inside another. "
                    "Close the one before with </pair>."
                )
    except etree.XMLSyntaxError as error:
        place = f"{file}, line {error.lineno or 1}"
        if "Excessive depth" in error.msg:  # the parser reads ahead, and met its own limit first
            raise too_deep(place) from None
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()
        remedy = "Mend it there, or get the file again if it was cut off."
        if "entity" in cause.lower():
            remedy = "External entities are never read: write the text in the file itself."
        raise RteError(f"{place}: broken XML ({cause}). {remedy}") from None
    if not has_pairs:
        yield from _without_pairs(events.root, file)


def _without_pairs(root: Any, file: str) -> Iterator[Record]:
    if root.find(".//problem") is not None:
        return read_fracas(root, file)
    names = dict.fromkeys(_name(element.tag) for element in root.iter(etree.Element))
    raise RteError(
        f"{file} holds no pairs: it has no <pair> element, only {', '.join(names)[:200]}. Write "
        "each pair as <pair><t>text</t><h>hypothesis</h></pair>, or export the file as a table."
    )


def _decoded(data: bytes, file: str) -> str:
    """Decodes XML by its byte-order mark, or else by its declaration, or else as UTF-8."""
    encoding = "utf-8"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif declared := _DECLARED.match(data):
        encoding = declared[1].decode().lower()
    remedy = 'Declare its real encoding, as in <?xml version="1.0" encoding="windows-1252"?>.'
    try:
        return decode(data, _SUPERSETS.get(encoding, encoding), file, remedy)
    except LookupError:
        raise RteError(f"{file}, line 1: unknown encoding '{encoding}'. {remedy}") from None


def _well_formed(text: str) -> str:
    """Escapes each `&` and `<` that is plainly text, which a parser's recover mode would drop.

    HTML's entities stand in for those of an absent DTD. Line numbers stay as they are.
    """
    declared = set(re.findall(r"<!ENTITY\s+([\w.-]+)", text))

    def escape(match: re.Match[str]) -> str:
        entity = match["entity"]
        if entity in declared or not (entity or match["bare"]):
            return match[0]
        return "".join(f"&#{ord(char)};" for char in html5.get(f"{entity};", match[0]))

    text = re.sub(r"\A\s*<\?xml\s[^>]*\?>", lambda match: "\n" * match[0].count("\n"), text)
    return _LOOSE.sub(escape, text)


def _fields(pair: Any, file: str) -> dict[str, str]:
    items = [(_name(key), value) for key, value in pair.items()]
    for child in pair:
        name = _name(child.tag)
        items.append((child.get("name", name) if name == "field" else name, _content(child)))
    fields = dict(items)
    if len(fields) < len(items):
        raise RteError(
            f"{file}, line {pair.sourceline}: the pair has two fields of one name. "
            "Keep one, or make two pairs."
        )
    if not {"lang", "language"}.intersection(map(column_key, fields)):
        for element in (*pair, *pair.iterancestors()):
            for key, value in element.items():
                if _name(key).lower() in ("lang", "language"):
                    fields.setdefault("language", value)
    return fields


def _content(element: Any) -> str:
    """Gives an element's text without markup.

    The edge of a block, such as `<p>`, becomes a space.
    """
    for inner in element.iterdescendants():
        if _name(inner.tag).lower() in _BLOCKS:
            inner.text, inner.tail = f"{_EDGE}{inner.text or ''}", f"{_EDGE}{inner.tail or ''}"
    text = "".join(element.itertext())
    return re.sub(rf"(?<=[^\s{_EDGE}]){_EDGE}+(?=[^\s{_EDGE}])", " ", text).replace(_EDGE, "")


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]
