"""Runs a sequence classifier in float32, so that no input's logits depend on another's.

A sum's last bits vary with the shape of its batch and the number of its threads. So on a CPU each
input runs alone, unpadded and on one thread, with the cores working side by side; on a GPU its
batch has a shape that its own length decides.

Stored logits are keyed by this module's code, which is why it imports nothing of the toolkit.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)

Encoding = dict[str, list[int]]
"""What a tokenizer makes of one premise and hypothesis."""

_GPU_ROWS = 16
_GPU_WIDTH_STEP = 64  # tokens


@cache
def device() -> str:
    """The GPU, if it can multiply two matrices. Torch also offers cards it has no code for."""
    import torch

    if not (found := torch.accelerator.current_accelerator(check_available=True)):
        return "cpu"
    try:
        square = torch.ones(2, 2, device=found)
        (square @ square).tolist()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        log.warning(f"PyTorch cannot use the GPU ({cause}), so the model runs on the CPU.")
        return "cpu"
    return str(found.type)


def backend() -> str:
    """Names the arithmetic: logits from two backends differ in their last bits."""
    import torch

    if device() == "cuda":
        return str(torch.cuda.get_device_name())
    return f"{device()} {torch.backends.cpu.get_cpu_capability()}"


class Network:
    def __init__(self, load: Callable[[], Any], tokenizer: Any) -> None:
        self.tokenizer, self.device = tokenizer, device()
        self.model = load().to(self.device)
        if self.device == "cpu" and not self._speed_up():
            self.model = load()

    def _speed_up(self) -> bool:
        """Whether the faster model gives what the plain one does. It rests on private parts of
        torch and transformers, which any release may change.
        """
        import torch

        probe = dict(self.tokenizer("Rain fell and then snow fell. " * 3, "It snowed."))
        expected = torch.tensor(self._alone(probe))
        try:
            _project_positions_once(self.model)
            _pack_weights(self.model)
            return bool(torch.allclose(torch.tensor(self._alone(probe)), expected, atol=1e-3))
        except Exception:  # a changed private part can fail in any way
            return False

    def logits(self, inputs: Sequence[Encoding]) -> list[list[float]]:
        import torch

        if self.device != "cpu":
            return self._in_batches(inputs) if self._pads() else list(map(self._alone, inputs))
        threads = torch.get_num_threads()
        try:
            with ThreadPoolExecutor(threads, "nli", torch.set_num_threads, (1,)) as pool:
                return list(pool.map(self._alone, inputs))
        finally:
            torch.set_num_threads(threads)

    def _pads(self) -> bool:
        """Whether padding is harmless: the model knows it, and it moves no token."""
        pad = self.tokenizer.pad_token_id
        known = pad is not None and pad == getattr(self.model.config, "pad_token_id", None)
        return known and self.tokenizer.padding_side == "right"

    def _alone(self, encoding: Encoding) -> list[float]:
        return self._forward({name: [values] for name, values in encoding.items()})[0]

    def _in_batches(self, inputs: Sequence[Encoding]) -> list[list[float]]:
        by_width: dict[int, list[int]] = {}
        for index, encoding in enumerate(inputs):
            length = len(encoding["input_ids"])
            by_width.setdefault(length + -length % _GPU_WIDTH_STEP, []).append(index)
        found: dict[int, list[float]] = {}
        for width, indices in by_width.items():
            for start in range(0, len(indices), _GPU_ROWS):
                rows = indices[start : start + _GPU_ROWS]
                batch = self.tokenizer.pad(
                    [inputs[index] for index in (rows * _GPU_ROWS)[:_GPU_ROWS]],
                    padding="max_length",
                    max_length=min(width, self.tokenizer.model_max_length),
                )
                found.update(zip(rows, self._forward(batch), strict=False))
        return [found[index] for index in range(len(inputs))]

    def _forward(self, batch: Any) -> list[list[float]]:
        import torch

        with torch.inference_mode():
            tensors = {name: torch.tensor(rows, device=self.device) for name, rows in batch.items()}
            return list(self.model(**tensors).logits.tolist())


def load_whole(folder: Path) -> Any:
    model, drawn = load_classifier(folder)
    if drawn:
        raise ValueError(f"it has no weights for {drawn[0]}")
    return model


def load_classifier(folder: Path, **options: Any) -> tuple[Any, list[str]]:
    """The frozen model, and its weights that the checkpoint lacks, which are drawn at random."""
    import torch
    from transformers import AutoModelForSequenceClassification

    model, loading = AutoModelForSequenceClassification.from_pretrained(
        folder,
        dtype=torch.float32,
        local_files_only=True,
        trust_remote_code=False,
        use_kernels=False,  # they are code from the hub,
        attn_implementation=None,  # and a config.json may name one here
        output_loading_info=True,
        **options,
    )
    drawn = [*loading["missing_keys"], *(name for name, *_ in loading["mismatched_keys"])]
    return model.eval().requires_grad_(False), sorted(drawn)


def _pack_weights(model: Any) -> None:
    """Lays each matrix out for oneDNN once. A plain layer does the like on every call, which for
    a single short input takes as long as the multiplication.
    """
    import torch

    if not torch.backends.mkldnn.is_available():
        return
    for layer in model.modules():
        if type(layer) is torch.nn.Linear:
            packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight, 64)
            layer.weight = torch.nn.Parameter(packed, requires_grad=False)
            layer.forward = partial(_linear, torch.ops.mkldnn._linear_pointwise, packed, layer.bias)


def _linear(multiply: Any, weight: Any, bias: Any, states: Any) -> Any:
    return multiply(states, weight, bias, "none", [], "")


def _project_positions_once(model: Any) -> None:
    """DeBERTa-v3 projects its 512 relative positions in each layer on every call, which costs
    more than reading a short pair and does not depend on the pair.
    """
    config = model.config
    if config.model_type != "deberta-v2" or not config.relative_attention:
        return
    encoder = model.base_model.encoder
    table = encoder.get_rel_embedding()[None]
    encoder.get_rel_embedding = lambda: table[0]
    for layer in encoder.layer:
        attention = layer.attention.self
        if attention.share_att_key and sorted(attention.pos_att_type) == ["c2p", "p2c"]:
            queries, keys = (
                attention.transpose_for_scores(project(table), attention.num_attention_heads)
                for project in (attention.query_proj, attention.key_proj)
            )
            attention.disentangled_attention_bias = partial(_position_bias, queries, keys)


def _position_bias(
    queries: Any, keys: Any, query: Any, key: Any, distances: Any, _: Any, scale: int
) -> Any:
    """He et al.'s content-to-position plus position-to-content terms, for one input.

    bias[i, j] = (query[i] · keys[d(i, j)] + key[j] · queries[d(i, j)]) / sqrt(scale * head size),
    over only the rows d that the input's length reaches.
    """
    heads, rows, size = keys.shape
    row = (distances + rows // 2).clamp(0, rows - 1)
    low, high = int(row.min()), int(row.max()) + 1
    row = (row - low).expand(heads, -1, -1)
    to_position = (query @ keys[:, low:high].mT).gather(2, row)
    from_position = (queries[:, low:high] @ key.mT).gather(1, row)
    return (to_position + from_position) / (scale * size) ** 0.5
