"""What a system answered for each pair, whoever wrote it down and however."""

import logging
from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from math import isfinite, isnan, nan
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.corpus.spelling import read_labels
from rte_cli.evaluation.run_columns import PROBABILITIES, to_number
from rte_cli.evaluation.run_lines import LAYOUTS, RunFile, read_run_file

log = logging.getLogger(__name__)


class Answer(Struct, frozen=True, gc=False):
    place: str  # opens an error's message
    prediction: Prediction  # its gold is what the file claims; its id is empty if it gives none


class _Judgments(NamedTuple):
    labels: list[Label]
    scores: list[float]
    confidences: list[float]


def read_answers(
    path: Path, ids: Collection[str], label_map: Mapping[str, str], *, infer_ranking: bool
) -> list[Answer]:
    """A score or confidence that the file does not give is NaN.

    With `infer_ranking`, a file that has only confidences is ranked from the surest entailment
    down to the surest non-entailment.
    """
    if not path.exists():
        raise RteError(f"There is no run {path.absolute()}. Check the path, or see `rte runs`.")
    run = read_run_file(path, ids, label_map)
    if "label" in run.columns:
        labels, scores, confidences = _from_labels(run, label_map, path)
    else:
        labels, scores, confidences = _from_probabilities(run)
        _check_no_class_is_missing(run, confidences)
        if "probability" in run.columns:
            log.info(f"{path} is read as probabilities of entailment, which holds from 0.5 up.")
    if run.ranked:
        scores = [-float(rank) for rank in range(len(labels))]
    elif infer_ranking and all(map(isnan, scores)):
        signs = {label: 1 if label.entails else -1 for label in Label}
        scores = [signs[label] * c for c, label in zip(confidences, labels, strict=True)]
    golds = read_labels(run.column("gold"), run.places.__getitem__, label_map)
    predictions = map(Prediction, run.column("id"), golds, labels, scores, confidences)
    return list(map(Answer, run.places, predictions))


def _from_labels(run: RunFile, label_map: Mapping[str, str], path: Path) -> _Judgments:
    given = read_labels(run.column("label"), run.places.__getitem__, label_map)
    if None in given:
        place = run.places[given.index(None)]
        raise RteError(f"{place}: no label is predicted. Give every pair one.")
    labels = list(filter(None, given))
    confidences, scores = _numbers(run, "confidence"), _numbers(run, "score")
    unknown = [nan] * len(labels)
    if any(value < 0 for value in confidences):
        log.warning("%s: the confidences are not used, since some are negative.", path)
        confidences = unknown
    if all(map(isnan, confidences)) and not _follow(scores, labels):
        log.warning(
            "%s: the scores are not used, since they are not higher for entailment. If they are "
            "confidences in the label, name the column `confidence`.",
            path,
        )
        scores = unknown
    if run.columns.keys() & PROBABILITIES and all(map(isnan, scores + confidences)):
        return _with_probabilities(run, labels, path)
    return _Judgments(labels, scores, confidences)


def _with_probabilities(run: RunFile, labels: list[Label], path: Path) -> _Judgments:
    """A lone probability beside a label is that of entailment, or else that of the label."""
    likeliest, unknown = _from_probabilities(run), [nan] * len(labels)
    if likeliest.labels == labels:
        return likeliest
    if _follow(likeliest.scores, labels):
        return _Judgments(labels, likeliest.scores, unknown)
    if "probability" in run.columns and min(likeliest.scores) >= 1 / max(len(set(labels)), 3):
        return _Judgments(labels, unknown, likeliest.scores)
    if run.may_be_gold:
        raise RteError(
            f"{path}: the labels do not agree with the probabilities, so it is unclear whether "
            "they are predicted. Name their column `prediction` or `gold`."
        )
    return _Judgments(labels, unknown, unknown)


def _from_probabilities(run: RunFile) -> _Judgments:
    """The likeliest class of each line. Its score is the probability of entailment."""
    classes = {label: _probabilities(run, label) for label in Label if label in run.columns}
    if not classes:
        yes = _probabilities(run, "probability")
        classes = {Label.ENTAILMENT: yes, Label.NON_ENTAILMENT: [1 - value for value in yes]}
    labels, entailing = list(classes), [label.entails for label in classes]
    lines = list(zip(*classes.values(), strict=True))
    return _Judgments(
        [labels[line.index(max(line))] for line in lines],
        [sum(compress(line, entailing)) for line in lines],
        list(map(max, lines)),
    )


def _check_no_class_is_missing(run: RunFile, highest: list[float]) -> None:
    """With two of three classes, what is left of 1 may be more than either has."""
    classes = [label for label in Label if label in run.columns]
    if len(classes) != 2 or Label.NON_ENTAILMENT in classes:
        return
    first, second = (_numbers(run, label) for label in classes)
    for place, one, other, most in zip(run.places, first, second, highest, strict=True):
        if 1 - one - other > most:
            raise RteError(
                f"{place}: {' and '.join(classes)} have only {one + other:.2f} together, so "
                "another class may be likelier. Add its column, or a column `prediction`."
            )


def _probabilities(run: RunFile, field: str) -> list[float]:
    values = _numbers(run, field)
    for place, written, value in zip(run.places, run.column(field), values, strict=True):
        if not 0 <= value <= 1:
            raise RteError(
                f"{place}: '{written}' is no probability. Give one from 0 to 1, or a label and a "
                "column `score`."
            )
    return values


def _numbers(run: RunFile, field: str) -> list[float]:
    if field not in run.columns:
        return [nan] * len(run.places)
    cells = run.column(field)
    try:
        values = list(map(float, cells))
    except ValueError:
        values = list(map(to_number, cells))
    for place, written, value in zip(run.places, cells, values, strict=True):
        if written and not isfinite(value):
            raise RteError(f"{place}: the {field} '{written[:60]}' is not a number. {LAYOUTS}")
    if field in ("confidence", "score") and any(cells) and not all(cells):
        place = run.places[cells.index("")]
        log.warning(f"{place} has no {field}, so the measures that need it are left out.")
    return values


def _follow(scores: Sequence[float], labels: Sequence[Label]) -> bool:
    """Whether no pair that is said to entail scores below one that is not."""
    yes = [score for score, label in zip(scores, labels, strict=True) if label.entails]
    no = [score for score, label in zip(scores, labels, strict=True) if not label.entails]
    return not (yes and no and min(yes) < max(no))
