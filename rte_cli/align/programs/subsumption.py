"""The cheapest way in which a text, as rules augment it, subsumes a hypothesis (Braz et al.).

Each node and edge of the hypothesis costs between 0, where the text has it, and 1, where nothing
subsumes it. The costs are weighted by level, and the program minimises their sum.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field, field_validator

from rte_cli.align.base import by_links
from rte_cli.align.programs.candidates import (
    Candidates,
    EdgePair,
    Fit,
    GraphAligner,
    NodePair,
    caveats,
)
from rte_cli.align.programs.graph import Derivation
from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.description import GAP, Description
from rte_cli.core.options import Misnamed, Section
from rte_cli.reasoning.rule_files import RULE_FILES, USER_RULES
from rte_cli.reasoning.slim.search import NAMES

Share = Annotated[float, Field(ge=0, le=1)]

_READINGS = ("clause", "modality", "embedding")  # steps that read a clause and add nothing to it
_LEVELS = {"verb": "relation", "name": "phrase", "quantity": "phrase"}  # of words, by their kind
_LENGTHS: dict[Fit, int] = {"adjacent": 1, "two apart": 2, "three apart": 3, "same sentence": 4}
_LEAST_WEIGHT = 1e-5  # so that a level of no weight is still aligned


class Levels(Section):
    relation: float = Field(default=1.5, ge=0, description="Verbs, and their arguments' roles.")
    phrase: float = Field(default=1.25, ge=0, description="Names, quantities and modification.")
    word: float = Field(default=1, ge=0, description="Any other word.")


class Cost(NamedTuple):
    """Of one way to account for a node or an edge of the hypothesis."""

    value: float = 1.0
    reason: str = "nothing subsumes it"
    derivation: Derivation = Derivation()

    def rules(self) -> list[Step]:
        return [step for step in self.derivation.steps if step.name not in _READINGS]

    def wording(self) -> str:
        rules = " and ".join(step.name for step in self.rules())
        return self.reason + (rules and f", after {rules}")


class Subsumption(GraphAligner):
    """Subsumes the hypothesis's graph by the text's at the least cost, by an integer program.

    The group's `statements` augment the text. The score is 1 less the cost, as a share of the
    cost where nothing is subsumed.
    """

    name = "subsumption"
    descriptions = {
        "score": by_links("1 less the cost of subsumption, as a share of the greatest cost"),
        "relation_cost": Description(
            "the share of the greatest cost paid for verbs and their arguments' roles",
            direction=GAP,
        ),
        "phrase_cost": Description(
            "the share of the greatest cost paid for names, quantities and modification",
            direction=GAP,
        ),
        "word_cost": Description(
            "the share of the greatest cost paid for other words", direction=GAP
        ),
    }

    levels: Levels = Field(
        default=Levels(), description="The weights of `relation`, `phrase` and `word`."
    )
    rule_cost: Share = Field(default=0.1, description="Of each operator or rewrite rule applied.")
    rule_costs: dict[str, Share] = Field(
        default={}, description="Other costs for some operators or rule files, by name."
    )
    path_cost: Share = Field(
        default=0.2, description="For each edge of a path that stands in for one edge."
    )
    hedge_cost: Share = Field(default=0.5, description="Where the text only entertains a claim.")

    @field_validator("rule_costs")
    @classmethod
    def _known_rules(cls, costs: dict[str, float]) -> dict[str, float]:
        for name in costs:
            if name not in (valid := (*NAMES, *RULE_FILES, USER_RULES)):
                raise Misnamed("rule", name, valid, key=name)
        return costs

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        return list(map(self._subsume, self.pair_up(problems, self._step_cost)))

    def _subsume(self, graphs: Candidates) -> Alignment:
        graph, weights = graphs.hypothesis, dict(self.levels)
        levels = [_LEVELS.get(kind, "word") for kind in graph.kinds().values()]
        levels += ["relation" if edge.is_role else "phrase" for edge in graphs.edges]
        costs = [self._node_cost(graphs, pair) for pair in graphs.node_pairs]
        costs += [self._edge_cost(graphs, pair) for pair in graphs.edge_pairs]
        worth = np.array([weights[levels[part]] or _LEAST_WEIGHT for part in graphs.parts])
        active, stopped = graphs.program.solve(worth * [1 - cost.value for cost in costs])

        paid = [Cost()] * len(levels)
        for variable in active:
            paid[graphs.parts[variable]] = costs[variable]
        applied = dict.fromkeys(step for cost in paid for step in cost.rules())
        steps = [Step("rule", f"{step.name} adds {step.detail}") for step in applied]
        totals = dict.fromkeys(weights, 0.0)
        wordings = [*map(graph.name, graph.nodes), *map(graph.wording, graphs.edges)]
        for level, wording, cost in zip(levels, wordings, paid, strict=True):
            totals[level] += weights[level] * cost.value
            price = f"costs {cost.value:.2g} × {weights[level]:g}"
            steps.append(Step(level, f"{wording}: {cost.wording()}; {price}"))
        total, whole = sum(totals.values()), sum(weights[level] for level in levels)
        steps += caveats(*graphs.left_out, stopped)
        steps.append(Step("total", f"costs {total:.2f} of at most {whole:.2f}"))
        features = {f"{level}_cost": cost / (whole or 1) for level, cost in totals.items()}
        score = 1 - total / whole if whole else 0.0
        return Alignment(score, _links(graphs, set(active), costs), tuple(steps), features)

    def _step_cost(self, step: Step) -> float:
        return self.rule_costs.get(step.name, 0.0 if step.name in _READINGS else self.rule_cost)

    def _node_cost(self, found: Candidates, pair: NodePair) -> Cost:
        derivation, match = found.text.nodes[pair.text].derivation, pair.match
        cost = 1 - match.score + derivation.cost + self.hedge_cost * pair.stance.hedged
        reason = match.reason + pair.remarks()
        return Cost(1.0 if _is_opposed(pair) else min(cost, 1.0), reason, derivation)

    def _edge_cost(self, graphs: Candidates, pair: EdgePair) -> Cost:
        ends = graphs.node_pairs[pair.head], graphs.node_pairs[pair.dependent]
        if pair.fit == "swapped" or any(map(_is_opposed, ends)):
            return Cost()
        derivation = pair.text.derivation if pair.text else Derivation()
        cost = derivation.cost + self.path_cost * _LENGTHS.get(pair.fit, 0)
        return Cost(min(cost, 1.0), f"by {graphs.wording(pair)}", derivation)


def _is_opposed(pair: NodePair) -> bool:
    return pair.match.score < 0 or pair.stance.negated


def _links(graphs: Candidates, active: set[int], costs: list[Cost]) -> tuple[Link, ...]:
    """Links each word to what subsumes it, or else to what opposes it, if anything does."""
    nodes = graphs.hypothesis.nodes
    links: dict[int, Link] = {}
    for at, pair in sorted(enumerate(graphs.node_pairs), key=lambda each: each[0] not in active):
        if at in active or _is_opposed(pair):
            score = -abs(pair.match.score) if _is_opposed(pair) else 1 - costs[at].value
            ends = graphs.text.nodes[pair.text].word, nodes[pair.hypothesis].word
            link = Link(*ends, score, costs[at].wording(), pair.match.source)
            links.setdefault(pair.hypothesis, link)
    return tuple(
        links.get(at) or Link(None, node.word, reason=Cost().reason) for at, node in nodes.items()
    )
