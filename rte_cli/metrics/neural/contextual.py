"""The likeness of two constituents in their contexts, by the vectors of a pretrained encoder.

A static vector gives "bank" one meaning. An encoder reads the whole text first, so the "bank" of
"the bank raised its rates" lies near "lender", and that of "the river's bank" near "shore". With
the greedy aligner over words, a group's score is the recall of BERTScore (Zhang et al. 2020).
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from pydantic import Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent, Document
from rte_cli.core.semantics import SetRelation
from rte_cli.metrics.base import BatchMetric, Edges
from rte_cli.metrics.neural.encoder import Encoder, Floats, Pieces, open_encoder
from rte_cli.metrics.neural.pretrained import Model
from rte_cli.metrics.neural.runtime import Precision
from rte_cli.resources.checkpoints import Checkpoint


class Contextual(BatchMetric):
    """The cosine of two constituents of any view, each the mean of its word pieces in context.

    The encoder reads the text and the hypothesis apart. Opposites, and names of one kind, are
    alike too, so no prover derives anything from a match.
    """

    name = "contextual"
    threaded = True
    rounding_error = 0.02

    model: Checkpoint = Field(
        description="An encoder: a folder, or owner/name@revision on the Hugging Face hub."
    )
    layer: int = Field(
        default=-1, description="The layer to read: 0 is the embeddings, and -1 the last."
    )
    threshold: float = Field(default=0.3, gt=0, le=1, description="The least cosine that counts.")
    score: float = Field(default=1, gt=0, le=1, description="A match scores this times the cosine.")
    precision: Precision = Field(
        default="auto",
        description="`auto` is the quickest arithmetic that the hardware has; `float32` is exact.",
    )

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        pieces = self._encoder.read(
            _context(each, document)
            for problem in problems
            if problem.sources and problem.targets
            for document, side in _sides(problem)
            for each in side
        )
        return [self._matches(problem, pieces) for problem in problems]

    def prepare(self) -> None:
        """Exports the model ahead of its first use."""
        self._encoder.network.prepare()

    @cached_property
    def _encoder(self) -> Encoder:
        model = Model(self.model, self.model.fingerprint(), layers=(self.layer,))
        return open_encoder(model, self.precision)

    def _matches(self, problem: Problem, pieces: Mapping[str, Pieces]) -> Edges:
        if not (problem.sources and problem.targets):
            return {}
        haves, wants = (
            np.array([_vector(each, document, pieces) for each in side], float)
            for document, side in _sides(problem)
        )
        cosines = (haves @ wants.T).round(3)  # so that no platform's arithmetic shows
        return {
            (i, j): Match(
                round(self.score * float(cosines[i, j]), 4),
                f"{cosines[i, j]:.0%} alike in context",
                self.label,
                set_relation=SetRelation.INDEPENDENCE,
                origin=self.name,
            )
            for i, j in np.argwhere(cosines >= self.threshold).tolist()
        }


def _sides(problem: Problem) -> list[tuple[Document, Sequence[Constituent]]]:
    return [(problem.text, problem.sources), (problem.hypothesis, problem.targets)]


def _context(constituent: Constituent, document: Document) -> str:
    """Gives the text to read. A word that a prover has made up is in no text, and stands alone."""
    return document.text if constituent.spans else constituent.value


def _vector(constituent: Constituent, document: Document, pieces: Mapping[str, Pieces]) -> Floats:
    context = _context(constituent, document)
    return pieces[context].pooled(constituent.spans or [(0, len(context))])
