"""Where an edit sequence may start: each clause that the text asserts.

"Ann thanked the man who found her dog" gives the whole sentence, and "the man found her dog".
"""

import dataclasses
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from rte_cli.linguistics.monotonicity import Mark
from rte_cli.reasoning.natural_logic.ellipsis import completions
from rte_cli.reasoning.natural_logic.implicatives import FACTIVE, signature
from rte_cli.reasoning.natural_logic.sentence import (
    COMPLEMENTS,
    DETERMINER,
    NOUN_MODIFIERS,
    SUBJECTS,
    Sentence,
    Word,
)
from rte_cli.views.polarity import stance

_RELATIVES = ("acl", "acl:relcl", "appos")


def asserted(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence, and the clauses within it that follow from it."""
    yield sentence
    for word in sentence.words:
        clauses = list(completions(sentence, word))
        if not clauses and _is_clause(sentence, word):
            clauses = [_clause(sentence, word)] if _is_asserted(sentence, word) else []
        elif clauses and not _is_asserted(sentence, word):
            continue
        for clause in clauses:
            origin = f"it asserts its clause “{sentence.quote(sentence.subtree(word))}”"
            found = dataclasses.replace(_alone(clause), origin=(origin,))
            yield found.assuming(*_assumptions(sentence, word))


def conjuncts(sentence: Sentence) -> list[Sentence]:
    """The clauses that together say what the sentence does: "Ann sang, and Bo danced"."""
    roots = [word for word in sentence.words if word.parent < 0]
    tops = [w for root in roots for w in sentence.children(root, "conj")]
    tops = [each for each in tops if sentence.children(each, *SUBJECTS)]
    if not tops or is_disjunct(sentence, tops[0]):
        return [sentence]
    later = sentence.subtree(*tops)
    first = [word for word in sentence.words if word not in later]
    return [_alone(sentence.rewritten(words)) for words in (first, *map(sentence.subtree, tops))]


def is_disjunct(sentence: Sentence, word: Word) -> bool:
    """Whether the word is one of several that "or" joins."""
    first = (sentence.parent(word) if word.role == "conj" else None) or word
    joiners = (w for each in sentence.children(first, "conj") for w in _joiners(sentence, each))
    return any(sentence.is_a(each, "disjunction") for each in joiners)


def _joiners(sentence: Sentence, conjunct: Word) -> list[Word]:
    """Its dependents, and the word before it, which the parser may have hung on an earlier one."""
    start = sentence.words.index(sentence.subtree(conjunct)[0])
    return [*sentence.children(conjunct), *sentence.words[:start][-1:]]


def _alone(clause: Sentence) -> Sentence:
    """Taken out of its sentence, a clause is under its own operators only."""
    inside = {index for word in clause.words for index in word.tokens}
    return clause.rewritten(
        replace(word, mark=Mark(tuple(o for o in word.mark.operators if o.cue[0] in inside)))
        for word in clause.words
    )


def _openers(sentence: Sentence, clause: Word) -> list[Word]:
    """The word that introduces a clause, such as "because", if there is one."""
    return [each for each in sentence.children(clause, "mark", "advmod") if each.id < clause.id][:1]


def _is_clause(sentence: Sentence, word: Word) -> bool:
    if not sentence.parent(word):
        return False
    if word.role in _RELATIVES:  # but not "the claim that it rained"
        gapped = not sentence.is_introduced(word) or _lacks_object(sentence, word)
        return bool(word.tense or word.role != "acl") and gapped
    clausal = word.role in ("conj", "ccomp", "advcl", "csubj")
    return clausal and bool(sentence.children(word, *SUBJECTS))


def _lacks_object(sentence: Sentence, verb: Word) -> bool:
    """In "the man that Ann met", parsers often take "that" for a conjunction."""
    active = verb.tag == "VERB" and bool(sentence.children(verb, "nsubj"))
    return verb.role == "acl:relcl" and active and not sentence.children(verb, "obj", *COMPLEMENTS)


def _is_asserted(sentence: Sentence, word: Word) -> bool:
    """Whether nothing above the clause suspends it, or else a factive verb presupposes it."""
    for each, above in pairwise(sentence.ancestry(word)):
        if each.role in COMPLEMENTS:
            if not sentence.is_introduced(each) or _openers(sentence, each):  # "whether"
                return False
            if (implied := signature(above.key, True, sentence.language)) == FACTIVE:
                return True
            if implied[0] != "+" or sentence.is_a(above, "suggestive"):
                return False
        if _is_suspended(sentence, each, above):
            return False
    inside = {index for each in sentence.subtree(word) for index in each.tokens}
    return inside.issuperset(word.mark.cues)


def _is_suspended(sentence: Sentence, word: Word, above: Word) -> bool:
    """Whether a sentence can be true and leave open a clause that stands here."""
    if word.role in ("dep", "parataxis") or any(is_disjunct(sentence, w) for w in (word, above)):
        return True
    if (
        above.tense
        and stance(sentence.document, above.tokens[-1], sentence.language).factivity != "fact"
    ):
        return True
    if word.role != "advcl":
        return False
    past = word.tense and word.tense.time == "Past"
    kinds = ("veridical", "temporal", "anticipating") if past else ("veridical",)
    # With no subject above, "when the cook stopped [the guests] left" has been misread.
    whole = above.role == "conj" or sentence.children(above, *SUBJECTS)
    return not (whole and any(sentence.is_a(each, *kinds) for each in _openers(sentence, word)))


def _assumptions(sentence: Sentence, word: Word) -> Iterator[str]:
    """Ann may want a car that flies though none does, and leave before a speech that never came."""
    for each, above in pairwise(sentence.ancestry(word)):
        if any(sentence.is_a(opener, "anticipating") for opener in _openers(sentence, each)):
            yield "what was to come did happen"
        definite = any(sentence.is_a(w, "definite") for w in sentence.children(above, DETERMINER))
        exists = definite or above.tag == "PROPN" or above.role in SUBJECTS
        if each.role in ("acl", "acl:relcl") and not exists:
            yield f"there is such a {above.key}"
        if each.role == "acl:relcl" and sentence.is_introduced(each):
            yield f"“{above.key}” is the object of “{each.key}”"


def _clause(sentence: Sentence, word: Word) -> Sentence:
    """A relative clause gets its noun back, as the subject or else as the object."""
    openers = _openers(sentence, word) if word.role == "advcl" else []
    words = [each for each in sentence.subtree(word) if each not in openers]
    root, noun = replace(word, role="root", parent=-1), sentence.parent(word)
    subjects = sentence.children(word, *SUBJECTS)
    whole = subjects and sentence.children(word, "obj", *COMPLEMENTS)
    if word.role not in _RELATIVES or not noun or whole:
        return sentence.rewritten(words, root)
    modifiers = sentence.children(noun, DETERMINER, "flat", *NOUN_MODIFIERS)
    others = sentence.subtree(*(each for each in modifiers if each is not word))
    phrase = [each for each in sentence.words if each is noun or each in others]
    at, role = (words.index(word) + 1, "obj") if subjects else (0, "nsubj")
    argument = replace(noun, role=role, parent=word.id)
    return sentence.rewritten([*words[:at], *phrase, *words[at:]], root, argument)
