"""Features between alignments: where one view of a pair says yes and another no."""

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.features.base import Feature


class Agreement(Feature):
    """How far one group's coverage is gainsaid by another: the words match but a number does not.

    `opposed` is that coverage where the other has a negative link, `unmatched` is that coverage
    times the other's share of unexplained constituents, and `both` is the product of their scores.
    """

    name = "agreement"
    descriptions = {
        "opposed": Description(
            "the coverage of the group {group}, where the group {other} has a negative link",
            high="{opposed}",
            direction=CONFLICT,
        ),
        "unmatched": Description(
            "the coverage of the group {group} times the share that {other} leaves unmatched",
            high="no match is found in the text for {unmatched}",
            direction=GAP,
        ),
        "both": Description(
            "the product of the scores of the groups {group} and {other}",
            high="the groups “{group}” and “{other}” together find more support than is usual",
            low="the groups “{group}” and “{other}” together find less support than is usual",
            direction=SUPPORT,
        ),
    }

    group: str = Field(description="The group that speaks for entailment.")
    other: str = Field(description="The group that may speak against it.")

    def needed_groups(self) -> tuple[str, ...]:
        return (self.group, self.other)

    def extract(self, problem: Problem) -> dict[str, float]:
        first, second = (problem.alignments[name] for name in self.needed_groups())
        coverage, found = first.features["coverage"], second.features
        return {
            "opposed": coverage * (found["negative"] > 0),
            "unmatched": coverage * found["unmatched"] / (len(second.links) or 1),
            "both": first.score * second.score,
        }
