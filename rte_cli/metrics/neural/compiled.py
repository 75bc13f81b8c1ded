"""Runs an exported model on the CPU, with OpenVINO."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from rte_cli.metrics.neural.batches import Batching, Encoding, Output

INT8_GROUP = 128  # values that share a scale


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


def read_graph(file: Path) -> Any:
    """Returns the graph, with 16-bit matrices marked as compressed so that none is copied whole."""
    graph = _core().read_model(file)
    for node in graph.get_ops():
        if (
            node.get_type_name() == "Convert"
            and node.get_input_element_type(0) == openvino().Type.f16
        ):
            node.get_rt_info()["decompression_0"] = True
    return graph


def compile_graph(graph: Any, arithmetic: str, cores: int) -> Any:
    settings = {
        "INFERENCE_PRECISION_HINT": "bf16" if arithmetic == "bfloat16" else "f32",
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": INT8_GROUP if arithmetic == "int8" else 0,
        "NUM_STREAMS": cores,
        "INFERENCE_NUM_THREADS": cores,
        "ENABLE_HYPER_THREADING": True,
        "ENABLE_CPU_PINNING": False,  # two commands would pin themselves to the same cores
    }
    return _core().compile_model(graph, "CPU", settings)


class Compiled:
    """A graph ready to run. Each core takes a batch at a time, so no sum is split among threads.

    The kernels for bfloat16 and int8 give a row the same bits in a batch of any size. Those for
    float32 do not, so in float32 an input is to run alone.
    """

    def __init__(self, graph: Any, batching: Batching, arithmetic: str) -> None:
        self._batching, self._cores = batching, _cores()
        self._compiled = compile_graph(graph, arithmetic, self._cores)
        self._inputs = [each.any_name for each in self._compiled.inputs]

    def groups(self, inputs: Sequence[Encoding]) -> list[list[int]]:
        return self._batching.shared(inputs, self._cores).groups(inputs)

    def run(self, groups: Sequence[Sequence[Encoding]]) -> Iterator[Output]:
        """Yields each group's outputs."""
        with ThreadPoolExecutor(self._cores, "neural") as pool:
            yield from pool.map(self.outputs, groups)

    def outputs(self, inputs: Sequence[Encoding]) -> Output:
        batch = self._batching.padded(inputs)
        request = self._compiled.create_infer_request()
        return np.array(request.infer([batch[name] for name in self._inputs])[0], np.float32)


def _cores() -> int:
    """Returns the number of physical cores that may be used, or that `OMP_NUM_THREADS` asks for."""
    import psutil
    from loky import cpu_count  # it heeds affinity and a container's quota

    asked = os.environ.get("OMP_NUM_THREADS", "")
    wanted = int(asked) if asked.isdecimal() else psutil.cpu_count(logical=False)
    return int(min(cpu_count(), wanted or cpu_count()))
