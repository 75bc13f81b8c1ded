"""Runs a model in the quickest way that this machine has.

On a CPU that is its exported graph, with OpenVINO; on a GPU, PyTorch. Either way an input's result
does not depend on the other inputs or on the number of cores.

Stored outputs are keyed by the code that this module reaches, so it imports little of the toolkit.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from rte_cli.core.code import code_digest
from rte_cli.core.fingerprint import digest
from rte_cli.metrics.neural import compiled, export
from rte_cli.metrics.neural.batches import Encoding, Output
from rte_cli.metrics.neural.device import device, torch_arithmetic
from rte_cli.metrics.neural.plain import Plain
from rte_cli.metrics.neural.pretrained import Model, explained
from rte_cli.metrics.neural.tokenizer import Tokenizer

Precision = Literal["auto", "float32"]
"""`auto` is 16 bits where the hardware multiplies those: bfloat16 on a CPU, float16 on a GPU."""


class Network:
    """A model with its tokenizer. The weights are loaded when the first input needs them."""

    def __init__(self, model: Model, precision: Precision = "auto") -> None:
        model.checkpoint.check()
        self.model, self.tokenizer = model, Tokenizer(model)
        self._precision = precision

    @cached_property
    def key(self) -> str:
        """A digest of all that the outputs depend on, apart from the input."""
        model, hardware = self.model, compiled.processor() if device() == "cpu" else None
        arithmetic = hardware or torch_arithmetic(), self._half
        code = code_digest(__name__)
        return digest(model.fingerprint, model.tuning, model.layers, code, arithmetic)

    def outputs(self, inputs: Sequence[Encoding]) -> Iterator[dict[int, Output]]:
        """Yields the outputs of one batch after another, each under its input's position.

        An output holds a classifier's logits, or with `Model.layers` the vectors of an encoder as
        [token, layer, unit].
        """
        if not inputs:
            return
        with explained(f"Cannot run {self.model.checkpoint}", "Use another model."):
            groups = self._engine.batching.groups(inputs)
            results = self._engine.run([[inputs[at] for at in group] for group in groups])
            for group, outputs in zip(groups, results, strict=True):
                yield {
                    at: output[: len(inputs[at]["input_ids"])] if self.model.layers else output
                    for at, output in zip(group, outputs, strict=True)
                }

    @cached_property
    def _half(self) -> bool:
        return self._precision == "auto" and (device() != "cpu" or compiled.has_bfloat16())

    @cached_property
    def _engine(self) -> compiled.Compiled | Plain:
        facts = self.tokenizer.facts
        if device() != "cpu":
            return Plain(self.model, facts, device(), self._half)
        if graph := export.exported(self.model, self.tokenizer):
            return compiled.Compiled(graph, export.cpu_batching(facts), self._half)
        return Plain(self.model, facts, "cpu", half=False)
