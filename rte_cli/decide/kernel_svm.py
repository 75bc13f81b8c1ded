"""A support vector machine over a kernel between pairs, after Zanzotto et al.

    margin(label, pair) = intercept(label) + sum over s of weight(s, label) * similarity(s, pair)

The sum runs over the support pairs: the training pairs whose weight is not 0. They are the whole
model, so a run stores them as plain data, and the largest terms explain a decision.
"""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from pydantic import Field

from rte_cli.align.anchored_trees import AnchoredTrees, Trees
from rte_cli.core.component import Resource
from rte_cli.core.decision import Decision, Summary
from rte_cli.core.errors import RteError, Unsuitable
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Evidence, Examples, Row
from rte_cli.learning.pair_kernel import Instance, PairKernel, Similarities
from rte_cli.learning.tree_kernel import Floats
from rte_cli.metrics.vectors import unit_vectors
from rte_cli.resources.spacy_models import MODELS, SpacyModel
from rte_cli.resources.vector_rows import VectorRows

MAX_PAIRS = 5_000  # their matrix of similarities takes 200 MB
_QUOTED = 100  # characters of a support pair's text, and of its hypothesis


class SupportPair(msgspec.Struct, frozen=True):
    id: str
    label: Label
    quote: str
    weights: list[float]  # for each of the machine's labels
    instance: Instance


class Machine(msgspec.Struct, frozen=True):
    labels: list[Label]
    intercepts: list[float]
    scales: dict[str, float]  # each feature's standard deviation on the training pairs
    support: list[SupportPair]


class KernelSvm(Decider):
    """An SVM that compares a pair with the training pairs, by their trees and by their features.

    With more than two labels, each is learned against the rest. The score is the softmax of the
    margins, which ranks pairs but is no calibrated probability.
    """

    name = "kernel_svm"

    trees: str = Field(description="A group whose aligner is `anchored_trees`.")
    features: tuple[str, ...] = Field(
        default=("*",), description="The features of the lexical kernel; `*` matches anything."
    )
    tree_weight: float = Field(
        default=0.5, ge=0, le=1, description="The tree kernel's share; the lexical has the rest."
    )
    decay: float = Field(
        default=0.25, ge=0.001, le=1, description="A fragment counts this to the power of its size."
    )
    vectors: bool = Field(
        default=True, description="Whether similar words match at the leaves, or only equal ones."
    )
    gamma: float = Field(
        default=0.5, gt=0, description="How fast the lexical kernel falls as features differ."
    )
    cost: float = Field(default=1, gt=0, description="The SVM's C: the cost of a training error.")
    shown: int = Field(
        default=2, ge=0, description="Training pairs to quote for a decision, and against it."
    )

    def needed_groups(self) -> tuple[str, ...]:
        return (self.trees,)

    def features_read(self) -> tuple[str, ...]:
        return self.features

    def features_weighed(self) -> Sequence[str]:
        return list(self._machine.scales) if self.state else ()

    def supports(self, language: str) -> bool:
        return language in MODELS or not self.vectors

    def resources(self) -> Sequence[Resource]:
        return [self._vector_rows()] if self.vectors else []

    def check_size(self, pairs: int) -> None:
        if pairs > MAX_PAIRS:
            raise Unsuitable(
                f"'{self.name}' compares every two training pairs, so it learns from at most "
                f"{MAX_PAIRS:,}, and there are {pairs:,}. Train it on a part of them, or use "
                "--set decision=classifier."
            )

    def learn(self, examples: Examples) -> Any:
        self.check_size(len(examples.rows))
        rows, labels = examples.rows, sorted(set(examples.labels))
        scales = self._scales(rows) if self.tree_weight < 1 else {}
        instances = [self._instance(row, scales) for row in rows]
        gram = self._kernel(instances).gram()
        weights, intercepts = _fit(gram, examples.labels, labels, self.cost)
        support = [
            SupportPair(
                row.pair.id if isinstance(row, Evidence) else f"number {at + 1}",
                examples.labels[at],
                self._quote(row),
                weights[at].tolist(),
                instances[at],
            )
            for at, row in enumerate(rows)
            if weights[at].any()
        ]
        return msgspec.to_builtins(Machine(labels, intercepts.tolist(), scales, support))

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        from scipy.special import softmax

        machine, labels = self._machine, self._machine.labels
        kernel = self._kernel([each.instance for each in machine.support])
        weights = np.reshape([each.weights for each in machine.support], (-1, len(labels)))
        decisions = []
        for row in rows:
            alike = kernel.similarities(self._instance(row, machine.scales))
            margins = alike.total @ weights + machine.intercepts
            best, shares = margins.argmax(), softmax(margins)
            score = shares[[label.entails for label in labels]].sum()
            reason = f"the margin for {labels[best]} is {margins[best]:+.2f}, the largest."
            reason += self._weightiest(alike.total * weights[:, best], alike, labels[best])
            known = dict(zip(labels, shares.tolist(), strict=True))
            label = labels[best]
            decisions.append(Decision(label, float(score), known[label], reason, "", (), known))
        return decisions

    def title(self) -> str:
        return "an SVM that compares the pair with the training pairs"

    def score_meaning(self) -> str:
        return "entailment's share of the SVM's margins, from 0 to 1, and no probability"

    def summary(self) -> Summary:
        return Summary(f"an SVM with {len(self._machine.support):,} support pairs")

    @cached_property
    def _machine(self) -> Machine:
        return msgspec.convert(self.state, Machine)

    def _vector_rows(self) -> VectorRows:
        return VectorRows(SpacyModel(MODELS[self.language]))

    def _kernel(self, known: Sequence[Instance]) -> PairKernel:
        vectors = unit_vectors(self._vector_rows()) if self.vectors else None
        return PairKernel(known, self.tree_weight, self.gamma, self.decay, vectors)

    def _scales(self, rows: Sequence[Row]) -> dict[str, float]:
        """Gives each feature's scale. One that never varies is left out."""
        seen = sorted({name for row in rows for name in row})
        names = (name for name in seen if any(fnmatchcase(name, each) for each in self.features))
        columns = {name: np.array([row.get(name, 0) for row in rows]) for name in names}
        return {name: float(values.std()) for name, values in columns.items() if np.ptp(values)}

    def _instance(self, row: Row, scales: Mapping[str, float]) -> Instance:
        features = [round(row.get(name, 0) / scale, 6) for name, scale in scales.items()]
        if not (self.tree_weight and isinstance(row, Evidence) and self.trees in row.alignments):
            return Instance(None, features)
        try:
            return Instance(msgspec.convert(row.alignments[self.trees].data, Trees), features)
        except msgspec.ValidationError as error:
            raise RteError(
                f"'{self.name}' finds no trees in the group '{self.trees}'. Name a group whose "
                f"aligner is '{AnchoredTrees.name}'."
            ) from error

    def _quote(self, row: Row) -> str:
        """Quotes a training pair. A long text is quoted from its first anchor."""
        if not isinstance(row, Evidence):
            return ""
        text, anchors = row.pair.text, row.alignments.get(self.trees)
        if anchors and len(text) > _QUOTED:
            start = min((link.text.spans[0][0] for link in anchors.links if link.text), default=0)
            text = f"…{text[start:]}" if start else text
        return f"“{_shortened(text)}” / “{_shortened(row.pair.hypothesis)}”"

    def _weightiest(self, terms: Floats, alike: Similarities, label: Label) -> str:
        """Gives a line for each of the support pairs whose terms are largest on either side."""
        parts = {"trees": alike.trees, "lexical": alike.lexical}
        lines = []
        for side, signed in (("For", terms), ("Against", -terms)):
            for at in np.argsort(-signed.round(6), kind="stable")[: self.shown]:
                if signed[at] > 0:
                    pair = self._machine.support[at]
                    how = [f"{name} {part[at]:.2f}" for name, part in parts.items() if part[at]]
                    lines.append(
                        f"\n{side} {label}, {terms[at]:+.2f}: training pair {pair.id} "
                        f"({pair.label}; similarity: {', '.join(how)}) {pair.quote}".rstrip()
                    )
        return "".join(lines)


def _fit(
    gram: Floats, gold: Sequence[Label], labels: Sequence[Label], cost: float
) -> tuple[Floats, Floats]:
    """Gives each pair's weight for each label against the rest, and each label's intercept."""
    from sklearn.svm import SVC

    weights, intercepts = np.zeros((len(gold), len(labels))), np.zeros(len(labels))
    for column, label in enumerate(labels if len(labels) > 1 else ()):
        svm = SVC(kernel="precomputed", C=cost).fit(gram, [each == label for each in gold])
        weights[svm.support_, column], intercepts[column] = svm.dual_coef_[0], svm.intercept_[0]
    return weights.round(6), intercepts.round(6)


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _QUOTED else f"{line[:_QUOTED]}…"
