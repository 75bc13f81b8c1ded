"""The analysis of a sentence as one uniform tree of words, on which scopes are found.

A noun always has a determiner below it, written or not. A preposition, a subordinator and a
conjunction stand above what they link. Auxiliaries and a relative pronoun that is a subject are no
words of their own, so "a car that is red" and "a red car" have the same shape.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from rte_cli.core.document import Document, per_parse
from rte_cli.core.semantics import Monotonicity, Projectivity
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Clause,
    Force,
    Junction,
    Modal,
    Nominal,
    Property,
    Tense,
)

_NAMED = ("ORG", "GPE", "LOC", "FAC", "EVENT", "LAW", "PRODUCT", "WORK_OF_ART")
_LONGEST_TITLE = 8  # tokens


class Role(StrEnum):
    """What a word is to the word above it. The first four are the analysis's own."""

    SUBJECT = auto()
    OBJECT = auto()
    INDIRECT = auto()
    MODIFIER = auto()
    ROOT = auto()
    DETERMINER = auto()
    OWNER = auto()
    ASIDE = auto()
    NEGATION = auto()
    MODAL = auto()
    FOCUS = auto()  # "only"
    QUESTION = auto()
    DEGREE = auto()  # "very"
    STANDARD = auto()  # what follows "than"
    CONJUNCT = auto()
    COMPLEMENT = auto()
    LINKED = auto()  # by a preposition or a subordinator
    CONTENT = auto()  # the men of "a group of men", and the toy of "a toy car"
    UNREAD = auto()


class Scope(StrEnum):
    """What an operator has for its scope."""

    RESTRICTOR = auto()  # every [dog] barks
    BODY = auto()  # every dog [barks]
    CLAUSE = auto()  # of a negator, a modal, "only", a condition or a question
    CONJUNCTS = auto()
    EVENT = auto()  # some event is one of [singing loudly]
    COMPLEMENT = auto()
    OBJECT = auto()  # of a word such as "seek" or "lack"
    LINKED = auto()  # if [it rains], without [sugar]
    MODIFIED = auto()  # the tallest [girl in the class]
    GRADED = auto()  # a small [elephant]
    MODIFIER = auto()  # a [dog] collar
    STANDARD = auto()  # taller than [Bo]
    UNREAD = auto()


class Operator(NamedTuple):
    word: "Word"
    scope: Scope
    certain: Projectivity
    usual: Projectivity
    force: Force | None = None  # of a determiner, as it is read here

    @property
    def turns(self) -> bool:
        return self.usual.monotonicity is not Monotonicity.UPWARD


Above = tuple[Operator, ...]
"""The operators above a word, the outermost first."""


@dataclass(eq=False)
class Word:
    document: Document = field(repr=False)
    lexicon: Lexicon = field(repr=False)
    head: int  # its main token; for a word that is not written, one nearby
    key: str  # its lemma, for comparing
    tag: str  # the part of speech of a content word
    tokens: tuple[int, ...]
    helpers: tuple[int, ...] = ()  # its auxiliaries
    silent: tuple[int, ...] = ()  # other tokens that come and go with it
    early: bool = False  # it is read before words that stand before it in the document

    role: Role = Role.ROOT
    parent: "Word | None" = field(default=None, repr=False)
    children: "list[Word]" = field(default_factory=list)
    clausal: bool = False  # it is a part of its parent's clause, and not of its noun phrase
    is_subject: bool = False  # the grammatical one, which in a passive has the role of an object

    # What it stands for in the analysis.
    nominal: Nominal | None = None
    graded: Property | None = None
    link: Argument | Adjunct | None = None
    junction: Junction | None = None
    modal: Modal | None = None
    clause: Clause | None = None  # that it is the predicate of
    gap: Argument | None = None  # that clause's subject, if it does not stand under this word
    tense: Tense = Tense.NONE  # that clause's, or the one that it inherits

    # `monotonicity.mark` sets these.
    outer: Above = field(default=(), repr=False)  # above the whole phrase that it heads
    above: Above = field(default=(), repr=False)
    operators: dict[Scope, Operator] = field(default_factory=dict, repr=False)  # its own

    def below(self) -> "Iterator[Word]":
        """Gives the word and all that are under it."""
        yield self
        for child in self.children:
            yield from child.below()

    def adopt(self, child: "Word", role: Role, clausal: bool = False) -> "Word":
        child.parent, child.role, child.clausal = self, role, clausal
        self.children.append(child)
        return child

    def is_a(self, *classes: str) -> str:
        """Gives its signature in the first of these classes of the lexicon that has it."""
        return next(filter(None, (self.lexicon.signature(c, self.key) for c in classes)), "")

    @property
    def host(self) -> "Word":
        """Gives the word above it. The highest word is its own host."""
        return self.parent or self

    @property
    def is_definite(self) -> bool:
        return bool(self.nominal and self.nominal.is_definite)

    @property
    def is_fronted(self) -> bool:
        """Tells whether it stands before the subject of its clause."""
        return any(each.is_subject and self.head < each.head for each in self.host.children)

    @property
    def turns(self) -> bool:
        """Tells whether it has an operator of its own that is not upward."""
        return any(each.turns for each in self.operators.values())


@per_parse
def titles(document: Document) -> list[range]:
    """Gives the tokens of each name, and of each short stretch between quotation marks."""
    quotes = [at for at, token in enumerate(document.tokens) if token.text in ('"', "“", "”")]
    quoted = (range(*ends) for ends in zip(quotes[::2], quotes[1::2], strict=False))
    names = (range(e.start, e.end) for e in document.entities if e.type in _NAMED)
    return [*names, *(each for each in quoted if len(each) <= _LONGEST_TITLE)]
