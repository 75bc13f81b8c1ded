"""The analysis of a sentence as one uniform tree of words, on which scopes are found.

A noun always has a determiner below it, written or not. A preposition, a subordinator and a
conjunction stand above what they link. Auxiliaries and a relative pronoun that is a subject are no
words of their own, so "a car that is red" and "a red car" have the same shape.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from rte_cli.core.document import Document, per_parse
from rte_cli.core.semantics import Monotonicity, Projectivity
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Clause,
    Force,
    Junction,
    Kind,
    Modal,
    Nominal,
    Property,
    Sort,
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
        """The word and all that are under it."""
        yield self
        for child in self.children:
            yield from child.below()

    def adopt(self, child: "Word", role: Role, clausal: bool = False) -> "Word":
        child.parent, child.role, child.clausal = self, role, clausal
        self.children.append(child)
        return child

    def is_a(self, *classes: str) -> str:
        """Its signature in the first of these classes of the lexicon that has it."""
        return next(filter(None, (self.lexicon.signature(c, self.key) for c in classes)), "")

    @property
    def host(self) -> "Word":
        """The word above it. The highest word is its own host."""
        return self.parent or self

    @property
    def is_definite(self) -> bool:
        return bool(self.nominal and self.nominal.is_definite)

    @property
    def is_fronted(self) -> bool:
        """Whether it stands before the subject of its clause."""
        return any(each.is_subject and self.head < each.head for each in self.host.children)

    @property
    def turns(self) -> bool:
        """Whether it has an operator of its own that is not upward."""
        return any(each.turns for each in self.operators.values())


def tree(document: Document, lexicon: Lexicon, sentence: Clause) -> Word:
    """Gives the highest word of a sentence."""
    builder = _Builder(document, lexicon)
    root = builder.clause(sentence, Tense.NONE)
    if sentence.question:
        root.adopt(builder.word(sentence.head, "?", "", ()), Role.QUESTION, True)
    return root


class _Builder:
    def __init__(self, document: Document, lexicon: Lexicon) -> None:
        self._document, self._lexicon = document, lexicon
        self._owned: set[int] = set()
        self._shared: set[Argument] = set()

    def word(self, head: int, key: str, tag: str, tokens: Iterable[int]) -> Word:
        return Word(self._document, self._lexicon, head, key, tag, self._take(tokens))

    def _take(self, tokens: Iterable[int]) -> tuple[int, ...]:
        """Those of the tokens that no word has yet."""
        free = tuple(each for each in tokens if each >= 0 and each not in self._owned)
        self._owned.update(free)
        return free

    def _spelt(self, *tokens: int) -> Word:
        key = " ".join(normal(self._document.tokens[each].text) for each in tokens)
        return self.word(tokens[0], key, "", tokens)

    def _junction(self, junction: Junction, members: list[Word]) -> Word:
        """Its own token is the last conjunction before the last member."""
        if len(members) == 1:
            return members[0]
        start = min((i for each in members[-1].below() for i in each.tokens), default=0)
        tokens, before = self._document.tokens, range(start - 1, max(start - 6, -1), -1)
        links = [each for each in before if self._lexicon.of("conjunction", tokens[each])]
        junction = Junction.AND if junction is Junction.BUT else junction
        word = self.word(members[0].head, junction, "", links[:1])
        word.junction = junction
        for member in members:
            word.adopt(member, Role.CONJUNCT)
        return word

    def clause(self, clause: Clause, tense: Tense) -> Word:
        """What covers a whole list of clauses, such as a condition, is under its conjunction."""
        groups = [[clause]]  # by their subjects: [Ann sang, danced], [Bo slept]
        for each in clause.conjuncts:
            antecedent = each.subject and each.subject.antecedent
            if antecedent and antecedent is groups[-1][0].subject:
                groups[-1].append(each)
            else:
                groups.append([each])
        tense = tense if clause.tense is Tense.NONE else clause.tense
        members = [self._verbs(each, clause, tense) for each in groups]
        top = self._junction(clause.junction, members)
        self._frame(top, clause)
        return top

    def _frame(self, top: Word, clause: Clause) -> None:
        for adjunct in clause.adjuncts:
            if clause.is_condition(adjunct):
                self._adjunct(top, adjunct)
        self._unread(top, clause.unread, clausal=True)
        top.silent += self._take(clause.tokens)

    def _verbs(self, verbs: list[Clause], whole: Clause, tense: Tense) -> Word:
        """Reads one subject with its verbs. A bare verb shares the first's negation and modals."""
        first, *later = verbs
        if first is not whole and (first.conjuncts or not later):
            return self._junction(whole.junction, [self.clause(each, tense) for each in verbs])
        shared = [e for e in first.arguments if any(e in verb.arguments for verb in later)]
        self._shared.update(shared)  # "bought and sold cars"
        own = self._predicate(first, tense if first.tense is Tense.NONE else first.tense)
        top = self._junction(whole.junction, [own, *(self.clause(e, own.tense) for e in later)])
        for phrase in first.arguments:
            if phrase.filler is first.subject and first.kind is not Kind.EXISTENCE:
                if phrase.filler.sort is not Sort.GAP:
                    self._argument(top, phrase).is_subject = True
                own.gap = phrase if later or phrase.filler.sort is Sort.GAP else None
            elif phrase in shared:
                self._argument(top, phrase)
        bare = not any(each.auxiliaries or each.negation for each in later)
        untensed = all(each.tense is Tense.NONE for each in later)
        shares = whole.junction is Junction.OR or (untensed and whole.junction is Junction.AND)
        self._auxiliaries(top if bare and shares else own, first)
        if first is not whole:
            self._frame(top, first)
        return top

    def _predicate(self, clause: Clause, tense: Tense) -> Word:
        predicate, modals = clause.predicate, {each.token for each in clause.modals}
        helpers = self._take(each for each in clause.auxiliaries if each not in modals)
        if clause.kind is Kind.EXISTENCE and clause.subject:
            word = self._nominal(clause.subject)
        elif isinstance(predicate, Argument):
            word = self._phrase(predicate)
        elif isinstance(predicate, Nominal):
            word = self._nominal(predicate)
        elif predicate:
            word = self._property(predicate)
        elif clause.word:
            near, parts = self._document.children[clause.head], clause.word.split()[1:]
            particles = (i for i in near if lemma(self._document.tokens[i]) in parts)
            word = self.word(clause.head, clause.word, "VERB", sorted([clause.head, *particles]))
        else:
            word = self.word(clause.head, clause.kind, "", ())
        word.clause, word.tense, word.helpers = clause, tense, helpers
        for phrase in clause.arguments:
            if phrase.filler is not clause.subject and phrase not in self._shared:
                self._argument(word, phrase)
        for adverb in clause.adverbs:
            word.adopt(self._property(adverb), Role.MODIFIER, True)
        for adjunct in clause.adjuncts:
            if not clause.is_condition(adjunct):
                self._adjunct(word, adjunct)
        if clause.complement:
            word.adopt(self.clause(clause.complement.clause, tense), Role.COMPLEMENT, True)
        return word

    def _auxiliaries(self, word: Word, clause: Clause) -> None:
        if clause.negation:
            negator = word.adopt(self._spelt(*clause.negation), Role.NEGATION, True)
            negator.key = negator.is_a("plain_negator") or negator.key
        for modal in clause.modals:
            own = self.word(
                modal.token, lemma(self._document.tokens[modal.token]), "", [modal.token]
            )
            word.adopt(own, Role.MODAL, True).modal = modal
        if clause.only is not None:
            word.adopt(self._spelt(clause.only), Role.FOCUS, True)

    def _unread(self, word: Word, tokens: Iterable[int], clausal: bool = False) -> None:
        """A token that was read, and leaves its clause opaque all the same, gives an empty word."""
        for index in tokens:
            own, tag = self._spelt(index), self._document.tokens[index].upos
            own.tag = tag * bool(
                own.tokens and tag in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
            )
            word.adopt(own, Role.UNREAD, clausal)

    def _link(self, link: Argument | Adjunct, words: str, inner: Word, opener: int) -> Word:
        written = not (inner.nominal and inner.nominal.sort is Sort.GAP)
        tokens = range(opener + 1 - len(words.split()) * written, opener + 1)
        word = self.word(inner.head, words, "", tokens)
        word.link = link
        word.adopt(inner, Role.LINKED)
        return word

    def _adjunct(self, word: Word, adjunct: Adjunct) -> None:
        inner = self.clause(adjunct.clause, Tense.NONE)
        word.adopt(
            self._link(adjunct, adjunct.words, inner, adjunct.clause.opener), Role.MODIFIER, True
        )

    def _phrase(self, phrase: Argument) -> Word:
        inner = self._nominal(phrase.filler)
        return self._link(phrase, phrase.preposition, inner, phrase.filler.opener)

    def _argument(self, word: Word, phrase: Argument) -> Word:
        if phrase.preposition:
            return word.adopt(self._phrase(phrase), Role.MODIFIER, True)
        return word.adopt(self._nominal(phrase.filler), Role(phrase.role), True)

    def _nominal(self, nominal: Nominal) -> Word:
        own, parts = nominal.determiner, list[tuple[Word, Role]]()
        if nominal.only is not None:
            parts.append((self._spelt(nominal.only), Role.FOCUS))
        if nominal.sort not in (Sort.GAP, Sort.GROUP):
            tokens = (each for each in own.tokens if each != nominal.head)
            parts.append((self.word(nominal.head, own.words, "", tokens), Role.DETERMINER))
        if nominal.owner:
            parts.append((self._nominal(nominal.owner), Role.OWNER))
        if own.comparison and own.comparison.standard:
            parts.append((self._nominal(own.comparison.standard), Role.STANDARD))
        word = self._noun(nominal)
        for part, role in parts:
            word.adopt(part, role)
        return word

    def _noun(self, nominal: Nominal) -> Word:
        if nominal.members:
            read = self._nominal if nominal.sort is Sort.GROUP else self._noun
            word = self._junction(nominal.junction, list(map(read, nominal.members)))
            word.nominal, word.silent = nominal, self._take(nominal.tokens)
            return word
        tag = {Sort.NOUN: "NOUN", Sort.NAME: "PROPN", Sort.PRONOUN: "PRON"}.get(nominal.sort, "NUM")
        word = self.word(nominal.head, nominal.word, tag * bool(nominal.word), ())
        for each in map(self._property, nominal.properties):
            copied = each.tag == "NOUN" and each.is_a("imitation")
            word.adopt(each, Role.CONTENT if copied else Role.MODIFIER)
        for phrase in nominal.phrases:
            named = word.is_a("settlement") and phrase.filler.sort is Sort.NAME  # "the town of Ely"
            of = self._lexicon.signature("partitive", phrase.preposition)
            if of and (named or word.is_a("container")):
                word.adopt(self._nominal(phrase.filler), Role.CONTENT)
            else:
                word.adopt(self._phrase(phrase), Role.MODIFIER)
        for clause in (*nominal.relatives, *nominal.asides):
            top = self.clause(clause, Tense.NONE)
            # "A dog that is big and black" has two modifiers, as "a big black dog" has.
            listed = top.junction is Junction.AND and clause.kind is Kind.PROPERTY
            plain = listed and not any(each.clausal for each in top.children)
            for each in top.children if plain else [top]:
                word.adopt(each, Role.ASIDE if clause in nominal.asides else Role.MODIFIER)
        excepted = (at for each in nominal.exceptions for at in (each.opener, *each.tokens))
        self._unread(word, (*nominal.unread, *excepted))
        word.nominal, word.tokens = nominal, self._take(nominal.tokens)
        return word

    def _property(self, graded: Property) -> Word:
        members = [self._graded(each) for each in (graded, *graded.alternatives)]
        return self._junction(Junction.OR, members)

    def _graded(self, graded: Property) -> Word:
        """Of a phrase that is kept whole, such as "to live in Rome", all but the head is unread."""
        tokens, degree = graded.tokens or (graded.head,), len(graded.intensifier.split())
        whole = " " in graded.word and graded.tag in ("", "NOUN")
        key = lemma(self._document.tokens[graded.head]) if whole else graded.word
        word = self.word(
            graded.head, key, graded.tag or "ADJ", [graded.head] if whole else tokens[degree:]
        )
        word.graded = graded
        if whole:
            self._unread(word, (each for each in tokens if each != graded.head))
        elif degree:
            word.adopt(self._spelt(*tokens[:degree]), Role.DEGREE)
        if graded.comparison and (standard := graded.comparison.standard):
            word.adopt(self._nominal(standard), Role.STANDARD)
            word.silent = self._take([standard.opener])
        return word


@per_parse
def titles(document: Document) -> list[range]:
    """Gives the tokens of each name, and of each short stretch between quotation marks."""
    quotes = [at for at, token in enumerate(document.tokens) if token.text in ('"', "“", "”")]
    quoted = (range(*ends) for ends in zip(quotes[::2], quotes[1::2], strict=False))
    names = (range(e.start, e.end) for e in document.entities if e.type in _NAMED)
    return [*names, *(each for each in quoted if len(each) <= _LONGEST_TITLE)]
