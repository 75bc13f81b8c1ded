"""A metric's verdicts, brought down from constituents to tokens."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rte_cli.core.alignment import Match, Problem
from rte_cli.metrics.base import Edges

TokenMatches = dict[int, dict[int, Match]]
"""For each hypothesis token that is to be explained, the text tokens that match it."""

_LONGEST = 40  # tokens; a text's constituent with more stands at its head alone


def token_matches(problem: Problem, edges: Edges) -> TokenMatches:
    """A match holds between all the tokens of its two ends, and the strongest stands.

    So "IBM" matches "Machines" wherever the parser put the head of the long name. A conflict
    between names or quantities outranks the words that they share: "$2 billion", "$3 billion".
    """
    found: TokenMatches = {token: {} for each in problem.targets for token in each.tokens}
    agreed = {j for (_, j), match in edges.items() if match.score > 0}
    conflicts: list[tuple[int, int, Match]] = []
    for (i, j), match in edges.items():
        source, target = problem.sources[i], problem.targets[j]
        if not source.view == target.view == "words":
            match = replace(match, between=(source, target))
        for token in target.tokens:
            row = found[token]
            for other in source.tokens if len(source.tokens) <= _LONGEST else (source.head,):
                if len(target.tokens) > 1 and j not in agreed:
                    conflicts.append((token, other, match))
                elif other not in row or abs(match.score) > abs(row[other].score):
                    row[other] = match
    for token, other, match in conflicts:
        found[token][other] = match
    return found


def strongest(row: Mapping[int, Match], most: int) -> dict[int, Match]:
    """So many of one token's matches, by magnitude; the earliest of equals."""
    if len(row) <= most:
        return dict(row)
    return {i: row[i] for i in sorted(row, key=lambda i: (-abs(row[i].score), i))[:most]}


def support(matches: TokenMatches, token: int, among: Iterable[int]) -> float:
    """The best positive score of a hypothesis token against some text tokens."""
    row = matches.get(token, {})
    return max([0.0, *(row[other].score for other in among if other in row)]) if row else 0.0
