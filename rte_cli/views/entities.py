"""Names of people, places, organisations and other things."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from rte_cli.core.document import Constituent, Document, Entity, View, per_parse
from rte_cli.core.language import table
from rte_cli.linguistics.tokens import is_punctuation, is_stopword, normal
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.views.base import Enricher

NOT_NAMES = frozenset({"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"})
UNTYPED = "NAME"
GENDERS = ("male", "female")
LONGEST_NAME = 30  # words; a longer run of capitals matches only its very like


@lru_cache(maxsize=1 << 16)
def name_words(text: str) -> tuple[str, ...]:
    """Lower-case words without accents or marks: "U.S." is ("us",), "Jean-Léon" is two."""
    if text.isascii() and text.replace(" ", "").isalnum():
        return tuple(text.lower().split())
    text = re.sub(r"(?<=\b\w)\.(?=\w\b)|['’]", "", normal(text))
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=1 << 16)
def _letters(text: str) -> str:
    return "".join(name_words(text))


@cache
def _titles(language: str) -> frozenset[str]:
    words = kinds(language, "names.tsv")
    return words["title"] | words["male"] | words["female"]


@cache
def _calendar(language: str) -> frozenset[str]:
    rows = table(language, "quantities.tsv")
    return frozenset(w for row in rows if row[0] in ("month", "weekday") for w in row[2].split())


class Entities(Enricher):
    """Names: those that the annotator finds, and runs of proper nouns that it misses.

    Words that spell a name found only in the pair's other member are a name too.
    The attributes are the
    name's `words`, the `titles` beside it, and the `gender` that a title or a given name shows.
    """

    name = "entities"

    def build(self, document: Document) -> View:
        spans = [each for each in document.entities if each.type not in NOT_NAMES]
        spans += self._proper_nouns(document, spans)
        found = (self._name(document, span) for span in sorted(spans, key=lambda each: each.start))
        return View(tuple(each for each in found if each))

    def build_pair(self, text: Document, hypothesis: Document) -> tuple[View, View]:
        first, second = self.build(text).constituents, self.build(hypothesis).constituents
        return self._with_echoes(text, first, second), self._with_echoes(hypothesis, second, first)

    def _proper_nouns(self, document: Document, known: Sequence[Entity]) -> list[Entity]:
        taken = {index for each in known for index in range(each.start, each.end)}
        calendar = _calendar(self.language)
        runs: list[Entity] = []
        for index, token in enumerate(document.tokens):
            if token.upos != "PROPN" or index in taken or token.text.islower():
                continue
            if normal(token.text).rstrip(".") not in calendar:
                follows = bool(runs) and runs[-1].end == index
                joined = follows and document.tokens[index - 1].sentence == token.sentence
                start = runs.pop().start if joined else index
                runs.append(Entity(start, index + 1, UNTYPED))
        # "Foreign Minister" is an office and "Inc." the end of another name.
        ends = _titles(self.language) | kinds(self.language, "names.tsv")["designator"]
        return [
            run
            for run in runs
            if (last := normal(document.tokens[run.end - 1].text).rstrip(".")) not in ends
            or (run.end - run.start > 1 and last not in _titles(self.language))
        ]

    def _name(self, document: Document, span: Entity) -> Constituent | None:
        tokens, start, end = document.tokens, span.start, span.end
        words, titles = kinds(self.language, "names.tsv"), _titles(self.language)

        def form(index: int) -> str:
            return normal(tokens[index].text).rstrip(".") if 0 <= index < len(tokens) else ""

        while start < end and (
            is_punctuation(tokens[start])
            or (normal(tokens[start].text) in words["article"] and end - start > 1)
        ):
            start += 1
        while start < end and (
            is_punctuation(tokens[end - 1]) or form(end - 1) in words["possessive"]
        ):
            end -= 1
        if start == end:
            return None
        own: list[str] = []
        if span.type in ("PERSON", UNTYPED):
            while end - start > 1 and form(start) in titles:
                start += 1
            before = start - 1
            while form(before) in titles:
                own.insert(0, form(before))
                before -= 1
            if form(end) in titles and not form(end).isascii():  # 王先生
                own.append(form(end))
        parts = name_words(document.text[tokens[start].start : tokens[end - 1].end])
        if not parts:
            return None
        shown = [sex for sex in GENDERS if not words[sex].isdisjoint(own)]
        if span.type == "PERSON" and len(parts) > 1:
            shown += [sex for sex in GENDERS if parts[0] in words[f"{sex}_name"]]
        return document.constituent(
            self.name,
            range(start, end),
            "PERSON" if own else span.type,
            " ".join(parts),
            words=list(parts),
            titles=own,
            gender=shown[0] if shown else "",
        )

    def _with_echoes(
        self, document: Document, own: Sequence[Constituent], others: Sequence[Constituent]
    ) -> View:
        found: list[Constituent] = []
        ends: dict[int, int] = {}  # for a token, the furthest end of the names that it is in

        def add(name: Constituent) -> None:
            found.append(name)
            ends.update({each: max(ends.get(each, 0), name.tokens[-1] + 1) for each in name.tokens})

        for each in own:
            add(each)
        known = {each.value for each in own}
        for other in others:
            if other.value in known or len(other.attributes["words"]) > LONGEST_NAME:
                continue
            known.add(other.value)
            for start, end in _spellings(document, other.value.replace(" ", "")):
                if end <= ends.get(start, 0):
                    continue
                if end - start == 1 and is_stopword(document.tokens[start], self.language):
                    continue
                if echo := self._name(document, Entity(start, end, other.type)):
                    add(echo)
        return View(tuple(sorted(found, key=lambda each: each.tokens)))


def _spellings(document: Document, wanted: str) -> Iterator[tuple[int, int]]:
    """The runs of tokens whose letters, joined, are `wanted`."""
    (letters, owners), at = _spelt(document), -1
    while (at := letters.find(wanted, at + 1)) >= 0:
        before, first, last, after = (owners[at + k] for k in (-1, 0, len(wanted) - 1, len(wanted)))
        if before != first and last != after:
            yield first, last + 1


@per_parse
def _spelt(document: Document) -> tuple[str, list[int]]:
    """The letters of all its tokens, and the token of each. Beyond either end is -1."""
    letters = [_letters(token.text) for token in document.tokens]
    return "".join(letters), [*(index for index, own in enumerate(letters) for _ in own), -1]
