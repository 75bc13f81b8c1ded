"""A number that the corpus gives for each pair."""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite

from pydantic import Field

from rte_cli.core.errors import RteError, Unsuitable, suggest
from rte_cli.features.base import ColumnFeature

_DECIMAL_COMMA = re.compile(r"[-+]?(0,\d+|\d+,(?!\d{3}$)\d+)")  # 1,234 may be a thousand


class NumericColumn(ColumnFeature):
    """The `value` in a numeric column of the corpus, such as another system's score."""

    name = "column"
    descriptions = {"value": "the number in the column {column}"}

    column: str = Field(description="The column, or the attribute in XML. Every pair needs it.")

    def of_meta(self, meta: Mapping[str, str]) -> dict[str, float]:
        cell = next(iter(self.cells(meta)), "")
        if not cell:
            raise Unsuitable(
                f"The pair has no value in a column '{self.column}'. {suggest(self.column, meta)}"
            )
        written = cell.strip().replace("−", "-")
        with suppress(ValueError):
            value = float(
                written.replace(",", ".") if _DECIMAL_COMMA.fullmatch(written) else written
            )
            if isfinite(value):
                return {"value": value}
        raise RteError(
            f"The column '{self.column}' should hold a number such as 0.75, but has '{cell[:40]}'."
        )
