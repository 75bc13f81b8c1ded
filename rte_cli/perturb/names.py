"""Another name in the hypothesis alone, which ends an entailment, or on both sides."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from rte_cli.core.document import Document, Entity, Token
from rte_cli.perturb.clauses import is_plain
from rte_cli.perturb.editing import Changed, Original, span, whole_word

_NAME_WORD = re.compile(r"[A-Z][a-zß-ÿ]{2,}")
_ALIKE = 0.7  # the similarity from which a word may be another spelling of a name


def change_name(original: Original) -> Changed | None:
    """Replaces a person, place or organisation of the hypothesis by one that the text lacks."""
    document, tokens = original.hypothesis, original.hypothesis.tokens
    for entity in document.entities if is_plain(original) else ():
        words = [token.text for token in tokens[entity.start : entity.end]]
        if not _stands_alone(original, entity) or not _in_text(original, words[-1]):
            continue
        if entity.type != "PERSON":
            parts = [original.new_name(entity.type)]
        else:
            given = _given_name(original, words[0])
            surname = [original.new_name("surname")] if len(words) > 1 or not given else []
            parts = [given, *surname] if given else surname
        if name := " ".join(filter(None, parts)):
            return original.with_hypothesis((span(document, entity.start, entity.end - 1), name))
    return None


def rename_person(original: Original) -> Changed | None:
    """Replaces the last word of a person's name throughout the text and the hypothesis.

    The text must have every name of the hypothesis, or the label may rest on who the person is.
    """
    text, hypothesis = original.text, original.hypothesis
    names = (token.text for token in hypothesis.tokens if token.upos == "PROPN")
    if not all(_in_text(original, name) for name in names):
        return None
    words = set(re.findall(r"\w+", f"{text.text} {hypothesis.text}"))
    for person in _people(hypothesis):
        old = person[-1].text
        if (
            _NAME_WORD.fullmatch(old)
            and _in_text(original, old)
            and all(_always_ends_a_person(member, old) for member in (text, hypothesis))
            and not any(_is_alike(old, word) for word in words - {old})
        ):
            given = _given_name(original, old) if len(person) == 1 else None
            if new := given or original.new_name("surname"):
                renamed = (whole_word(old).sub(new, each.text) for each in (text, hypothesis))
                return Changed(next(renamed), next(renamed), f"{old} → {new}, on both sides")
    return None


def _stands_alone(original: Original, entity: Entity) -> bool:
    """Tells whether an entity is a whole name with no article, so that any name fits there."""
    document, inside = original.hypothesis, range(entity.start, entity.end)
    noun = next(filter(None, map(original.reading.nominals.get, inside)), None)
    beside = document.tokens[max(entity.start - 1, 0) : entity.end + 1]
    longer = sum(each.upos == "PROPN" or each.xpos == "HYPH" for each in beside) > len(inside)
    bare = noun and not (noun.determiner.tokens or noun.owner or noun.phrases)
    return bool(bare) and not longer and all(document.tokens[i].xpos == "NNP" for i in inside)


def _given_name(original: Original, word: str) -> str | None:
    """Gives a new name of the same gender, if the word is a given name that shows one."""
    gender = original.reading.lexicon.signature("given_name", word.lower())
    return original.new_name(f"{gender}_name") if gender else None


def _in_text(original: Original, word: str) -> bool:
    return bool(whole_word(word).search(original.text.text))


def _people(document: Document) -> Iterator[list[Token]]:
    """Yields the words of each person's name, less a possessive ending."""
    for entity in document.entities:
        words = [each for each in document.tokens[entity.start : entity.end] if each.xpos != "POS"]
        if words and entity.type == "PERSON":
            yield words


def _always_ends_a_person(document: Document, word: str) -> bool:
    """Tells whether a word only ever ends a person's name, unlike in "the Ford Foundation"."""
    named = {person[-1].start for person in _people(document)}
    return all(match.start() in named for match in whole_word(word).finditer(document.text))


def _is_alike(name: str, word: str) -> bool:
    """Tells whether a word would give the old name away: "Marxism", "MARX", or a misspelling."""
    if word.islower():
        return False
    name, word = name.lower(), word.lower()
    return word.startswith(name) or Levenshtein.normalized_similarity(name, word) >= _ALIKE
