"""The space of a pair's alignments. Each node and edge of the hypothesis adds its own features."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from rte_cli.align.base import by_links
from rte_cli.align.programs.candidates import Candidates, EdgePair, Fit, GraphAligner, NodePair
from rte_cli.align.programs.graph import Edge
from rte_cli.align.programs.program import Program
from rte_cli.core.alignment import Alignment, Link, Problem

Features = dict[str, float]

# Under these weights each word takes its best match, and edges only break ties.
BY_METRIC = {"similarity": 1.0, "opposed": 0.5, "closeness": 0.001}
_CLOSENESS: dict[Fit, float] = {
    "same": 1.0,
    "adjacent": 0.8,
    "two apart": 0.6,
    "three apart": 0.4,
    "same sentence": 0.2,
}


class Choice(Struct, frozen=True, array_like=True):
    """What may become of one node or edge of the hypothesis."""

    features: Features
    wording: str
    link: Link | None = None  # for a node

    def worth(self, weights: Features) -> float:
        return sum([weights.get(name, 0.0) * value for name, value in self.features.items()])


class Space(Struct, frozen=True):
    program: Program
    unaligned: list[Choice]  # for each node of the hypothesis, then for each edge
    aligned: list[Choice]  # for each variable of the program
    parts: list[int]  # for each variable, the position of its node or edge in `unaligned`
    size: int  # the number of nodes
    left_out: tuple[str, ...]

    def best(self, weights: Features) -> tuple[list[Choice], str]:
        """A choice for each node and edge, and why they may not be the best if the solver quit."""
        forgone = np.array([each.worth(weights) for each in self.unaligned])
        gains = np.array([each.worth(weights) for each in self.aligned]) - forgone[self.parts]
        active, stopped = self.program.solve(gains)
        choices = list(self.unaligned)
        for variable in active:
            choices[self.parts[variable]] = self.aligned[variable]
        return choices, stopped


class Graphs(GraphAligner):
    """Lays out all the alignments of two graphs, with their features, for the `latent` aligner.

    It learns nothing, so it runs once for a pair however often that one is fitted. Its own links
    give each word its best match, and its score is their mean.
    """

    name = "graphs"
    descriptions = {"score": by_links("the mean score of each word's best match")}

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        found = []
        for space in map(_space, self.pair_up(problems)):
            links = tuple(each.link for each in space.best(BY_METRIC)[0] if each.link)
            score = sum(link.score for link in links) / max(space.size, 1)
            found.append(Alignment(score, links, data=space))
        return found


def _space(found: Candidates) -> Space:
    graph, kinds = found.hypothesis, found.hypothesis.kinds()
    unaligned = [
        Choice(
            {"unaligned word": 1.0, f"unaligned {kinds[at]}": 1.0},
            f"{graph.name(at)}: unaligned",
            Link(None, node.word, reason="left unaligned"),
        )
        for at, node in graph.nodes.items()
    ]
    unaligned += [
        Choice({f"unaligned {_kind(edge)}": 1.0}, f"{graph.wording(edge)}: unaligned")
        for edge in found.edges
    ]
    aligned = [_node(found, pair, kinds[pair.hypothesis]) for pair in found.node_pairs]
    aligned += [_edge(found, pair) for pair in found.edge_pairs]
    return Space(found.program, unaligned, aligned, found.parts, len(kinds), found.left_out)


def _kind(edge: Edge) -> str:
    return "role" if edge.is_role else "dependency"


def _node(found: Candidates, pair: NodePair, kind: str) -> Choice:
    text, hypothesis, match = found.text, found.hypothesis, pair.match
    features = {
        "similarity": max(match.score, 0.0),
        f"aligned {kind}": 1.0,
        f"by {match.origin}": 1.0,
        "opposed": max(-match.score, 0.0),
        "negated": float(pair.stance.negated),
        "hedged": float(pair.stance.hedged),
    }
    return Choice(
        {name: value for name, value in features.items() if value},
        f"{hypothesis.name(pair.hypothesis)}: with {text.name(pair.text)}{pair.remarks()}",
        Link.of(text.nodes[pair.text].word, hypothesis.nodes[pair.hypothesis].word, match),
    )


def _edge(found: Candidates, pair: EdgePair) -> Choice:
    edge, closeness = found.edges[pair.hypothesis], _CLOSENESS.get(pair.fit, 0.0)
    features = {"closeness": closeness, f"{_kind(edge)} closeness": closeness}
    if pair.fit in ("same", "swapped"):
        features[f"{_kind(edge)} {pair.fit}"] = 1.0
    return Choice(features, f"{found.hypothesis.wording(edge)}: with {found.wording(pair)}")
