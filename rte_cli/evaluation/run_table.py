"""Anyone's run file, as named columns of cells. Their meaning is `answers`' concern."""

import csv
import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.corpus.columns import column_key
from rte_cli.corpus.decoding import decode
from rte_cli.corpus.spelling import KNOWN, plain
from rte_cli.evaluation.run_columns import (
    PROBABILITIES,
    are_fractions,
    are_probabilities,
    bare_positions,
    named_positions,
)

LAYOUTS = (
    "Write `id label`, `id label confidence`, `id gold label confidence` or one label a line, or "
    "add a header."
)

_SAMPLE = 200  # lines, from which the separator and the header are found
_JSON = json.JSONDecoder(parse_float=str)  # cells are text
_RANKED = re.compile(r"\W*ranked\s*:\W*(yes|no)\W*", re.IGNORECASE)
_WORD = re.compile(r"(?:no[nt]?\s+entail\w+|\S+)", re.IGNORECASE)

Rows = dict[int, list[str]]  # by the number of their line, or in a JSON array of their item


@dataclass(frozen=True)
class RunFile:
    places: list[str]  # each line's, to open an error's message
    columns: dict[str, list[str]]  # under the fields of `run_columns`
    ranked: bool
    may_be_gold: bool  # the predictions' column has a name that true labels have too

    def column(self, field: str) -> list[str]:
        """Its cells are empty where the file has no such column."""
        return self.columns.get(field) or [""] * len(self.places)


def read_run_file(path: Path, ids: Collection[str], label_map: Mapping[str, str]) -> RunFile:
    """`ids` tell where an id ends."""
    text = decode(path.read_bytes(), "utf-8", str(path)).replace("\ufeff", "")
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;|"')}
    flags = {n: found[1] for n, line in lines.items() if (found := _RANKED.fullmatch(line))}
    for number in flags:
        del lines[number]
    labels = {*KNOWN, *map(plain, label_map)} - {""}
    is_array = re.match(r'\s*\[\s*\{\s*"', text)
    where = f"{path}, {'item' if is_array else 'line'}"
    if is_array:
        header, rows = _json_rows(dict(enumerate(_from_json(text, str(path)), 1)), where)
    elif re.match(r'\s*\{\s*"', text):
        records = {n: _from_json(line, f"{where} {n}") for n, line in lines.items()}
        header, rows = _json_rows(records, where)
    else:
        try:
            header, rows = _table_rows(lines, ids, labels)
        except csv.Error as error:
            raise RteError(f"{path} is not a run file ({error}). {LAYOUTS}") from None
    if not rows:
        raise RteError(f"{path} holds no predictions. Is it the right file?")
    positions = _positions(header, rows, ids, labels, path)
    _check_cells(rows, positions, len(header) or len(positions), where)
    may_be_gold = _may_be_gold(header, positions)
    if may_be_gold:
        _check_no_other_labels(header, rows, positions, labels, path)
    return RunFile(
        places=[f"{where} {number}" for number in rows],
        columns={field: _column(rows, at) for field, at in positions.items()},
        ranked=any(flag.lower() == "yes" for flag in flags.values()),
        may_be_gold=may_be_gold,
    )


def _table_rows(
    lines: dict[int, str], ids: Collection[str], labels: set[str]
) -> tuple[list[str], Rows]:
    """A header that names the ids may have titles above it. Any other is the first line."""
    mark = _separator(list(islice(lines.values(), _SAMPLE)), ids, labels)
    split = ((n, _split(line, mark, ids)) for n, line in lines.items())
    rows = {n: row for n, row in split if not row[0].startswith("#") or row[0] in ids}
    named = {n: named_positions(rows[n]) for n in islice(rows, _SAMPLE)}
    start = next((n for n in named if "id" in named[n]), min(named, default=0))
    if not named.get(start):
        return [], rows
    return rows[start], {n: row for n, row in rows.items() if n > start and row != rows[start]}


def _separator(sample: list[str], ids: Collection[str], labels: set[str]) -> str:
    """One that gives a header as wide as the rows comes before spaces, which names may hold."""
    tables = {mark: [_split(line, mark, ids) for line in sample] for mark in "\t;,| "}
    headed = [
        mark
        for mark, rows in tables.items()
        if any(len(row) == len(rows[-1]) and len(named_positions(row)) > 1 for row in rows)
    ]
    if headed and headed[0] != " " and _fit(tables[headed[0]], ids, labels) > 1:
        return headed[0]
    return max(tables, key=lambda mark: _fit(tables[mark], ids, labels))


def _split(line: str, mark: str, ids: Collection[str]) -> list[str]:
    if mark == " ":
        return _split_words(line.strip(), ids)
    if '"' in line:
        return [c.strip() for c in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    return [cell.strip() for cell in line.split(mark)]


def _split_words(line: str, ids: Collection[str]) -> list[str]:
    """An id may hold spaces: it is the longest opening that is one."""
    opening = "" if _WORD.fullmatch(line) else line
    while len(parts := opening.rsplit(None, 1)) == 2:
        if (opening := parts[0]) in ids:
            return [opening, *_WORD.findall(line, len(opening))]
    return _WORD.findall(line) or [line]


def _fit(rows: Sequence[list[str]], ids: Collection[str], labels: set[str]) -> int:
    """How many headers, labels and ids a way of splitting the lines brings to light."""
    split = [row for row in rows if len(row) > 1]
    return any(map(named_positions, split)) + sum(
        any(cell in ids for cell in row) + any(plain(cell) in labels for cell in row)
        for row in split
    )


def _from_json(text: str, place: str) -> Any:
    try:
        return _JSON.decode(text)
    except (ValueError, RecursionError) as error:
        raise RteError(
            f"{place}: not JSON ({error}). Give one object a line, or one array of them."
        ) from None


def _json_rows(records: dict[int, Any], where: str) -> tuple[list[str], Rows]:
    first = min(records)
    for number, record in records.items():
        if not isinstance(record, dict) or (number == first and not named_positions([*record])):
            raise RteError(
                f"{where} {number}: not an object with an `id` and a `label`. Give one a pair."
            )
    header = list(dict.fromkeys(chain.from_iterable(records.values())))
    return header, {
        number: ["" if cell is None else str(cell).strip() for cell in map(record.get, header)]
        for number, record in records.items()
    }


def _positions(
    header: list[str], rows: Rows, ids: Collection[str], labels: set[str], path: Path
) -> dict[str, int]:
    number, first = next(iter(rows.items()))
    last_two = re.split(r"[\s;|]+|,(?=\d\.)", " ".join(first).strip())[-2:]
    if not header and len(last_two) == 2 and all(are_fractions([cell]) for cell in last_two):
        raise RteError(
            f"{path}, line {number}: nothing says which class each probability is of. Add a "
            "header with their labels, such as `entailment neutral contradiction`."
        )
    positions = named_positions(header) or bare_positions(list(rows.values()), ids, labels)
    if "label" in positions:
        beside = positions.keys() & PROBABILITIES
        if not are_probabilities({c for field in beside for c in _column(rows, positions[field])}):
            positions = {field: at for field, at in positions.items() if field not in beside}
        cells = set(_column(rows, positions["label"])) - {""}
        if are_fractions(cells) and not labels.issuperset(map(plain, cells)):
            positions["probability"] = positions.pop("label")
    if "id" not in positions:  # the ids may stand under a name of the user's, or pandas' none
        for at, name in enumerate(header):
            cells = set(_column(rows, at))
            distinct = at not in positions.values() and len(cells) == len(rows)
            if distinct and (not name or all(cell in ids for cell in cells)):
                positions["id"] = at
    return positions


def _column(rows: Rows, at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows.values()]


def _check_cells(rows: Rows, positions: dict[str, int], width: int, where: str) -> None:
    needed = {field: positions[field] for field in ("id", "label") if field in positions}
    filled = all(all(_column(rows, at)) for at in needed.values())
    if filled and max(map(len, rows.values())) <= width:
        return
    for number, row in rows.items():
        faults = [f"no {field}" for field, at in needed.items() if at >= len(row) or not row[at]]
        if faults or any(row[width:]):
            written, fault = " ".join(row).strip()[:60], [*faults, "too many cells"][0]
            raise RteError(f"{where} {number}: '{written}' has {fault}. {LAYOUTS}")


def _may_be_gold(header: list[str], positions: dict[str, int]) -> bool:
    if not header or "gold" in positions or "label" not in positions:
        return False
    return not column_key(header[positions["label"]]).startswith("pred")


def _check_no_other_labels(
    header: list[str], rows: Rows, positions: dict[str, int], labels: set[str], path: Path
) -> None:
    """Taking the gold for the prediction would score 100%."""
    for at, name in enumerate(header):
        cells = set() if at in positions.values() else {*_column(rows, at)} - {""}
        all_labels = all(plain(cell) in labels for cell in cells)
        if all_labels and any(KNOWN.get(key, key) for key in map(plain, cells)):
            raise RteError(
                f"{path}: the column '{name[:60]}' holds labels too, so it is unclear which are "
                "predicted. Name that column `prediction`, or the true labels' column `gold`."
            )
