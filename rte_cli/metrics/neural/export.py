"""Exports a model to OpenVINO's format once, and keeps it only if it gives what PyTorch gives."""

import logging
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from rte_cli.core.code import code_digest
from rte_cli.core.fingerprint import digest
from rte_cli.core.progress import track
from rte_cli.metrics.neural.batches import Batch, Batching, Encoding
from rte_cli.metrics.neural.compiled import BATCH_STEP, BATCH_TOKENS, Compiled, openvino
from rte_cli.metrics.neural.deberta import deberta_graph, is_deberta_v3
from rte_cli.metrics.neural.pretrained import Model, cause_of
from rte_cli.metrics.neural.tokenizer import Facts, Tokenizer
from rte_cli.resources.prepared import Prepared

log = logging.getLogger(__name__)

_GRAPH = "graph.xml"
_SENTENCE = "Rain fell, and then snow fell. "
_LONG_PROBE = 512  # tokens


def exported(model: Model, tokenizer: Tokenizer) -> Path | None:
    """Returns the file of the model's graph, or None for a model that cannot be exported."""
    key = digest(model.fingerprint, model.tuning, model.layers, code_digest(__name__))
    kind = "-".join(["layers", *map(str, model.layers)]) if model.layers else "classifier"
    fill = partial(_export, model, tokenizer)
    file = Prepared(model.checkpoint, kind, key, fill, passing=bool(model.tuning)).path() / _GRAPH
    return file if file.exists() else None


def cpu_batching(facts: Facts) -> Batching:
    return Batching(BATCH_TOKENS, BATCH_STEP, facts.limit, facts.pad)


def _export(model: Model, tokenizer: Tokenizer, folder: Path) -> None:
    with track(f"Preparing {model.checkpoint} for the CPU, once"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        module, batching = model.load(), cpu_batching(tokenizer.facts)
        try:
            probes = _probes(tokenizer, pair=not model.layers)
            if not model.layers and is_deberta_v3(module.config):
                weights = {name: tensor.numpy() for name, tensor in module.state_dict().items()}
                graph = deberta_graph(module.config, weights, tokenizer.facts.limit)
            else:
                example = [probes[index] for index in ((0, 1) if batching.pad is not None else [1])]
                graph = _traced(model, module, batching.padded(example))
            _check(Compiled(graph, batching, half=False), model, module, probes)
        except Exception as error:  # tracing runs the model's own code, which may raise anything
            cause = cause_of(error)
            log.info(f"{model.checkpoint} cannot be exported ({cause}), so PyTorch will run it.")
            return
        try:
            openvino().save_model(graph, folder / _GRAPH, compress_to_fp16=False)
        except RuntimeError as error:  # as which a full disk arrives
            raise OSError("the exported model could not be written") from error


def _probes(tokenizer: Tokenizer, pair: bool) -> list[Encoding]:
    """Returns inputs of several lengths, since a trace follows only the branches that it took."""
    words, limit = _SENTENCE.split() * _LONG_PROBE, min(tokenizer.facts.limit, _LONG_PROBE)
    second = ["It snowed."] if pair else []
    probes = [tokenizer.encode(" ".join(words[:n]), *second) for n in (3, 12, 1, 2, 2, 40, 130)]
    return [each for each in probes if len(each["input_ids"]) <= limit]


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

    for group in compiled.batching.groups(probes):
        inputs = [probes[at] for at in group]
        for encoding, found in zip(inputs, compiled.outputs(inputs), strict=True):
            with torch.inference_mode():
                tensors = {name: torch.tensor([row]) for name, row in encoding.items()}
                expected = model.forward(module, tensors)[0].numpy()
            if not np.allclose(found[: len(expected)], expected, rtol=1e-3, atol=1e-3):
                raise ValueError("its graph gives other results")
