"""What a corpus says of a pair besides its label."""

from collections.abc import Mapping

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.features.base import Feature


class Meta(Feature):
    """1 for the pair's value in a further column of its corpus, in lower case; else nothing."""

    name = "meta"

    column: str = Field(default="task", description="The column, or the attribute in XML.")

    def feature_names(self) -> tuple[str, ...]:
        return ("*",)

    def extract(self, problem: Problem) -> dict[str, float]:
        return {}

    def of_meta(self, meta: Mapping[str, str]) -> dict[str, float]:
        wanted = self.column.lower()
        return {value.lower(): 1.0 for name, value in meta.items() if name.lower() == wanted}
