"""The work that can be sent to another process. It reads no cache and returns encoded results.

Every result is used as it comes back from its encoding, so a fresh one equals a cached one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import isfinite
from typing import Any
from uuid import UUID, uuid4

import msgspec

from rte_cli.core.alignment import Alignment, Problem
from rte_cli.core.component import Component, Training
from rte_cli.core.document import Annotation, Document, View
from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.views.base import Annotator

encode = msgspec.msgpack.Encoder(enc_hook=lambda scalar: scalar.item()).encode  # numpy's scalars
decode_alignment = msgspec.msgpack.Decoder(Alignment).decode
_decode_annotation = msgspec.msgpack.Decoder(Annotation).decode


@dataclass(frozen=True, eq=False)
class PlanNode:
    """A step of a system, with all that it reads. Equal keys mean equal results."""

    name: str
    step: Any  # an enricher, a group or a feature extractor
    fingerprint: str
    key: str
    annotator: Annotator | None  # None where nothing that it reads needs a parse
    views: tuple["PlanNode", ...]
    groups: tuple["PlanNode", ...]
    serial: UUID = field(default_factory=uuid4)

    def __reduce__(self) -> tuple[Any, ...]:
        """Makes a worker keep the first copy that it gets, with all that its step has loaded."""
        return _received, tuple(vars(self).values())


@lru_cache(256)
def _copies(_serial: UUID) -> dict[str, PlanNode]:
    return {}


def _received(*fields: Any) -> PlanNode:
    node = PlanNode(*fields)
    return _copies(node.serial).setdefault(node.key, node)


@dataclass(frozen=True)
class TextBatch:
    annotator: Annotator
    fingerprint: str
    texts: Sequence[str]


def annotate(job: TextBatch) -> list[bytes]:
    verify(job.annotator, job.fingerprint)
    return [encode(annotation) for annotation in job.annotator.annotate(job.texts)]


@dataclass
class Batch:
    """Some pairs and the nodes to run on them. Nodes share documents, views and alignments."""

    nodes: Sequence[PlanNode]
    pairs: Sequence[Pair]
    annotations: dict[str, bytes]  # by text; the nodes that need a parse have one annotator
    results: dict[str, list[bytes]]  # by node key, one for each pair
    seed: int = 0
    _documents: dict[tuple[str, bool], Document] = field(default_factory=dict)
    _views: dict[tuple[str, bool], list[tuple[View, View]]] = field(default_factory=dict)

    def run(self) -> list[list[bytes]]:
        try:
            return [self._result(node) for node in self.nodes]
        finally:
            self._documents.clear()
            self._views.clear()

    def fit(self) -> bytes:
        """Fits the batch's one node, and gives its states as JSON."""
        (node,) = self.nodes
        verify(node.step, node.fingerprint)
        problems = self._problems(node, node.annotator is not None)
        self._documents.clear()
        self._views.clear()
        return encode_json(node.step.fitted(Training(self.pairs, problems, self.seed)).states())

    def _result(self, node: PlanNode) -> list[bytes]:
        if node.key not in self.results:
            verify(node.step, node.fingerprint)
            found = node.step.run(self._problems(node, node.annotator is not None))
            for pair, result in zip(self.pairs, found, strict=True):
                if not all(map(isfinite, result.features.values())):
                    raise RteError(
                        f"'{node.name}' gives pair {pair.id} a feature that is no number."
                    )
            self.results[node.key] = list(map(encode, found))
        return self.results[node.key]

    def _problems(self, node: PlanNode, parsed: bool) -> list[Problem]:
        views = {each.name: self._view(each, parsed) for each in node.views}
        groups = {each.name: self._result(each) for each in node.groups}

        def document(text: str, index: int, member: int) -> Document:
            own = {name: built[index][member] for name, built in views.items()}
            return replace(self._document(text, parsed), views=own)

        return [
            Problem(
                document(pair.text, i, 0),
                document(pair.hypothesis, i, 1),
                alignments={name: decode_alignment(found[i]) for name, found in groups.items()},
                question=pair.question,
            )
            for i, pair in enumerate(self.pairs)
        ]

    def _view(self, node: PlanNode, parsed: bool) -> list[tuple[View, View]]:
        if (node.key, parsed) not in self._views:
            verify(node.step, node.fingerprint)
            self._views[node.key, parsed] = [
                node.step.build_pair(problem.text, problem.hypothesis)
                for problem in self._problems(node, parsed)
            ]
        return self._views[node.key, parsed]

    def _document(self, text: str, parsed: bool) -> Document:
        if (text, parsed) not in self._documents:
            found = (
                _decode_annotation(self.annotations[text]) if parsed else Annotation.unparsed(text)
            )
            self._documents[text, parsed] = Document(text, found.tokens, found.entities)
        return self._documents[text, parsed]


def encode_json(value: Any) -> bytes:
    return msgspec.json.encode(value, enc_hook=lambda array: array.tolist())


def verify(component: Component, fingerprint: str) -> None:
    """Raises if a worker has other code or data, whose results would be wrong under our keys."""
    if component.fingerprint != fingerprint:
        raise RteError(
            f"A worker's copy of the {component.kind} '{component.label}' differs from this one. "
            "If a file was edited meanwhile, run the command again. On a cluster, give every "
            "worker the same versions of rte, its libraries, models and lexicons."
        )
