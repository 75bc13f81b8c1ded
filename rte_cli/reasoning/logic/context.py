"""What the translation of a phrase needs to know: its place in the formula, and the pair so far.

A sentence is translated either as *given* or as the *goal*. A given formula must follow from its
sentence, and a goal must imply its sentence. So where words say more than we can express, a *weak*
place of a formula may say less than they do, and a *strong* place may say more. Negation turns the
one kind of place into the other.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Flag, StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from rte_cli.core.document import Document
from rte_cli.linguistics.tokens import normal
from rte_cli.reasoning.logic.formula import (
    TRUE,
    Term,
    all_of,
    any_of,
    atom,
    free_variables,
    implies,
    thing,
    variable,
)
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.structure import Clause, Nominal, Tense

NOW = thing("situation:now")
MOST_STEPS = 1_500  # of translation, for one sentence; conjunctions can multiply its size


class TooLarge(Exception):
    """The sentence has used up its steps, and stays opaque."""


class Standing(StrEnum):
    """How firm a premise is, from the weakest."""

    ASSUMPTION = auto()
    AXIOM = auto()
    SENTENCE = auto()


class Use(Flag):
    PROOF = auto()
    REFUTATION = auto()
    BOTH = PROOF | REFUTATION


class Premise(NamedTuple):
    role: Standing
    wording: str
    formula: Term
    use: Use = Use.BOTH


class Symbol(NamedTuple):
    """A content word. The `tag` is NOUN, VERB, ADJ, ADV, or MODIFIER for a noun before a noun."""

    lemma: str
    tag: str
    relative: bool = False  # it is judged by a class, as "small" in "a small elephant"
    parts: "tuple[Symbol, ...]" = ()  # of a compound that means what they do: "wind instrument"

    def of(self, subject: Term, situation: Term, standard: Term = TRUE) -> Term:
        if self.parts:
            return all_of(*(each.of(subject, situation) for each in self.parts))
        if self.relative:
            return atom(f"relative:{self.lemma}", subject, standard, situation)
        return atom(f"{_PREFIXES.get(self.tag, 'property')}:{self.lemma}", subject, situation)


_PREFIXES = {"NOUN": "noun", "VERB": "verb"}


class Construal(StrEnum):
    """How a noun phrase is to be taken in its place."""

    PLAIN = auto()
    SUBJECT = auto()
    GENERIC = auto()  # the subject of "birds fly"
    TOGETHER = auto()  # a group that acts as one: "Ann and Bob met"
    KIND = auto()  # a bare plural names a kind: "afraid of dogs"
    SOUGHT = auto()  # it need not exist: "lacks a unicorn"
    WANTED = auto()  # so too, but who wants a unicorn wants an animal
    EACH = auto()  # after "than", "any" and "or" mean every one


@dataclass
class Common:
    """What the translations of a text and its hypothesis share."""

    lexicon: Lexicon
    is_one_word: Callable[[str, str], bool]  # of a compound and its head: "hot dog", "dog"
    has_both_aspects: bool
    has_states: bool  # some clause with "be" says where or when
    compares: bool  # it has counts to compare, as "at most two" or "three" against "four"
    tells_apart: bool = False  # as with "only", so that it matters who is who
    goals: frozenset[str] = frozenset()  # the wordings of the hypothesis's sentences
    negators: frozenset[str] = frozenset()  # the text's, such as "never"
    recounted: frozenset[str] = frozenset()  # nouns that the text counts more than once
    reparsed: frozenset[str] = frozenset()  # of phrases that both have, but with other parses
    premises: dict[str, Premise] = field(default_factory=dict)  # axioms and assumptions
    referents: set[Term] = field(default_factory=set)  # of the text's definite phrases
    pronouns: dict[str, list[Term]] = field(default_factory=dict)  # their antecedents
    numerals: dict[Fraction, str] = field(default_factory=dict)  # the text's, with their nouns
    graded: dict[tuple[Symbol, str], None] = field(default_factory=dict)  # with an intensifier
    scales: set[str] = field(default_factory=set)  # on which something is compared
    classes: dict[Term, None] = field(default_factory=dict)  # the standards of relative words
    denies: bool = False  # some clause is negated, or the hypothesis has a date or an amount
    has_generics: bool = False

    def state(self, wording: str, formula: Term) -> None:
        """Adds an axiom."""
        self.premises.setdefault(wording, Premise(Standing.AXIOM, wording, formula))

    def assume(self, wording: str, formula: Term | None = None, use: Use = Use.BOTH) -> Term:
        """Adds an assumption. With no formula it is a switch, on which a translation may depend."""
        formula = formula or atom(f"assumed:{wording}")
        self.premises.setdefault(wording, Premise(Standing.ASSUMPTION, wording, formula, use))
        return formula


@dataclass
class Member:
    """The text or the hypothesis, while it is translated."""

    common: Common
    document: Document
    # Clauses and noun phrases stand within each other, so their translators are handed in.
    clause: "Callable[[Clause, Context], Term]"
    noun_phrase: "Callable[[Nominal, Body, Context, Construal], Term]"
    antecedents: Mapping[int, int]  # by the head of a pronoun or of a later mention
    is_text: bool = False
    is_goal: bool = False
    other_tenses: frozenset[Tense] = frozenset()  # those of the other member's sentences
    words: dict[Symbol, int] = field(default_factory=dict)  # each with a token
    names: dict[str, Nominal] = field(default_factory=dict)
    scene: dict[Term, Nominal] = field(default_factory=dict)  # the things that it speaks of
    nominalised: dict[Symbol, dict[str, str]] = field(default_factory=dict)  # roles by preposition
    terms: dict[int, Term] = field(default_factory=dict)  # of noun phrases, by their heads
    unread: dict[int, None] = field(default_factory=dict)
    # These three are of the sentence at hand.
    presupposed: dict[Term, None] = field(default_factory=dict)
    wanted: dict[Term, None] = field(default_factory=dict)  # a goal's own definite phrases
    steps: int = 0

    def wording(self, tokens: Iterable[int]) -> str:
        """Gives the words in lower case, without punctuation, as the name of what they mean."""
        own = (self.document.tokens[each] for each in sorted(tokens))
        return " ".join(normal(each.text) for each in own if each.text not in _UNSPOKEN)

    def quote(self, tokens: Iterable[int]) -> str:
        own = [self.document.tokens[each] for each in sorted(tokens)]
        return " ".join(self.document.text[own[0].start : own[-1].end].split()) if own else ""


_UNSPOKEN = frozenset(',.;!"“”')
Condition = Callable[[Term], Term]
"""What is said of an event, or of a thing."""


class Context(NamedTuple):
    member: Member
    sign: int = 1  # 1 upward, -1 downward, 0 neither
    world: Term = NOW  # in which descriptions hold
    time: Term = NOW  # the situation of the clause's predicate
    variables: tuple[Term, ...] = ()
    bound: Mapping[Nominal, Term] = {}
    is_top: bool = True  # it is simply stated, so what it speaks of exists
    licenses_any: bool = False  # "any" means "a", as under a negation
    supposed: frozenset[str] = frozenset()  # the words of a condition that it stands under
    subject: Nominal | None = None
    shares_tense: bool = False  # the clause has the time of the one that it is joined to
    conditions: tuple[Condition, ...] = ()  # what more is said of the clause's event

    @property
    def common(self) -> Common:
        return self.member.common

    @property
    def is_weak(self) -> bool:
        return self.sign == (-1 if self.member.is_goal else 1)

    @property
    def is_strong(self) -> bool:
        return self.sign == (1 if self.member.is_goal else -1)

    def word_class(self, name: str, word: str, tag: str = "") -> str:
        return self.common.lexicon.signature(name, word, tag)

    def inner(self, sign: int = 1) -> "Context":
        """Gives the context of a part that is not simply stated: upward, downward or neither."""
        licenses = self.licenses_any or sign < 1
        return self._replace(sign=self.sign * sign, is_top=False, licenses_any=licenses)

    def fresh(self, letter: str = "x") -> tuple[Term, "Context"]:
        """Gives a new variable, and the context within its scope."""
        self.member.steps += 1
        if self.member.steps > MOST_STEPS:
            raise TooLarge
        new = variable(f"{letter}{len(self.variables)}")
        return new, self._replace(variables=(*self.variables, new), is_top=False)

    def binding(self, nominal: Nominal, term: Term) -> "Context":
        return self._replace(bound={**self.bound, nominal: term})

    def clause(self, clause: Clause, *conditions: Condition) -> Term:
        return self.member.clause(clause, self._replace(conditions=conditions, shares_tense=False))

    def quantify(
        self, nominal: Nominal, body: "Body", reading: Construal = Construal.PLAIN
    ) -> Term:
        return self.member.noun_phrase(nominal, body, self, reading)

    def same_as(self, formula: Term, words: Term) -> Term:
        """Ties a formula to the atom of its words, so that the same words mean the same."""
        if self.is_weak:
            return all_of(formula, words)
        return any_of(formula, words) if self.is_strong else formula

    def as_a_whole(self, formula: Term, words: Term, tokens: Iterable[int]) -> Term:
        """Gives the atom of a phrase's words, which has its parts' formula only by assumption.

        "The price of red wine" is no "price of wine", though red wine is wine.
        """
        parts = self.common.assume(f"“{self.member.quote(tokens)}” can be taken word by word")
        if self.is_weak:
            return all_of(words, implies(parts, formula))
        return any_of(words, all_of(parts, formula)) if self.is_strong else words

    def outermost(self) -> "Context":
        """Gives the context of a presupposition, which escapes negation, conditions and modals."""
        time = NOW if free_variables(self.time) else self.time
        return Context(
            self.member, 1, NOW, time, self.variables, self.bound, False, subject=self.subject
        )

    def presuppose(self, formula: Term, word: str = "", assumption: str = "") -> Term:
        """Adds a formula to the whole sentence, and gives what must stay in its place instead.

        It stays if a quantifier binds it, or if a condition has supposed its `word`: "if Ann has a
        dog, her dog barks" does not say that she has one. One that needs an assumption never stays.
        """
        if self.is_open(formula) or word in self.supposed:
            return TRUE if assumption else formula
        if not assumption:
            self.member.presupposed[formula] = None
        elif not self.member.is_goal:
            self.member.presupposed[implies(self.common.assume(assumption), formula)] = None
        return TRUE

    def is_open(self, formula: Term) -> bool:
        return bool(self.variables) and not free_variables(formula).isdisjoint(self.variables)


Body = Callable[[Term, Context], Term]
"""The rest of a clause, as a function of what a noun phrase stands for."""

Part = Callable[[Context], Term]
"""A part of a clause, as a function of its place in the formula."""
