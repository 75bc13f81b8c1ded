"""Loads a checkpoint with transformers. No code from the checkpoint or the hub is ever run."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from rte_cli.core.errors import RteError
from rte_cli.resources import artifacts
from rte_cli.resources.checkpoints import Checkpoint

_SAFELY = {"local_files_only": True, "trust_remote_code": False}
_USUAL_LIMIT = 512
# Where `type_vocab_size` misleads: XLNet has none, and BigBird is fine-tuned without its types.
_TOKEN_TYPES = {"xlnet": 3, "big_bird": 1}
_DOWN, _UP = ".lora_A.weight", ".lora_B.weight"
_ON_GPU = (
    "Free the GPU's memory, or set CUDA_VISIBLE_DEVICES to another card, or to nothing for the "
    "CPU. In fine-tuning, a lower `batch_size` or `layers` takes less memory."
)


class Tuning(NamedTuple):
    """What fine-tuning has made of a checkpoint.

    Its file holds only what training changed. A layer with a low-rank adapter (LoRA, Hu et al.
    2021) has the matrices `LAYER.lora_A.weight` and `LAYER.lora_B.weight`, whose product BA is
    added to its weights. Any other tensor takes the place of the parameter of its name.
    """

    outputs: tuple[str, ...]
    weights: str  # an artifact


@dataclass(frozen=True)
class Model:
    """A checkpoint, and what is wanted of it: a classifier's logits, or an encoder's vectors."""

    checkpoint: Checkpoint
    fingerprint: str  # the checkpoint's
    tuning: Tuning | None = None
    layers: tuple[int, ...] = ()  # those whose token vectors are wanted; 0 is the embeddings

    def load(self) -> Any:
        """Returns transformers' model, frozen and in float32."""
        with self.loading():
            folder = self.checkpoint.path()
            if self.layers:
                return _load_encoder(folder, self.layers)
            if self.tuning:
                weights = artifacts.path_of(self.tuning.weights)
                return _load_tuned(folder, self.tuning.outputs, weights)
            module, drawn = _load("AutoModelForSequenceClassification", folder)
            _refuse_missing(drawn)
            return module

    def forward(self, module: Any, tensors: dict[str, Any]) -> Any:
        """Returns logits as [input, class], or token vectors as [input, token, layer, unit]."""
        import torch

        if not self.layers:
            return module(**tensors).logits
        states = module(**tensors, output_hidden_states=True).hidden_states
        return torch.stack([states[layer] for layer in self.layers], 2)

    def load_tokenizer(self) -> tuple[Any, Any]:
        """Returns the model's config, and its tokenizer with the right inputs and limit."""
        with self.loading():
            from transformers import AutoConfig, AutoTokenizer

            folder = self.checkpoint.path()
            config = AutoConfig.from_pretrained(folder, **_SAFELY)
            tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True, **_SAFELY)
            if len(tokenizer) <= len(tokenizer.all_special_ids) + 2:
                raise ValueError("it has no tokenizer's files")
        tokenizer.model_input_names = _inputs(config, tokenizer.model_input_names)
        positions = getattr(config, "max_position_embeddings", None) or -1
        if positions < 0:  # relative positions, as in XLNet and T5, set no limit
            positions = _USUAL_LIMIT
        if tokenizer.model_max_length > positions:
            # RoBERTa's family counts two positions that it never uses.
            tokenizer.model_max_length = positions - positions % 8
        return config, tokenizer

    def loading(self) -> AbstractContextManager[None]:
        from transformers.utils import logging

        logging.disable_progress_bar()
        logging.set_verbosity_error()
        kind = "of an encoder" if self.layers else "for sequence classification"
        remedy = f"Give a whole checkpoint {kind} that needs no code of its own."
        return explained(f"Cannot load {self.checkpoint}", remedy)


def with_head(folder: Path, outputs: Sequence[str]) -> tuple[Any, list[str]]:
    """Returns the checkpoint as a classifier with these outputs, and the weights drawn anew."""
    return _load(
        "AutoModelForSequenceClassification",
        folder,
        id2label=dict(enumerate(outputs)),
        label2id={name: at for at, name in enumerate(outputs)},
        ignore_mismatched_sizes=True,
    )


@contextmanager
def explained(failure: str, remedy: str) -> Iterator[None]:
    """Makes a message of whatever the libraries raise."""
    try:
        yield
    except RteError:
        raise
    except Exception as error:  # those of transformers, safetensors and torch share no base
        # Before torch 2.8, a card's other errors have no class of their own.
        if type(error).__name__ == "OutOfMemoryError" or str(error).startswith("CUDA error"):
            remedy = _ON_GPU
        raise RteError(f"{failure}: {cause_of(error)}. {remedy}") from error


def cause_of(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".:")


def _load(kind: str, folder: Path, **options: Any) -> tuple[Any, list[str]]:
    """Returns the frozen model, and its weights that the checkpoint lacks, which are random."""
    import torch
    import transformers

    module, loading = getattr(transformers, kind).from_pretrained(
        folder,
        dtype=torch.float32,
        use_kernels=False,  # they are code from the hub,
        attn_implementation=None,  # and a config.json may name one here
        output_loading_info=True,
        **_SAFELY,
        **options,
    )
    drawn = [*loading["missing_keys"], *(name for name, *_ in loading["mismatched_keys"])]
    return module.eval().requires_grad_(False), sorted(drawn)


def _load_encoder(folder: Path, layers: Sequence[int]) -> Any:
    module, drawn = _load("AutoModel", folder)
    _refuse_missing([name for name in drawn if not name.startswith("pooler.")])
    depth = module.config.num_hidden_layers
    if beyond := [layer for layer in layers if not -depth - 1 <= layer <= depth]:
        raise RteError(f"There is no layer {beyond[0]} in {folder.name}. Give 0 to {depth}.")
    return module


def _load_tuned(folder: Path, outputs: Sequence[str], weights: Path) -> Any:
    from safetensors.torch import load_file

    module, drawn = with_head(folder, outputs)
    tensors = load_file(weights)
    _refuse_missing([name for name in drawn if name not in tensors])
    for name, tensor in tensors.items():
        if name.endswith(_DOWN):
            layer = name.removesuffix(_DOWN)
            change = tensors[layer + _UP].double() @ tensor.double()  # alike on any processor
            module.get_parameter(f"{layer}.weight").add_(change.float())
        elif not name.endswith(_UP):
            module.get_parameter(name).copy_(tensor)
    return module


def _refuse_missing(weights: Sequence[str]) -> None:
    if weights:
        raise ValueError(f"it has no weights for {weights[0]}")


def _inputs(config: Any, offered: list[str]) -> list[str]:
    """Returns the inputs that the tokenizer offers, with token types as the model needs them.

    Token types mark the hypothesis. Since transformers 5, the tokenizers of ALBERT and XLNet offer
    none, though the models were trained with them. BERT's would give two types to a RoBERTa that
    has room for one.
    """
    types = _TOKEN_TYPES.get(config.model_type) or getattr(config, "type_vocab_size", None)
    if not types:
        return offered
    others = [name for name in offered if name != "token_type_ids"]
    return [*others, "token_type_ids"] if types > 1 else others
