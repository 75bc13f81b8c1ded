"""An alignment broken down by what its links join and what justifies them."""

from collections import Counter

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.features.base import Feature


class LinkTypes(Feature):
    """Shares of a group's links: by knowledge source, and unexplained ones by type."""

    name = "link_types"

    group: str = Field(description="The group whose alignment it reads.")

    def needed_groups(self) -> tuple[str, ...]:
        return (self.group,)

    def feature_names(self) -> tuple[str, ...]:
        return ("source.*", "unmatched.*")

    def extract(self, problem: Problem) -> dict[str, float]:
        counts = Counter(
            f"source.{link.source}" if link.text and link.hypothesis else f"unmatched.{end.type}"
            for link in problem.alignments[self.group].links
            if (end := link.hypothesis or link.text)
        )
        return {name: count / counts.total() for name, count in counts.items()}
