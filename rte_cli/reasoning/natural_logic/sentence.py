"""A sentence as natural logic sees it: a row of words, each with its parent and its mark."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from msgspec import Struct

from rte_cli.core.document import Document
from rte_cli.linguistics.monotonicity import Mark
from rte_cli.linguistics.vocabulary import kinds

LANGUAGE_FILES = ("natural_logic.tsv", "quantifiers.tsv", "monotonicity.tsv", "embedding.tsv")
DETERMINER = "determiner"  # the role of a quantifier, an article or a numeral
SUBJECTS = ("nsubj", "nsubj:pass", "csubj")
COMPLEMENTS = ("ccomp", "xcomp", "csubj")
FUNCTION_ROLES = (DETERMINER, "case", "mark", "cc", "aux")
NOUN_MODIFIERS = ("amod", "compound", "nmod", "nmod:poss", "acl", "acl:relcl")


class Tense(Struct, frozen=True):
    time: str = ""  # "Past" or "Pres"; empty for a participle or an infinitive
    aspect: str = ""  # "progressive" or "perfect"
    passive: bool = False


class Word(Struct, frozen=True, eq=False):
    id: int  # ids rise in text order
    tokens: tuple[int, ...]
    key: str  # its lemma, or the words of a phrase such as "at most three"
    form: str
    tag: str
    role: str  # its relation to its parent in UD's terms, or DETERMINER
    parent: int  # an id, or -1
    mark: Mark
    tense: Tense | None = None  # of a predicate
    plural: bool = False

    @property
    def is_finite(self) -> bool:
        return bool(self.tense and self.tense.time)

    def is_same(self, other: "Word") -> bool:
        return self.key == other.key or self.form == other.form


@dataclass(frozen=True)
class Sentence:
    """Some words of a document, in the order in which they are compared."""

    document: Document
    language: str
    words: tuple[Word, ...]
    origin: tuple[str, ...] = ()  # how it was taken from the document
    assumptions: tuple[str, ...] = ()  # under which the document asserts it

    @cached_property
    def by_id(self) -> dict[int, Word]:
        return {word.id: word for word in self.words}

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(word.key for word in self.words)

    @cached_property
    def content(self) -> list[Word]:
        return [word for word in self.words if word.role not in FUNCTION_ROLES]

    @cached_property
    def _children(self) -> dict[int, list[Word]]:
        found: dict[int, list[Word]] = {}
        for word in self.words:
            found.setdefault(word.parent, []).append(word)
        return found

    def is_a(self, word: Word, *kinds: str) -> bool:
        """Whether the language's file lists the word under any of these kinds."""
        return not _kinds_of(word.key, word.form, self.language).isdisjoint(kinds)

    def is_introduced(self, clause: Word) -> bool:
        """Whether a word such as "that" opens the clause, be it silent or not."""
        return bool(self.document.dependents(clause.tokens[-1], "mark"))

    def is_particular(self, noun: Word) -> bool:
        """Whether it stands for one known thing: "Ann", "it", "the dog", "her dog"."""
        if noun.plural or self.children(noun, "conj"):
            return False
        if determiners := self.children(noun, DETERMINER):
            return all(self.is_a(each, "definite") for each in determiners)
        return noun.tag in ("PROPN", "PRON") or bool(self.children(noun, "nmod:poss"))

    def rewritten(self, words: Iterable[Word], *new: Word, step: str = "") -> "Sentence":
        """With these words, in which the `new` ones stand for those that have their ids."""
        by_id = {each.id: each for each in new}
        found = tuple(by_id.get(each.id, each) for each in words)
        return replace(self, words=found, origin=(*self.origin, step) if step else self.origin)

    def assuming(self, *assumptions: str) -> "Sentence":
        return replace(self, assumptions=(*self.assumptions, *assumptions))

    def parent(self, word: Word) -> Word | None:
        return self.by_id.get(word.parent)

    def children(self, word: Word, *roles: str) -> list[Word]:
        """Those with any of these roles, or all."""
        return [w for w in self._children.get(word.id, ()) if not roles or w.role in roles]

    def ancestry(self, word: Word) -> list[Word]:
        """The word, its parent, and so on."""
        path = [word]
        while parent := self.parent(path[-1]):
            path.append(parent)
        return path

    def subtree(self, *tops: Word) -> list[Word]:
        found = list(tops)
        for word in found:
            found += self._children.get(word.id, ())
        inside = set(found)
        return [word for word in self.words if word in inside]

    def span(self, words: Iterable[Word]) -> range | None:
        """The tokens from the first of the words to the last, unless another word is among them."""
        own = {index for word in words for index in word.tokens}
        others = {index for word in self.words for index in word.tokens} - own
        found = range(min(own, default=0), max(own, default=-1) + 1)
        return found if own and others.isdisjoint(found) else None

    def quote(self, words: Sequence[Word]) -> str:
        """The words as they were written, with the silent ones between neighbours."""
        tokens = self.document.tokens
        if span := self.span(words):
            return self.document.text[tokens[span[0]].start : tokens[span[-1]].end]
        return " ".join(tokens[i].text for i in sorted({i for w in words for i in w.tokens}))


def vocabulary(language: str) -> dict[str, frozenset[str]]:
    return kinds(language, "natural_logic.tsv")


@lru_cache(maxsize=1 << 14)
def _kinds_of(key: str, form: str, language: str) -> frozenset[str]:
    listed = vocabulary(language).items()
    return frozenset(kind for kind, words in listed if key in words or form in words)
