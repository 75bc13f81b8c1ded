"""A run folder or a run file as answers to the pairs of a corpus."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rte_cli.core.decision import Prediction
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus
from rte_cli.evaluation.answer_key import AnswerKey
from rte_cli.evaluation.answers import Answer
from rte_cli.runs.format import Run

_REMARKS = ("leaked", "only_label", "other_language", "language_model")


def answers_of(
    path: Path, key: AnswerKey, label_map: Mapping[str, str], columns: Mapping[str, str]
) -> list[Prediction]:
    """Gives the answers of a run folder or file in the key's order, with its gold labels.

    `columns` are those that the user has named.
    """
    if not path.is_dir():
        return key.read(path, label_map, columns)
    run = Run(path)
    texts = {pair.id: (pair.text, pair.hypothesis) for pair in corpus_of(run).pairs}
    return key.mark([Answer(str(path), each, *texts[each.id]) for each in run.predictions], path)


def remarks_of(path: Path) -> dict[str, Any]:
    """Gives what a run folder's metrics say of how its answers came about. A file has none."""
    metrics = Run(path).metrics if path.is_dir() else {}
    return {key: metrics[key] for key in _REMARKS if key in metrics}


def corpus_of(run: Run) -> Corpus:
    gold = {each.id: each.gold for each in run.predictions}
    pairs = tuple(
        Pair(pair.id, pair.text, pair.hypothesis, gold[pair.id], pair.meta)
        for pair in run.pairs
        if pair.split == run.scored_split
    )
    return Corpus(str(run.folder), run.folder, pairs)
