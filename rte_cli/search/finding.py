"""Judges the passages that retrieval ranks highest."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.limits import MAX_TEXT
from rte_cli.documents.structure import Sentence, as_one_text
from rte_cli.engine.scheduler import Engine
from rte_cli.runs.predictor import Predictor
from rte_cli.search.passages import Passage
from rte_cli.search.retrieval import Retriever, expanding_sources

log = logging.getLogger(__name__)

TOP = 30


class Hit(NamedTuple):
    passage: Passage
    text: str  # as it was judged
    prediction: Prediction


def find(
    statement: str,
    passages: Sequence[Passage],
    predictor: Predictor,
    engine: Engine,
    contradicting: bool = False,
    top: int = TOP,
    expand: bool = True,
) -> list[Hit]:
    """Gives the hits, the surest first.

    A repeated passage is judged once, and found in each place.
    """
    if contradicting and predictor.task is Task.TWO_WAY:
        raise RteError(
            "This system is two-way: it cannot tell a contradiction from a passage that says "
            "nothing of the statement. Use a run trained with --set labels=3, or give a config "
            "that option and three-way training data."
        )
    places: dict[str, list[Passage]] = {}
    for passage in passages:
        places.setdefault(as_one_text(passage), []).append(passage)
    texts, system = [each for each in places if len(each) <= MAX_TEXT], predictor.system
    if len(texts) > top:
        retriever = Retriever(texts, system.language, expanding_sources(system) if expand else ())
        texts = [texts[at] for at in retriever.best(statement, top)]
    pairs = [Pair(str(at), text, statement) for at, text in enumerate(texts)]
    hits = [
        Hit(passage, each.pair.text, prediction)
        for each in predictor.explain(pairs, engine, "The text to search")
        if (prediction := each.prediction)
        and (prediction.label is Label.CONTRADICTION if contradicting else prediction.label.entails)
        for passage in places[each.pair.text]
    ]
    hits = _distinct(sorted(hits, key=lambda hit: -hit.prediction.confidence))
    log.info(f"Judged {len(texts):,} of {len(places):,} passages, and found {len(hits):,}.")
    return hits


def _distinct(hits: Sequence[Hit]) -> list[Hit]:
    """Keeps the first of any passages that share a sentence."""
    kept = []
    taken: set[Sentence] = set()
    for hit in hits:
        if taken.isdisjoint(hit.passage):
            taken.update(hit.passage)
            kept.append(hit)
    return kept
