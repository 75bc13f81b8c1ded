"""Local and global fitness over dependency trees, after Iftene and Moruz."""

from collections import Counter
from statistics import fmean
from typing import Literal, Self, get_args

from msgspec.structs import replace
from pydantic import Field

from rte_cli.align.base import MATCHES, MISMATCHES, by_links
from rte_cli.align.dependency.matching import (
    EDGE_RULES,
    Placement,
    TreeAligner,
    TreeMatching,
    is_antonym,
)
from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.description import CONFLICT, SUPPORT, Description
from rte_cli.linguistics.tokens import word
from rte_cli.metrics.base import Edges
from rte_cli.metrics.word_links import word_link

Adjustment = Literal[
    "names", "quantities", "conflict", "antonym", "negation", "swap", "superlative"
]

_FLIPS = "the sign changes"
_OPPOSITIONS = "{steps:antonym negation swap superlative conflict}"


class Fitness(TreeAligner):
    """Maps each hypothesis word to the text word that fits best with its parent and its edge.

    Local fitness is word * (1 - parent - edge + parent * p + edge * e), where p is the match of a
    text word nearby with the parent, and e is p if their relation is the same. A parent that
    matches nothing has paid already, so there p is 1. The score is the mean. It shrinks for each
    unmatched name or quantity, and changes sign if the text opposes the hypothesis, so that it
    runs from contradiction through unknown to entailment.
    """

    name = "fitness"
    descriptions = {
        "score": Description(
            "the words' mean fitness, which is negative where the text opposes the hypothesis",
            high=MATCHES,
            low=MISMATCHES,
            negative=_OPPOSITIONS,
            direction=SUPPORT,
        ),
        "local": by_links("the mean fitness of the hypothesis's words, whatever its sign"),
        "related": Description(
            "the mean fitness, lowered for each unmatched name or quantity",
            high=MATCHES,
            low="no match is found in the text for {unmatched}",
            direction=SUPPORT,
        ),
        "opposed": Description(
            "1 if a negation, an antonym, swapped roles or a conflict opposes the hypothesis",
            high=_OPPOSITIONS,
            zero="no negation, antonym, swap of roles or conflict opposes the hypothesis",
            direction=CONFLICT,
        ),
    }

    parent: float = Field(default=0.2, ge=0, le=0.5, description="The weight of the parent.")
    edge: float = Field(default=0.1, ge=0, le=0.5, description="The weight of the edge's type.")
    missing: float = Field(
        default=0.5, ge=0, le=1, description="The factor for each unmatched name or quantity."
    )
    adjustments: tuple[Adjustment, ...] = Field(
        default=get_args(Adjustment), description="The global adjustments in force."
    )

    def parts(self) -> tuple[str, ...]:
        return self.adjustments

    def without_part(self, part: str) -> Self:
        return self.replace(adjustments=tuple(each for each in self.adjustments if each != part))

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        tree = TreeMatching(problem, edges, EDGE_RULES, self)
        links = {node: self._link(tree, node) for node in sorted(tree.parents)}
        local = fmean([abs(link.score) for link in links.values()] or [0.0])
        missing, opposed = self._missing(problem, edges), self._opposed(tree, links)
        related = local * self.missing ** len(missing)
        steps = (Step("local fitness", f"the mean is {local:.3f}"), *missing, *opposed)
        steps += tree.caveats()
        features = {"local": local, "related": related, "opposed": float(bool(opposed))}
        return Alignment(-related if opposed else related, tuple(links.values()), steps, features)

    def _link(self, tree: TreeMatching, node: int) -> Link:
        target = word("words", node, tree.hypothesis.tokens[node])
        parent = tree.parents[node]
        # A root has no parent to tell its candidates apart, so its children do.
        below = tree.children[node] if parent < 0 else []
        heads = Counter(h for c in below for h in {x.head for x in tree.candidates(c) if x.rule})
        scored = [(self._fitness(tree, node, each), each) for each in tree.candidates(node)]
        if not scored:
            return Link.unmatched(target)
        score, best = max(scored, key=lambda s: abs(s[0]) * (1 + heads[s[1].dependent]))
        context = "same edge" if best.rule else "parent nearby" if best.head_match else "no parent"
        link = word_link(Problem(tree.text, tree.hypothesis), best.dependent, node, best.match)
        reason = link.reason if parent < 0 else f"{link.reason}; {context}"
        return replace(link, score=score, reason=reason, attributes={})

    def _fitness(self, tree: TreeMatching, node: int, found: Placement) -> float:
        if tree.parents[node] < 0:
            return found.match.score
        above = abs(found.head_match.score) if found.head_match else float(tree.orphan(node))
        context = above * (self.parent + self.edge * bool(found.rule))
        return found.match.score * (1 - self.parent - self.edge + context)

    def _missing(self, problem: Problem, edges: Edges) -> list[Step]:
        matched = {j for (_, j), match in edges.items() if match.score > 0}
        rules = {"entities": "names", "quantities": "quantities"}
        return [
            Step(rule, f"{problem.hypothesis.surface(each)} is unmatched: times {self.missing:g}")
            for j, each in enumerate(problem.targets)
            if j not in matched and (rule := rules.get(each.view, "")) in self.adjustments
        ]

    def _opposed(self, tree: TreeMatching, links: dict[int, Link]) -> list[Step]:
        """Gives a step for each fault that lowers the score.

        Negation and antonyms count at a root, and cancel out: "did not win" agrees with "lost".
        """
        steps = []
        for node, token in ((n, link.place.head) for n, link in links.items() if link.place):
            faults = [each for each in tree.faults(node, token) if each in self.adjustments]
            root, match = tree.parents[node] < 0, tree.matches[node][token]
            antonym = root and "antonym" in self.adjustments and is_antonym(match)
            if "negation" in faults and (antonym or not root):
                faults.remove("negation")
            elif antonym and tree.anchored(node, token):
                steps.append(Step("antonym", f"{match.reason}: {_FLIPS}"))
            steps += [tree.step(fault, node, _FLIPS) for fault in faults]
            if "conflict" in self.adjustments and _conflicts(tree, node, token):
                steps.append(Step("conflict", f"{match.reason}: {_FLIPS}"))
        return list(dict.fromkeys(steps))


def _conflicts(tree: TreeMatching, node: int, token: int) -> bool:
    """Tells whether the text has another name or quantity in the very place of this one."""
    match, parent = tree.matches[node][token], tree.parents[node]
    if match.score > 0 or is_antonym(match):
        return False
    # The words of one name or quantity are in place with each other wherever they are.
    placed = (each for each in tree.candidates(node) if each.rule and each.dependent == token)
    return parent < 0 or any(each.head_match and each.head_match.score > 0 for each in placed)
