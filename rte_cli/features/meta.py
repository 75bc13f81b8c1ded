"""What a corpus says of a pair besides its label."""

from collections.abc import Mapping

from pydantic import Field

from rte_cli.core.description import Description
from rte_cli.features.base import ColumnFeature


class Meta(ColumnFeature):
    """1 for the pair's value in a further column of its corpus, in lower case; else nothing."""

    name = "meta"
    descriptions = {
        "*": Description(
            "1 if the pair's {column} is {name}",
            high="the corpus gives the pair's {column} as “{name}”",
            zero="the pair's {column} is not “{name}”",
        )
    }

    column: str = Field(default="task", description="The column, or the attribute in XML.")

    def of_meta(self, meta: Mapping[str, str]) -> dict[str, float]:
        return {cell.lower(): 1.0 for cell in self.cells(meta)}
