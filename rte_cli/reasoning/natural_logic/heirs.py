"""Deletions that leave an heir: a dependent that takes the place of the word deleted.

It may be a second conjunct, the complement of "failed to", or the bread in "a slice of bread".
"""

from collections.abc import Sequence

from rte_cli.core.semantics import SetRelation
from rte_cli.reasoning.natural_logic import implicatives
from rte_cli.reasoning.natural_logic.clauses import is_disjunct
from rte_cli.reasoning.natural_logic.lexicon import Lexical, assuming, suspending
from rte_cli.reasoning.natural_logic.sentence import (
    COMPLEMENTS,
    DETERMINER,
    NOUN_MODIFIERS,
    SUBJECTS,
    Sentence,
    Word,
)


def inherited(sentence: Sentence, top: Word, heir: Word, others: Sequence[Word]) -> Lexical | None:
    """What deleting `top` generates, if `heir` can take over its place and its `others`."""
    if heir.role == "conj":
        shared = all(_is_shared(sentence, each, top, heir) for each in others)
        return conjunct(sentence, heir) if shared else None
    if heir.role == "appos" and all(each.role in ("case", DETERMINER) for each in others):
        return Lexical(SetRelation.FORWARD, "an apposition")
    standard = any(sentence.is_a(each, "standard") for each in others)
    if heir.role == "nsubj" and standard and sentence.is_a(top, "auxiliary"):  # "than Bo has"
        return assuming(SetRelation.EQUIVALENCE, "an auxiliary", "the comparison is read this way")
    if heir.role == "nmod" and sentence.is_a(top, "container"):
        return assuming(SetRelation.EQUIVALENCE, "a container", "it stands for its contents")
    if heir.role in ("compound", "amod") and sentence.is_a(heir, "imitation"):
        return Lexical(SetRelation.FORWARD, "what it imitates")
    if heir.role == "amod" and top.tense and _is_intersective(sentence, top, heir):
        return assuming(SetRelation.FORWARD, "a noun", "the adjective holds without it")
    governed = heir.role == "advcl" and top.tokens[0] in heir.mark.cues  # "prevented from leaving"
    if heir.role in COMPLEMENTS or governed:
        return _implicative(sentence, top, heir, others)
    return None


def apart(sentence: Sentence, top: Word, heir: Word) -> list[Word]:
    """The dependents of `top` that go by an edit of their own: "did [not] [manage to] win"."""
    if heir.role == "conj":
        shared = () if sentence.children(heir, *SUBJECTS) else SUBJECTS
        return sentence.children(top, "conj", "cc", *shared)
    return sentence.children(top, "case", "conj", "advmod", "aux", "advcl")


def conjunct(sentence: Sentence, word: Word) -> Lexical:
    """Of deleting one member of the coordination that the word is in."""
    if is_disjunct(sentence, word):
        return Lexical(SetRelation.REVERSE, "a disjunct")
    if any(sentence.is_a(each, "collective") for each in sentence.words):
        return assuming(SetRelation.FORWARD, "a conjunct", "it holds of each of them alone")
    return Lexical(SetRelation.FORWARD, "a conjunct")


def _is_shared(sentence: Sentence, word: Word, first: Word, second: Word) -> bool:
    """Whether a dependent of the first conjunct belongs to the second too."""
    own = {each.role for each in sentence.children(second)}
    if word.role == "conj" or word.id > second.id:
        return True
    if word.role in SUBJECTS:
        return own.isdisjoint(SUBJECTS)
    if word.role in NOUN_MODIFIERS and DETERMINER in own:  # "a good cook and a singer"
        return False
    governs = [word.tokens[0] in each.mark.cues for each in (first, second)]
    return word.id < first.id and governs[0] == governs[1]  # "did not sing and danced"


def _is_intersective(sentence: Sentence, noun: Word, adjective: Word) -> bool:
    """A clever person is clever, but a clever politician need not be."""
    outer = [each for each in sentence.children(noun, "amod") if each.id <= adjective.id]
    if any(sentence.is_a(each, "privative", "nonsubsective") for each in outer):
        return False
    return not sentence.is_a(adjective, "subsective") or sentence.is_a(noun, "anyone", "anything")


def _implicative(
    sentence: Sentence, verb: Word, clause: Word, others: Sequence[Word]
) -> Lexical | None:
    """In "Bo forced Ann to leave" it is the object who leaves, so the subject must go."""
    subject = any(each.role in SUBJECTS for each in others)
    if subject and (clause.is_finite or sentence.children(verb, "obj", "iobj")):
        return None
    signature = implicatives.signature(verb.key, clause.is_finite, sentence.language)
    introduced = not clause.is_finite or sentence.is_introduced(clause)
    if not (relation := implicatives.RELATIONS.get(signature)) or not introduced:
        return suspending("it does not imply its complement")
    reason = f"an implicative, {'/'.join(signature)}"
    if sentence.is_a(verb, "suggestive"):
        return assuming(relation, reason, "what it suggests is so")
    return Lexical(relation, reason)
