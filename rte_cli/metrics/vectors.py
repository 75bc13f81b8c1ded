"""Words that occur in like contexts, by the cosine of their static vectors."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.component import Resource
from rte_cli.core.semantics import SetRelation
from rte_cli.metrics.base import BatchMetric, Edges
from rte_cli.resources.spacy_models import MODELS, SpacyModel
from rte_cli.resources.vector_rows import VectorRows

_UNIQUE = ("PROPN", "NUM")  # Paris is much like Rome, and 3 like 4


class Vectors(BatchMetric):
    """The cosine of two words in the vector table of spaCy's md pipeline, whatever the annotator.

    Names and numbers in the hypothesis get no match. Opposites are close too, so the default
    `score` yields to `wordnet.antonym`. In that table a rare word has a neighbour's row.
    """

    name = "vectors"
    compares = ("words",)
    languages = tuple(MODELS)

    threshold: float = Field(default=0.3, gt=0, le=1, description="The least cosine that counts.")
    score: float = Field(
        default=0.7, gt=0, le=1, description="A match scores this times the cosine."
    )

    def resources(self) -> Sequence[Resource]:
        return [self._rows()]

    def _rows(self) -> VectorRows:
        return VectorRows(SpacyModel(MODELS[self.language]))

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        return list(map(self._matches, problems))

    def _matches(self, problem: Problem) -> Edges:
        sources = self.own(problem.sources)
        targets = [(j, each) for j, each in self.own(problem.targets) if each.type not in _UNIQUE]
        if not sources or not targets:
            return {}
        vector = unit_vectors(self._rows())
        haves, wants = ([c.attributes["form"] for _, c in side] for side in (sources, targets))
        cosines = np.array([*map(vector, haves)]) @ np.array([*map(vector, wants)]).T
        cosines = cosines.round(3)  # so that no platform's arithmetic shows
        return {
            (sources[a][0], targets[b][0]): Match(
                round(self.score * float(cosines[a, b]), 4),
                _reason(haves[a], wants[b], float(cosines[a, b])),
                self.label,
                set_relation=SetRelation.INDEPENDENCE,
                origin=self.name,
            )
            for a, b in np.argwhere(cosines >= self.threshold).tolist()
        }


def _reason(have: str, want: str, cosine: float) -> str:
    if cosine == 1 and have != want:
        return f"{have} has the same vector as {want}"
    return f"{have} is {cosine:.0%} like {want}"


@cache
def unit_vectors(rows: VectorRows) -> Callable[[str], NDArray[np.float64]]:
    """Zeros for a word that the table lacks."""
    matrix, row_of = np.load(rows.model.path() / "vocab/vectors", mmap_mode="r"), rows.reader(int)

    @lru_cache(2**14)
    def vector(word: str) -> NDArray[np.float64]:
        row = row_of(word)
        found = np.zeros(matrix.shape[1]) if row is None else np.array(matrix[row], dtype=float)
        return found / (np.linalg.norm(found) or 1)

    return vector
