"""One interface to every source of lexical rules, in every language."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from rte_cli.core.component import Component


class Rule(Struct, frozen=True, array_like=True):
    """What a word implies of another: entailment where the score is positive, else opposition."""

    score: float
    relation: str  # for a person: "is a kind of"


class Knowledge(Component):
    """Words are lower-case lemmas, with spaces inside phrases; parts of speech are UD's.

    A source that can list a word's rules overrides `rules`. One that can only judge two given
    words, as by their spelling, overrides `among`.
    """

    kind = "knowledge"

    def rules(self, word: str, pos: str) -> Mapping[str, Rule]:
        """The words that `word` entails or opposes."""
        return {}

    def among(self, word: str, pos: str, others: Collection[str]) -> Iterator[tuple[str, Rule]]:
        """Those of `others` that `word` entails or opposes."""
        rules = self.rules(word, pos)
        return ((other, rules[other]) for other in others if other in rules)
