"""A model's verdict on a text, linked to the sentence that it rests on."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field, field_validator

from rte_cli.align.base import BatchAligner
from rte_cli.core.alignment import Alignment, Link, Match, Problem
from rte_cli.core.characters import UNSPACED
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Edges, Metric
from rte_cli.metrics.classes import CLASSES
from rte_cli.metrics.neural.inference import Inference, telling, top_class

_UNIT = re.compile(rf"[\u0e00-\u0eff{UNSPACED}]|(\w{{1,5}})\w*")  # a character, or a word's stem
_PARAPHRASED = 1 / 3  # of what the leading sentence lacks, the share that a rival may reword


class EvidenceAligner(BatchAligner):
    """The `nli` metric's class probabilities as features, and a link to the deciding sentence.

    Each hypothesis constituent takes its most telling match, and the least entailed of them speaks
    for the pair. The link goes to the sentence that holds most of the hypothesis's words. Where
    another could hold as much in other words, the model reads each alone and chooses.
    """

    name = "evidence"
    needs = ("sentences",)
    descriptions = {
        "score": Description("the model's probability of entailment", direction=SUPPORT),
        "entailment": Description(
            "the model's probability of entailment",
            high="the model finds support, nearest in {linked}",
            direction=SUPPORT,
        ),
        "neutral": Description(
            "the model's probability that the text leaves the hypothesis open",
            high="the model finds the hypothesis left open; nearest is {linked}",
            direction=GAP,
        ),
        "contradiction": Description(
            "the model's probability of contradiction",
            high="the model finds a contradiction, nearest in {linked}",
            direction=CONFLICT,
        ),
    }

    metric: Metric = Field(description="Given as the group's `metric`, of the type `nli`.")
    contenders: int = Field(
        default=3, ge=1, description="The most sentences that the model chooses among."
    )

    @field_validator("metric")
    @classmethod
    def _gives_probabilities(cls, metric: Metric) -> Metric:
        if not isinstance(metric, Inference):
            raise ValueError(f"the aligner '{cls.name}' needs a metric of the type 'nli'")
        return metric

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        verdicts = list(map(_verdicts, problems, self.metric.batch(problems)))
        asked = [
            replace(problem, sources=self._shortlist(problem, target, match), targets=[target])
            for problem, found in zip(problems, verdicts, strict=True)
            for target, match in found
        ]
        contests = [each if len(each.sources) > 1 else replace(each, sources=()) for each in asked]
        answers = zip(asked, self.metric.batch(contests), strict=True)
        return [
            _alignment(problem, [_link(match, *next(answers)) for _, match in found])
            for problem, found in zip(problems, verdicts, strict=True)
        ]

    def _shortlist(self, problem: Problem, target: Constituent, match: Match) -> list[Constituent]:
        """Gives the sentences of the deciding window that share most with the target.

        A word counts less the more sentences hold it.
        """
        start, end = match.attributes["window"]
        sentences = [
            each
            for each in problem.text.views["sentences"].constituents
            if each.spans[0][0] < end and start < each.spans[0][1]
        ]
        wanted = _units(problem.hypothesis.surface(target))
        held = [wanted & _units(each.value) for each in sentences]
        counts = Counter(unit for units in held for unit in units)

        def weight(units: set[str]) -> float:
            return sum(len(unit) / (counts[unit] or 1) for unit in sorted(units))

        ranked = sorted(range(len(sentences)), key=lambda i: -weight(held[i]))
        best = held[ranked[0]]
        least = weight(best) - _PARAPHRASED * weight(wanted - best)
        most = 1 if top_class(match) == "neutral" else self.contenders
        return [sentences[i] for i in ranked[:most] if weight(held[i]) >= least]


def _units(text: str) -> set[str]:
    return {found[1] or found[0] for found in _UNIT.finditer(text.casefold())}


def _verdicts(problem: Problem, edges: Edges) -> list[tuple[Constituent, Match]]:
    return [
        (target, max((edges[i, j] for i in range(len(problem.sources))), key=telling))
        for j, target in enumerate(problem.targets)
        if problem.sources
    ]


def _link(match: Match, asked: Problem, alone: Edges) -> Link:
    """Links to the sentence that gives the verdict by itself, or else to the shortlist's first."""
    top = top_class(match)
    agreeing = {i: each.attributes[top] for (i, _), each in alone.items() if top_class(each) == top}
    chosen = max(agreeing, key=agreeing.__getitem__, default=0)
    return Link.of(asked.sources[chosen], asked.targets[0], match)


def _alignment(problem: Problem, links: list[Link]) -> Alignment:
    if not links:
        unread = [Link(None, each, reason="the text offers nothing") for each in problem.targets]
        return Alignment(0.0, tuple(unread), features={"neutral": 1.0})
    weakest = min((link.attributes for link in links), key=lambda shares: shares["entailment"])
    features: dict[str, float] = {name: weakest[name] for name in CLASSES}
    return Alignment(features["entailment"], tuple(links), features=features)
