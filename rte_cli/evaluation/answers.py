"""What a system answered for each pair, whoever wrote it down and however."""

import logging
from collections.abc import Collection, Mapping, Sequence
from math import isfinite, isnan, nan
from pathlib import Path
from typing import NamedTuple

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.corpus.spelling import read_labels
from rte_cli.evaluation.run_lines import LAYOUTS, Line, read_lines

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    place: str  # opens an error's message
    prediction: Prediction  # its gold is what the file claims


def read_answers(
    path: Path, ids: Collection[str], label_map: Mapping[str, str], *, infer_ranking: bool
) -> list[Answer]:
    """A score or confidence that the file does not give is NaN.

    With `infer_ranking`, a file that has only confidences is ranked from the surest entailment
    down to the surest non-entailment.
    """
    if not path.exists():
        raise RteError(f"There is no run {path.absolute()}. Check the path, or see `rte runs`.")
    lines, is_ranked = read_lines(path, ids, label_map)
    if not lines:
        raise RteError(f"{path} holds no predictions. Is it the right file?")
    places = [f"{path}, line {line.number}" for line in lines]

    def column(field: str) -> list[Label | None]:
        cells = (line.cells.get(field, "") for line in lines)
        return read_labels(list(zip(places, cells, strict=True)), label_map)

    labels = []
    for place, label in zip(places, column("label"), strict=True):
        if label is None:
            raise RteError(f"{place}: no label is predicted. Give every pair one.")
        labels.append(label)
    confidences, scores = (_numbers(lines, field, path) for field in ("confidence", "score"))
    unknown = [nan] * len(lines)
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
    if is_ranked:
        scores = [-float(rank) for rank in range(len(lines))]
    elif infer_ranking and all(map(isnan, scores)):
        scores = [c if label.entails else -c for c, label in zip(confidences, labels, strict=True)]
    fields = zip(lines, column("gold"), labels, scores, confidences, strict=True)
    return [
        Answer(place, Prediction(line.cells["id"], gold, label, score, confidence))
        for place, (line, gold, label, score, confidence) in zip(places, fields, strict=True)
    ]


def _numbers(lines: Sequence[Line], field: str, path: Path) -> list[float]:
    values = []
    for number, cells, _ in lines:
        written = cells.get(field, "")
        try:
            value = float(written.replace(",", ".").removesuffix("%") or nan)
        except ValueError:
            value = nan
        if written and not isfinite(value):
            raise RteError(
                f"{path}, line {number}: the {field} '{written[:60]}' is not a number. {LAYOUTS}"
            )
        values.append(value / 100 if written.endswith("%") else value)
    return values


def _follow(scores: Sequence[float], labels: Sequence[Label]) -> bool:
    """Whether no pair that is said to entail scores below one that is not."""
    yes = [score for score, label in zip(scores, labels, strict=True) if label.entails]
    no = [score for score, label in zip(scores, labels, strict=True) if not label.entails]
    return not (yes and no and min(yes) < max(no))
