"""What a metric or an aligner is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from rte_cli.core.document import Constituent, Document
from rte_cli.core.errors import RteError
from rte_cli.core.semantics import SetRelation

SAME_WORD = "the same word"
_LARGEST_SCORE = 1 + 1e-5  # a cosine in single precision may come out just above 1


class Basis(StrEnum):
    """What a match rests on, where its set relation does not say enough."""

    IDENTITY = "identity"  # the same word
    WORDS = "words"  # a rule between words, which keep their roles
    EVENTS = "events"  # one event brings another about, perhaps with other roles: kill, die
    SPELLING = "spelling"  # only that two words look alike
    NAMES = "names"
    QUANTITIES = "quantities"


class Match(Struct, frozen=True):
    """A metric's verdict: 1 the same, -1 opposed. Unrelated constituents get no match.

    Logic reads `set_relation` and `basis`, and never `source`, which a config may rename. Unless
    it is given, the relation is forward entailment, or alternation for a negative score. A positive
    score with independence is a likeness from which nothing follows.
    """

    score: float
    reason: str  # for a person: "poodle → dog"
    source: str = ""  # the knowledge source or rule behind it, as the config calls it
    attributes: dict[str, Any] = {}
    set_relation: SetRelation = SetRelation.FORWARD
    basis: Basis = Basis.WORDS
    origin: str = ""  # the source under a name that no config changes, to key learned weights
    tentative: bool = False  # it rests on a guess or a rare sense, and so proves nothing
    between: tuple[Constituent, Constituent] | None = None  # where it is handed down to their words

    def __post_init__(self) -> None:
        if not abs(self.score) <= _LARGEST_SCORE:
            raise RteError(
                f"The match '{self.reason}' has the score {self.score}. A metric must scale its "
                "scores to lie between -1, for opposed, and 1, for the same."
            )
        if self.set_relation is SetRelation.FORWARD and self.score < 0:
            force_setattr(self, "set_relation", SetRelation.ALTERNATION)
        if not self.origin:
            force_setattr(self, "origin", self.source)

    @classmethod
    def identity(cls, reason: str) -> "Match":
        return cls(1.0, reason, "identity", {}, SetRelation.EQUIVALENCE, Basis.IDENTITY)


class Link(Struct, frozen=True, array_like=True):
    """A link with no text end marks a hypothesis constituent that nothing explains."""

    text: Constituent | None
    hypothesis: Constituent | None
    score: float = 0.0
    reason: str = ""
    source: str = ""
    attributes: dict[str, Any] = {}
    anchor: Constituent | None = None  # the one word by which a name or phrase was placed

    @classmethod
    def of(cls, text: Constituent, hypothesis: Constituent, match: Match) -> "Link":
        reason = match.reason
        if reason == SAME_WORD and not (_is_word(text) and _is_word(hypothesis)):
            reason = f"both are read as “{hypothesis.value}”"
        return cls(text, hypothesis, match.score, reason, match.source, match.attributes)

    @classmethod
    def unmatched(cls, hypothesis: Constituent | None) -> "Link":
        return cls(None, hypothesis, reason="nothing in the text matches")

    @property
    def place(self) -> Constituent | None:
        """Gives the place in the text from which a link's distances are measured."""
        return self.anchor or self.text


def _is_word(constituent: Constituent) -> bool:
    return len(constituent.tokens) == 1 and constituent.view != "quantities"


class Step(Struct, frozen=True, array_like=True):
    """One move on the way to an alignment: an edit, a rule applied, a statement derived."""

    name: str
    detail: str


class Alignment(Struct, frozen=True):
    score: float = 0.0  # higher for more entailed
    links: tuple[Link, ...] = ()
    steps: tuple[Step, ...] = ()
    features: dict[str, float] = {}
    data: Any = None  # plain data for a decider that reads this group


@dataclass(frozen=True)
class Problem:
    """One pair as a component sees it. In a reversed group the two members are exchanged."""

    text: Document
    hypothesis: Document
    sources: Sequence[Constituent] = ()  # the text's constituents in the group's views
    targets: Sequence[Constituent] = ()  # the hypothesis's
    alignments: Mapping[str, Alignment] = field(default_factory=dict)  # of the groups it needs
    question: str = ""  # that the hypothesis answers
