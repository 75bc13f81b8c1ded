"""What a metric found out about its links, as features."""

from collections import defaultdict

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.features.base import Feature


class LinkAttributes(Feature):
    """The mean over a group's links of each attribute that is a number or a truth value.

    A link that lacks it counts as 0. The `predicate` metric sets `verb`, `arguments`, `swapped`,
    `negated`, `antonym`, `superlative`, `conflict` and `hedged`.
    """

    name = "link_attributes"

    group: str = Field(description="The group whose alignment it reads.")

    def needed_groups(self) -> tuple[str, ...]:
        return (self.group,)

    def feature_names(self) -> tuple[str, ...]:
        return ("*",)

    def extract(self, problem: Problem) -> dict[str, float]:
        links = problem.alignments[self.group].links
        means: dict[str, float] = defaultdict(float)
        for link in links:
            for name, value in link.attributes.items():
                if isinstance(value, int | float):
                    means[name] += value / len(links)
        return dict(means)
