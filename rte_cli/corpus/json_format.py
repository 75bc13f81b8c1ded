"""JSON Lines, and the same objects in one array."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.limits import MAX_NESTING, too_deep
from rte_cli.corpus.records import Record

_SPACE = re.compile(r"[\s\ufeff]*")
_SPACE_OR_COMMA = re.compile(r"[\s,]*")


def read_json(data: bytes, file: str) -> Iterator[Record]:
    """Decodes one object at a time, in an array too, so that each has its line."""
    text = decode(data, "utf-8", file).rstrip()
    position, end, gap = 0, len(text), _SPACE
    if text.lstrip().startswith("[") and text.endswith("]"):
        position, end, gap = text.index("[") + 1, end - 1, _SPACE_OR_COMMA
    decoder = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=lambda _: None)
    line, counted = 1, 0
    while (skipped := gap.match(text, position)) and (start := skipped.end()) < end:
        line, counted = line + text.count("\n", counted, start), start
        where = f"{file}, line {line}"
        try:
            value, position = decoder.raw_decode(text, start)
        except RecursionError:
            raise too_deep(where) from None
        except ValueError as error:
            cause = error.msg.removesuffix(" at") if hasattr(error, "msg") else error
            raise RteError(
                f"{where}: broken JSON ({cause}). Mend it, or get the file again if it was cut off."
            ) from None
        if not isinstance(value, dict):
            raise RteError(f"{where}: not a JSON object. Write each pair as one object on a line.")
        if _depth(value) > MAX_NESTING:
            raise too_deep(where)
        yield Record(line, value)


def _unique(items: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in items:
        if key in fields:
            raise ValueError(f"the key '{key}' is repeated")
        fields[key] = value
    return fields


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, list | dict)]:
        depth += 1
        level = [x for item in level for x in (item.values() if isinstance(item, dict) else item)]
    return depth
