"""The interface of a feature extractor."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from msgspec import Struct
from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.core.component import Component
from rte_cli.core.description import Description, Descriptions, look_up


class Extracted(Struct, frozen=True):
    """The numbers that an extractor gives for one pair."""

    features: dict[str, float]


class Feature(Component):
    """Reads numbers off the views in `needed_views` and the alignments in `needed_groups`.

    Each is known to the decider as `<its name in the config>.<key>`. A missing key counts as 0.
    """

    kind = "feature"
    descriptions: ClassVar[Descriptions] = {}

    def feature_names(self) -> tuple[str, ...]:
        """The keys that `extract` may give; `*` stands for an open vocabulary."""
        return tuple(self.descriptions)

    def describe(self, key: str) -> Description | None:
        """Its clauses name the words of the last group that it reads."""
        found = look_up(self.descriptions, key)
        group = (self.needed_groups() or ("",))[-1]
        return found and replace(found.filled(self.options()), group=group)

    def extract(self, problem: Problem) -> dict[str, float]:
        raise NotImplementedError

    def of_meta(self, meta: Mapping[str, str]) -> dict[str, float]:
        """Numbers read off a pair's further columns. `extract` is cached by the two texts alone."""
        return {}

    def run(self, problems: Sequence[Problem]) -> list[Extracted]:
        return [Extracted(self.extract(problem)) for problem in problems]


class GroupFeature(Feature):
    """Reads the alignment of one group."""

    group: str = Field(description="The group whose alignment it reads.")

    def needed_groups(self) -> tuple[str, ...]:
        return (self.group,)


class ColumnFeature(Feature):
    """Reads a further column of the corpus, in `of_meta`, and nothing of the two texts."""

    column: str

    def extract(self, problem: Problem) -> dict[str, float]:
        return {}

    def cells(self, meta: Mapping[str, str]) -> list[str]:
        """The column's name may be in any letter case."""
        return [value for name, value in meta.items() if name.lower() == self.column.lower()]
