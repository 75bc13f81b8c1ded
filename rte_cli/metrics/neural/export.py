"""Exports a model to OpenVINO's format once, and keeps it only if it gives what PyTorch gives."""

import logging
import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from rte_cli.core.code import code_digest
from rte_cli.core.fingerprint import digest
from rte_cli.core.progress import track
from rte_cli.metrics.neural.batches import Batch, Batching, Encoding
from rte_cli.metrics.neural.compiled import Compiled, openvino, read_graph
from rte_cli.metrics.neural.deberta import deberta_graph, is_deberta_v3
from rte_cli.metrics.neural.int8 import round_to_int8
from rte_cli.metrics.neural.pretrained import Model, cause_of
from rte_cli.metrics.neural.tokenizer import Tokenizer
from rte_cli.resources.prepared import Prepared

log = logging.getLogger(__name__)

FAMILIES = (
    *("albert", "bart", "bert", "camembert", "deberta", "deberta-v2", "distilbert", "electra"),
    *("modernbert", "mpnet", "roberta", "t5", "xlm-roberta"),
)
"""Those whose traces are tested. No other is tried, since a faulty graph can crash the process."""

_GRAPH = "graph.xml"
_SENTENCE = "Rain fell, and then snow fell. "
_BATCH_TOKENS, _BATCH_STEP = 1024, 8
_MOST_INT8_ERROR = 0.5  # in a logit


def exported(model: Model, tokenizer: Tokenizer, arithmetic: str) -> Compiled | None:
    """Returns the model's graph ready to run, or None if it has none for this arithmetic."""
    if tokenizer.facts.family not in FAMILIES:
        return None
    file = _graph_file(model, tokenizer, arithmetic == "int8")
    batching = _batching(tokenizer)
    if arithmetic == "float32":
        batching = replace(batching, pad=None)
    return Compiled(read_graph(file), batching, arithmetic) if file else None


def _graph_file(model: Model, tokenizer: Tokenizer, int8: bool = False) -> Path | None:
    key = digest(model.fingerprint, model.tuning, model.layers, code_digest(__name__))
    kind = "-".join(["layers", *map(str, model.layers)]) if model.layers else "classifier"
    make = partial(_export_int8 if int8 else _export, model, tokenizer)
    folder = Prepared(model.checkpoint, kind + "-int8" * int8, key, make, bool(model.tuning)).path()
    return folder / _GRAPH if (folder / _GRAPH).exists() else None


def _batching(tokenizer: Tokenizer) -> Batching:
    return Batching(_BATCH_TOKENS, _BATCH_STEP, tokenizer.facts.limit, tokenizer.facts.pad)


def _export(model: Model, tokenizer: Tokenizer, folder: Path) -> None:
    with track(f"Preparing {model.checkpoint} for the CPU, once"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        module, batching = model.load(), _batching(tokenizer)
        try:
            probes = _probes(tokenizer, pair=not model.layers)
            if not model.layers and is_deberta_v3(module.config):
                weights = {name: tensor.numpy() for name, tensor in module.state_dict().items()}
                graph = deberta_graph(module.config, weights, tokenizer.facts.limit)
            else:
                example = [probes[index] for index in ((0, 1) if batching.pad is not None else [1])]
                graph = _traced(model, module, batching.padded(example))
            _check(Compiled(graph, batching, "float32"), model, module, probes)
        except Exception as error:  # tracing runs the model's own code, which may raise anything
            cause = cause_of(error)
            log.info(f"{model.checkpoint} cannot be exported ({cause}), so PyTorch will run it.")
            return
        _save(graph, folder)


def _export_int8(model: Model, tokenizer: Tokenizer, folder: Path) -> None:
    """Writes the graph in 8 bits, or leaves the folder empty for a model that rounding harms."""
    if not (file := _graph_file(model, tokenizer)):
        return
    with track(f"Rounding {model.checkpoint} to 8 bits, once"):
        probes, batching = _probes(tokenizer, pair=not model.layers), _batching(tokenizer)
        round_to_int8(graph := read_graph(file))
        rounded = Compiled(graph, batching, "int8")
        exact = Compiled(read_graph(file), batching, "float32")
        if all(
            abs(rounded.outputs([p]) - exact.outputs([p])).max() < _MOST_INT8_ERROR for p in probes
        ):
            _save(graph, folder)


def _save(graph: Any, folder: Path) -> None:
    try:
        openvino().save_model(graph, folder / _GRAPH, compress_to_fp16=False)
    except RuntimeError as error:  # as which a full disk arrives
        raise OSError("the exported model could not be written") from error


def _probes(tokenizer: Tokenizer, pair: bool) -> list[Encoding]:
    """Returns inputs of several lengths, since a trace follows only the branches that it took."""
    words, second = _SENTENCE.split() * 40, ["It snowed."] if pair else []
    probes = [tokenizer.encode(" ".join(words[:n]), *second) for n in (3, 12, 1, 2, 2, 40, 220)]
    return [each for each in probes if len(each["input_ids"]) <= tokenizer.facts.limit]


def _traced(model: Model, module: Any, example: Batch) -> Any:
    import torch

    class Positional(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.module = module

        def forward(self, *tensors: Any) -> Any:
            return model.forward(self.module, dict(zip(example, tensors, strict=True)))

    tensors = tuple(map(torch.from_numpy, example.values()))
    shapes = [([-1, -1], np.int64)] * len(tensors)
    graph = openvino().convert_model(Positional().eval(), example_input=tensors, input=shapes)
    for port, name in zip(graph.inputs, example, strict=True):
        port.get_tensor().set_names({name})
    return graph


def _check(compiled: Compiled, model: Model, module: Any, probes: list[Encoding]) -> None:
    """Compares the graph, in padded batches, with PyTorch's model reading each probe alone."""
    import torch

    for group in compiled.groups(probes):
        inputs = [probes[at] for at in group]
        for encoding, found in zip(inputs, compiled.outputs(inputs), strict=True):
            with torch.inference_mode():
                tensors = {name: torch.tensor([row]) for name, row in encoding.items()}
                expected = model.forward(module, tensors)[0].numpy()
            if not np.allclose(found[: len(expected)], expected, rtol=1e-3, atol=1e-3):
                raise ValueError("its graph gives other results")
