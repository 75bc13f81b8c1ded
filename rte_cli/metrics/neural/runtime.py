"""Runs a model in the quickest way that this machine has.

On a CPU that is its exported graph, with OpenVINO; on a GPU, PyTorch. Either way an input's result
does not depend on the other inputs or on the number of cores.

Stored outputs are keyed by the code that this module reaches, so it imports little of the toolkit.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from rte_cli.core.code import code_digest
from rte_cli.core.fingerprint import digest
from rte_cli.metrics.neural import compiled
from rte_cli.metrics.neural.batches import Encoding, Output
from rte_cli.metrics.neural.device import device, torch_arithmetic
from rte_cli.metrics.neural.export import exported
from rte_cli.metrics.neural.int8 import has_vnni
from rte_cli.metrics.neural.plain import Plain
from rte_cli.metrics.neural.pretrained import Model, explained
from rte_cli.metrics.neural.tokenizer import Tokenizer

Precision = Literal["auto", "float32", "bfloat16", "int8"]

# Where the two highest logits are nearer than this, the input is read again in float32.
_CLOSE_CALL = {"bfloat16": 0.1, "int8": 0.5}


class Network:
    """A model with its tokenizer. The weights are loaded when the first input needs them."""

    def __init__(self, model: Model, precision: Precision = "auto") -> None:
        model.checkpoint.check()
        self.model, self.tokenizer = model, Tokenizer(model)
        self._precision = precision
        self._engines: dict[str, compiled.Compiled | Plain] = {}

    @cached_property
    def arithmetic(self) -> str:
        """The precision that was asked for, or for `auto` the quickest that the hardware has."""
        if device() != "cpu":
            return "float32" if self._precision == "float32" else "float16"
        if self._precision != "auto":
            return self._precision
        if compiled.has_bfloat16():
            return "bfloat16"
        return "int8" if not self.model.layers and has_vnni() else "float32"

    @cached_property
    def key(self) -> str:
        """A digest of all that the outputs depend on, apart from the input."""
        model, code = self.model, code_digest(__name__)
        hardware = compiled.processor() if device() == "cpu" else torch_arithmetic()
        return digest(
            model.fingerprint, model.tuning, model.layers, code, hardware, self.arithmetic
        )

    def outputs(self, inputs: Sequence[Encoding]) -> Iterator[dict[int, Output]]:
        """Yields the outputs of one batch after another, each under its input's position.

        An output holds a classifier's logits, or with `Model.layers` the vectors of an encoder as
        [token, layer, unit].
        """
        again: dict[int, Encoding] = {}
        for outputs in self._read(dict(enumerate(inputs)), self.arithmetic):
            again |= {at: inputs[at] for at, each in outputs.items() if self._is_close_call(each)}
            yield {at: each for at, each in outputs.items() if at not in again}
        yield from self._read(again, "float32")

    def prepare(self) -> None:
        """Exports the model now, which its first input would otherwise wait for."""
        if device() == "cpu":
            exported(self.model, self.tokenizer, self.arithmetic)

    def _is_close_call(self, output: Output) -> bool:
        if self.model.layers or len(output) < 2:
            return False
        return bool(np.ptp(np.sort(output)[-2:]) < _CLOSE_CALL.get(self.arithmetic, 0))

    def _read(self, inputs: dict[int, Encoding], arithmetic: str) -> Iterator[dict[int, Output]]:
        if not inputs:
            return
        positions, encodings = list(inputs), list(inputs.values())
        with explained(f"Cannot run {self.model.checkpoint}", "Use another model."):
            engine = self._engine(arithmetic)
            groups = [[positions[at] for at in each] for each in engine.groups(encodings)]
            results = engine.run([[inputs[at] for at in group] for group in groups])
            for group, outputs in zip(groups, results, strict=True):
                yield {
                    at: output[: len(inputs[at]["input_ids"])] if self.model.layers else output
                    for at, output in zip(group, outputs, strict=True)
                }

    def _engine(self, arithmetic: str) -> compiled.Compiled | Plain:
        if arithmetic not in self._engines:
            self._engines[arithmetic] = self._load(arithmetic)
        return self._engines[arithmetic]

    def _load(self, arithmetic: str) -> compiled.Compiled | Plain:
        if device() == "cpu" and (graph := exported(self.model, self.tokenizer, arithmetic)):
            return graph
        if arithmetic in ("bfloat16", "int8"):
            return self._engine("float32")
        return Plain(self.model, self.tokenizer.facts, device(), half=arithmetic == "float16")
