"""Run folders and run files, brought to the same pairs and the same task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.corpus.corpus import Corpus
from rte_cli.evaluation.answer_key import AnswerKey, collapsed, shared_task
from rte_cli.evaluation.breakdowns import check_columns
from rte_cli.evaluation.graded import Grading
from rte_cli.evaluation.measures import measure
from rte_cli.runs.answers import answers_of, corpus_of, remarks_of
from rte_cli.runs.format import Run


@dataclass(frozen=True)
class Entrant:
    name: str
    predictions: list[Prediction]  # in the key's order
    remarks: Mapping[str, Any]  # such as the leaked pairs of a folder; nothing for a file
    majority: Label | None  # of its training set, if that is known for the task


@dataclass(frozen=True)
class Lineup:
    key: AnswerKey
    task: Task
    systems: list[Entrant]
    grading: Grading | None = None
    label_map: Mapping[str, str] | None = None

    def metrics(self, system: Entrant, by: Sequence[str] = ()) -> dict[str, Any]:
        check_columns(by, [pair.meta for pair in self.key.pairs])
        measures = measure(
            system.predictions,
            self.task,
            pairs=self.key.pairs,
            by=by,
            grading=self.grading,
            challenge=self.key.challenge,
            majority=system.majority,
            label_map=self.label_map,
        )
        return {**measures, **system.remarks}


def line_up(
    paths: Sequence[Path],
    corpora: Sequence[Corpus],
    label_map: Mapping[str, str],
    columns: Mapping[str, str],
    task: Task | None,
    grading: Grading | None = None,
) -> Lineup:
    """Reads runs against the pairs of the corpora, or else those of the first run folder."""
    runs = {path: Run(path) for path in paths if path.is_dir()}
    if not corpora and not runs:
        raise RteError(
            f"{paths[0]} is not a run folder. To compare run files, name their pairs with "
            "`--corpus CORPUS`."
        )
    key = AnswerKey.of(corpora or [corpus_of(next(iter(runs.values())))])
    if grading:
        grading.check(key.pairs)
    if not (any(pair.label for pair in key.pairs) or (grading and grading.correlate)):
        raise RteError(f"{key.name} has no gold labels. Name a labelled copy of the corpus.")
    marked = [answers_of(path, key, label_map, columns) for path in paths]
    finest = shared_task(marked, task)
    if task is None:
        finest = min(
            [finest, *(run.manifest.labels for run in runs.values())], key=list(Task).index
        )
    majorities = {
        path: Label(run.metrics["majority_label"])
        for path, run in runs.items()
        if run.manifest.labels is finest and run.metrics["majority_label"]
    }
    systems = [
        Entrant(str(path), collapsed(predictions, finest), remarks_of(path), majorities.get(path))
        for path, predictions in zip(paths, marked, strict=True)
    ]
    return Lineup(key, finest, systems, grading, label_map)
