"""The part of the hypothesis that an alignment explains least."""

from rte_cli.align.base import MATCHES, SHORTFALLS
from rte_cli.core.alignment import Problem
from rte_cli.core.description import SUPPORT, Description
from rte_cli.features.base import GroupFeature


class Weakest(GroupFeature):
    """The lowest score among a group's links, where a constituent with no match has 0.

    One word without support can undo an entailment, and a mean over many words hides it.
    """

    name = "weakest"
    descriptions = {
        "score": Description(
            "the lowest score of a link in the group {group}",
            high=MATCHES,
            low=SHORTFALLS,
            direction=SUPPORT,
        )
    }

    def extract(self, problem: Problem) -> dict[str, float]:
        links = problem.alignments[self.group].links
        return {"score": min((each.score for each in links if each.hypothesis), default=1.0)}
