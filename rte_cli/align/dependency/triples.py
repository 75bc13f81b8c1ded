"""Matching of dependency triples, and the features F1 to F7 of Basak, Naskar and Gelbukh."""

from collections.abc import Iterator
from statistics import fmean
from typing import Literal, Self, get_args

from pydantic import Field

from rte_cli.align.base import MISMATCHES
from rte_cli.align.dependency.matching import (
    EDGE_RULES,
    FAULTS,
    EdgeRule,
    Fault,
    Placement,
    TreeAligner,
    TreeMatching,
    is_antonym,
    relation,
)
from rte_cli.core.alignment import Alignment, Basis, Link, Problem
from rte_cli.core.description import CONFLICT, SUPPORT, Description
from rte_cli.core.document import Constituent, Document
from rte_cli.linguistics.tokens import lemma
from rte_cli.metrics.base import Edges

OtherRule = Literal["path", "word", "orphan", "antonym", "conflict"]

_PARTLY = {
    "path": "the text has the words of {} close together, but not in that relation",
    "word": "the text has the dependent of {}, but not near its head",
    "orphan": "the text has the dependent of {}, and no match for its head",
}


class Triples(TreeAligner):
    """Finds each dependency triple of the hypothesis in the text, by named matching rules.

    A triple's score goes to its dependent's in_m and its head's out_m. The features are the
    paper's: `in_degree` (F1) and `out_degree` (F2) gather in_m / in_t and out_m / out_t over the
    nodes, `names` (F3) is the share of names matched, `antonym`, `negation` and `superlative` are
    F4 to F6, and the score is F7: a node's in_m averaged with its children's mean, at the root.
    """

    name = "triples"
    descriptions = {
        **{
            key: Description(
                meaning,
                high="the text matches the dependency within {matched}",
                low=f"{{steps:negation swap superlative}}\n{MISMATCHES}",
                direction=SUPPORT,
            )
            for key, meaning in {
                "score": "the triples' scores, averaged up the hypothesis's tree (F7)",
                "in_degree": "how well each word's edge to its head is matched (F1)",
                "out_degree": "how well each word's edges downward are matched (F2)",
            }.items()
        },
        "names": Description(
            "the share of the hypothesis's names that the text matches (F3)",
            high="few or none of the hypothesis's names are missing from the text",
            low="the text lacks a name of the hypothesis",
            direction=SUPPORT,
        ),
        "antonym": Description(
            "1 if a triple is matched by an antonym (F4)",
            high="{opposed:triples.antonym}",
            zero="no triple is matched by an antonym",
            direction=CONFLICT,
        ),
        "negation": Description(
            "1 if a matched predicate is negated on one side only (F5)",
            high="{steps:negation}",
            zero="no matched predicate is negated on one side only",
            direction=CONFLICT,
        ),
        "superlative": Description(
            "1 if a superlative has the same modifiers on both sides (F6)",
            high="a superlative has the same modifiers on both sides",
            direction=SUPPORT,
        ),
    }

    rules: tuple[EdgeRule | OtherRule | Fault, ...] = Field(
        default=(*EDGE_RULES, *get_args(OtherRule), *FAULTS),
        description="The matching rules in force.",
    )
    path: float = Field(
        default=0.9, ge=0, le=1, description="The worth of a short path in place of the edge."
    )
    word: float = Field(
        default=0.6, ge=0, le=1, description="The worth of a dependent far from its head."
    )
    orphan: float = Field(
        default=0.85, ge=0, le=1, description="The worth of one whose head matches nothing."
    )
    summed: bool = Field(
        default=False, description="F1 and F2 are sums, which grow with length, and not means."
    )

    def parts(self) -> tuple[str, ...]:
        return self.rules

    def without_part(self, part: str) -> Self:
        return self.replace(rules=tuple(rule for rule in self.rules if rule != part))

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        tree = TreeMatching(problem, edges, self.rules, self)
        links = {node: self._link(tree, node) for node in sorted(tree.parents)}
        children = tree.children
        in_m = {node: link.score for node, link in links.items()}
        out_m = {n: fmean(in_m[child] for child in children[n]) for n in links if children[n]}
        steps = []
        for node, fault in self._faults(tree, links):
            steps.append(tree.step(fault, node, "its triples lose 1 each"))
            in_m |= {each: in_m[each] - 1 for each in children[node] or [node]}
            if node in out_m:
                out_m[node] = -abs(out_m[node])
        totals: dict[int, float] = {}
        for node in reversed(tree.parents):  # from the deepest
            below = [totals[child] for child in children[node]]
            totals[node] = (in_m[node] + fmean(below)) / 2 if below else in_m[node]
        features = {
            "in_degree": self._gather(in_m),
            "out_degree": self._gather(out_m or in_m),
            "names": _names_matched(problem, edges),
            "antonym": float(
                any(link.attributes.get("rule") == "antonym" for link in links.values())
            ),
            "negation": float(any(step.name == "negation" for step in steps)),
            "superlative": float("superlative" in self.rules and any(tree.superlatives.values())),
        }
        score = fmean([totals[root] for root in children[-1]] or [0.0])
        return Alignment(score, tuple(links.values()), (*steps, *tree.caveats()), features)

    def _gather(self, degrees: dict[int, float]) -> float:
        return sum(degrees.values()) / (1 if self.summed else len(degrees) or 1)

    def _faults(self, tree: TreeMatching, links: dict[int, Link]) -> Iterator[tuple[int, Fault]]:
        for node, link in links.items():
            # The head of a well-matched triple is a surer counterpart than the first of its lemma.
            below = sorted((links[c] for c in tree.children[node]), key=lambda c: -abs(c.score))
            tokens = [each.attributes.get("head") for each in below]
            tokens.append(link.text.head if link.text else None)
            if (token := next((each for each in tokens if each is not None), None)) is not None:
                yield from ((node, each) for each in tree.faults(node, token) if each in self.rules)

    def _link(self, tree: TreeMatching, node: int) -> Link:
        parent = tree.parents[node]
        wanted = _triple(tree.hypothesis, parent if parent >= 0 else None, node, self.language)
        alone = "orphan" if "orphan" in self.rules and tree.orphan(node) else "word"
        scored = [(*self._score(each, parent < 0, alone), each) for each in tree.candidates(node)]
        scored = [each for each in scored if each[1] in self.rules]
        if not scored:
            return Link(None, wanted, reason=f"no rule finds {wanted.value}")
        score, rule, best = max(scored, key=lambda each: abs(each[0]))
        given = _triple(tree.text, best.head, best.dependent, self.language)
        reason = _reason(best, rule, wanted)
        score = -1.0 if score < 0 else score
        return Link(
            given, wanted, score, reason, f"triples.{rule}", {"head": best.head, "rule": rule}
        )

    def _score(self, placement: Placement, root: bool, alone: str) -> tuple[float, str]:
        """Gives a placement's score and rule.

        An opposition counts only in place, and ranks by the magnitude of its words' match.
        """
        ends = [placement.match, *filter(None, [placement.head_match])]
        score = fmean([abs(each.score) for each in ends])
        rule = "same" if root else placement.rule
        if opposed := placement.opposition:
            return -score, rule and ("antonym" if is_antonym(opposed) else "conflict")
        if rule:
            return score, rule
        rule = "path" if placement.head_match else alone
        return score * {"path": self.path, "word": self.word, "orphan": self.orphan}[rule], rule


def _reason(placement: Placement, rule: str, wanted: Constituent) -> str:
    """Says what the text has of the triple, and which rules between words this takes."""
    if placement.opposition:
        return f"{placement.opposition.reason}, in the place of {wanted.value}"
    ends = filter(None, [placement.head_match, placement.match])
    reworded = [each.reason for each in ends if each.basis is not Basis.IDENTITY]
    finding = _PARTLY.get(rule, "the text has {}").format(wanted.value)
    return "; ".join(dict.fromkeys([finding, *reworded]))


def _names_matched(problem: Problem, edges: Edges) -> float:
    matched = {j for (_, j), match in edges.items() if match.score > 0}
    names = [j in matched for j, each in enumerate(problem.targets) if each.view == "entities"]
    return fmean(names or [1.0])


def _triple(document: Document, head: int | None, dependent: int, language: str) -> Constituent:
    tokens, label = document.tokens, relation(document, dependent, language)
    ends = [dependent] if head is None else [head, dependent]
    words = ", ".join(lemma(tokens[each]) for each in ends)
    value = f"{label}({words})" if head is not None else f"root({words})"
    return document.constituent("triples", ends, label, value, dependent)
