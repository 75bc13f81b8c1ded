"""An alignment whose weights are learned from entailment labels alone (Chang et al.)."""

from typing import Any

import msgspec
import numpy as np
from pydantic import Field

from rte_cli.align.base import Aligner, by_links
from rte_cli.align.programs.candidates import caveats
from rte_cli.align.programs.feature_table import BIAS, FeatureTable
from rte_cli.align.programs.space import BY_METRIC, Space
from rte_cli.align.programs.training import learn
from rte_cli.core.alignment import Alignment, Problem, Step
from rte_cli.core.component import Training
from rte_cli.core.errors import RteError


class Latent(Aligner):
    """Aligns words and edges by an integer program, with weights learned from entailment labels.

    The score is that of the best alignment, over the number of the hypothesis's words, plus a
    bias. Learning aims at 1 or more for an entailed pair, and at -1 or less for any other.
    """

    name = "latent"
    descriptions = {
        "score": by_links(
            "the learned worth of the best alignment for each word, which training aims at 1 "
            "or more for entailed pairs and at -1 or less for others"
        )
    }

    among: str = Field(description="The group whose `graphs` aligner lays out the alignments.")
    c: float = Field(default=0.3, gt=0, description="The weight of the loss against |w|².")
    rounds: int = Field(
        default=4, ge=1, le=100, description="How often, at most, entailed pairs are aligned anew."
    )
    fixed: bool = Field(
        default=False, description="The control: align by the metric, and only score by weights."
    )

    def needed_groups(self) -> tuple[str, ...]:
        return (self.among,)

    def fit(self, training: Training) -> Any:
        both = zip(training.pairs, training.problems, strict=True)
        labelled = [(pair.label.entails, problem) for pair, problem in both if pair.label]
        entailed = [entails for entails, _ in labelled]
        if len(set(entailed)) < 2:
            raise RteError(
                f"The aligner '{self.label}' learns from entailed pairs and from others, and its "
                "training pairs lack one kind. Train on a labelled corpus with several of each."
            )
        table = FeatureTable([self._space(problem) for _, problem in labelled])
        start = table.vector(BY_METRIC)
        if self.fixed:
            rows = table.best(start, np.arange(len(entailed)))
            weights = learn(lambda _, pairs: rows[pairs], entailed, start, self.c, 1)
        else:
            weights = learn(table.best, entailed, start, self.c, self.rounds)
        return dict(zip(table.names, weights.round(5).tolist(), strict=True))

    def align(self, problem: Problem) -> Alignment:
        space = self._space(problem)
        choices, stopped = space.best(BY_METRIC if self.fixed else self.state)
        worths, bias = [each.worth(self.state) for each in choices], self.state[BIAS]
        steps = [
            Step("word" if each.link else "edge", f"{each.wording}; {worth:+.2f}")
            for each, worth in zip(choices, worths, strict=True)
        ]
        total = f"{sum(worths):+.2f} over {space.size} words, and a bias of {bias:+.2f}"
        steps += [*caveats(*space.left_out, stopped), Step("total", total)]
        links = tuple(each.link for each in choices if each.link)
        return Alignment(sum(worths) / max(space.size, 1) + bias, links, tuple(steps))

    def _space(self, problem: Problem) -> Space:
        try:
            return msgspec.convert(problem.alignments[self.among].data, Space)
        except msgspec.ValidationError:
            raise RteError(
                f"The aligner '{self.label}' finds no alignments to choose among in the group "
                f"'{self.among}'. Give that group `aligner: graphs`."
            ) from None
