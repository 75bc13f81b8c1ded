"""What a metric or an aligner is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from rte_cli.core.document import Constituent, Document


class Match(Struct, frozen=True):
    """A metric's verdict: 1 the same, -1 opposed. Unrelated constituents get no match."""

    score: float
    reason: str  # for a person: "poodle → dog"
    source: str = ""  # the knowledge source or rule behind it: "wordnet.hypernym"
    attributes: dict[str, Any] = {}


class Link(Struct, frozen=True, array_like=True):
    """A link with no text end marks a hypothesis constituent that nothing explains."""

    text: Constituent | None
    hypothesis: Constituent | None
    score: float = 0.0
    reason: str = ""
    source: str = ""
    attributes: dict[str, Any] = {}

    @classmethod
    def of(cls, text: Constituent, hypothesis: Constituent, match: Match) -> "Link":
        return cls(text, hypothesis, match.score, match.reason, match.source, match.attributes)


class Step(Struct, frozen=True, array_like=True):
    """One move on the way to an alignment: an edit, a rule applied, a statement derived."""

    name: str
    detail: str


class Alignment(Struct, frozen=True):
    score: float = 0.0  # higher for more entailed
    links: tuple[Link, ...] = ()
    steps: tuple[Step, ...] = ()
    features: dict[str, float] = {}


@dataclass(frozen=True)
class Problem:
    """One pair as a component sees it. In a reversed group the two members are exchanged."""

    text: Document
    hypothesis: Document
    sources: Sequence[Constituent] = ()  # the text's constituents in the group's views
    targets: Sequence[Constituent] = ()  # the hypothesis's
    alignments: Mapping[str, Alignment] = field(default_factory=dict)  # of the groups it needs
