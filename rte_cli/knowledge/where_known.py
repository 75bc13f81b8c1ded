"""Lets one config serve several languages, each with the sources that it has."""

from typing import Any

from pydantic import Field

from rte_cli.knowledge.base import Knowledge


class WhereKnown(Knowledge):
    """Another source in the languages that it knows, and no rules in the others.

    Where it knows the language, its data must be there as always.
    """

    name = "where_known"

    source: Knowledge | None = Field(description="The source.")

    def in_language(self, language: str) -> Any:
        if self.source and self.source.supports(language):
            return self.source.in_language(language)
        return self.replace(source=None, language=language)
