"""A language model's verdict on a whole pair, with the exchange that led to it."""

from collections.abc import Sequence

from pydantic import field_validator

from rte_cli.align.base import MetricAligner
from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.decision import FAILURES, REFUSAL, TRUNCATED, UNREADABLE
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.core.errors import RteError
from rte_cli.metrics.base import Edges, Metric
from rte_cli.metrics.classes import CLASSES
from rte_cli.metrics.llm.judge import LanguageModel


class Chat(MetricAligner):
    """The `llm` metric's class probabilities as features, and its prompt and reply as steps.

    It is for the view `passage`. Where the model gives no answer, the feature `refusal`,
    `unreadable` or `truncated` is 1.
    """

    name = "chat"
    descriptions = {
        "score": Description("the model's probability of entailment", direction=SUPPORT),
        "entailment": Description("the model's probability of entailment", direction=SUPPORT),
        "neutral": Description(
            "the model's probability that the text leaves the hypothesis open", direction=GAP
        ),
        "contradiction": Description(
            "the model's probability of contradiction", direction=CONFLICT
        ),
        REFUSAL: "1 if the language model or its server refused to answer",
        UNREADABLE: "1 if the model's reply gives no single answer",
        TRUNCATED: "1 if the server cut the prompt",
    }

    @field_validator("metric")
    @classmethod
    def _is_a_language_model(cls, metric: Metric) -> Metric:
        if not isinstance(metric, LanguageModel):
            raise ValueError(f"the aligner '{cls.name}' needs a metric of the type 'llm'")
        return metric

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        if any(len(each.sources) * len(each.targets) != 1 for each in problems):
            raise RteError(f"The aligner '{self.name}' judges whole texts. Use views: [passage].")
        return super().batch(problems)

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        (source,), (target,), match = problem.sources, problem.targets, edges[0, 0]
        told, failure = match.attributes, match.attributes["failure"]
        features: dict[str, float] = {name: told[name] for name in CLASSES}
        steps = [Step(f"prompt, {each['role']}", each["content"]) for each in told["messages"]]
        steps.append(Step(failure or "reply", told["reply"]))
        kept = features | {"tokens": told["tokens"]}
        link = Link(source, target, match.score, match.reason, match.source, kept)
        features |= {name: float(name == failure) for name in FAILURES}
        return Alignment(features["entailment"], (link,), tuple(steps), features)
