"""Which column of a run file holds what: by its header, or else by what stands in it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import nan

from rte_cli.core.labels import Label
from rte_cli.corpus.columns import column_key
from rte_cli.corpus.spelling import KNOWN, plain

# The first that a file has wins, so a `label` beside a `prediction` is the gold.
_NAMES = {
    "id": "id pairid idx index uid guid",
    "label": "prediction predictions predicted predictedlabel predlabel pred preds "
    "label judgment judgement decision",
    "gold": "gold goldlabel label",
    "confidence": "confidence",
    "score": "score",
    "probability": "probability probabilities prob probs proba",
}
PROBABILITIES = {"probability", *Label}  # the fields that hold them
_MOST_SPELLINGS = 100  # of labels in one column
_HANS = ["pairid", "goldlabel"]  # the header that its scorer asks for, over predictions
_CLASS = re.compile(r"(probability|proba|prob|p)?\W?(?P<label>[a-z]{7,}?)(probability|prob)?\W?")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?%?")


def named_positions(names: Sequence[str]) -> dict[str, int]:
    """Each field's column; none unless the names are a header.

    The field of one class's probabilities, as under `p_neutral`, is its label.
    """
    keys = list(map(column_key, names))
    if keys == _HANS:
        return {"id": 0, "label": 1}
    free = {key: index for index, key in enumerate(keys)}
    found = {}
    for field, known in _NAMES.items():
        if key := next((key for key in known.split() if key in free), None):
            found[field] = free.pop(key)
    matches = [
        match for match in map(_CLASS.fullmatch, free) if match and KNOWN.get(match["label"])
    ]
    classes = {str(KNOWN[match["label"]]): free[match[0]] for match in matches}
    # With nothing else to show a header, `7 entailment neutral` is a line of labels.
    if (
        found
        or any(match[0] != match["label"] for match in matches)
        or len(classes) == len(keys) > 1
    ):
        if len(classes) > 1:
            return found | classes
        if Label.ENTAILMENT in classes:
            found["probability"] = classes[Label.ENTAILMENT]
    if "score" in found and found.keys().isdisjoint({"label", "probability"}):
        found["probability"] = found.pop("score")
    return found if found.keys() & {"label", "probability"} else {}


def bare_positions(
    rows: Sequence[list[str]], ids: Collection[str], labels: Collection[str]
) -> dict[str, int]:
    """For a file with no header.

    A third column is the prediction if it mostly holds labels, and else the confidence. Where
    labels are numbers, it must hold nothing else: many confidences are 1.
    """
    if all(len(row) == 1 for row in rows):
        return {"label": 0}
    if all(row[0] not in ids and plain(row[0]) in labels for row in rows):
        return {"label": 0, "confidence": 1}
    thirds = Counter(row[2] for row in rows if len(row) > 2).most_common(_MOST_SPELLINGS)
    spellings = {cell: count for cell, count in thirds if plain(cell) in labels}
    needed = len(rows) // 2 + 1 if any(cell[0].isalpha() for cell in spellings) else len(rows)
    gold = ["gold"] if sum(spellings.values()) >= needed else []
    return {field: at for at, field in enumerate(["id", *gold, "label", "confidence"])}


def are_fractions(cells: Collection[str]) -> bool:
    """Whether these are numbers, and not all whole ones, which might be classes."""
    return all(map(_NUMBER.fullmatch, cells)) and any(
        not plain(cell).lstrip("-").isdecimal() for cell in cells
    )


def are_probabilities(cells: Collection[str]) -> bool:
    return are_fractions(cells) and all(0 <= to_number(cell) <= 1 for cell in cells)


def to_number(cell: str) -> float:
    """With a decimal point or comma, or as a percentage. NaN if it is no number."""
    try:
        value = float(cell.replace(",", ".").removesuffix("%"))
    except ValueError:
        return nan
    return value / 100 if cell.endswith("%") else value
