"""The lexical relation of an edit: what holds between its old words and its new, and why."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from rte_cli.core.alignment import Match
from rte_cli.core.semantics import SetRelation, join


class Warrant(Enum):
    """Why an edit has its relation."""

    MATCH = "the metric says so"
    JUDGED = "the model scores {:.2f} forth and {:.2f} back"
    LISTED = "a listed pair of words"
    ANYTHING = "one is a kind of the other"
    NAME = "another name for it"
    QUANTITY = "by the numbers that each allows"
    DEGREE = "by the degrees that each allows"
    TURNED = "the two things compared change places"
    TENSE = "the tense differs"
    ASPECT = "the aspect differs"
    VOICE = "the voice differs"
    MODIFIER = "a modifier"
    CONJUNCT = "a conjunct"
    DISJUNCT = "an alternative"
    NEGATION = "a negation"
    PRIVATIVE = "with it the noun means another thing"
    SIGNATURE = "by what it implies of its complement"
    CONTAINER = "a container"
    LINK = "it only links two words"
    SUSPENDING = "with it the rest is not asserted"
    NEEDED = "it is no mere modifier"
    UNREAD = "not understood"
    ORDER = "the same words in the same roles"
    ROLES = "in another role"
    UNKNOWN = "no relation is known"


class Default(Enum):
    """What is assumed of an edit's words where their relation is only usual."""

    SENSE = "the needed sense of {words} is meant"
    JUDGE = "the model is right about {words}"
    REFERENT = "{words} are the same"
    SAME = "both sentences speak of the same {noun}"
    NUMBER = "the number of “{noun}” does not matter"
    GENERIC = "what is said of “{noun}” in general holds of most"
    EXACT = "{words} are meant exactly"
    TIME = "the time of {words} is the same in both sentences"
    OPTIONAL = "the rest means the same with and without {words}"
    EACH = "what is said of the group holds of each member"
    INCLUSIVE = "“or” claims no more than that one of its sides holds"
    USUAL = "{words} implies what it usually does"
    CONTENTS = "{words} may stand for the contents"
    GRANTED = "what {words} takes for granted is so"
    NARROW = "the negation covers all that follows it"
    WIDE = "the negation does not cover “all” or “every”"
    ATTACHMENT = "the role of {words} is the same in both sentences"
    SCOPE = "the same words have scope over {words} in both sentences"
    LIST = "the determiner covers each noun of the list"
    NAME = "{words} is no part of a name"
    SCENE = "both sentences describe one scene"


class Lexical(NamedTuple):
    """A relation that is certain, and one that holds if the defaults do."""

    certain: SetRelation
    usual: SetRelation
    warrants: tuple[Warrant, ...]
    defaults: tuple[Default, ...] = ()
    matches: tuple[Match | None, ...] = ()  # the metric's, or the judge's forth and back

    @classmethod
    def known(cls, relation: SetRelation, warrant: Warrant) -> "Lexical":
        return cls(relation, relation, (warrant,))

    @classmethod
    def unrelated(cls, warrant: Warrant) -> "Lexical":
        return cls.known(SetRelation.INDEPENDENCE, warrant)

    @classmethod
    def assuming(cls, relation: SetRelation, warrant: Warrant, default: Default) -> "Lexical":
        return cls(SetRelation.INDEPENDENCE, relation, (warrant,), (default,))

    @property
    def converse(self) -> "Lexical":
        return self._replace(certain=self.certain.converse, usual=self.usual.converse)

    def then(self, other: "Lexical") -> "Lexical":
        """Gives the relation of two changes that are made at once."""
        if other is SAME:
            return self
        return Lexical(
            join(self.certain, other.certain),
            join(self.usual, other.usual),
            tuple(dict.fromkeys(self.warrants + other.warrants)),
            tuple(dict.fromkeys(self.defaults + other.defaults)),
            self.matches or other.matches,
        )


SAME = Lexical(SetRelation.EQUIVALENCE, SetRelation.EQUIVALENCE, ())


def between(ours: Sequence[int], theirs: Sequence[int]) -> SetRelation:
    """Gives the relation between two claims, given the truth of each in every possible case."""
    cases = set(zip(ours, theirs, strict=True))
    forward, reverse = (True, False) not in cases, (False, True) not in cases
    if forward or reverse:
        stronger = SetRelation.FORWARD if forward else SetRelation.REVERSE
        return SetRelation.EQUIVALENCE if forward and reverse else stronger
    if (True, True) not in cases:
        return SetRelation.ALTERNATION if (False, False) in cases else SetRelation.NEGATION
    return SetRelation.INDEPENDENCE if (False, False) in cases else SetRelation.COVER
