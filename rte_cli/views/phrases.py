"""Idioms and phrasal verbs, each as one word that a word metric can compare."""

import csv
import logging
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple, Self

from pydantic import Field

from rte_cli.core.document import Constituent, Document, View
from rte_cli.core.errors import RteError
from rte_cli.core.language import table
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.resources.user_file import UserFile
from rte_cli.views.base import Enricher

log = logging.getLogger(__name__)

TAGS = ("ADJ", "ADV", "NOUN", "PROPN", "VERB")
POSSESSOR, OBJECT = "one's", "something"  # the placeholders of the file format


class ListedPhrase(NamedTuple):
    words: tuple[str, ...]
    replacements: tuple[str, ...]
    tag: str


def _phrase(words: str, replacements: str, tag: str = "") -> ListedPhrase:
    parts = re.findall(rf"{POSSESSOR}|'s\b|[^\s'-]+", normal(words).replace("’", "'"))
    meanings = tuple(each.strip() for each in normal(replacements).split("|"))
    return ListedPhrase(tuple(parts), meanings, tag.upper() or "VERB")


def read_phrases(file: UserFile) -> Iterator[ListedPhrase]:
    """Reads rows of phrase, replacement and optional tag, parted by tabs, semicolons or commas."""
    for number, line in enumerate(file.read_text().splitlines(), 1):
        separator = next((each for each in "\t;" if each in line), ",")
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
        while cells and not cells[-1]:
            cells.pop()
        if not cells or cells[0].startswith("#") or cells[0].lower() == "phrase":
            continue
        cells = cells[:3]  # further columns are the user's notes
        whole = len(cells) > 1 and all(cells) and cells[1] not in TAGS
        phrase = _phrase(*cells) if whole else None
        if not phrase or not phrase.words or phrase.tag not in TAGS:
            raise RteError(
                f"{file.path()}, line {number}: give a phrase, its replacement and optionally a "
                f"tag ({', '.join(TAGS)}), in that order and separated by tabs. "
                "Start a comment with #."
            )
        yield phrase


@lru_cache(maxsize=1 << 16)
def _readings(base: str, form: str) -> tuple[str, str]:
    return normal(base), normal(form).replace("’", "'")


class PhraseView(Enricher):
    listed: ClassVar[str]

    file: UserFile | None = Field(
        default=None, description="More entries: a phrase, its replacement and a tag on each line."
    )

    required: bool = Field(
        default=True, description="Refuse a language that has no list. Otherwise warn, and go on."
    )

    def supports(self, language: str) -> bool:
        return self._has_list(language) or not self.required

    def in_language(self, language: str) -> Self:
        if not self.required and not self._has_list(language):
            log.warning(f"The view '{self.name}' has no list for '{language}', and runs without.")
        return super().in_language(language)

    def _has_list(self, language: str) -> bool:
        return self.file is not None or bool(table(language, self.listed))

    @cached_property
    def index(self) -> dict[str, list[ListedPhrase]]:
        """Gives the phrases by their first word."""
        phrases = [_phrase(*row) for row in table(self.language, self.listed)]
        by_word: dict[str, list[ListedPhrase]] = {}
        for phrase in dict.fromkeys([*phrases, *(read_phrases(self.file) if self.file else ())]):
            by_word.setdefault(phrase.words[0], []).append(phrase)
        return by_word

    def as_word(
        self, document: Document, tokens: list[int], tag: str, value: str, head: int | None = None
    ) -> Constituent:
        phrase = " ".join(lemma(document.tokens[index]) for index in tokens)
        return document.constituent(self.name, tokens, tag, value, head, form=value, phrase=phrase)


class Idioms(PhraseView):
    """Fixed expressions in any inflection, each valued as its plain replacement."""

    name = "idioms"
    listed = "idioms.tsv"

    def build(self, document: Document) -> View:
        idioms, phrases = [], self.index
        places = [index for index, token in enumerate(document.tokens) if token.text != "-"]
        tokens = [document.tokens[index] for index in places]
        readings = [_readings(token.lemma, token.text) for token in tokens]
        for at, (base, form) in enumerate(readings):
            for phrase in phrases.get(base, []) + (phrases.get(form, []) if form != base else []):
                end = at + len(phrase.words)
                if end > len(tokens) or phrase.words[-1] not in readings[end - 1]:
                    continue
                if tokens[at].sentence == tokens[end - 1].sentence and all(
                    word in readings[index]
                    or (word == POSSESSOR and tokens[index].deprel == "nmod:poss")
                    for index, word in enumerate(phrase.words, at)
                ):
                    span = list(range(places[at], places[end - 1] + 1))
                    idioms += [
                        self.as_word(document, span, phrase.tag, value)
                        for value in phrase.replacements
                    ]
        return View(tuple(idioms))


class PhrasalVerbs(PhraseView):
    """Verbs with their particles, however distant: first as themselves, then as plain verbs.

    A verb and a particle that no list has still give the first of these ("give up").
    """

    name = "phrasal_verbs"
    listed = "phrasal_verbs.tsv"

    def build(self, document: Document) -> View:
        verbs = []
        for verb, token in enumerate(document.tokens):
            if token.upos != "VERB":
                continue
            matches = [
                (tokens, phrase.replacements)
                for phrase in self.index.get(lemma(token), ())
                if (tokens := _locate(document, verb, phrase.words[1:]))
            ]
            matches += [([verb, each], ()) for each in document.dependents(verb, "compound:prt")]
            if matches:
                tokens = max((each for each, _ in matches), key=len)
                values = [" ".join(lemma(document.tokens[index]) for index in tokens)]
                values += [value for each, plain in matches if each == tokens for value in plain]
                verbs += [
                    self.as_word(document, tokens, "VERB", value, verb)
                    for value in dict.fromkeys(values)
                ]
        return View(tuple(verbs))


def _locate(document: Document, verb: int, words: tuple[str, ...]) -> list[int] | None:
    """Finds a verb's particles. Only an entry that ends in "something" takes a preposition."""
    takes_object = words[-1:] == (OBJECT,)
    located = [verb]
    for word in words[:-1] if takes_object else words:
        places = [*document.dependents(verb, "compound:prt", "advmod"), located[-1] + 1]
        for index in places:
            if located[-1] < index < len(document.tokens) and lemma(document.tokens[index]) == word:
                located.append(index)
                break
        else:
            return None
    return located if takes_object or document.tokens[located[-1]].deprel != "case" else None
