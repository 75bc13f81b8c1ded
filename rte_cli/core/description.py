"""How a component describes its features, so that an explanation can put them into words."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import lru_cache


class Direction(StrEnum):
    """What a high value of a feature is evidence of."""

    SUPPORT = "support"  # for entailment, as shared words are
    GAP = "gap"  # against entailment, as a missing word is
    CONFLICT = "conflict"  # against entailment, and for contradiction rather than unknown


SUPPORT, GAP, CONFLICT = Direction.SUPPORT, Direction.GAP, Direction.CONFLICT


@dataclass(frozen=True)
class Description:
    """What a feature measures, and what may be said of a pair in which it is high, low or 0.

    Each line of `high`, `low`, `zero` and `negative` is a clause that must be true of every such
    pair. It may hold one slot, which is filled from the alignment that the feature is read off.
    A clause whose slot stays empty is left out.

        {same}, {matched}    the words that the text has as they are, or with any positive link
        {unmatched}, {weak}  those that the text lacks, and that have no link or none that scores 1
        {unlinked}           those with no link in this group, even if the text has them
        {reworded}           each positive link between other words, with its reason
        {opposed}            each negative link, with its reason; {opposed:SOURCE} for one source
        {linked}             each link's end in the text, with its reason
        {steps:NAME NAME}    each step with one of these names; {steps} for every step

    `{name}` is the part of the feature's name that a `*` stands for, and an option of the
    component, such as `{group}`, is its value. These two may also stand in `meaning`.

    A linear classifier keeps the feature's weight to its `direction`, if it has one.
    """

    meaning: str  # a noun phrase: "the share of the hypothesis's words that have a link"
    high: str = ""  # above what is usual in the training pairs, and not 0
    low: str = ""
    zero: str = ""  # in place of `low`, where the feature is 0
    negative: str = ""  # in place of `low`, where it is below 0
    group: str = ""  # whose alignment fills the slots; a system sets this and `reverse`
    reverse: bool = False  # the words to name are the text's
    direction: Direction | None = None

    def reworded(self, change: Callable[[str], str]) -> "Description":
        meaning, high, low = change(self.meaning), change(self.high), change(self.low)
        zero, negative = change(self.zero), change(self.negative)
        return replace(self, meaning=meaning, high=high, low=low, zero=zero, negative=negative)

    def filled(self, values: Mapping[str, object]) -> "Description":
        """Gives a copy with these values in the slots of their names."""
        return self.reworded(
            lambda text: re.sub(r"{(\w+)}", lambda m: str(values.get(m[1], m[0])), text)
        )

    def reversed(self) -> "Description":
        """Gives a copy for a group in which text and hypothesis have changed places."""
        return replace(self.reworded(from_the_other_side), reverse=True)


Descriptions = Mapping[str, Description | str]
"""By a feature's key, in which `*` stands for any text. A string is a `meaning` alone."""


@lru_cache(2**10)
def from_the_other_side(wording: str) -> str:
    """Puts "the text" for "the hypothesis", and the reverse."""
    other = {"text": "hypothesis", "hypothesis": "text"}
    return re.sub(r"(?<=\bthe )(text|hypothesis)\b", lambda found: other[found[0]], wording)


def look_up(descriptions: Descriptions, key: str) -> Description | None:
    """Gives the first entry that fits the key."""
    for pattern, entry in descriptions.items():
        if key == pattern or fnmatchcase(key, pattern):
            start, end = pattern.partition("*")[::2]
            found = Description(entry) if isinstance(entry, str) else entry
            return found.filled({"name": key.removeprefix(start).removesuffix(end)})
    return None
