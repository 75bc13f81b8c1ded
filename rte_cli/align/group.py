"""An alignment group: views that compete, a metric and an aligner."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal

from msgspec.structs import replace
from pydantic import Field, model_validator

from rte_cli.align.base import MATCHES, MISMATCHES, Aligner, by_links, extent
from rte_cli.core.alignment import Alignment, Link, Problem
from rte_cli.core.component import Component, Training
from rte_cli.core.description import (
    CONFLICT,
    GAP,
    SUPPORT,
    Description,
    Descriptions,
    from_the_other_side,
    look_up,
)
from rte_cli.core.document import Constituent, Document

_UNITS: dict[tuple[str, ...], str] = {
    ("entities",): "name",
    ("quantities",): "quantity",
    ("predicates",): "predicate",
}


class Group(Component):
    """Aligns the constituents of some views. `metric` and `aligner` name how."""

    kind = "group"
    name = "group"
    descriptions: ClassVar[Descriptions] = {
        "score": by_links("the aligner's score"),
        "coverage": by_links("the share of the hypothesis's tokens that have a positive link"),
        "matched": by_links("the number of positive links"),
        "negative": Description(
            "the number of negative links",
            high="{opposed}",
            zero="the group “{group}” has no link between opposed expressions",
            direction=CONFLICT,
        ),
        "unmatched": Description(
            "the number of the hypothesis's constituents that have no link",
            high="no match is found in the text for {unmatched}",
            low=MATCHES,
            zero="the group “{group}” leaves no {unit} of the hypothesis without a link",
            direction=GAP,
        ),
        "all_matched": Description(
            "1 if no constituent of the hypothesis is unmatched and no link is negative",
            high="no {unit} of the hypothesis is missing from the text",
            low=MISMATCHES,
            direction=SUPPORT,
        ),
    }

    views: tuple[str, ...] = Field(min_length=1, description="Views whose constituents compete.")
    aligner: Aligner = Field(description="By default `greedy`.")
    reverse: bool = Field(default=False, description="Explain the text by the hypothesis.")
    only_for: Literal["rite"] | None = Field(
        default=None, description="Run only under `labels=rite`, whose classes have a direction."
    )

    @model_validator(mode="wrap")
    @classmethod
    def _give_metric_to_aligner(cls, spec: Any, handler: Callable[[Any], Any]) -> Any:
        if isinstance(spec, dict):
            cls.refuse_unknown(spec, also=["metric"])
            spec = {"aligner": "greedy"} | spec
            if "metric" in spec:
                aligner = spec["aligner"]
                aligner = aligner if isinstance(aligner, dict) else {"type": aligner}
                spec["aligner"] = aligner | {"metric": spec.pop("metric")}
        return handler(spec)

    def spec(self) -> dict[str, Any]:
        spec = {key: value for key, value in super().spec().items() if key != "type"}
        metric = spec["aligner"].pop("metric", None)
        return spec | ({"metric": metric} if metric else {})

    def needed_views(self) -> tuple[str, ...]:
        return self.views

    def compared_views(self) -> tuple[str, ...]:
        """Gives the views that its metric can score, or none if it can score any."""
        return tuple(getattr(getattr(self.aligner, "metric", None), "compares", ()))

    def feature_names(self) -> tuple[str, ...]:
        return (*self.descriptions, *self.aligner.feature_names())

    def describe(self, key: str) -> Description | None:
        found = look_up(self.aligner.descriptions, key) or look_up(self.descriptions, key)
        if not found:
            return None
        found = found.filled(
            {"unit": _UNITS.get(self.views, "content word")} | self.aligner.options()
        )
        return found.reversed() if self.reverse else found

    def fitted(self, training: Training) -> "Group":
        group = self.replace(reverse=False) if self.aligner.learns_from_links else self
        return super().fitted(training.seen_as(group._pose))

    def run(self, problems: Sequence[Problem]) -> list[Alignment]:
        """Aligns the pairs.

        A link's `text` end is in the pair's text, whichever way the group ran.
        """
        found = self.aligner.batch([self._pose(problem) for problem in problems])
        found = [replace(each, features=_features(each) | each.features) for each in found]
        return [_flip(each) for each in found] if self.reverse else found

    def _pose(self, problem: Problem) -> Problem:
        text, hypothesis, alignments = problem.text, problem.hypothesis, problem.alignments
        if self.reverse:
            text, hypothesis = hypothesis, text
            alignments = {name: _flip(each) for name, each in alignments.items()}
        ends = self._gather(text), self._gather(hypothesis)
        return Problem(text, hypothesis, *ends, alignments, problem.question)

    def _gather(self, document: Document) -> list[Constituent]:
        return [each for view in self.views for each in document.views[view].constituents]


def _flip(alignment: Alignment) -> Alignment:
    return replace(alignment, links=tuple(map(_flip_link, alignment.links)))


def _flip_link(link: Link) -> Link:
    """Swaps a link's ends, with its wording and its two marks of `monotonicity`."""
    attributes = link.attributes
    if isinstance(marks := attributes.get("monotonicity"), list):
        attributes = attributes | {"monotonicity": marks[::-1]}
    reason = from_the_other_side(link.reason)
    return Link(link.hypothesis, link.text, link.score, reason, link.source, attributes)


def _features(alignment: Alignment) -> dict[str, float]:
    tokens: set[int] = set()
    explained: set[int] = set()
    matched = negative = unmatched = 0
    for link in alignment.links:
        if link.hypothesis is None:
            continue
        tokens.update(covered := extent(link.hypothesis))
        if link.text is None or link.score == 0:
            unmatched += 1
        elif link.score < 0:
            negative += 1
        else:
            matched += 1
            explained.update(covered)
    return {
        "score": alignment.score,
        "coverage": len(explained) / len(tokens) if tokens else 1.0,
        "matched": matched,
        "negative": negative,
        "unmatched": unmatched,
        "all_matched": float(not (negative or unmatched)),
    }
