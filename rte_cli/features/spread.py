"""Whether an alignment's evidence lies together in the text."""

from collections import Counter

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.features.base import Feature


class Spread(Feature):
    """How close together in the text a group's positive links are.

    `sentence` is the share of all its links that reach into the best single sentence. `density`
    is the share of linked tokens in the stretch of text from the first of them to the last.
    """

    name = "spread"

    group: str = Field(description="The group whose alignment it reads.")

    def needed_groups(self) -> tuple[str, ...]:
        return (self.group,)

    def feature_names(self) -> tuple[str, ...]:
        return ("sentence", "density")

    def extract(self, problem: Problem) -> dict[str, float]:
        links = problem.alignments[self.group].links
        ends = [link.text for link in links if link.text and link.hypothesis and link.score > 0]
        tokens = {token for end in ends for token in end.tokens}
        if not tokens:
            return {}
        sentences = Counter(problem.text.tokens[end.head].sentence for end in ends)
        return {
            "sentence": max(sentences.values()) / len(links),
            "density": len(tokens) / (max(tokens) - min(tokens) + 1),
        }
