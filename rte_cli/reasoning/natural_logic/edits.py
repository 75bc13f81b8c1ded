"""The edits that turn a clause of the text into the hypothesis."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rte_cli.core.semantics import SetRelation
from rte_cli.reasoning.natural_logic.deletions import Side
from rte_cli.reasoning.natural_logic.lexicon import Lexical, Lexicon, assuming, tenses, unrelated
from rte_cli.reasoning.natural_logic.pairing import Pairs, place
from rte_cli.reasoning.natural_logic.sentence import (
    DETERMINER,
    FUNCTION_ROLES,
    SUBJECTS,
    Sentence,
    Word,
)

_MISREAD = "the parser misread one of them"
_PLURAL_TO_SINGULAR = Lexical(
    SetRelation.FORWARD, "the number differs", SetRelation.EQUIVALENCE, "number does not matter"
)


class Edit(Struct, frozen=True):
    old: tuple[Word, ...]  # the text's words; none in an insertion
    new: tuple[Word, ...]
    lexical: Lexical
    # Where it stands in the text and in the hypothesis: its top word, or the word it depends on.
    sites: tuple[Word | None, Word | None]

    @property
    def changes_words(self) -> bool:
        """False for one that changes only a word's tense, number or place."""
        return not (len(self.old) == len(self.new) == 1 and self.old[0].is_same(self.new[0]))

    def turned(self) -> "Edit":
        return Edit(self.new, self.old, self.lexical.converse, (self.sites[1], self.sites[0]))


def edits(text: Sentence, hypothesis: Sentence, pairs: Pairs, lexicon: Lexicon) -> list[Edit]:
    """An insertion is a deletion from the hypothesis, turned round."""
    ours = Side(text, hypothesis, pairs, lexicon)
    theirs = Side(hypothesis, text, {new: old for old, new in pairs.items()}, lexicon)
    substitutions = [
        Edit((old,), (pairs[old],), lexical, (old, pairs[old]))
        for old in text.words
        if old in pairs
        for lexical in _differences(old, pairs[old], ours, theirs)
    ]
    return [*_deletions(ours), *substitutions, *(each.turned() for each in _deletions(theirs))]


def _deletions(side: Side) -> Iterator[Edit]:
    for top, words, lexical in sorted(side.deletions(), key=lambda each: each.top.id):
        kept = [side.kept[each] for each in side.sentence.ancestry(top) if each in side.kept]
        yield Edit(tuple(words), (), lexical, (top, kept[0] if kept else None))


def _differences(old: Word, new: Word, ours: Side, theirs: Side) -> Iterator[Lexical]:
    """Two paired words may differ in themselves, in their tense, and in their place."""
    if DETERMINER == old.role == new.role and old.key != new.key:
        nouns = (ours.sentence.parent(old) or old, theirs.sentence.parent(new) or new)
        yield ours.lexicon.determiners(old, new, nouns)
    elif not old.is_same(new):
        lexical = ours.lexicon.substitution(old, new)
        if lexical.relation != SetRelation.EQUIVALENCE and _sets_a_standard(old, ours):
            doubt = "the adjective holds of both"
            lexical = replace(lexical, relation=SetRelation.INDEPENDENCE, assumption=doubt)
        yield lexical
        if not lexical.assumed and lexical.relation == SetRelation.INDEPENDENCE:
            return
    if old.tag == "NOUN" == new.tag and old.plural != new.plural and old.form != new.form:
        yield _PLURAL_TO_SINGULAR if old.plural else _PLURAL_TO_SINGULAR.converse
    if old.tense and new.tense:
        heads = ours.sentence.children(old, *SUBJECTS) or theirs.sentence.children(new, *SUBJECTS)
        comparable = old.tag == new.tag and (heads or old.form != new.form)  # "no options left"
        if comparable and old.tense.passive != new.tense.passive:
            yield unrelated("the voice differs")
        elif (differing := tenses(old.tense, new.tense)) and not _read_alike(old, new, ours):
            yield differing
    if _kept_operators(old, ours) != _kept_operators(new, theirs):
        yield assuming(SetRelation.EQUIVALENCE, "it is under other operators", _MISREAD)
    elif _has_crossed(old, new, ours, theirs):
        yield unrelated("it is the subject in one and the object in the other")
    elif _has_moved(old, new, ours, theirs):
        yield assuming(SetRelation.EQUIVALENCE, "its role differs", _MISREAD)


def _read_alike(old: Word, new: Word, side: Side) -> bool:
    """Whether the tenses are only the tagger's guesses, as for "they read" or "they put"."""
    verbs = ((side.sentence.document, old), (side.other.document, new))
    helped = any(each.dependents(verb.tokens[-1], "aux", "cop") for each, verb in verbs)
    return old.form == new.form and not helped


def _sets_a_standard(noun: Word, side: Side) -> bool:
    """A tall jockey need not be a tall person."""
    adjectives = (each for each in side.sentence.children(noun, "amod") if each in side.kept)
    return any(side.sentence.is_a(each, "subsective") for each in adjectives)


def _kept_operators(word: Word, side: Side) -> list[str]:
    """The operators above the word that are not upward and that both sentences have."""
    cues = word.mark.cues
    kept = side.kept.items() if cues else ()
    same = (own for own, other in kept if own.key == other.key and own.tag not in ("NOUN", "ADJ"))
    return sorted(each.key for each in same if each.tokens[0] in cues)


def _has_crossed(old: Word, new: Word, ours: Side, theirs: Side) -> bool:
    """Whether the word is before its verb as the subject, and after it as the object.

    No slip of the parser's accounts for that.
    """
    verb, other = ours.sentence.parent(old), theirs.sentence.parent(new)
    exchanged = {old.role, new.role} == {"nsubj", "obj"}
    if not (exchanged and verb and other) or ours.kept.get(verb) is not other:
        return False
    before, after = ours.sentence.words.index, theirs.sentence.words.index
    return (before(old) < before(verb)) != (after(new) < after(other))


def _has_moved(old: Word, new: Word, ours: Side, theirs: Side) -> bool:
    """Words in the same order should have the same structure, but parses vary."""
    parent, role = place(ours.sentence, old)
    other_parent, other_role = place(theirs.sentence, new)
    if old.role in FUNCTION_ROLES or parent not in ours.kept or other_parent not in theirs.kept:
        return False
    return ours.kept[parent] is not other_parent or role != other_role
