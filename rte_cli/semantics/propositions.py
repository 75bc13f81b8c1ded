"""A proposition: a predicate, its arguments and the text's stance, all pointing at tokens."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from rte_cli.core.document import Constituent, Document
from rte_cli.semantics.stance import Stance


class Filler(NamedTuple):
    """`head` and `tokens` are those of the antecedent, where the `mention` has one.

    The role is one of `roles.ROLES`, or `prep:` with a preposition.
    """

    role: str
    head: int
    tokens: tuple[int, ...]
    mention: int


class Proposition(Struct, frozen=True):
    predicate: str
    head: int  # the token whose stance it has
    tokens: tuple[int, ...]  # those that the predicate and the stance account for
    arguments: tuple[Filler, ...]
    stance: Stance = Stance()

    def filling(self, *roles: str) -> list[Filler]:
        return [each for each in self.arguments if each.role in roles]

    def swapping(self, old: Filler, *new: Filler) -> Self:
        kept = (each for each in self.arguments if each != old)
        return replace(self, arguments=ordered([*kept, *new]))

    def absorbing(self, tokens: Iterable[int]) -> Self:
        return replace(self, tokens=tuple(sorted({*self.tokens, *tokens})))

    def extent(self) -> list[int]:
        return sorted({*self.tokens, *(t for each in self.arguments for t in each.tokens)})

    def constituent(self, document: Document, view: str, **attributes: Any) -> Constituent:
        """Gives it in the shape of a verb, with its arguments and its stance as plain data."""
        return document.constituent(
            view,
            self.tokens or [self.head],
            "VERB",
            self.predicate,
            self.head,
            **attributes,
            arguments=[[role, head, list(tokens), at] for role, head, tokens, at in self.arguments],
            polarity=self.stance.polarity,
            modality=self.stance.modality,
            factivity=self.stance.factivity,
            cues=sorted(set(self.stance.cues)),
        )


def ordered(found: Iterable[Filler]) -> tuple[Filler, ...]:
    """Puts arguments in one order however they were derived, with the subject first."""
    return tuple(sorted(set(found), key=lambda each: (each.role != "subject", each)))
