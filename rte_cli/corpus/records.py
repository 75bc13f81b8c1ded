"""From the records of a file, whatever its format, to checked pairs."""

import json
import logging
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rte_cli.core.errors import RteError
from rte_cli.core.pair import GoldLink, Pair
from rte_cli.corpus.columns import HOW_TO_DECLARE, column_key, find_columns, further_name
from rte_cli.corpus.languages import normalise_language
from rte_cli.corpus.limits import check_pair
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.spelling import KNOWN, plain, read_labels

log = logging.getLogger(__name__)


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]  # under the file's own names


def to_pairs(records: Iterable[Record], file: str, reading: Reading) -> list[Pair]:
    """A pair's declared language is left in its `meta`."""

    notes: dict[str, str] = {}

    @cache
    def layout(names: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str]]:
        columns = find_columns(names, reading.columns)
        if column_key(columns.get("id", "")) == "pairid" and "promptid" in map(column_key, names):
            del columns["id"]  # MultiNLI gives some pairs the same pairID
        for field, name in reading.columns.items():
            if column_key(name) not in map(column_key, names):
                spare = [each for each in names if each not in columns.values()]
                if near := get_close_matches(name, spare, 1, 0.75):
                    raise RteError(f"{file} has no column '{name}'. Did you mean '{near[0]}'?")
                if field in columns:
                    notes[field] = (
                        f"no column '{name}', so its {field} is read from '{columns[field]}'"
                    )
        return columns, {name: further_name(name) for name in names if name not in columns.values()}

    pairs: list[Pair] = []
    written: list[tuple[str, str]] = []
    lines: dict[str, int] = {}
    found: set[str] = set()
    for line, fields in records:
        columns, further = layout(tuple(fields))
        found.update(columns)
        ours = {field: fields[name] for field, name in columns.items()}
        id_ = _text(ours.get("id"))
        where = f"{file}, line {line}, pair {id_[:60] or len(pairs) + 1}"
        if id_ in lines:
            raise RteError(f"{where}: line {lines[id_]} has the same id. Give each pair its own.")
        if id_:
            lines[id_] = line
        for member in ("text", "hypothesis"):
            if member not in ours:
                have = ", ".join(fields) or "nothing"
                raise RteError(
                    f"{where}: no {member} among its fields ({have}). Are the text and the "
                    f"hypothesis called something else? {HOW_TO_DECLARE}"
                )
            if isinstance(ours[member], list | dict):
                raise RteError(f"{where}: the {member} is a list or an object. Give one string.")
        meta = {kept: value for name, kept in further.items() if (value := _text(fields[name]))}
        if language := _text(ours.get("language")):
            meta["language"] = normalise_language(language)
        pair = Pair(id_, _text(ours["text"]), _text(ours["hypothesis"]), meta=meta)
        check_pair(pair, where)
        pairs.append(_with_links(pair, _text(ours.get("links")), where))
        written.append((where, _text(ours.get("label"))))
    if not pairs:
        raise RteError(f"{file} holds no pairs. Is it the right file?")
    for field, name in reading.columns.items():
        if field not in found:
            notes[field] = f"no column '{name}', so its pairs have no {field}"
    for note in notes.values():
        log.warning(f"{file} has {note}.")
    if "label" not in found and (like := _like_labels(pairs)):
        log.warning(
            f"{file} is read as unlabelled. If '{like}' holds its gold labels, say so with "
            f"`--column label={like}`, or with a config `--set data.columns.label={like}`."
        )
    labels = read_labels(written, reading.label_map)
    return [
        replace(pair, label=label, id=pair.id or _free_id(str(number), lines))
        for number, (pair, label) in enumerate(zip(pairs, labels, strict=True), 1)
    ]


def _like_labels(pairs: Sequence[Pair]) -> str | None:
    """A further column that holds only labels. It may as well be a system's, so it is not taken."""
    for name in pairs[0].meta:
        spellings = {plain(pair.meta.get(name, "")) for pair in pairs}
        if spellings <= {*KNOWN, "0", "1", "2"} and any(
            KNOWN.get(each, each) for each in spellings
        ):
            return name
    return None


def _free_id(number: str, taken: dict[str, int]) -> str:
    while number in taken:
        number += "+"
    return number


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _with_links(pair: Pair, written: str, where: str) -> Pair:
    if not written:
        return pair
    try:
        links = msgspec.json.decode(written, type=tuple[GoldLink, ...])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RteError(f"{where}: cannot read gold_links ({error}). Mend or remove them.") from None
    for link in links:
        for (start, end), text in ((link.text, pair.text), (link.hypothesis, pair.hypothesis)):
            if not 0 <= start < end <= len(text):
                raise RteError(
                    f"{where}: the span [{start}, {end}] in gold_links is outside its text. "
                    "Mend or remove it."
                )
    return replace(pair, links=links)
