"""What a system says of pairs that it was not trained on: their doubtful labels, and hard pairs."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from rte_cli.config.system import System
from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.decide.folds import Fold, in_order, inner_folds
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import Trial, decisions_of
from rte_cli.runs.writing import prediction_of

FLIPPED = 0.05  # of the labels, to see how many errors a system finds
_CLEAR_ODDS = 4


@dataclass(frozen=True)
class HeldOut:
    """Labelled pairs in folds. Pairs that share a text or a hypothesis stay in one."""

    pairs: Sequence[Pair]
    task: Task
    seed: int

    @cached_property
    def folds(self) -> list[Fold]:
        """Holds none where the pairs are too few, or all have one label."""
        varied = len({pair.label for pair in self.pairs}) > 1
        return inner_folds(self.pairs, self.seed) if varied else []

    def predict(
        self, system: System, engine: Engine, labels: Mapping[int, Label]
    ) -> list[Prediction]:
        """Gives each pair's prediction, after those at some positions have got other `labels`."""
        pairs = [replace(p, label=labels.get(at, p.label)) for at, p in enumerate(self.pairs)]
        trials = Trial(system, pairs, (), self.task, self.seed).in_folds(self.folds)
        return list(map(prediction_of, pairs, in_order(self.folds, decisions_of(engine, trials))))

    def flip_test(self, system: System, engine: Engine) -> dict[str, Any]:
        """Gives how many of some labels, changed at random before training, become suspects."""
        draw, count = random.Random(self.seed), max(1, round(FLIPPED * len(self.pairs)))
        used = [label for label in Label if any(pair.label is label for pair in self.pairs)]
        flipped = {
            at: draw.choice([label for label in used if label is not self.pairs[at].label])
            for at in draw.sample(range(len(self.pairs)), count)
        }
        ids = {self.pairs[at].id for at in flipped}
        listed = suspects(self.predict(system, engine, flipped), self.task)
        hits = [row["ids"][0] in ids for row in listed]
        return {
            "flipped": count,
            "suspects": len(hits),
            "found": sum(hits),
            "found_first": sum(hits[:count]),  # among as many suspects as there are flipped labels
            "by_chance": count * len(hits) / len(self.pairs),
        }


def suspects(predictions: Sequence[Prediction], task: Task) -> list[dict[str, Any]]:
    """Gives the pairs whose label is likely wrong, those with the widest margin first.

    As in confident learning, the system must prefer another label, and be at least as sure of it as
    it is on average of the pairs that have that label. Alone, that would miss half the errors
    where the system is nearly always sure, so clear odds for the other label are enough too.
    """
    answered = [(p, _shares(p, task)) for p in predictions if p.label is not Label.UNANSWERED]
    own = {label: [s[label] for p, s in answered if p.gold is label] for label in task.labels}
    usual = {label: fmean(shares) for label, shares in own.items() if shares}
    rows: list[dict[str, Any]] = []
    for prediction, shares in answered:
        gold, rival = prediction.gold, max(usual, key=shares.__getitem__)
        if not gold or shares[rival] <= shares[gold]:
            continue
        if shares[rival] >= min(usual[rival] - 1e-9, _CLEAR_ODDS * shares[gold]):
            row = {"ids": [prediction.id], "label": gold.value, "suggested": rival.value}
            margin = round(shares[rival] - shares[gold], 6)
            rows.append(
                row | {"margin": margin, "probabilities": {k.value: v for k, v in shares.items()}}
            )
    return sorted(rows, key=lambda row: -row["margin"])


def _shares(prediction: Prediction, task: Task) -> dict[Label, float]:
    """Gives its probabilities. With none, the other labels share what its confidence leaves."""
    rest = round((1 - prediction.confidence) / (len(task.labels) - 1), 6)
    guessed = dict.fromkeys(task.labels, rest) | {prediction.label: prediction.confidence}
    return prediction.probabilities or guessed
