"""An alignment broken down by what its links join and what justifies them."""

from collections import Counter

from rte_cli.core.alignment import Problem
from rte_cli.features.base import GroupFeature


class LinkTypes(GroupFeature):
    """Shares of a group's links: by knowledge source, and unexplained ones by type."""

    name = "link_types"
    descriptions = {
        "source.*": "the share of the links in the group {group} that come from {name}",
        "unmatched.*": "the share of the links in the group {group} that leave a {name} unmatched",
    }

    def extract(self, problem: Problem) -> dict[str, float]:
        counts = Counter(
            f"source.{link.source}" if link.text and link.hypothesis else f"unmatched.{end.type}"
            for link in problem.alignments[self.group].links
            if (end := link.hypothesis or link.text)
        )
        return {name: count / counts.total() for name, count in counts.items()}
