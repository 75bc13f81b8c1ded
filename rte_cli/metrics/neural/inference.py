"""The verdict of a pretrained model of natural language inference."""

from collections.abc import Sequence
from functools import cached_property
from math import exp, isfinite
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.pair import Span
from rte_cli.corpus.spelling import KNOWN, plain
from rte_cli.metrics.base import BatchMetric, Edges
from rte_cli.metrics.classes import CLASSES, Class
from rte_cli.metrics.neural.pretrained import Model
from rte_cli.metrics.neural.reader import Reader, open_reader
from rte_cli.metrics.neural.runtime import Precision
from rte_cli.resources.checkpoints import Checkpoint

_CLASS_OF: dict[Label | None, Class] = {
    Label.ENTAILMENT: "entailment",
    Label.UNKNOWN: "neutral",
    Label.NON_ENTAILMENT: "neutral",
    Label.CONTRADICTION: "contradiction",
}


def _as_class(name: Any) -> Any:
    """Returns the class that a label's spelling stands for, or else the name as it is."""
    return _CLASS_OF.get(KNOWN.get(plain(str(name))), name)


class Inference(BatchMetric):
    """A pretrained NLI model: the probability of entailment less that of contradiction.

    A text too long for the model is read in overlapping windows, of which the most telling counts.
    A match's attributes are the three probabilities, and the `window` that they come from.
    """

    name = "nli"
    threaded = True
    rounding_error = 0.1

    model: Checkpoint = Field(
        description="A folder, or a model on the Hugging Face hub as owner/name@revision."
    )
    labels: tuple[Annotated[Class, BeforeValidator(_as_class)], ...] = Field(
        default=(),
        description="What each of the model's outputs means, where its `id2label` does not say.",
    )
    precision: Precision = Field(
        default="auto",
        description="`auto` is the quickest arithmetic that the hardware has; `float32` is exact.",
    )

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        found: list[Edges] = [{} for _ in problems]
        places, inputs = [], []
        for edges, problem in zip(found, problems, strict=True):
            for j, target in enumerate(problem.targets):
                hypothesis = problem.hypothesis.surface(target)
                for i, source in enumerate(problem.sources):
                    premise, offset = problem.text.surface(source), source.spans[0][0]
                    for start, end in self._reader.windows(premise, hypothesis):
                        places.append((edges, (i, j), (offset + start, offset + end)))
                        inputs.append((premise[start:end], hypothesis))
        classes = self._classes()
        for (edges, ends, window), logits in zip(places, self._reader.logits(inputs), strict=True):
            match = self._match(classes, logits, window)
            edges[ends] = max(edges.get(ends, match), match, key=telling)
        return found

    def prepare(self) -> None:
        """Exports the model ahead of its first use."""
        self._reader.network.prepare()

    @cached_property
    def _reader(self) -> Reader:
        return open_reader(Model(self.model, self.model.fingerprint()), self.precision)

    def _classes(self) -> list[Class]:
        names = self._output_names()
        classes = list(self.labels) or self._known_classes()
        if len(classes) != len(names) or not {"entailment"} < set(classes):
            raise RteError(
                f"{self.model} calls its outputs {', '.join(names)}. Say what each means "
                f"under metrics.{self.label}.labels, in that order, as in [{', '.join(CLASSES)}]. "
                "There must be entailment and another class."
            )
        return classes

    def _output_names(self) -> list[str]:
        return self._reader.tokenizer.facts.outputs

    def _known_classes(self) -> list[Class]:
        """Returns the class that each output's name stands for, or none if one name is unknown."""
        found = list(map(_as_class, self._output_names()))
        return found if set(found) <= set(CLASSES) else []

    def _match(self, classes: list[Class], logits: list[float], window: Span) -> Match:
        if not all(map(isfinite, logits)):
            raise RteError(f"{self.model} gives outputs that are no numbers. Use another model.")
        weights = [exp(logit - max(logits)) for logit in logits]
        shares: dict[str, float] = dict.fromkeys(CLASSES, 0.0)
        for name, weight in zip(classes, weights, strict=True):
            shares[name] += weight / sum(weights)
        reason = ", ".join(f"{name} {shares[name]:.2f}" for name in CLASSES if name in classes)
        score = shares["entailment"] - shares["contradiction"]
        attributes = shares | {"window": list(window)}
        return Match(score, reason, self.label, attributes, origin=self.name)


def top_class(match: Match) -> Class:
    return max(CLASSES, key=match.attributes.__getitem__)


def telling(match: Match) -> tuple[bool, bool, float]:
    """Ranks readings: one that entails, else one that contradicts, else the nearest to entailing.

    Entailment goes first because these models often call an unrelated text a contradiction.
    """
    top = top_class(match)
    strength = match.attributes["entailment" if top == "neutral" else top]
    return top == "entailment", top == "contradiction", strength
