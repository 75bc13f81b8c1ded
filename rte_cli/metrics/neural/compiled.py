"""Runs an exported model on the CPU, with OpenVINO."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np

from rte_cli.metrics.neural.batches import Batching, Encoding, Output

BATCH_TOKENS, BATCH_STEP = 512, 8


@cache
def openvino() -> Any:
    """Imports OpenVINO with no telemetry. Import it nowhere else.

    By default it reports its import, and each conversion, through `openvino_telemetry`. Where that
    package cannot be imported, it uses a stub that does nothing.
    """
    os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"  # for a program that has imported it already
    sys.modules.setdefault("openvino_telemetry", None)  # type: ignore[arg-type]
    import openvino

    return openvino


@cache
def _core() -> Any:
    return openvino().Core()


def processor() -> str:
    return str(_core().get_property("CPU", "FULL_DEVICE_NAME"))


def has_bfloat16() -> bool:
    return "BF16" in _core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


class Compiled:
    """Each core takes one batch at a time, so no result depends on the number of cores."""

    def __init__(self, graph: Any, batching: Batching, half: bool) -> None:
        self.batching, self._cores = batching, _cores()
        settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if half else "f32",
            "NUM_STREAMS": self._cores,
            "INFERENCE_NUM_THREADS": self._cores,
            "ENABLE_HYPER_THREADING": True,
            "ENABLE_CPU_PINNING": False,  # two commands would pin themselves to the same cores
        }
        self._compiled = _core().compile_model(graph, "CPU", settings)
        self._inputs = [each.any_name for each in self._compiled.inputs]

    def run(self, groups: Sequence[Sequence[Encoding]]) -> Iterator[Output]:
        """Yields each group's outputs."""
        with ThreadPoolExecutor(self._cores, "neural") as pool:
            yield from pool.map(self.outputs, groups)

    def outputs(self, inputs: Sequence[Encoding]) -> Output:
        batch = self.batching.padded(inputs)
        request = self._compiled.create_infer_request()
        return np.array(request.infer([batch[name] for name in self._inputs])[0], np.float32)


def _cores() -> int:
    """Returns the number of physical cores that may be used, or that `OMP_NUM_THREADS` asks for."""
    from loky import cpu_count

    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return min(int(asked), int(cpu_count()))
    return int(cpu_count(only_physical_cores=True))
