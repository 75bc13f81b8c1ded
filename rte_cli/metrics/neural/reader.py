"""A classifier at work on pairs: the windows that fit it, and the logits that it gave."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import msgspec

from rte_cli.core.errors import TooLong
from rte_cli.core.fingerprint import digest
from rte_cli.core.pair import Span
from rte_cli.core.progress import partly_done
from rte_cli.documents.sentences import windows
from rte_cli.metrics.neural import training
from rte_cli.metrics.neural.batches import Encoding
from rte_cli.metrics.neural.pretrained import Model, explained
from rte_cli.metrics.neural.runtime import Network, Precision
from rte_cli.resources.cache import Cache
from rte_cli.resources.folders import cache_folder

_LEAST_ROOM = 1 / 8  # of the model's input, for windows to be worth reading


class Reader:
    """Reads pairs with a model. Logits are cached by tokens, so that all configs share them."""

    def __init__(self, model: Model, precision: Precision = "auto") -> None:
        self.model, self.network = model, Network(model, precision)
        self.tokenizer = self.network.tokenizer

    def windows(self, premise: str, hypothesis: str) -> list[Span]:
        """Returns the stretches of the premise to read, each beside the whole hypothesis."""
        limit, taken = self.tokenizer.facts.limit, self._size(hypothesis)
        room = limit - taken - self.tokenizer.facts.added
        if room < limit * _LEAST_ROOM and room < self._size(premise):
            raise TooLong(
                f"The hypothesis '{hypothesis[:50]}…' has {taken} tokens, and "
                f"{self.model.checkpoint} reads {limit} with the text. A hypothesis is never cut: "
                "split it into statements, or use a model that reads more."
            )
        return windows(premise, self._size, room)

    def logits(self, inputs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """Returns the logits for each premise and hypothesis, which together must fit the model."""
        encodings = [self.tokenizer.encode(*each) for each in inputs]
        items = [digest(each) for each in encodings]
        step, cache = self.network.key, Cache(cache_folder())
        known = cache.get(step, items)
        missing = {i: each for i, each in zip(items, encodings, strict=True) if i not in known}
        waiting, scored = list(missing), 0
        for outputs in self.network.outputs(list(missing.values())):
            found = {waiting[at]: msgspec.msgpack.encode(o.tolist()) for at, o in outputs.items()}
            cache.put({(step, item): logits for item, logits in found.items()})
            known |= found
            partly_done((scored := scored + len(found)) / len(waiting))
        return [msgspec.msgpack.decode(known[item]) for item in items]

    def nearest_window(self, premise: str, hypothesis: str) -> Encoding:
        """Returns the input to train on: the window that has most of the hypothesis's tokens."""
        tokens = self.tokenizer.tokens
        wanted = set(tokens(hypothesis))
        parts = [premise[start:end] for start, end in self.windows(premise, hypothesis)]
        nearest = max(parts, key=lambda part: len(wanted.intersection(tokens(part))))
        return self.tokenizer.encode(nearest, hypothesis)

    def fine_tune(
        self,
        recipe: training.Recipe,
        train: Sequence[training.Example],
        held_out: Sequence[training.Example],
        folder: Path,
    ) -> list[dict[str, float]]:
        checkpoint, tokenizer = self.model.checkpoint, self.tokenizer.pretrained
        remedy = (
            "Give an encoder whose tokenizer can pad. For lack of memory lower `batch_size` or "
            "`layers`, and for unbounded weights `learning_rate`."
        )
        with explained(f"Cannot fine-tune {checkpoint}", remedy):
            return training.fine_tune(checkpoint.path(), tokenizer, recipe, train, held_out, folder)

    def export(self, folder: Path) -> None:
        self.model.load().save_pretrained(folder)
        tokenizer = self.tokenizer.pretrained
        tokenizer.init_kwargs["model_input_names"] = tokenizer.model_input_names
        tokenizer.save_pretrained(folder)

    def _size(self, text: str) -> int:
        return len(self.tokenizer.tokens(text))


@lru_cache(maxsize=2)
def open_reader(model: Model, precision: Precision) -> Reader:
    return Reader(model, precision)
