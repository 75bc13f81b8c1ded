"""Runs a model with PyTorch: on a GPU, and on a CPU where the model cannot be exported."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from rte_cli.metrics.neural.batches import Batch, Batching, Encoding, Output
from rte_cli.metrics.neural.pretrained import Model
from rte_cli.metrics.neural.tokenizer import Facts

_GPU_TOKENS, _GPU_STEP = 4096, 32


class Plain:
    def __init__(self, model: Model, facts: Facts, device: str, half: bool) -> None:
        self._model, self._device, self._half = model, device, half
        self._module = model.load().to(device)
        pad = None if device == "cpu" else facts.pad
        self._batching = Batching(_GPU_TOKENS, _GPU_STEP, facts.limit, pad)

    def groups(self, inputs: Sequence[Encoding]) -> list[list[int]]:
        return self._batching.groups(inputs)

    def run(self, groups: Sequence[Sequence[Encoding]]) -> Iterator[Output]:
        """Yields each group's outputs. On a CPU each core takes one input at a time."""
        import torch

        if self._device != "cpu":
            yield from map(self._outputs, groups)
            return
        threads = torch.get_num_threads()
        try:
            with ThreadPoolExecutor(threads, "neural", torch.set_num_threads, (1,)) as pool:
                yield from pool.map(self._outputs, groups)
        finally:
            torch.set_num_threads(threads)

    def _outputs(self, inputs: Sequence[Encoding]) -> Output:
        """Returns the outputs of one batch.

        A GPU chooses its kernels by a batch's shape, so a short batch is filled with copies.
        Some models overflow half precision. An input that makes them do so is read in float32.
        """
        rows = self._batching.rows(inputs[0])
        batch = self._batching.padded([inputs[at % len(inputs)] for at in range(rows)])
        outputs = self._forward(batch, self._half)
        overflown = ~np.isfinite(outputs.reshape(rows, -1)).all(axis=1)
        if self._half and overflown.any():
            outputs[overflown] = self._forward(batch, half=False)[overflown]
        return outputs[: len(inputs)]

    def _forward(self, batch: Batch, half: bool) -> Output:
        import torch

        tensors = {name: torch.from_numpy(rows).to(self._device) for name, rows in batch.items()}
        kind = torch.device(self._device).type
        with torch.inference_mode(), torch.autocast(kind, torch.float16, enabled=half):
            return np.array(self._model.forward(self._module, tensors).float().cpu().numpy())
