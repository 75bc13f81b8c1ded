"""From the records of a file, whatever its format, to checked pairs."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import Any

import msgspec

from rte_cli.core.errors import RteError, suggest
from rte_cli.core.labels import Label
from rte_cli.core.pair import GoldLink, Pair
from rte_cli.corpus.columns import (
    HOW_TO_DECLARE,
    column_key,
    find_columns,
    further_name,
    rival_of_question,
)
from rte_cli.corpus.languages import normalise_language
from rte_cli.corpus.limits import check_pair
from rte_cli.corpus.passages import joined_passages
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.records import Record, text_of
from rte_cli.corpus.selection import Condition
from rte_cli.corpus.spelling import KNOWN, is_label, plain, read_labels
from rte_cli.corpus.splits import split_column

log = logging.getLogger(__name__)

_VERDICT_COLUMNS = {"answer", "assignmentstatus", "status"}  # Prodigy's, MTurk's, and others'
_TURNED_DOWN = {"reject", "rejected", "ignore", "ignored", "discarded", "skipped"}


@dataclass(frozen=True, slots=True)
class _Row:
    """A record, with what its columns mean."""

    number: int  # in the whole file, so that a selection does not change it
    record: Record
    columns: dict[str, str]  # our field -> the file's name for it
    further: dict[str, str]  # each other column -> its name in a pair's `meta`

    def field(self, field: str) -> str:
        return text_of(self.record.fields[self.columns[field]]) if field in self.columns else ""

    def where(self, file: str) -> str:
        return f"{file}, {self.record.place}, pair {self.field('id')[:60] or self.number}"

    def meta(self) -> dict[str, str]:
        fields = self.record.fields
        meta = {kept: text for name, kept in self.further.items() if (text := _note(fields[name]))}
        if question := self.field("question"):
            meta["question"] = question
        if language := self.field("language"):
            meta["language"] = normalise_language(language)
        return meta


def _note(value: Any) -> str:
    """Gives a further column's value as text.

    Bytes that are no text, as in a checksum, are escaped.
    """
    return text_of(value.decode(errors="backslashreplace") if isinstance(value, bytes) else value)


def to_pairs(
    records: Iterable[Record], file: str, reading: Reading, conditions: Sequence[Condition] = ()
) -> list[Pair]:
    """Makes pairs of the records. A pair's declared language is left in its `meta`."""
    named = [*reading.columns.values(), *(condition.column for condition in conditions)]
    if paths := [name for name in named if "." in name]:
        records = (record.opened(paths) for record in records)
    rows = list(_rows(_with_all_fields(records) if reading.any_size else records, file, reading))
    if not rows:
        raise RteError(f"{file} holds no pairs. Is it the right file?")
    _note_absent_columns(rows, file, reading)
    spellings = {row.field("label") for row in rows}
    taken = {row.field("id") for row in rows}
    for condition in conditions:
        rows = _selected(rows, condition, file)
    _check_ids(rows, file)
    _check_verdicts(rows, file, conditions)
    written = [row.field("label") for row in rows]
    labels = read_labels(written, lambda at: rows[at].where(file), reading.label_map, spellings)
    pairs = [
        _pair(
            row,
            row.field("id") or free_id(str(row.number), taken),
            label,
            row.where(file),
            reading.any_size,
        )
        for row, label in zip(rows, labels, strict=True)
    ]
    if not any("label" in row.columns for row in rows) and (like := _like_labels(pairs)):
        log.warning(
            f"{file} is read as unlabelled. If '{like}' holds its gold labels, say so with "
            f"`--column label={like}`, or with a config `--set data.columns.label={like}`."
        )
    return pairs


def _with_all_fields(records: Iterable[Record]) -> list[Record]:
    """Gives each record the fields that only others have, since a log may omit an empty one."""
    listed = list(records)
    blank = dict.fromkeys(name for record in listed for name in record.fields)
    return [record._replace(fields=blank | record.fields) for record in listed]


def _rows(records: Iterable[Record], file: str, reading: Reading) -> Iterator[_Row]:
    @cache
    def layout(names: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str]]:
        columns = find_columns(names, reading.columns)
        if column_key(columns.get("id", "")) == "pairid" and "promptid" in map(column_key, names):
            del columns["id"]  # MultiNLI gives some pairs the same pairID
        spare = [name for name in names if name not in columns.values()]
        if "hypothesis" not in reading.columns and (other := rival_of_question(columns, spare)):
            raise RteError(
                f"{file}: '{columns['hypothesis']}' may be a question, and the hypothesis another "
                f"column. Say which it is, as with `--column hypothesis={other}`, or with a config "
                f"`--set data.columns.hypothesis={other}`."
            )
        for name in reading.columns.values():
            absent = column_key(name) not in map(column_key, names)
            if absent and (near := get_close_matches(name, spare, 1, 0.75)):
                raise RteError(f"{file} has no column '{name}'. Did you mean '{near[0]}'?")
        return columns, {name: further_name(name) for name in spare}

    for number, record in enumerate(records, 1):
        row = _Row(number, record, *layout(tuple(record.fields)))
        for member in ("text", "hypothesis"):
            if member not in row.columns:
                raise RteError(
                    f"{row.where(file)}: no {member} among its fields "
                    f"({', '.join(_paths(record.fields))[:300] or 'nothing'}). Are the text and "
                    f"the hypothesis called something else? {HOW_TO_DECLARE}"
                )
        yield row


def _paths(fields: dict[str, Any]) -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, dict) and value:
            yield from (f"{name}.{path}" for path in _paths(value))
        else:
            yield name


def _note_absent_columns(rows: Sequence[_Row], file: str, reading: Reading) -> None:
    for field, name in reading.columns.items():
        used = {row.columns[field] for row in rows if field in row.columns}
        if not used:
            log.warning(f"{file} has no column '{name}', so its pairs have no {field}.")
        elif others := sorted(each for each in used if column_key(each) != column_key(name)):
            log.warning(
                f"{file} has no column '{name}', so its {field} is read from '{others[0]}'."
            )


def _selected(rows: Sequence[_Row], condition: Condition, file: str) -> list[_Row]:
    """Gives the rows that meet a condition. It may name a column as the file does, or as we do."""
    names = {name: name for row in rows for name in row.record.fields}
    known = rows[0].columns | names
    keyed = {column_key(alias): name for alias, name in known.items()}
    if (name := keyed.get(column_key(condition.column))) is None:
        raise RteError(
            f"{file} has no column '{condition.column}' to select by. "
            f"{suggest(condition.column, known)}"
        )
    values = [{text_of(row.record.fields.get(name))} for row in rows]
    if name == rows[0].columns.get("language"):
        values = [each | set(map(normalise_language, each)) for each in values]
    wanted = condition.matching(set().union(*values), file)
    return [row for row, each in zip(rows, values, strict=True) if each & wanted]


def _check_ids(rows: Sequence[_Row], file: str) -> None:
    first: dict[str, _Row] = {}
    for row in rows:
        if (id_ := row.field("id")) and (other := first.setdefault(id_, row)) is not row:
            remedy = "Give each pair its own."
            by_language = row.field("language") != other.field("language")
            part = row.columns.get("language") if by_language else None
            if part := part or split_column([other.meta(), row.meta()]):
                value = text_of(other.record.fields.get(part))
                kind = "language" if by_language else "split"
                remedy = f"Each {kind} has its own ids, so select one: {file}@{part}={value}"
            raise RteError(f"{row.where(file)}: {other.record.place} has the same id. {remedy}")


def _check_verdicts(rows: Sequence[_Row], file: str, conditions: Sequence[Condition]) -> None:
    """Raises for a label that a reviewer turned down. Annotation tools export those too."""
    columns = _VERDICT_COLUMNS - {column_key(each.column) for each in conditions}
    verdicts = {
        name for name in {n for row in rows for n in row.further} if column_key(name) in columns
    }
    for row, name in product(rows, sorted(verdicts)):
        verdict = text_of(row.record.fields.get(name))
        if verdict.casefold() in _TURNED_DOWN and row.field("label"):
            others = {text_of(each.record.fields.get(name)) for each in rows}
            kept = sorted(each for each in others if each and each.casefold() not in _TURNED_DOWN)
            remedy = f"Select the rows to use: {file}@{name}={','.join(kept[:5]) or 'VALUE'}"
            if name == "answer" and {plain(each.field("label")) for each in rows} == {"entailment"}:
                remedy += (
                    "\nIf to reject a pair was to deny its entailment, give `--column label=answer "
                    "--label-map accept=entailment,reject=non-entailment,ignore=null`."
                )
            raise RteError(
                f"{row.where(file)}: its '{name}' is '{verdict}', so its label may not hold. "
                f"{remedy}"
            )


def _pair(row: _Row, id_: str, label: Label | None, where: str, any_size: bool) -> Pair:
    passages = joined_passages(row.record.fields[row.columns["text"]])
    for member in ("text", "hypothesis") if passages is None else ("hypothesis",):
        if isinstance(row.record.fields[row.columns[member]], list | dict):
            raise RteError(
                f"{where}: the {member} is a list or an object. Give one string, or the path to "
                f"one: `--column {member}={row.columns[member]}.KEY`."
            )
    text, hypothesis = row.field("text") if passages is None else passages, row.field("hypothesis")
    links = _links(row.field("links"), text, hypothesis, where)
    pair = Pair(id_, text, hypothesis, label, row.meta(), links)
    check_pair(pair, where, any_size)
    return pair


def _links(written: str, text: str, hypothesis: str, where: str) -> tuple[GoldLink, ...] | None:
    if not written:
        return None
    try:
        links = msgspec.json.decode(written, type=tuple[GoldLink, ...])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RteError(f"{where}: cannot read gold_links ({error}). Mend or remove them.") from None
    for link in links:
        for (start, end), member in ((link.text, text), (link.hypothesis, hypothesis)):
            if not 0 <= start < end <= len(member):
                raise RteError(
                    f"{where}: the span [{start}, {end}] in gold_links is outside its text. "
                    "Mend or remove it."
                )
    return links


def _like_labels(pairs: Sequence[Pair]) -> str | None:
    """Names a further column that holds only labels.

    It is not read as the gold labels, since it may hold a system's answers.
    """
    for name in pairs[0].meta:
        spellings = {pair.meta.get(name, "") for pair in pairs}
        if all(map(is_label, spellings)) and any(KNOWN.get(plain(s), s) for s in spellings):
            return name
    return None


def free_id(number: str, taken: set[str]) -> str:
    while number in taken:
        number += "+"
    return number
