"""The lexical relation of deleting some words. Inserting them has the converse relation.

A word goes together with all that is under it, unless it has an *heir*: a word under it that stays,
and takes its place. So "open" is the heir of "manage" in "managed to open the door".
"""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from rte_cli.core.semantics import SetRelation as R
from rte_cli.reasoning.natural_logic.pairing import Pairs
from rte_cli.reasoning.natural_logic.relations import SAME, Default, Lexical, Warrant
from rte_cli.reasoning.natural_logic.starts import MarkedTree
from rte_cli.reasoning.natural_logic.substitutions import WordRelations
from rte_cli.semantics.monotonicity import Mark, gives_reason, stands_apart
from rte_cli.semantics.projectivity import may_escape
from rte_cli.semantics.structure import (
    Adjunct,
    Argument,
    Force,
    Junction,
    Kind,
    Nominal,
    Sort,
    Tense,
)
from rte_cli.semantics.words import Above, Role, Scope, Word, titles

_HEIRS = (Role.CONJUNCT, Role.COMPLEMENT, Role.LINKED, Role.CONTENT)
_OPERATORS = (Role.NEGATION, Role.MODAL, Role.FOCUS, Role.UNREAD, Role.QUESTION)
_MODIFIERS = (Role.MODIFIER, Role.OWNER, Role.INDIRECT, Role.ASIDE)  # each may be worded as another
_BROADER = Lexical.known(R.FORWARD, Warrant.MODIFIER)
_OPTIONAL = Lexical.assuming(R.FORWARD, Warrant.MODIFIER, Default.OPTIONAL)
_LINKING = Lexical.assuming(R.EQUIVALENCE, Warrant.LINK, Default.OPTIONAL)
_NEEDED, _SUSPENDING = Lexical.unrelated(Warrant.NEEDED), Lexical.unrelated(Warrant.SUSPENDING)
# By what a governor implies of its complement, when it is affirmed and when it is negated.
_SIGNATURES = {"+-": R.EQUIVALENCE, "-+": R.NEGATION, "+?": R.FORWARD, "++": R.FORWARD}
_SIGNATURES |= {"-?": R.ALTERNATION, "?-": R.REVERSE, "?+": R.COVER}


class Deletion(NamedTuple):
    words: tuple[Word, ...]  # the highest first
    lexical: Lexical
    above: Above


class Side:
    """One of the two sentences, with the words that stay."""

    def __init__(self, sentence: MarkedTree, pairs: Pairs, knowledge: WordRelations) -> None:
        self.sentence, self.pairs, self._knowledge = sentence, pairs, knowledge
        self.kept = [each for each in sentence.words if each in pairs]
        self._holding = {w for w in sentence.words if any(each in pairs for each in w.below())}

    def heir(self, word: Word) -> Word | None:
        naming = (Role.ASIDE,) * word.is_definite  # "the poet, Ann Lee"
        heirs = [
            each
            for each in word.children
            if each in self._holding
            and (
                each.role in _HEIRS
                or (each.role in naming and each.tag == "PROPN")
                or self._becomes_predicate(each)
            )
        ]
        has_one = len(heirs) == 1 and word not in self.pairs
        return heirs[0] if has_one and (heirs[0] in self.pairs or self.heir(heirs[0])) else None

    def _becomes_predicate(self, word: Word) -> bool:
        """Tells whether it is the "red" of "is a red car", and the other sentence has "is red"."""
        noun, other = word.host, self.pairs.get(word)
        said = word.graded and noun.nominal and noun.clause and noun.clause.kind is Kind.NOMINAL
        return bool(said and other and other.graded and other.clause and other.tense is noun.tense)

    def place(self, word: Word) -> tuple[Word | None, Role] | None:
        """Gives the word that it stands under once the deletions are made, and its role there.

        None if it has lost its place, since the word that it modified is gone.
        """
        role, parent = word.role, word.parent
        while parent and parent not in self.pairs:
            heir = self.heir(parent)
            governs = heir and heir.role is Role.COMPLEMENT
            controls = word.nominal and word.nominal in _controllers(parent)
            if heir is word:
                word, role, parent = parent, parent.role, parent.parent
            elif not heir or (governs and not controls and word.role not in _OPERATORS):
                return None
            else:
                if heir.gap and (controls or word.is_subject):
                    role = Role(heir.gap.role)
                parent = heir
        return parent, Role.MODIFIER if role in _MODIFIERS else role

    def deletions(self) -> Iterator[Deletion]:
        taken, unread = set(self.kept), []
        for word in (each for each in self.sentence.root.below() if each not in taken):
            if word.role is Role.UNREAD:
                unread.append(word)
            elif word.role is Role.DETERMINER and not (word.tokens or word.turns):
                continue  # nothing is written, and its noun's new role is an edit of its own
            elif heir := self.heir(word):
                gone = [
                    e for e in word.children if e not in self._holding and e.role not in _OPERATORS
                ]
                words = (word, *(each for top in gone for each in top.below()))
                taken.update(words)
                above = word.outer if heir.role is Role.CONTENT else word.above
                lexical = self._inherited(word, heir, gone)
                yield Deletion(words, lexical.then(self._named(words)), above)
            else:
                taken.update(words := self._part(word))
                # A modifier that outlasts its word may have been attached to the wrong one.
                left = (e for each in words for e in each.children if e in self.pairs)
                roles = {
                    e.role if e.link or word.role is Role.MODIFIER else word.role for e in left
                }
                loose = word.parent and roles <= {Role.MODIFIER, Role.UNREAD}
                lexical = self._whole(word).then(self._named(words)) if loose else _NEEDED
                yield Deletion(words, lexical, _context(word))
        unread.sort(key=lambda each: each.head)
        for _, run in groupby(enumerate(unread), lambda each: each[1].head - each[0]):
            words = tuple(word for _, word in run)
            yield Deletion(words, self._unread(words), words[0].above)

    def _named(self, words: tuple[Word, ...]) -> Lexical:
        """Gives an assumption if the words are cut out of a name or a title: "War and Peace"."""
        gone = {token for word in words for token in word.tokens}
        kept = {token for word in self.kept if word.tag for token in word.tokens}
        cut = any(gone & {*name} and kept & {*name} for name in titles(words[0].document))
        return Lexical(R.INDEPENDENCE, R.EQUIVALENCE, (), (Default.NAME,)) if cut else SAME

    def _part(self, word: Word) -> tuple[Word, ...]:
        """Gives the word and all under it that can be reached through words that go."""
        return word, *(e for top in word.children if top not in self.pairs for e in self._part(top))

    def _unread(self, words: tuple[Word, ...]) -> Lexical:
        """Gives the relation of deleting some unread words.

        Unread words that hedge nothing, and that no other word needs, usually narrow.
        """
        hedges = ("nonveridical", "nonsubsective", "privative", "modal", "viewpoint", "governor")
        if any(word.turns or word.is_a(*hedges) for word in words):
            return _SUSPENDING
        tokens, own = words[0].document.tokens, {word.head for word in words}
        needed = any(tokens[each].head in own for word in self.kept for each in word.tokens)
        if needed or not words[0].tokens or "VerbForm=Fin" in tokens[words[0].head].feats:
            return _NEEDED
        return _OPTIONAL._replace(warrants=(Warrant.UNREAD,))

    def _inherited(self, word: Word, heir: Word, gone: list[Word]) -> Lexical:
        """Gives the relation of deleting a word that has an heir.

        Those that are `gone` go with it, and before it.
        """
        if word.junction:  # "neither Ann nor Bo" negates "Ann or Bo"
            neither = Lexical.known(R.NEGATION, Warrant.NEGATION)
            parts = map(self._whole, gone)
            return reduce(Lexical.then, parts, neither if word.junction is Junction.NOR else SAME)
        if heir.role is Role.LINKED:
            return self._link(word, self.pairs.get(heir))
        others = [each for each in gone if each.role not in _MODIFIERS]
        extras = reduce(Lexical.then, (self._whole(e) for e in gone if e not in others), SAME)
        if any(map(self._covers_rest, others)):
            return _NEEDED
        if heir.graded and heir.role is Role.MODIFIER:  # a small elephant need not be small
            relative = heir.operators.keys() & {Scope.GRADED, Scope.MODIFIED}
            plain = heir.graded.comparison or word.is_a("anyone", "anything")
            return _NEEDED if relative and not plain else extras.then(_OPTIONAL)
        if heir.role is Role.COMPLEMENT:
            return extras.then(_governor(word, bool(others)))
        contents = Lexical.assuming(R.EQUIVALENCE, Warrant.CONTAINER, Default.CONTENTS)
        return extras.then(contents if heir.nominal and not heir.clause else _OPTIONAL)

    def _link(self, link: Word, other: Word | None) -> Lexical:
        """Gives the relation of deleting a preposition alone, as "of" in "a lens of glass"."""
        role = other and other.role
        if link.is_a("alike") == "recipient" and role is Role.INDIRECT:
            return Lexical.known(R.EQUIVALENCE, Warrant.LINK)
        if link.is_a("compounding") and other and (role is Role.OWNER or other.graded):
            return _LINKING
        return _SUSPENDING if isinstance(link.link, Adjunct) else _NEEDED

    def _covers_rest(self, word: Word) -> bool:
        """Tells whether a phrase has an operator over words that stay, as no modifier has."""
        own = set(word.below())
        above = (each for kept in self.kept for each in kept.above if each.word in own)
        return any(each.turns or each.scope is Scope.CLAUSE for each in above)

    def _whole(self, word: Word) -> Lexical:
        """Gives the relation of deleting a word with all that is under it."""
        parent = word.host
        if word.role is Role.NEGATION:
            return self._negation(word)
        if word.modal and word.is_a("epistemic"):  # what is so may be so
            return Lexical.assuming(R.REVERSE, Warrant.SUSPENDING, Default.USUAL)
        if word.role in (Role.FOCUS, Role.DEGREE):
            return _BROADER
        if word.role is Role.DETERMINER:  # its noun is a modifier in the other sentence
            return (
                _LINKING
                if word.operators[Scope.BODY].force in (Force.SOME, Force.DEFINITE)
                else _NEEDED
            )
        if word.graded and not word.clause and word.role is not Role.CONJUNCT:
            return self._property(word, parent)
        if self._covers_rest(word):
            return _SUSPENDING
        if word.role is not Role.SUBJECT and word.nominal and word.nominal in _controllers(parent):
            return _NEEDED  # who asks Bo to leave does not ask to leave
        if word.role is Role.CONJUNCT:
            return _member(word, parent)
        if word.role not in (*_MODIFIERS, Role.CONTENT):
            return _argument(word, parent, self.pairs.get(parent))
        if isinstance(word.link, Argument) and not word.clause:
            return _phrase(word, parent)
        if gives_reason(word) and not stands_apart(word) and any(e.turns for e in _context(word)):
            return Lexical.assuming(R.FORWARD, Warrant.MODIFIER, Default.SCOPE)
        named = parent.tag == "PROPN" and word.role is not Role.ASIDE
        return _OPTIONAL if named or word.role is Role.CONTENT else _BROADER

    def _negation(self, word: Word) -> Lexical:
        if not word.is_a("plain_negator"):  # "never"
            return Lexical(R.ALTERNATION, R.NEGATION, (Warrant.NEGATION,), (Default.TIME,))
        under = [each for each in self.kept if word.operators[Scope.CLAUSE] in each.above]
        if any(each.is_a("indefinite_adverb") or may_escape(each) for each in under):
            return Lexical.assuming(R.NEGATION, Warrant.NEGATION, Default.NARROW)
        return Lexical.known(R.NEGATION, Warrant.NEGATION)

    def _property(self, word: Word, parent: Word) -> Lexical:
        if word.is_a("privative") or self._knowledge.is_exocentric(word, parent):
            return Lexical.assuming(R.ALTERNATION, Warrant.PRIVATIVE, Default.SENSE)
        hedges, prefix = ("nonsubsective", "privative", "nonveridical"), word.key.partition("-")[0]
        if word.is_a(*hedges) or any(word.lexicon.signature(each, prefix) for each in hedges):
            return _SUSPENDING
        if Scope.MODIFIED in word.operators:  # "the second tallest" is not the tallest
            ranked = (e.graded and e.graded.superlative for e in parent.children if e is not word)
            return _NEEDED if any(ranked) else _OPTIONAL
        doubtful = parent.tag in ("PROPN", "NUM") or word.is_a("collective", "material")
        return _OPTIONAL if doubtful else _BROADER


def _controllers(governor: Word) -> list[Nominal | None]:
    """Gives the argument that its complement has for an understood subject."""
    complement = governor.clause and governor.clause.complement
    return [complement.clause.anchor] if complement else []


def _context(word: Word) -> Above:
    """Gives the operators above a deletion.

    What modifies an event is under all the operators of its clause, wherever it stands.
    """
    own = word.role in (*_OPERATORS, *_HEIRS) or Scope.CLAUSE in word.operators
    of_event = word.parent and word.parent.tag == "VERB" and not (own or stands_apart(word))
    return word.host.above if of_event else word.outer


def _governor(word: Word, loses_arguments: bool) -> Lexical:
    signature = word.clause and word.clause.complement and word.clause.complement.signature
    if not signature or signature.kind in ("reported", "believed"):
        return _SUSPENDING
    outcomes = signature.affirmed, "?" if loses_arguments else signature.negated
    if signature.kind == "ceasing" and word.tense is Tense.PAST:  # who stopped smoking smoked
        outcomes = "?", outcomes[1]
    certain = _SIGNATURES.get("".join("?" if each[0] == "~" else each for each in outcomes))
    if not (usual := _SIGNATURES.get("".join(each[-1] for each in outcomes))):
        return _SUSPENDING
    presupposes = signature.kind in ("factive", "emotive", "ceasing")
    certain = certain if certain and not presupposes else R.INDEPENDENCE
    warrant = Warrant.SUSPENDING if signature.affirmed == "?" else Warrant.SIGNATURE
    return Lexical(certain, usual, (warrant,), (Default.USUAL,))


def _phrase(link: Word, parent: Word) -> Lexical:
    """Gives the relation of deleting a prepositional phrase.

    A word may need its phrase to mean what it does: "good at chess", "look after".
    """
    clause, kind = parent.clause, link.is_a("bound_preposition")
    if kind == "rate":
        return _NEEDED
    if parent.nominal:
        return _OPTIONAL if link.is_a("partitive") else _BROADER
    if kind == "condition" and clause and (clause.modals or parent.tense is Tense.FUTURE):
        return _SUSPENDING if link.is_fronted else _OPTIONAL  # "with luck, she will win"
    if _may_restrict(link):
        return Lexical.assuming(R.FORWARD, Warrant.MODIFIER, Default.ATTACHMENT)
    free = link.is_a("preposition") != "plain" or link.is_a("comitative")
    whole = clause and clause.filling("object") and kind != "argument"
    return _BROADER if parent.tag == "VERB" and (free or whole) else _OPTIONAL


def _may_restrict(link: Word) -> bool:
    """Tells whether a verb's phrase follows a noun under which it would have another direction.

    The parser cannot tell whether "read every book in the library" says where or which books.
    """
    before = min(link.tokens, default=0) - 1
    nouns = (e for e in link.host.below() if e.tag and not e.clause and before in e.tokens)
    return any(Mark(each.above).direction is not Mark(link.host.above).direction for each in nouns)


def _argument(word: Word, verb: Word, other: Word | None) -> Lexical:
    """Gives the relation of deleting a verb's argument.

    The agent of a passive may be left out, and so may the object of some verbs.
    """
    clause, passive = verb.clause, other and other.clause and other.clause.passive
    if not clause or not word.key:
        return _NEEDED
    if word.role is Role.SUBJECT:
        return _BROADER if passive else _NEEDED
    if word.role is Role.OBJECT and not clause.complement and not (word.is_subject and passive):
        return _BROADER if verb.is_a("optional_object") else _OPTIONAL
    complement = clause.complement if word.role is Role.COMPLEMENT else None
    return (
        _OPTIONAL
        if complement and not complement.signature and complement.form != "finite"
        else _NEEDED
    )


def _member(word: Word, junction: Word) -> Lexical:
    """Gives the relation of deleting one member of a list.

    What a group does, its members need not do: "lifted a piano".
    """
    if junction.junction is not Junction.AND:
        return Lexical.known(R.REVERSE, Warrant.DISJUNCT)
    shared = junction.nominal and junction.nominal.sort is Sort.NOUN and junction.nominal.determiner
    if shared and shared.force not in (Force.SEVERAL, Force.MANY):  # "every man and woman"
        return Lexical.assuming(R.REVERSE, Warrant.CONJUNCT, Default.LIST)
    host = junction
    while host.parent and not host.clause:
        host = host.parent
    rest = set(host.below()).difference(junction.below()) if junction.nominal else set()
    counted = any(e.nominal and (e.nominal.amount or e.nominal.determiner.amount) for e in rest)
    summed = all(
        each.nominal and each.nominal.amount for each in junction.children
    )  # "1 h and 5 min"
    if summed or (counted and junction.is_subject) or any(each.is_a("collective") for each in rest):
        return _NEEDED
    acts = junction.is_subject and any(each.tag == "NOUN" for each in rest)
    predicate = word.nominal if word.clause or junction.clause else None
    titled = predicate and predicate.determiner.force is not Force.INDEFINITE  # "is rain and wind"
    if counted or acts or titled or (junction.nominal and any(each.turns for each in word.outer)):
        return Lexical.assuming(R.FORWARD, Warrant.CONJUNCT, Default.EACH)
    return Lexical.known(R.FORWARD, Warrant.CONJUNCT)
