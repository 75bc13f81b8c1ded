"""A checkpoint at work: its tokenizer, the windows that fit it, and the logits that it gave."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rte_cli.core.code import code_digest
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest
from rte_cli.core.pair import Span
from rte_cli.linguistics.sentences import windows
from rte_cli.metrics.neural import runtime, training, weights
from rte_cli.resources import artifacts
from rte_cli.resources.cache import Cache
from rte_cli.resources.checkpoints import Checkpoint
from rte_cli.resources.folders import cache_folder

_SAVED_EVERY = 32  # inputs
_LEAST_ROOM = 1 / 8  # of the model's input, for windows to be worth reading
_USUAL_LIMIT = 512
_ON_GPU = (
    "Free the GPU's memory, or set CUDA_VISIBLE_DEVICES to another card, or to nothing for the "
    "CPU. In fine-tuning, a lower `batch_size` or `layers` takes less memory."
)
# Where `type_vocab_size` misleads: XLNet has none, and BigBird is fine-tuned without its types.
_TOKEN_TYPES = {"xlnet": 3, "big_bird": 1}


class Tuning(NamedTuple):
    """What fine-tuning has made of a checkpoint."""

    outputs: tuple[str, ...]
    weights: str  # an artifact


class Reader:
    """Logits are cached by the tokens read, so that all configs over a checkpoint share them."""

    def __init__(
        self, checkpoint: Checkpoint, fingerprint: str, tuning: Tuning | None = None
    ) -> None:
        checkpoint.check()
        from transformers import AutoConfig, AutoTokenizer

        self.checkpoint, self.tuning = checkpoint, tuning
        tuned = tuning and digest(fingerprint, tuning, code_digest(weights.__name__))
        self.fingerprint = tuned or fingerprint
        folder, safely = checkpoint.path(), {"local_files_only": True, "trust_remote_code": False}
        with self._loading():
            self.config = AutoConfig.from_pretrained(folder, **safely)
            self.tokenizer = AutoTokenizer.from_pretrained(
                folder, split_special_tokens=True, **safely
            )
            if len(self.tokenizer) <= len(self.tokenizer.all_special_ids) + 2:
                raise ValueError("it has no tokenizer's files")
        self.tokenizer.model_input_names = _inputs(self.config, self.tokenizer.model_input_names)
        positions = getattr(self.config, "max_position_embeddings", None) or -1
        if positions < 0:  # relative positions, as in XLNet and T5, set no limit
            positions = _USUAL_LIMIT
        if self.tokenizer.model_max_length > positions:
            # RoBERTa's family counts two positions that it never uses.
            self.tokenizer.model_max_length = positions - positions % 8

    def windows(self, premise: str, hypothesis: str) -> list[Span]:
        """The stretches of the premise to read, each beside the whole hypothesis."""
        limit, taken = self.tokenizer.model_max_length, self._size(hypothesis)
        room = limit - taken - self.tokenizer.num_special_tokens_to_add(pair=True)
        if room < min(limit * _LEAST_ROOM, self._size(premise)):
            raise RteError(
                f"The hypothesis '{hypothesis[:50]}…' has {taken} tokens, and {self.checkpoint} "
                f"reads {limit} with the text. A hypothesis is never cut: split it into "
                "statements, or use a model that reads more."
            )
        return windows(premise, self._size, room)

    def logits(self, inputs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each premise and hypothesis, which must fit."""
        encodings = [self._encode(*each) for each in inputs]
        items = [digest(each) for each in encodings]
        step = digest(self.fingerprint, code_digest(runtime.__name__), runtime.backend())
        cache = Cache(cache_folder())
        known = cache.get(step, items)
        missing = {i: each for i, each in zip(items, encodings, strict=True) if i not in known}
        waiting = sorted(missing, key=lambda item: len(missing[item]["input_ids"]))
        for start in range(0, len(waiting), _SAVED_EVERY):
            batch = waiting[start : start + _SAVED_EVERY]
            with _explained(f"Cannot run {self.checkpoint}", "Use another model."):
                found = self._network.logits([missing[item] for item in batch])
            known.update(zip(batch, map(msgspec.msgpack.encode, found), strict=True))
            cache.put({(step, item): known[item] for item in batch})
        return [msgspec.msgpack.decode(known[item]) for item in items]

    def nearest_window(self, premise: str, hypothesis: str) -> runtime.Encoding:
        """The one input that stands for a pair in training: that with most of its tokens shared."""
        wanted = set(self._tokens(hypothesis))
        parts = [premise[start:end] for start, end in self.windows(premise, hypothesis)]
        nearest = max(parts, key=lambda part: len(wanted.intersection(self._tokens(part))))
        return self._encode(nearest, hypothesis)

    def fine_tune(
        self,
        recipe: training.Recipe,
        train: Sequence[training.Example],
        held_out: Sequence[training.Example],
        folder: Path,
    ) -> list[dict[str, float]]:
        path = self.checkpoint.path()
        remedy = (
            "Give an encoder whose tokenizer can pad. For lack of memory lower `batch_size` or "
            "`layers`, and for unbounded weights `learning_rate`."
        )
        with _explained(f"Cannot fine-tune {self.checkpoint}", remedy):
            return training.fine_tune(path, self.tokenizer, recipe, train, held_out, folder)

    def export(self, folder: Path) -> None:
        with self._loading():
            model = self._load()
        model.save_pretrained(folder)
        self.tokenizer.init_kwargs["model_input_names"] = self.tokenizer.model_input_names
        self.tokenizer.save_pretrained(folder)

    def _tokens(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def _size(self, text: str) -> int:
        return len(self._tokens(text))

    def _encode(self, premise: str, hypothesis: str) -> runtime.Encoding:
        return dict(self.tokenizer(premise, hypothesis, verbose=False))

    @cached_property
    def _network(self) -> runtime.Network:
        with self._loading():
            return runtime.Network(self._load, self.tokenizer)

    def _load(self) -> Any:
        if not self.tuning:
            return runtime.load_whole(self.checkpoint.path())
        tensors = artifacts.path_of(self.tuning.weights)
        return weights.load_tuned(self.checkpoint.path(), self.tuning.outputs, tensors)

    def _loading(self) -> AbstractContextManager[None]:
        remedy = (
            "Give a whole checkpoint for sequence classification that needs no code of its own."
        )
        return _explained(f"Cannot load {self.checkpoint}", remedy)


@contextmanager
def _explained(failure: str, remedy: str) -> Iterator[None]:
    """Keeps the libraries quiet, and makes a message of whatever they raise."""
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        yield
    except RteError:
        raise
    except Exception as error:  # those of transformers, safetensors and torch share no base
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        if _is_of_gpu(error):
            remedy = _ON_GPU
        raise RteError(f"{failure}: {cause}. {remedy}") from error


def _is_of_gpu(error: Exception) -> bool:
    import torch

    # Before torch 2.8, a card's other errors have no class of their own.
    return isinstance(error, torch.OutOfMemoryError) or str(error).startswith("CUDA error")


def _inputs(config: Any, offered: list[str]) -> list[str]:
    """What the tokenizer offers, with token types, which mark the hypothesis, as the model needs.

    Since transformers 5, the tokenizers of ALBERT and XLNet offer none, though the models were
    trained with them. BERT's would give two types to a RoBERTa that has room for one.
    """
    types = _TOKEN_TYPES.get(config.model_type) or getattr(config, "type_vocab_size", None)
    if not types:
        return offered
    others = [name for name in offered if name != "token_type_ids"]
    return [*others, "token_type_ids"] if types > 1 else others


@lru_cache(maxsize=2)
def open_reader(checkpoint: Checkpoint, fingerprint: str, tuning: Tuning | None = None) -> Reader:
    return Reader(checkpoint, fingerprint, tuning)
