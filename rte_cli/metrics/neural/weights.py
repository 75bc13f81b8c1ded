"""A checkpoint with fine-tuned weights laid over it.

The file holds only what training changed. A layer with a low-rank adapter (LoRA, Hu et al. 2021)
has the matrices `LAYER.lora_A.weight` and `LAYER.lora_B.weight`, whose product BA is added to its
weights. Any other tensor takes the place of the parameter of its name.

Stored logits are keyed by this module's code, as by that of `runtime`.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rte_cli.metrics.neural import runtime

_DOWN, _UP = ".lora_A.weight", ".lora_B.weight"


def with_head(folder: Path, outputs: Sequence[str]) -> tuple[Any, list[str]]:
    """The checkpoint as a classifier with these outputs, and its weights that were drawn anew."""
    return runtime.load_classifier(
        folder,
        id2label=dict(enumerate(outputs)),
        label2id={name: at for at, name in enumerate(outputs)},
        ignore_mismatched_sizes=True,
    )


def load_tuned(folder: Path, outputs: Sequence[str], weights: Path) -> Any:
    from safetensors.torch import load_file

    model, drawn = with_head(folder, outputs)
    tensors = load_file(weights)
    if untrained := [name for name in drawn if name not in tensors]:
        raise ValueError(f"it has no weights for {untrained[0]}")
    for name, tensor in tensors.items():
        if name.endswith(_DOWN):
            layer = name.removesuffix(_DOWN)
            change = tensors[layer + _UP].double() @ tensor.double()  # alike on any processor
            model.get_parameter(f"{layer}.weight").add_(change.float())
        elif not name.endswith(_UP):
            model.get_parameter(name).copy_(tensor)
    return model
