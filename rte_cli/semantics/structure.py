"""The types of the analysis. Every number in them is the index of a token in the document.

"Every farmer who owns a donkey is rich" is a `Clause` of the kind PROPERTY. Its predicate is the
`Property` "rich", and its subject is the `Nominal` "farmer", with the determiner EVERY and one
relative clause. The subject of that clause is a GAP, whose antecedent is "farmer".

The reader fills these objects in. Nothing may change them afterwards, since they are shared.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple


class Amount(NamedTuple):
    """A number or a range, in a base unit."""

    low: Fraction
    high: Fraction
    bound: str = ""  # more, least, less, most, about or exactly
    unit: str = ""
    factor: Fraction = Fraction(1)  # the size of the unit that was written


class Force(StrEnum):
    """What a determiner says of how many things its noun phrase is about."""

    BARE = auto()
    INDEFINITE = auto()
    SOME = auto()
    ANY = auto()
    DEFINITE = auto()
    EVERY = auto()
    NOT_EVERY = auto()
    BOTH = auto()
    NO = auto()
    NEITHER = auto()
    SEVERAL = auto()
    MANY = auto()
    FEW = auto()
    MOST = auto()
    NUMBER = auto()  # "at most three"
    SHARE = auto()  # "half of", "40% of"
    COMPARED = auto()  # "more orders than Ann"


@dataclass(eq=False)
class Determiner:
    force: Force = Force.BARE
    tokens: tuple[int, ...] = ()
    words: str = ""
    amount: Amount | None = None  # of a NUMBER or a SHARE
    total: Amount | None = None  # the size of the whole set: "all four", "two of the ten"
    partitive: bool = False  # "some of the"
    comparison: "Comparative | None" = None


class Sort(StrEnum):
    NOUN = auto()
    NAME = auto()
    PRONOUN = auto()
    GAP = auto()  # a relative pronoun, or an argument that is left to be understood
    AMOUNT = auto()
    DATE = auto()
    GROUP = auto()  # noun phrases joined by a conjunction


class Junction(StrEnum):
    AND = auto()
    BUT = auto()
    OR = auto()
    NOR = auto()


class _Extended:
    head: int
    tokens: tuple[int, ...]

    @property
    def opener(self) -> int:
        """Gives the word just before it, such as its conjunction or its preposition."""
        return max(min(self.tokens, default=self.head) - 1, 0)


@dataclass(eq=False)
class Nominal(_Extended):
    """A noun phrase."""

    head: int
    sort: Sort = Sort.NOUN
    word: str = ""  # a noun's lemma, a whole name, or a pronoun's subject form
    tokens: tuple[int, ...] = ()  # its extent, without its preposition or its conjunction
    plural: bool = False
    entity: str = ""  # a name's type, such as PERSON
    determiner: Determiner = field(default_factory=Determiner)
    owner: "Nominal | None" = None
    properties: "list[Property]" = field(default_factory=list)  # from left to right
    phrases: "list[Argument]" = field(default_factory=list)
    relatives: "list[Clause]" = field(default_factory=list)  # those that restrict it
    asides: "list[Clause]" = field(default_factory=list)  # appositions and the other relatives
    complements: "list[Complement]" = field(default_factory=list)  # lenient only: a plan "to go"
    members: "list[Nominal]" = field(default_factory=list)  # of a GROUP, or a NOUN's alternatives
    junction: Junction = Junction.AND
    antecedent: "Nominal | None" = None  # of a GAP
    amount: Amount | None = None
    date: dict[str, int] = field(default_factory=dict)  # as `linguistics.dates` gives its parts
    only: int | None = None  # the "only" of "only Ann"
    exceptions: "list[Nominal]" = field(default_factory=list)  # "everyone but Ann and Bo"
    unread: tuple[int, ...] = ()  # words of a definite phrase that no construction accounts for

    @property
    def is_definite(self) -> bool:
        """Tells whether it picks out one thing or group, and so has no scope."""
        if self.sort is Sort.GROUP:
            return self.junction is Junction.AND and all(m.is_definite for m in self.members)
        if self.sort is Sort.GAP:
            return bool(self.antecedent and self.antecedent.is_definite)
        if self.owner and not self.owner.is_definite:
            return False
        return self.sort in (Sort.NAME, Sort.PRONOUN) or self.determiner.force is Force.DEFINITE

    def parts(self) -> "Iterator[Nominal | Clause]":
        yield from filter(None, [self.owner, *self.members, *self.exceptions])
        yield from (each.filler for each in self.phrases)
        yield from _standards([self.determiner, *self.properties])
        yield from (*self.relatives, *self.asides, *(each.clause for each in self.complements))


@dataclass(eq=False)
class Comparative:
    """As "2 cm taller than Bob" or "twice as many as Bob". With no relation, "6 feet tall"."""

    relation: str = ""  # >, < or >=
    standard: Nominal | None = None
    measure: Amount | None = None
    factor: Fraction = Fraction(1)


@dataclass(eq=False)
class Property:
    """An adjective, an adverb, or a noun that modifies another."""

    head: int
    word: str
    tag: str  # ADJ, ADV or NOUN; empty for a phrase that is kept whole, as its words
    tokens: tuple[int, ...] = ()
    intensifier: str = ""
    superlative: bool = False
    comparison: Comparative | None = None
    alternatives: "list[Property]" = field(default_factory=list)  # "a red or blue car"


class Argument(NamedTuple):
    """A role is that of the active voice: subject, object, indirect, modifier or `prep:in`."""

    role: str
    filler: Nominal

    @property
    def preposition(self) -> str:
        return self.role.removeprefix("prep:") if self.role.startswith("prep:") else ""


class Kind(StrEnum):
    VERB = auto()  # "Ann left"
    PROPERTY = auto()  # "Ann is rich"
    NOMINAL = auto()  # "Ann is a poet"
    PLACE = auto()  # "Ann is in Paris"
    EXISTENCE = auto()  # "There is a dog"
    CLEFT = auto()  # "It is Ann who left": the complement has a gap for the subject


class Tense(StrEnum):
    NONE = auto()
    PRESENT = auto()
    PAST = auto()  # the perfect too
    FUTURE = auto()


class Modal(NamedTuple):
    token: int
    word: str
    force: str  # possible, necessary, hypothetical or reported
    wide: bool  # whether it stands outside the clause's negation, as "must" does


class Signature(NamedTuple):
    """What a word such as "manage" implies of its complement. `lexicon.tsv` has the notation."""

    kind: str
    affirmed: str
    negated: str
    complement: str


class Complement(NamedTuple):
    clause: "Clause"
    form: str  # finite, infinitive, gerund, or question
    signature: Signature | None  # None for a governor that the lexicon lacks


CONDITIONS = ("if", "unless", "only_if", "iff")  # the links that always set a condition


class Adjunct(NamedTuple):
    """An adverbial clause. Its link is the signature of its subordinator, such as `if`."""

    link: str
    words: str
    clause: "Clause"
    set_off: bool = False  # it stands before the verb, or after a comma


@dataclass(eq=False)
class Clause(_Extended):
    head: int
    kind: Kind = Kind.VERB
    word: str = ""  # the verb's lemma, with its particle
    tokens: tuple[int, ...] = ()  # its extent, with its conjuncts but not its subordinator
    subject: Nominal | None = None  # the grammatical one, which is among the arguments too
    arguments: list[Argument] = field(default_factory=list)
    predicate: Property | Nominal | Argument | None = None  # what follows a copula
    adverbs: list[Property] = field(default_factory=list)
    complement: Complement | None = None
    adjuncts: list[Adjunct] = field(default_factory=list)
    auxiliaries: tuple[int, ...] = ()
    tense: Tense = Tense.NONE
    progressive: bool = False
    passive: bool = False
    modals: list[Modal] = field(default_factory=list)  # the outermost first
    negation: tuple[int, ...] = ()  # the tokens of its negator
    only: int | None = None  # the "only" of "she only sings"
    question: bool = False
    anchor: Nominal | None = None  # what its gaps stand for
    conjuncts: "list[Clause]" = field(default_factory=list)  # those after it
    junction: Junction = Junction.AND
    unread: tuple[int, ...] = ()  # with any, the clause is opaque: its meaning is not known
    repeats: "Clause | None" = None  # the clause whose verb phrase an unread "did too" stands for
    loose: "list[Clause]" = field(default_factory=list)  # clauses among the unread words

    @property
    def has_verb(self) -> bool:
        """Tells whether it has a verb or a copula, which an apposition and a caption lack."""
        return bool(self.word or self.auxiliaries)

    def is_condition(self, adjunct: Adjunct) -> bool:
        """Tells whether it holds only under an adjunct. "When" sets a condition but in the past."""
        happened = adjunct.clause.tense is Tense.PAST and not self.modals
        return adjunct.link in CONDITIONS or (adjunct.link == "when" and not happened)

    def in_full(self) -> "Clause":
        """Gives "Bo left" for the second clause of "Ann left, and so did Bo"."""
        if not (whole := self.repeats) or not (own := self.subject):
            return self
        return replace(
            whole,
            subject=own,
            arguments=[
                a._replace(filler=own) if a.filler is whole.subject else a for a in whole.arguments
            ],
            adverbs=whole.adverbs + self.adverbs,
            adjuncts=self.adjuncts,
            negation=self.negation,
            question=self.question,
            conjuncts=self.conjuncts,
            junction=self.junction,
        )

    def filling(self, role: str) -> Nominal | None:
        return next((each.filler for each in self.arguments if each.role == role), None)

    def parts(self) -> "Iterator[Nominal | Clause]":
        yield from (each.filler for each in self.arguments)
        if isinstance(self.predicate, Property):
            yield from _standards([self.predicate])
        elif self.predicate:
            yield self.predicate if isinstance(self.predicate, Nominal) else self.predicate.filler
        yield from _standards(self.adverbs)
        if self.complement:
            yield self.complement.clause
        yield from (each.clause for each in self.adjuncts)
        yield from (*self.conjuncts, *self.loose)


def walk(node: Nominal | Clause) -> Iterator[Nominal | Clause]:
    """Yields the node and all below it, each before its parts."""
    yield node
    for part in node.parts():
        yield from walk(part)


def _standards(graded: Iterable[Property | Determiner]) -> Iterator[Nominal]:
    for each in graded:
        if each.comparison and each.comparison.standard:
            yield each.comparison.standard
