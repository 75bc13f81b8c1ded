"""The lexical relation of putting one word in the place of another."""

from collections.abc import Mapping
from dataclasses import dataclass

from rte_cli.core.alignment import Basis, Match
from rte_cli.core.semantics import SetRelation as R
from rte_cli.reasoning.natural_logic.pairing import is_same, spelt
from rte_cli.reasoning.natural_logic.quantifiers import Quantifier, amounts, determiners
from rte_cli.reasoning.natural_logic.relations import SAME, Default, Lexical, Warrant, between
from rte_cli.semantics.structure import Junction, Tense
from rte_cli.semantics.words import Role, Word

Matches = Mapping[tuple[str, str], Match]  # by the two words' keys

# Whether a list holds with none, some or all of its members true; and whether a comparison holds
# with less, as much or more of the quality.
_JUNCTIONS = {Junction.AND: [0, 0, 1], Junction.OR: [0, 1, 1], Junction.NOR: [1, 0, 0]}
_DEGREES = {">": [0, 0, 1], ">=": [0, 1, 1], "<": [1, 0, 0]}
_OTHER_NUMBER = Lexical.assuming(R.ALTERNATION, Warrant.QUANTITY, Default.EXACT)


@dataclass(frozen=True)
class WordRelations:
    """What is known of the words of a pair."""

    forward: Matches  # from the text's words to the hypothesis's
    backward: Matches
    certain: float  # a match that scores less is only assumed
    referents: Mapping[int, str]  # for a pronoun of the text, the last word of what it refers to
    one_scene: bool

    def relates(self, old: Word, new: Word) -> bool:
        """Tells whether two words are related closely enough to be paired.

        A weak opposition, as of two kinds of one thing, is no reason to pair two words.
        """
        match = self.forward.get((old.key, new.key)) or self.backward.get((new.key, old.key))
        named = old.tag == new.tag == "PROPN" and not {*old.key.split()}.isdisjoint(new.key.split())
        return named or bool(match and not -self.certain < match.score < 0)

    def is_exocentric(self, modifier: Word, head: Word) -> bool:
        """Tells whether the two are a compound that is no kind of its head, such as "hot dog"."""
        keys = (f"{modifier.key} {head.key}", head.key)
        match = self.forward.get(keys) or self.backward.get(keys)
        return bool(match and match.score < 0)

    def substitution(self, old: Word, new: Word, turned: bool = False) -> Lexical:
        """Gives the relation of replacing one word by another.

        `turned` says that the two things that the words compare have changed places.
        """
        if old.role is Role.DETERMINER:
            ours, theirs = Quantifier.of(old, False), Quantifier.of(new, False)
            counts = {e.amount for e in (ours, theirs) if e.amount and not e.amount.bound}
            return (
                _OTHER_NUMBER if self.one_scene and len(counts) > 1 else determiners(ours, theirs)
            )
        voiced = old.gap and new.gap and old.gap.role != new.gap.role  # "who bit", "who was bitten"
        voice = Lexical.unrelated(Warrant.VOICE) if voiced else SAME
        return self._own(old, new, turned).then(_time(old, new)).then(voice)

    def _own(self, old: Word, new: Word, turned: bool) -> Lexical:
        if old.junction and new.junction and old.junction is not new.junction:
            relation = between(_JUNCTIONS[old.junction], _JUNCTIONS[new.junction])
            return Lexical.assuming(relation, Warrant.CONJUNCT, Default.EACH)
        if any(each.graded and each.graded.comparison for each in (old, new)):
            return _degrees(old, new, turned)
        if (ours := old.nominal) and (theirs := new.nominal):
            if ours.amount and theirs.amount and ours.amount != theirs.amount:
                return amounts(ours.amount, theirs.amount)
            if ours.date and ours.date.keys() == theirs.date.keys():
                return SAME if ours.date == theirs.date else _OTHER_NUMBER
            referent = self.referents.get(old.head) if old.tag == "PRON" else None
            shorter = ours.entity == "PERSON" and {*new.key.split()} < {*old.key.split()}
            if old.key != new.key and (shorter or referent in new.key.split()[-1:]):
                return Lexical.assuming(R.EQUIVALENCE, Warrant.NAME, Default.REFERENT)
        governed = [e.clause.complement for e in (old, new) if e.clause and e.clause.complement]
        senses = {each.signature and each.signature[:3] for each in governed}
        other_sense = old.key == new.key and len(senses) > 1
        if other_sense or _form(old) != _form(new):  # "stop to smoke", "stop smoking"
            return Lexical.unrelated(Warrant.UNKNOWN)
        return SAME if is_same(old, new) else self._words(old, new)

    def _words(self, old: Word, new: Word) -> Lexical:
        there, back = self._one_way(old, new, self.forward), self._one_way(new, old, self.backward)
        found = [each for each in (there, back and back.converse) if each]
        if not found:
            return Lexical.unrelated(Warrant.UNKNOWN)
        certain, usual = _together([e.certain for e in found]), _together([e.usual for e in found])
        matches = [each.matches[0] for each in found]
        synonyms = any(each and each.set_relation is R.EQUIVALENCE for each in matches)
        if synonyms and certain is not R.EQUIVALENCE:  # a king is a queen only as a champion
            certain = R.INDEPENDENCE
        stronger = certain is R.INDEPENDENCE or usual is R.EQUIVALENCE
        best = min(found, key=lambda each: each.certain is R.INDEPENDENCE)
        return best._replace(certain=certain, usual=usual if stronger else certain)

    def _one_way(self, word: Word, other: Word, matches: Matches) -> Lexical | None:
        """Gives what follows from a word in its usual senses. The other's may be a rare one."""
        match = matches.get((word.key, other.key))
        if listed := word.lexicon.signature("related", f"{word.key}>{other.key}".replace("_", " ")):
            relation, warrant, sure = R(listed.lstrip("~")), Warrant.LISTED, listed[0] != "~"
        elif other.is_a("anything") and word.tag in ("NOUN", "PROPN"):
            relation, warrant, sure = R.FORWARD, Warrant.ANYTHING, True
        elif other.is_a("anyone") and word.tag in ("PROPN", "PRON"):
            relation, warrant, sure = R.FORWARD, Warrant.ANYTHING, False
        elif match and _applies(match, word, other):
            relation, warrant = R.FORWARD if match.score > 0 else match.set_relation, Warrant.MATCH
            weak = match.set_relation is R.INDEPENDENCE or match.basis is Basis.EVENTS
            compounded = any(each.tag == "NOUN" and " " in each.key for each in (word, other))
            sure = abs(match.score) >= self.certain and not (weak or compounded or match.tentative)
        else:
            return None
        return Lexical(
            relation if sure else R.INDEPENDENCE, relation, (warrant,), (Default.SENSE,), (match,)
        )


def _form(word: Word) -> tuple[bool, bool]:
    """Gives what a word's key leaves out: whether it is a superlative, or a reflexive."""
    reflexive = word.tag == "PRON" and word.lexicon.signature("reflexive", spelt(word))
    return bool(word.graded and word.graded.superlative), bool(reflexive)


def _degrees(old: Word, new: Word, turned: bool) -> Lexical:
    ours, theirs = (each.graded and each.graded.comparison for each in (old, new))
    (scale, way), (other, other_way) = (e.is_a("scale").split() or (e.key, "+") for e in (old, new))
    if not (ours and theirs) or scale != other or ours.factor != theirs.factor:
        return Lexical.unrelated(Warrant.DEGREE)
    if not (ours.relation or theirs.relation) and ours.measure and theirs.measure:  # "6 feet tall"
        return SAME if ours.measure == theirs.measure else amounts(ours.measure, theirs.measure)
    if ours.measure != theirs.measure or not (ours.standard and theirs.standard):
        return Lexical.unrelated(Warrant.DEGREE)
    step = -1 if turned != (way != other_way) else 1
    relation = between(_DEGREES[ours.relation], _DEGREES[theirs.relation][::step])
    if relation is R.EQUIVALENCE and old.key == new.key and not turned:
        return SAME
    plain = ours.standard.is_definite and not ours.measure and ours.factor == 1
    return Lexical.known(
        relation if plain or relation is R.EQUIVALENCE else R.INDEPENDENCE,
        Warrant.TURNED if turned else Warrant.DEGREE,
    )


def _time(old: Word, new: Word) -> Lexical:
    """Gives the relation between two words' tenses and aspects.

    A participle agrees with the present. At the tense of "they put" a tagger only guesses.
    """
    tenses, same = (
        {old.tense, new.tense},
        Lexical.assuming(R.EQUIVALENCE, Warrant.TENSE, Default.TIME),
    )
    if len(tenses) > 1 and tenses != {Tense.NONE, Tense.PRESENT}:
        guessed = spelt(old) == spelt(new) and not (old.helpers or new.helpers)
        return same if guessed or Tense.NONE in tenses else Lexical.unrelated(Warrant.TENSE)
    if not (old.clause and new.clause) or old.clause.progressive == new.clause.progressive:
        return SAME
    if old.clause.progressive and old.clause.tense is Tense.PAST:
        return Lexical.unrelated(Warrant.ASPECT)  # what was under way may not have been finished
    return same._replace(warrants=(Warrant.ASPECT,))


def _applies(match: Match, word: Word, other: Word) -> bool:
    """Tells whether a match can hold between words of these kinds.

    A name is no kind of another name. A likeness, such as part and whole, serves for places.
    """
    if match.set_relation is R.INDEPENDENCE:
        return word.tag == "PROPN" and word.role is Role.LINKED and match.score > 0
    if match.set_relation is R.FORWARD and word.tag == "PROPN" == other.tag:
        return False
    if match.set_relation is R.FORWARD and {word.tag, other.tag} == {"NOUN", "ADJ"}:
        return False  # a man is a mortal, which is another word than the adjective
    return {word.tag, other.tag} not in ({"VERB", "NOUN"}, {"VERB", "PROPN"})


def _together(relations: list[R]) -> R:
    """Gives what follows if all of these hold."""
    if {R.FORWARD, R.REVERSE} <= set(relations):
        return R.EQUIVALENCE
    return next((each for each in relations if each is not R.INDEPENDENCE), R.INDEPENDENCE)
