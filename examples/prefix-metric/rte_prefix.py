from pydantic import Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Metric


class Prefix(Metric):
    """Words that begin alike: a stemmer for any language that inflects at the end."""

    name = "prefix"

    letters: int = Field(default=5, ge=1, description="How many letters must agree.")

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        stem = target.value[: self.letters]
        return Match(1.0, f"both begin '{stem}'") if source.value[: self.letters] == stem else None
