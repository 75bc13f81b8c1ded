"""A checkpoint that is fine-tuned on the training set."""

import logging
import random
import shutil
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock
from pydantic import Field

from rte_cli.core.code import code_digest
from rte_cli.core.component import Training
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair, skeleton
from rte_cli.metrics.classes import CLASSES, Class
from rte_cli.metrics.neural import training
from rte_cli.metrics.neural.device import torch_arithmetic
from rte_cli.metrics.neural.inference import Inference
from rte_cli.metrics.neural.pretrained import Model, Tuning
from rte_cli.metrics.neural.reader import Reader, open_reader
from rte_cli.metrics.neural.training import Example, Recipe
from rte_cli.resources import artifacts
from rte_cli.resources.cache import Cache
from rte_cli.resources.checkpoints import require_extra
from rte_cli.resources.folders import cache_folder

log = logging.getLogger(__name__)

_MOST_HELD_OUT = 1000  # pairs
_TWO_WAY = (("entailment",), ("neutral", "contradiction"))
_THREE_WAY = tuple((each,) for each in CLASSES)
# What a label says of the pair as it stands and, for RITE's five, of the pair turned round.
_TAUGHT: dict[Label, tuple[Class, ...]] = {
    Label.ENTAILMENT: ("entailment",),
    Label.NON_ENTAILMENT: ("neutral",),
    Label.UNKNOWN: ("neutral",),
    Label.CONTRADICTION: ("contradiction", "contradiction"),
    Label.FORWARD: ("entailment", "neutral"),
    Label.REVERSE: ("neutral", "entailment"),
    Label.BIDIRECTIONAL: ("entailment", "entailment"),
    Label.INDEPENDENT: ("neutral", "neutral"),
}
_DIRECTED = {Label.FORWARD, Label.REVERSE, Label.BIDIRECTIONAL, Label.INDEPENDENT}


class Tuned(Inference):
    """The `nli` metric over a checkpoint that is first fine-tuned on the training pairs.

    An NLI model keeps its head, and a plain encoder gets a new one. Of the states that training
    passes through, the one with the lowest loss on some held-out training pairs is kept.
    """

    name = "nli_tuned"

    epochs: int | None = Field(
        default=None,
        ge=0,
        description="The most passes over the training pairs. By default 2, and 4 for a new head.",
    )
    held_out: float = Field(
        default=0.1,
        ge=0,
        le=0.5,
        description="The share of the training pairs that tells when to stop; 0 runs every epoch.",
    )
    patience: int = Field(
        default=3, ge=1, description="Training stops after so many checks with no lower loss."
    )
    rank: int | None = Field(
        default=16, ge=1, description="That of the adapters; null trains the layers themselves."
    )
    layers: float = Field(
        default=0.5, gt=0, le=1, description="The share of the layers to train, from the top."
    )
    learning_rate: float | None = Field(
        default=None, gt=0, description="At its peak. By default 5e-4 with adapters, else 3e-5."
    )
    batch_size: int = Field(default=16, ge=1, description="The most pairs in one step.")
    balanced: bool = Field(
        default=True, description="Whether entailing pairs weigh as much in all as the others."
    )

    def learns(self) -> bool:
        return self.epochs != 0

    def fit(self, given: Training) -> Any:
        """Returns the fine-tuned state. One model serves the groups of both directions."""
        require_extra("Fine-tuning", "peft", "accelerate")
        pairs = [pair for pair in given.pairs if pair.label in _TAUGHT]
        labels = {pair.label for pair in pairs}
        if len(labels) < 2:
            raise RteError(
                f"The metric '{self.label}' is fine-tuned, so it needs training pairs of at least "
                "two classes. Give them with --train."
            )
        recipe = self._recipe(Label.NON_ENTAILMENT in labels, given.seed)
        train, held_out = (
            list(self._examples(part, both_ways=bool(labels & _DIRECTED)))
            for part in split(pairs, self.held_out, given.seed)
        )
        return self._trained(recipe, train, held_out)

    def export(self, folder: Path) -> None:
        """Writes the fine-tuned model and its tokenizer, as `save_pretrained` does."""
        self._reader.export(folder)

    @property
    def _reader(self) -> Reader:
        """Opens the model without keeping it, since a run has one for each fold and seed."""
        tuning = self.state and Tuning(tuple(self.state["outputs"]), self.state["weights"])
        return open_reader(Model(self.model, self._model_fingerprint, tuning), self.precision)

    @cached_property
    def _model_fingerprint(self) -> str:
        return self.model.fingerprint()

    def _classes(self) -> list[Class]:
        return list(self.state["outputs"]) if self.state else super()._classes()

    def _recipe(self, two_way: bool, seed: int) -> Recipe:
        labels = _TWO_WAY if two_way else _THREE_WAY
        own = super()._classes() if self.labels else self._known_classes()
        new_head = not all(set(classes) & set(own) for classes in labels)
        if new_head:
            log.info(f"{self.model} has no outputs for these labels, so it gets a new head.")
        return Recipe(
            outputs=[classes[0] for classes in labels] if new_head else own,
            labels=labels,
            new_head=new_head,
            epochs=self.epochs or (4 if new_head else 2),
            patience=self.patience,
            learning_rate=self.learning_rate or (5e-4 if self.rank else 3e-5),
            batch_size=self.batch_size,
            rank=self.rank,
            layers=self.layers,
            balanced=self.balanced,
            seed=seed,
        )

    def _examples(self, pairs: Sequence[Pair], both_ways: bool) -> Iterator[Example]:
        for pair in pairs:
            assert pair.label
            directions = [(pair.text, pair.hypothesis), (pair.hypothesis, pair.text)]
            classes = _TAUGHT[pair.label][: 2 if both_ways else 1]
            for texts, taught in zip(directions, classes, strict=False):
                yield Example(self._reader.nearest_window(*texts), CLASSES.index(taught))

    def _trained(self, recipe: Recipe, train: list[Example], held_out: list[Example]) -> Any:
        """Returns the state, cached by tokens and recipe so that no other change repeats it."""
        step = digest(self.model.fingerprint(), code_digest(training.__name__), torch_arithmetic())
        item, cache = digest(recipe, train, held_out), Cache(cache_folder())
        folder = artifacts.training_folder(digest(step, item))
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            state = cache.get(step, [item]).get(item)
            if not state or not artifacts.all_kept(state):
                history = self._reader.fine_tune(recipe, train, held_out, folder)
                weights = artifacts.keep(folder / training.WEIGHTS)
                found = {"outputs": recipe.outputs, "weights": weights, "held_out": history}
                cache.put({(step, item): (state := msgspec.json.encode(found))})
                shutil.rmtree(folder)
        return msgspec.json.decode(state)


def split(pairs: Sequence[Pair], share: float, seed: int) -> tuple[list[Pair], list[Pair]]:
    """Returns pairs to train on and pairs to hold out. Those with one text stay together."""
    by_text: dict[str, list[Pair]] = {}
    for pair in pairs:
        by_text.setdefault(skeleton(pair.text), []).append(pair)
    room = min(share * len(pairs), _MOST_HELD_OUT)
    train: list[Pair] = []
    held_out: list[Pair] = []
    for group in random.Random(seed).sample(list(by_text.values()), len(by_text)):
        (held_out if len(held_out) + len(group) <= room else train).extend(group)
    return train, held_out
