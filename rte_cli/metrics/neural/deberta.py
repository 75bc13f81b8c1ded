"""DeBERTa-v3's classifier (He et al. 2021) as an OpenVINO graph.

Other families are exported by tracing. This one, to which all the shipped models belong, is
written out, because much of its traced graph's work does not depend on the input or is never used.

Its attention score for the tokens i and j, at the distance d = i - j, has three terms:

    (query[i] · key[j] + query[i] · position_key[d] + key[j] · position_query[d]) / sqrt(3 size)

Here the position tables are projected once, and only the distances that an input has are read. The
classifier looks at the first token alone, so the last layer computes no other.
"""

from typing import Any

import numpy as np

from rte_cli.metrics.neural.compiled import openvino

_V3 = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "type_vocab_size": 0,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
}
_MASKED = np.float32(-1e30)


def is_deberta_v3(config: Any) -> bool:
    return (
        all(getattr(config, name, None) == value for name, value in _V3.items())
        and sorted(config.pos_att_type) == ["c2p", "p2c"]
        and getattr(config, "position_buckets", 0) > 0
        and not getattr(config, "conv_kernel_size", 0)
        and getattr(config, "embedding_size", config.hidden_size) == config.hidden_size
    )


def deberta_graph(config: Any, weights: dict[str, Any], limit: int) -> Any:
    """Returns the graph for inputs of up to `limit` tokens, from the checkpoint's named arrays."""
    return _Builder(config, weights, limit).graph()


def position_rows(distances: Any, buckets: int, reach: int) -> Any:
    """Returns each distance's row of the position table.

    A near distance has a row to itself. Far ones share rows on a logarithmic scale, up to `reach`.
    """
    near = buckets // 2
    scale = np.log(np.maximum(abs(distances), near) / near) / np.log((reach - 1) / near)
    far = np.sign(distances) * (np.ceil(scale * (near - 1)).astype(np.int64) + near)
    return np.clip(np.where(abs(distances) <= near, distances, far) + buckets, 0, 2 * buckets - 1)


def _ints(*values: int) -> Any:
    return np.array(values, np.int64)


class _Builder:
    def __init__(self, config: Any, weights: dict[str, Any], limit: int) -> None:
        self.op = op = openvino().opset13
        self.config, self.weights = config, weights
        self.heads = config.num_attention_heads
        self.ids, self.mask = (
            op.parameter([-1, -1], np.int64, name=name) for name in ("input_ids", "attention_mask")
        )
        self.length = op.gather(op.shape_of(self.ids), _ints(1), 0)
        reach = config.max_relative_positions
        reach = reach if reach > 0 else config.max_position_embeddings
        # An input of n tokens reads the distances n, n - 1, ..., 1 - n.
        ends = op.subtract(_ints(limit), self.length), op.add(_ints(limit), self.length)
        distances = np.arange(limit, -limit, -1)
        self.key_rows, self.query_rows = (
            op.slice(position_rows(each, config.position_buckets, reach), *ends, _ints(1))
            for each in (distances, -distances)
        )

    def graph(self) -> Any:
        op, depth = self.op, self.config.num_hidden_layers
        words = op.gather(self._stored("deberta.embeddings.word_embeddings.weight"), self.ids, 0)
        states = self._normalised(words, "deberta.embeddings.LayerNorm")
        padding = op.convert(op.subtract(_ints(1), self.mask), "f32")
        masked = op.unsqueeze(op.multiply(padding, _MASKED), _ints(1, 2))
        for at in range(depth):
            layer = f"deberta.encoder.layer.{at}"
            context = self._attention(states, masked, f"{layer}.attention.self")
            if at == depth - 1:
                context, states = (op.gather(each, 0, 1) for each in (context, states))
            states = self._residual(context, states, f"{layer}.attention.output")
            inner = op.gelu(self._linear(states, f"{layer}.intermediate.dense"), "erf")
            states = self._residual(inner, states, f"{layer}.output")
        pooled = op.gelu(self._linear(states, "pooler.dense"), "erf")
        return openvino().Model([self._linear(pooled, "classifier")], [self.ids, self.mask])

    def _attention(self, states: Any, masked: Any, name: str) -> Any:
        op, by_head = self.op, _ints(0, 2, 1, 3)
        query, key, value = (
            op.transpose(op.reshape(projected, _ints(0, 0, self.heads, -1), True), by_head)
            for part in ("query", "key", "value")
            for projected in [self._linear(states, f"{name}.{part}_proj")]
        )
        to_position = self._by_distance(query, f"{name}.key_proj", self.key_rows)
        from_position = self._by_distance(key, f"{name}.query_proj", self.query_rows)
        bias = op.add(to_position, op.transpose(from_position, _ints(0, 1, 3, 2)))
        size = self.weights[f"{name}.key_proj.bias"].size // self.heads
        scores = op.add(op.matmul(query, key, False, True), bias)
        scores = op.add(op.multiply(scores, np.float32((3 * size) ** -0.5)), masked)
        context = op.matmul(op.softmax(scores, 3), value, False, False)
        return op.reshape(op.transpose(context, by_head), _ints(0, 0, -1), True)

    def _by_distance(self, tokens: Any, projection: str, rows: Any) -> Any:
        """Returns, at [i, j], the product of token i with the position vector of `rows[n - i + j]`.

        Each token is multiplied by all 2n vectors. Reading that matrix with lines one shorter then
        shifts line i by i places (the "skewing" of Huang et al. 2019), which is quicker than a
        look-up for each cell.
        """
        op, n, one = self.op, self.length, _ints(1)
        table = op.gather(self._positions(projection), rows, 2)
        flat = op.reshape(op.matmul(tokens, table, False, True), _ints(0, 0, -1), True)
        flat = op.slice(flat, n, _ints(np.iinfo(np.int32).max), one, _ints(2))
        shape = op.concat([op.constant(_ints(0, 0)), n, op.subtract(op.add(n, n), one)], 0)
        return op.slice(op.reshape(flat, shape, True), _ints(0), n, one, _ints(3))

    def _positions(self, projection: str) -> Any:
        """Returns the position table as one layer projects it, as [1, head, row, unit]."""
        table = self.weights["deberta.encoder.rel_embeddings.weight"].astype(np.float64)
        table -= table.mean(1, keepdims=True)
        table /= np.sqrt(table.var(1, keepdims=True) + self.config.layer_norm_eps)
        gain, shift = self._parameters("deberta.encoder.LayerNorm")
        weight, bias = self._parameters(projection)
        table = ((table * gain + shift) @ weight.T + bias).reshape(1, len(table), self.heads, -1)
        return np.ascontiguousarray(table.transpose(0, 2, 1, 3), np.float32)

    def _residual(self, change: Any, states: Any, name: str) -> Any:
        changed = self.op.add(self._linear(change, f"{name}.dense"), states)
        return self._normalised(changed, f"{name}.LayerNorm")

    def _linear(self, states: Any, name: str) -> Any:
        op, weight = self.op, self._stored(f"{name}.weight")
        return op.add(op.matmul(states, weight, False, True), self.weights[f"{name}.bias"])

    def _normalised(self, states: Any, name: str) -> Any:
        op, (gain, shift) = self.op, self._parameters(name)
        standard = op.mvn(states, _ints(-1), True, self.config.layer_norm_eps, "inside_sqrt")
        return op.add(op.multiply(standard, gain), shift)

    def _parameters(self, name: str) -> tuple[Any, Any]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _stored(self, name: str) -> Any:
        """Returns a matrix that is stored in 16 bits where that loses nothing."""
        matrix = self.weights[name]
        half = matrix.astype(np.float16)
        lossless = np.array_equal(half, matrix)
        return self.op.convert(half, "f32") if lossless else self.op.constant(matrix)
