"""The lines of anyone's run file, as named cells. Their meaning is `answers`' concern."""

import csv
import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from rte_cli.core.errors import RteError
from rte_cli.corpus.columns import column_key
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.spelling import KNOWN, plain

LAYOUTS = "Write `id label`, `id label confidence` or `id gold label confidence`, or add a header."

# The first that a file has wins, so a `label` beside a `prediction` is the gold.
_NAMES = {
    "id": "id pairid idx index",
    "label": "prediction predictions predicted predictedlabel predlabel pred "
    "label judgment judgement decision",
    "gold": "gold goldlabel label",
    "confidence": "confidence",
    "score": "score",
}
_RANKED = re.compile(r"\W*ranked\s*:\W*(yes|no)\W*", re.IGNORECASE)
_WORD = re.compile(r"(?:no[nt]?\s+entail\w+|\S+)", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: dict[str, str]  # id and label, and any of gold, confidence and score
    unread: dict[str, str]  # the other cells by column, where `label` might be the gold


def read_lines(
    path: Path, ids: Collection[str], label_map: Mapping[str, str]
) -> tuple[list[Line], bool]:
    """The lines, and whether they declare themselves ranked. `ids` tell where an id ends."""
    text = decode(path.read_bytes(), "utf-8", str(path)).replace("\ufeff", "")
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;|"')}
    flags = {n: found[1] for n, line in lines.items() if (found := _RANKED.fullmatch(line))}
    lines = {n: line for n, line in lines.items() if n not in flags}
    labels = {*KNOWN, *map(plain, label_map)} - {""}
    if re.match(r'\s*\[?\s*\{\s*"', text):
        objects = [_json_line(n, line, f"{path}, line {n}") for n, line in lines.items()]
        return _unambiguous(objects, labels, path), False
    try:
        rows = max(
            ({n: _split(line, mark, ids) for n, line in lines.items()} for mark in "\t;,| "),
            key=lambda rows: _fit(rows.values(), ids, labels),
        )
    except csv.Error as error:
        raise RteError(f"{path} is not a run file ({error}). {LAYOUTS}") from None
    rows = {n: row for n, row in rows.items() if row[0] in ids or not row[0].startswith("#")}
    ranked = any(flag.lower() == "yes" for flag in flags.values())
    return _unambiguous(_named(rows, labels, path), labels, path), ranked


def _unambiguous(lines: list[Line], labels: set[str], path: Path) -> list[Line]:
    """Taking the gold for the prediction would score 100%."""
    for name in lines[0].unread if lines else ():
        cells = {plain(line.unread.get(name, "")) for line in lines} - {""}
        if cells <= labels and any(KNOWN.get(cell, cell) for cell in cells):
            raise RteError(
                f"{path}: the column '{name[:60]}' holds labels too, so it is unclear which are "
                "predicted. Name that column `prediction`, or the true labels' column `gold`."
            )
    return lines


def _unread(names: list[str], cells: list[str], positions: dict[str, int]) -> dict[str, str]:
    if not names or "gold" in positions or column_key(names[positions["label"]]).startswith("pred"):
        return {}
    others = enumerate(zip(names, cells, strict=False))
    return dict(cell for at, cell in others if at not in positions.values())


def _split(line: str, mark: str, ids: Collection[str]) -> list[str]:
    if mark != " ":
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        return [cell.strip() for cell in cells]
    ends = [word.end() for word in re.finditer(r"\S+", line)][:-1] or [len(line)]
    end = next((end for end in reversed(ends) if line[:end].strip() in ids), ends[0])
    return [line[:end].strip(), *_WORD.findall(line, end)]


def _fit(rows: Collection[list[str]], ids: Collection[str], labels: set[str]) -> int:
    """How many headers, labels and ids a way of splitting the lines brings to light."""
    return any(map(_positions, rows)) + sum(
        any(cell in ids for cell in row) + any(plain(cell) in labels for cell in row)
        for row in rows
        if len(row) > 1
    )


def _positions(names: list[str]) -> dict[str, int]:
    free = {column_key(name): index for index, name in enumerate(names)}
    found = {}
    for field, keys in _NAMES.items():
        if key := next((key for key in keys.split() if key in free), None):
            found[field] = free.pop(key)
    return found if {"id", "label"} <= found.keys() else {}


def _named(rows: dict[int, list[str]], labels: set[str], path: Path) -> list[Line]:
    """Above a header there may be titles. With no header, every line is a pair's."""
    start = next((n for n, row in rows.items() if _positions(row)), None)
    header = rows[start] if start else []
    if start:
        positions, width = _positions(header), len(header)
        rows = {n: row for n, row in rows.items() if n > start and row != header}
    else:
        positions = _bare_positions(list(rows.values()), labels)
        width = len(positions)
    lines = []
    for number, row in rows.items():
        cells = {field: row[at] if at < len(row) else "" for field, at in positions.items()}
        faults = [f"no {field}" for field in ("id", "label") if not cells[field]]
        if faults or any(row[width:]):
            written, fault = " ".join(row).strip()[:60], [*faults, "too many cells"][0]
            raise RteError(f"{path}, line {number}: '{written}' has {fault}. {LAYOUTS}")
        lines.append(Line(number, cells, _unread(header, row, positions)))
    return lines


def _bare_positions(rows: list[list[str]], labels: set[str]) -> dict[str, int]:
    """A third column is the prediction if it mostly holds labels, and else the confidence.

    Where labels are numbers, it must hold nothing else: many confidences are 1.
    """
    thirds = [row[2] for row in rows if len(row) > 2 and plain(row[2]) in labels]
    needed = len(rows) // 2 + 1 if any(cell[0].isalpha() for cell in thirds) else len(rows)
    gold = ["gold"] if len(thirds) >= needed else []
    return {field: at for at, field in enumerate(["id", *gold, "label", "confidence"])}


def _json_line(number: int, line: str, where: str) -> Line:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise RteError(f"{where}: not JSON ({error}). Give one object a line.") from None
    if not isinstance(record, dict) or not (positions := _positions(list(record))):
        raise RteError(f"{where}: not an object with an `id` and a `label`. Give one a line.")
    values = ["" if value is None else str(value).strip() for value in record.values()]
    cells = {field: values[at] for field, at in positions.items()}
    return Line(number, cells, _unread(list(record), values, positions))
