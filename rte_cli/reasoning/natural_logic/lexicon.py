"""The lexical relation that a substitution generates, before its context is looked at."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from rte_cli.core.alignment import Basis, Match
from rte_cli.core.semantics import SetRelation, join
from rte_cli.reasoning.natural_logic.quantifiers import EVERY, GENERIC, SOME, Quantifier, quantifier
from rte_cli.reasoning.natural_logic.sentence import Tense, Word, vocabulary

Matches = Mapping[tuple[str, str], Match]  # by the two words' keys
SAME_THING = "both speak of the same thing"


class Lexical(Struct, frozen=True):
    """A relation that is certain, and perhaps a stronger one that holds under an assumption."""

    relation: SetRelation
    reason: str
    assumed: SetRelation | None = None
    assumption: str = ""
    source: str = ""  # the knowledge source behind it
    suspends: bool = False  # the words deleted kept the rest from being asserted

    @property
    def converse(self) -> "Lexical":
        assumed = self.assumed and self.assumed.converse
        return replace(self, relation=self.relation.converse, assumed=assumed)


def unrelated(reason: str) -> Lexical:
    return Lexical(SetRelation.INDEPENDENCE, reason)


def suspending(reason: str) -> Lexical:
    return Lexical(SetRelation.INDEPENDENCE, reason, suspends=True)


def assuming(relation: SetRelation, reason: str, assumption: str) -> Lexical:
    return Lexical(SetRelation.INDEPENDENCE, reason, relation, assumption)


@dataclass(frozen=True)
class Lexicon:
    language: str
    forward: Matches  # from the text's words to the hypothesis's
    backward: Matches
    certain: float  # a match that scores less is only assumed
    referents: Mapping[int, str]  # for a pronoun of the text, the key of what it refers to
    one_scene: bool = False

    def relates(self, old: Word, new: Word) -> bool:
        """A weak opposition, as of two kinds of one thing, is no reason to pair two words."""
        keys = (old.key, new.key)
        match = self.forward.get(keys) or self.backward.get(keys[::-1])
        return bool(match and not -self.certain < match.score < 0) or keys in _listed(self.language)

    def is_kind(self, word: Word, other: Word) -> bool:
        match = self.forward.get((word.key, other.key)) or self.backward.get((word.key, other.key))
        return bool(match and match.set_relation.entails and match.score >= self.certain)

    def is_exocentric(self, modifier: Word, head: Word) -> bool:
        """Whether the two are a compound that is no kind of its head, such as "hot dog"."""
        keys = (f"{modifier.form} {head.key}", head.key)
        return keys in self.forward or keys in self.backward

    def substitution(self, old: Word, new: Word) -> Lexical:
        if listed := _listed(self.language).get((old.key, new.key)):
            return Lexical(listed, "a listed pair of words")
        if self.referents.get(old.tokens[0]) == new.key:
            return assuming(SetRelation.EQUIVALENCE, "a pronoun", f"it refers to {new.form}")
        if new.key in vocabulary(self.language)["anaphor"] and old.role == new.role == "obj":
            return assuming(SetRelation.EQUIVALENCE, "a pronoun", f"it refers to {old.form}")
        if old.tag == "NUM" == new.tag and self._are_other_numbers(old, new):
            return assuming(SetRelation.ALTERNATION, "another number", "both are exact")
        there = self._one_way(old, new, self.forward)
        back = self._one_way(new, old, self.backward)
        found = [*there, *(each.converse for each in back)]
        if not found:
            return unrelated("no relation is known")
        best = min(found, key=lambda each: each.relation == SetRelation.INDEPENDENCE)
        relation = _together(each.relation for each in found)
        assumed = _together(each.assumed or each.relation for each in found)
        if relation != SetRelation.INDEPENDENCE and assumed != SetRelation.EQUIVALENCE:
            assumed = relation
        return Lexical(relation, best.reason, assumed, "the words have these senses", best.source)

    def determiners(self, old: Word | None, new: Word | None, nouns: tuple[Word, Word]) -> Lexical:
        """A noun with no determiner has "some", or is generic. "The" says more than "some"."""
        ours, theirs = map(self._quantifier, (old, new), nouns)
        if not (ours and theirs):
            return unrelated("no relation is known")
        if self.one_scene and old and new and self._are_other_numbers(old, new):
            return assuming(SetRelation.ALTERNATION, "another number", "both are exact")
        relation = certain = ours.relation(theirs)
        if ours.numeral != theirs.numeral and ours.at_least(theirs) == SetRelation.EQUIVALENCE:
            relation = SetRelation.EQUIVALENCE  # "a dog", "one dog"
        if old and self._is_definite(old):
            certain = join(SetRelation.FORWARD, certain)
        if new and self._is_definite(new):
            certain = join(certain, SetRelation.REVERSE)
        if GENERIC in (ours, theirs) and certain != relation:
            relation = SetRelation.EQUIVALENCE
        return Lexical(certain, "determiners", relation, SAME_THING)

    def partitive(self, determiner: Word, noun: Word) -> Lexical:
        """Of deleting "some of" from "some of the dogs", which leaves all of them."""
        found = self._quantifier(determiner, noun)
        return Lexical(found.relation(EVERY), "a part") if found else unrelated("a part")

    def _one_way(self, word: Word, other: Word, matches: Matches) -> list[Lexical]:
        """A synonym shows entailment one way only: the other word may be used in another sense."""
        words, reason = vocabulary(self.language), f"{word.key} is a kind of {other.key}"
        if other.key in words["anything"] and word.tag in ("NOUN", "PROPN"):
            return [Lexical(SetRelation.FORWARD, reason)]
        if not (match := matches.get((word.key, other.key))):
            named = other.key in words["anyone"] and word.tag in ("PROPN", "PRON")
            return [assuming(SetRelation.FORWARD, reason, "")] if named else []
        if not _applies(match, word, other):
            return []
        relation = SetRelation.FORWARD if match.score > 0 else match.set_relation
        sure = match.set_relation != SetRelation.INDEPENDENCE and match.basis != Basis.EVENTS
        certain = (
            relation if sure and abs(match.score) >= self.certain else SetRelation.INDEPENDENCE
        )
        return [Lexical(certain, match.reason, relation, source=match.source)]

    def _are_other_numbers(self, old: Word, new: Word) -> bool:
        ours, theirs = (quantifier(each.key, self.language) for each in (old, new))
        return bool(ours and theirs and ours.numeral and theirs.numeral and ours != theirs)

    def _is_definite(self, determiner: Word) -> bool:
        return determiner.key in vocabulary(self.language)["definite"]

    def _quantifier(self, determiner: Word | None, noun: Word) -> Quantifier | None:
        cue = (determiner or noun).tokens
        kinds = {each.kind for each in noun.mark.operators if each.cue == cue}
        if not determiner or self._is_definite(determiner):
            return GENERIC if "generic" in kinds else SOME
        return EVERY if "free_choice" in kinds else quantifier(determiner.key, self.language)


def tenses(old: Tense, new: Tense) -> Lexical | None:
    """None if they agree. A participle or an infinitive agrees with any time."""
    if not (old.time and new.time) or (old.time, old.aspect) == (new.time, new.aspect):
        return None
    was, is_now = (each.time == "Past" or each.aspect == "perfect" for each in (old, new))
    if was != is_now:
        return unrelated("the time differs")
    if was and old.aspect == "progressive" != new.aspect:
        return unrelated("what was under way may not have been finished")
    return assuming(SetRelation.EQUIVALENCE, "the aspect differs", "aspect does not matter")


def _applies(match: Match, word: Word, other: Word) -> bool:
    """A name is no kind of another name. A likeness, such as part and whole, serves for places."""
    if match.set_relation == SetRelation.INDEPENDENCE:
        return word.tag == "PROPN" and word.role not in ("nsubj", "obj") and match.score > 0
    if match.set_relation == SetRelation.FORWARD and word.tag == "PROPN" == other.tag:
        return False
    return {word.tag, other.tag} not in ({"VERB", "NOUN"}, {"VERB", "PROPN"})


def _together(relations: Iterable[SetRelation]) -> SetRelation:
    """What follows if all of these hold."""
    known = [each for each in relations if each != SetRelation.INDEPENDENCE]
    if {SetRelation.FORWARD, SetRelation.REVERSE} <= set(known):
        return SetRelation.EQUIVALENCE
    return known[0] if known else SetRelation.INDEPENDENCE


@cache
def _listed(language: str) -> dict[tuple[str, str], SetRelation]:
    found = {}
    for relation in SetRelation:
        for entry in vocabulary(language)[relation]:
            left, right = entry.split(">")
            found[left, right], found[right, left] = relation, relation.converse
    return found
