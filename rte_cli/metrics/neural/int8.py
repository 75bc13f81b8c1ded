"""Rounds a graph's matrices to 8-bit integers, which a processor with VNNI multiplies quickly.

A trained matrix has a few weights that are hundreds of times the usual size, and so have the
vectors that it is multiplied with. With one scale for a whole row, they would leave the other
weights only a few of the 256 values. So each group of 128 has its own scale. OpenVINO rounds the
vectors in such groups as it runs.
"""

from functools import cache
from typing import Any

import numpy as np

from rte_cli.metrics.neural.compiled import INT8_GROUP, compile_graph, openvino


def round_to_int8(graph: Any) -> None:
    """Replaces the weights of each large linear layer of the graph."""
    for node in graph.get_ops():
        if node.get_type_name() == "MatMul" and node.get_transpose_b():
            source = node.input_value(1).get_node()
            if source.get_type_name() == "Convert":
                source = source.input_value(0).get_node()
            if source.get_type_name() == "Constant" and _is_large(source.shape):
                node.input(1).replace_source_output(_rounded(source.data).output(0))


@cache
def has_vnni() -> bool:
    """Tells whether OpenVINO multiplies in 8 bits here, which only its rounding shows."""
    ov, lopsided = openvino(), np.ones((INT8_GROUP, 2 * INT8_GROUP), np.float32)
    lopsided[:, ::INT8_GROUP] = 1000  # beside which the ones round to nothing
    vectors = ov.opset13.parameter(lopsided.shape, np.float32)
    product = ov.opset13.matmul(vectors, _rounded(np.ones_like(lopsided)), False, True)
    try:
        multiply = compile_graph(ov.Model([product], [vectors]), "int8", cores=1)
    except RuntimeError:  # it has no kernel for this
        return False
    return bool(multiply([lopsided])[0][0, 0] < 0.95 * lopsided[0].sum())


def _is_large(shape: Any) -> bool:
    return len(shape) == 2 and shape[0] >= INT8_GROUP and shape[1] % INT8_GROUP == 0


def _rounded(matrix: Any) -> Any:
    """Returns the matrix as (integers - zero) × scale, the form that OpenVINO recognises."""
    op, groups = openvino().opset13, matrix.astype(np.float32).reshape(len(matrix), -1, INT8_GROUP)
    low, high = groups.min(2, keepdims=True, initial=0), groups.max(2, keepdims=True, initial=0)
    scale = np.maximum(high - low, 1e-12) / 255
    zero = np.round(-low / scale)
    integers = np.clip(np.round(groups / scale) + zero, 0, 255)
    stored = (op.convert(op.constant(each.astype(np.uint8)), "f32") for each in (integers, zero))
    return op.reshape(op.multiply(op.subtract(*stored), scale), np.array(matrix.shape), False)
