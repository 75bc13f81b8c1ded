"""Which column of a run file holds what: by an official layout, by its name, or by `--column`.

Taking the gold labels for the predictions would score 100%, so a column is never chosen by a guess.
"""

import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import isnan, nan
from pathlib import Path

import msgspec

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.corpus.columns import column_key, find_columns
from rte_cli.corpus.spelling import KNOWN, plain
from rte_cli.evaluation.run_table import LAYOUTS, RunTable

log = logging.getLogger(__name__)

_NAMES = {
    "prediction": "prediction predictions predicted predictedlabel predlabel pred preds ypred",
    "gold": "gold goldlabel truelabel ytrue",
    "confidence": "confidence",
    "score": "score",
    "probability": "probability probabilities prob probs proba",
}
RUN_FIELDS = tuple(_NAMES)  # that `--column` names in a run file alone
HOW_TO_NAME = "Name the column of predicted labels with `--column prediction=NAME`."

_LABELS = ("label", "judgment", "judgement", "decision")  # names of gold labels and predictions
_HANS = ["pairid", "goldlabel"]  # the header that its scorer asks for, over predictions
_OURS = {"id", "gold", "label", "score", "confidence"}  # the keys of predictions.jsonl
_BARE = {
    1: "prediction",
    2: "id prediction",
    3: "id gold prediction",
    4: "id gold prediction confidence",
}
_CLASS = re.compile(r"(probability|proba|prob|p)?\W?(?P<label>[a-z]{7,}?)(probability|prob)?\W?")


Columns = dict[str, Sequence[str]]  # by field, or for a class's probabilities by its label


def bare_columns(table: RunTable, label_map: Mapping[str, str], path: Path) -> Columns:
    """Names the columns of a file with no header.

    A third column of numbers is a confidence, unless the user has mapped the numbers to labels.
    """
    if (layout := _BARE.get(len(table.columns))) is None:
        raise RteError(f"{path} has {len(table.columns)} columns and no header. {LAYOUTS}")
    if len(table.columns) == 3 and _are_quantities(table.columns[2], label_map):
        layout = "id prediction confidence"
        if {"0", "1"} <= set(table.columns[2]) <= {"0", "1", "2"}:
            raise RteError(
                f"{path}: its third column may hold confidences, or predictions beside the gold "
                "labels. Map its numbers with --label-map, or add the header `id prediction "
                "confidence`."
            )
    columns = dict(zip(layout.split(), table.columns, strict=True))
    if any(_are_fractions(cells, label_map) for cells in table.columns[:-1]) and all(
        _are_quantities(cells, label_map) for cells in table.columns[-2:]
    ):
        raise RteError(
            f"{path}: nothing says which class each probability is of. Add a header with their "
            "labels, such as `id entailment neutral contradiction`."
        )
    return _with_probabilities(columns, label_map)


def named_columns(
    table: RunTable, declared: Mapping[str, str], label_map: Mapping[str, str], path: Path
) -> tuple[Columns, bool]:
    """Gives the columns, and whether their predictions may yet be a copy of the gold labels.

    A `label` is the gold beside a `prediction`, and the prediction where nothing else can be.
    """
    header = table.header
    if list(map(column_key, header)) == _HANS:
        return dict(zip(("id", "prediction"), table.columns, strict=True)), False
    found = _positions(header, declared, path)
    free = {name: at for at, name in enumerate(header) if at not in found.values()}
    label = next((name for name in free if column_key(name) in _LABELS), None)
    named = "prediction" in found or "probability" in found.keys() & declared.keys()
    if label and not (named and "gold" in found):
        found["gold" if named else "prediction"] = free.pop(label)
    unread = [name for name in free if name]
    alone = not unread and found.keys() & {"prediction", "probability"}
    if not (named or alone or set(header) >= _OURS or (found.keys() & set(Label) and not label)):
        raise RteError(
            f"{path}: it is unclear which of its columns holds the predictions: "
            f"{', '.join(header)[:300]}. {HOW_TO_NAME} For the probability of entailment, write "
            "`--column probability=NAME`."
        )
    unread = [name for name in unread if any(table.columns[free[name]])]
    if unread and found.keys().isdisjoint({"id", "hypothesis", "gold"}):
        raise RteError(
            f"{path} has no ids or texts, unless they are in {', '.join(unread)[:300]}. Name them "
            "with `--column id=NAME`, or `--column text=NAME --column hypothesis=NAME`. If the "
            "rows are in the corpus's order, remove those columns."
        )
    doubtful = not named and "gold" not in found and bool(found.keys() - {"id", "prediction"})
    if not header[0]:  # pandas gives its index no name
        found.setdefault("id", 0)
    columns = {field: table.columns[at] for field, at in found.items()}
    return _with_probabilities(columns, label_map), bool(label) and doubtful


def to_number(cell: str) -> float:
    """Reads a number with a decimal point or comma, or a percentage. Anything else is NaN."""
    try:
        value = float(cell.replace(",", ".").removesuffix("%"))
    except ValueError:
        return nan
    return value / 100 if cell.endswith("%") else value


def _positions(header: list[str], declared: Mapping[str, str], path: Path) -> dict[str, int]:
    """Finds each field's column.

    A declared one that is absent may be another file's, and is skipped.
    """
    keys = list(map(column_key, header))
    found = {}
    for field in RUN_FIELDS:
        if field in declared and column_key(declared[field]) in keys:
            found[field] = keys.index(column_key(declared[field]))
        elif field in declared:
            log.warning(f"{path} has no column '{declared[field]}'.")
    for field in (field for field in RUN_FIELDS if field not in found):
        names = _NAMES[field].split()
        for at in (at for at, key in enumerate(keys) if key in names and at not in found.values()):
            if found.setdefault(field, at) != at:
                raise RteError(
                    f"{path}: both '{header[found[field]]}' and '{header[at]}' may hold the "
                    f"{field}. Choose one with `--column {field}=NAME`."
                )
    free = [name for at, name in enumerate(header) if at not in found.values()]
    pair = find_columns(free, {f: name for f, name in declared.items() if not name.isdecimal()})
    # A lone `text` may as well be a prompt, or what a model wrote.
    members = ("text", "hypothesis") if "hypothesis" in pair else ()
    found |= {field: header.index(pair[field]) for field in ("id", *members) if field in pair}
    matches = (_CLASS.fullmatch(column_key(name)) for name in free)
    classes = {
        str(KNOWN[match["label"]]): keys.index(match[0])
        for match in matches
        if match and KNOWN.get(match["label"])
    }
    if len(classes) > 1:
        return found | classes
    # A lone `entailment` is what RTE's own files call the gold label.
    if (at := classes.get(Label.ENTAILMENT, -1)) >= 0 and keys[at] not in KNOWN:
        found.setdefault("probability", at)
    return found


def _with_probabilities(columns: Columns, label_map: Mapping[str, str]) -> Columns:
    """Takes fractions in the place of predicted labels as probabilities of entailment."""
    if _are_fractions(columns.get("prediction", ()), label_map):
        columns["probability"] = columns.pop("prediction")
    with suppress(msgspec.DecodeError):  # unless they are objects, as in predictions.jsonl
        cells = columns.get("probability", ())
        rows = [msgspec.json.decode(cell or "{}", type=dict[str, float]) for cell in cells]
        labels = {name: KNOWN.get(plain(name)) for row in rows for name in row}
        if len(set(labels.values())) == len(labels) > 1 and all(labels.values()):
            del columns["probability"]
            for name, label in labels.items():
                columns[str(label)] = [str(row.get(name, "")) for row in rows]
    return columns


def _are_fractions(cells: Sequence[str], label_map: Mapping[str, str]) -> bool:
    """Tells whether the cells are numbers that are not all whole. Whole ones might be classes."""
    return _are_quantities(cells, label_map) and any(to_number(cell) % 1 > 0 for cell in cells)


def _are_quantities(cells: Sequence[str], label_map: Mapping[str, str]) -> bool:
    """Tells whether the cells open with a number, and are not all mapped to labels."""
    if not cells or isnan(to_number(cells[0])):
        return False
    return not set(map(plain, label_map)).issuperset(map(plain, cells))
