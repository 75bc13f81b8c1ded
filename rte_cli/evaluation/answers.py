"""What a system answered for each pair, from the columns of its run file."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import compress
from math import isfinite, isnan, nan
from typing import NamedTuple

from msgspec import Struct

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.corpus.spelling import KNOWN, plain, read_labels
from rte_cli.evaluation.run_columns import Columns, to_number
from rte_cli.evaluation.run_table import LAYOUTS, RunTable

log = logging.getLogger(__name__)

_OF_THE_PAIR = ("id", "gold", "text", "hypothesis")
_ROUNDING = 0.02  # by which written probabilities may miss 1


class Answer(Struct, frozen=True, gc=False):
    place: str  # opens an error's message
    prediction: Prediction  # its gold is what the file claims; its id is empty if it gives none
    text: str = ""
    hypothesis: str = ""


class Judgment(NamedTuple):
    label: Label
    score: float = nan
    confidence: float = nan
    probabilities: dict[Label, float] = {}


def read_answers(
    table: RunTable, columns: Columns, label_map: Mapping[str, str], *, infer_ranking: bool
) -> list[Answer]:
    """Reads an answer from each row. A score or confidence that the file does not give is NaN.

    With `infer_ranking`, a file that has only confidences is ranked from the surest entailment
    down to the surest non-entailment.
    """
    places = table.places
    if "prediction" in columns:
        judgments = _from_labels(columns, places, label_map)
    else:
        judgments = _from_probabilities(columns, places)
        if "probability" in columns:
            log.info("The numbers are read as probabilities of entailment, true from 0.5 up.")
    labels, scores, confidences, shares = zip(*judgments, strict=True)
    if table.ranked:
        scores = tuple(-float(rank) for rank in range(len(labels)))
    elif infer_ranking and all(map(isnan, scores)):
        scores = tuple(j.confidence if j.label.entails else -j.confidence for j in judgments)
    ids, written, *texts = (columns.get(field, [""] * len(places)) for field in _OF_THE_PAIR)
    golds = read_labels(written, places.__getitem__, label_map)
    predictions = map(Prediction, ids, golds, labels, scores, confidences, shares)
    return list(map(Answer, places, predictions, *texts))


def predicted_labels(
    cells: Sequence[str], places: Sequence[str], label_map: Mapping[str, str]
) -> list[Label]:
    """Reads the labels. A pair is unanswered if its cell says so, or is mapped to null."""
    label_map = {Label.UNANSWERED: "null", **label_map}
    silent = {plain(spelling) for spelling, label in label_map.items() if not KNOWN[plain(label)]}
    labels = read_labels(cells, places.__getitem__, label_map)
    for place, cell, label in zip(places, cells, labels, strict=True):
        if not label and plain(cell) not in silent:
            raise RteError(f"{place}: no label is predicted. Give one, or write `unanswered`.")
    return [label or Label.UNANSWERED for label in labels]


def likeliest(labels: Sequence[Label], probabilities: Sequence[float]) -> Judgment:
    """Gives the first of the likeliest classes. Its score is the probability of entailment."""
    entailed = sum(compress(probabilities, (label.entails for label in labels)))
    shares = dict.fromkeys(labels, 0.0)
    for label, probability in zip(labels, probabilities, strict=True):
        shares[label] += probability
    return Judgment(labels[probabilities.index(most := max(probabilities))], entailed, most, shares)


def _from_labels(
    columns: Columns, places: list[str], label_map: Mapping[str, str]
) -> list[Judgment]:
    labels = predicted_labels(columns["prediction"], places, label_map)
    confidences, scores = (_numbers(columns, field, places) for field in ("confidence", "score"))
    if any(value < 0 for value in confidences):
        log.warning(f"{places[0]} on: the confidences are not used, since some are negative.")
        confidences = [nan] * len(labels)
    if not all(map(isnan, confidences)):
        return list(map(Judgment, labels, scores, confidences, _distributions(columns, places)))
    if "score" not in columns and columns.keys() & {"probability", *Label}:
        with suppress(RteError):  # they are logits, or lists of numbers
            implied = _from_probabilities(columns, places)
            if [each.label for each in implied] == labels:
                return implied
        log.warning(
            f"{places[0]} on: the probabilities are not used, since they give other labels."
        )
    yes = [score for score, label in zip(scores, labels, strict=True) if label.entails]
    no = [score for score, label in zip(scores, labels, strict=True) if not label.entails]
    if yes and no and min(yes) < max(no):
        log.warning(
            f"{places[0]} on: the scores are not used, since they are not higher for entailment. "
            "If they are confidences in the label, write `--column confidence=NAME`."
        )
        return list(map(Judgment, labels))
    return list(map(Judgment, labels, scores, confidences, _distributions(columns, places)))


def _distributions(columns: Columns, places: list[str]) -> list[dict[Label, float]]:
    """Gives each row's probabilities of the classes, where it has some that add up to 1."""
    classes = {label: list(map(to_number, columns[label])) for label in Label if label in columns}
    rows = [{label: cells[at] for label, cells in classes.items()} for at in range(len(places))]
    return [
        row if abs(sum(row.values()) - 1) < _ROUNDING and min(row.values()) >= 0 else {}
        for row in rows
    ]


def _from_probabilities(columns: Columns, places: list[str]) -> list[Judgment]:
    labels = [label for label in Label if label in columns]
    classes = [_numbers(columns, label, places) for label in labels]
    if not labels:
        yes = _numbers(columns, "probability", places)
        labels, classes = [Label.ENTAILMENT, Label.NON_ENTAILMENT], [yes, [1 - p for p in yes]]
    rows = list(zip(*classes, strict=True))
    for place, row in zip(places, rows, strict=True):
        # With a class left out, what remains of 1 may be more than any that is given.
        if not all(0 <= value <= 1 for value in row) or 1 - sum(row) > max(row):
            raise RteError(
                f"{place}: these are not the probabilities of all the classes. Give numbers from 0 "
                "to 1 that add up to 1, or the columns `prediction` and `score`."
            )
    return [likeliest(labels, row) for row in rows]


def _numbers(columns: Columns, field: str, places: list[str]) -> list[float]:
    if not (cells := columns.get(field)):
        return [nan] * len(places)
    values = list(map(to_number, cells))
    for place, written, value in zip(places, cells, values, strict=True):
        if written and not isfinite(value):
            raise RteError(f"{place}: the {field} '{written[:60]}' is not a number. {LAYOUTS}")
    if field in ("confidence", "score") and any(cells) and not all(cells):
        place = places[cells.index("")]
        log.warning(f"{place} has no {field}, so the measures that need it are left out.")
    return values
