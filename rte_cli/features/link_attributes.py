"""What a metric found out about its links, as features."""

from collections import defaultdict

from rte_cli.core.alignment import Problem
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.features.base import GroupFeature

_FINDINGS = {
    "swapped": "its subject and object the other way round in the text",
    "negated": "a negation on one side only",
    "antonym": "an antonym in the text",
    "superlative": "a superlative with other modifiers in the text",
    "conflict": "an argument with another quantity in the text",
    "hedged": "a hedge in the text alone",
}


class LinkAttributes(GroupFeature):
    """The mean over a group's links of each attribute that is a number or a truth value.

    A link that lacks it counts as 0. The `predicate` metric sets `verb`, `arguments`, `swapped`,
    `negated`, `antonym`, `superlative`, `conflict` and `hedged`.
    """

    name = "link_attributes"
    descriptions = {
        **{
            key: Description(
                f"how well the predicates' {parts} match, on average",
                high=f"the predicates' {parts} match better than is usual",
                low=f"the predicates' {parts} match less well than is usual",
                direction=SUPPORT,
            )
            for key, parts in (("verb", "verbs"), ("arguments", "arguments"))
        },
        **{
            name: Description(
                f"the share of the hypothesis's predicates with {finding}",
                high=f"a predicate has {finding}",
                zero=f"no matched predicate has {finding}",
                direction=GAP if name == "hedged" else CONFLICT,
            )
            for name, finding in _FINDINGS.items()
        },
        "*": "the mean of the attribute {name} over the links of the group {group}",
    }

    def extract(self, problem: Problem) -> dict[str, float]:
        links = problem.alignments[self.group].links
        means: dict[str, float] = defaultdict(float)
        for link in links:
            for name, value in link.attributes.items():
                if isinstance(value, int | float):
                    means[name] += value / len(links)
        return dict(means)
