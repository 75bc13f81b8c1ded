"""Whether a text commits to a clause: its polarity, its modality and its factivity.

A clause takes its stance from its place in the sentence, and then from its own negators and modals.
So stances compose: "did not fail to win" is affirmed, and "may have failed to win" is negated and
possible. They are read off the lenient analysis, and follow what a writer usually means.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rte_cli.core.document import Document, Token, per_parse
from rte_cli.linguistics.tokens import normal
from rte_cli.semantics.analysis import guess
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.structure import (
    CONDITIONS,
    Adjunct,
    Clause,
    Complement,
    Force,
    Junction,
    Kind,
    Nominal,
    Signature,
    Sort,
    Tense,
)

FACTIVITIES = ("fact", "reported", "uncertain")  # from the firmest
MODALITIES = ("possible", "necessary", "hypothetical", "future", "intended", "conditional")
_UNREAL = ("believed", "possible", "future", "intended")  # kinds of governor
_NEGATIVE = (Force.NO, Force.NEITHER, Force.NOT_EVERY)


class Stance(Struct, frozen=True):
    polarity: int = 1  # -1 where negated
    modality: str = ""  # one of MODALITIES
    factivity: str = "fact"  # "uncertain" under any modality, a belief or a question
    cues: tuple[int, ...] = ()  # the tokens that made it so

    def negated(self, *cues: int) -> "Stance":
        return replace(self, polarity=-self.polarity, cues=(*self.cues, *cues))

    def hedged(self, cue: int, how: str = "") -> "Stance":
        """Gives a stance that is `reported`, or else uncertain. The outermost modality stands."""
        factivity = "reported" if how == "reported" else "uncertain"
        return Stance(
            self.polarity,
            self.modality or (how if how in MODALITIES else ""),
            max(self.factivity, factivity, key=FACTIVITIES.index),
            tuple(dict.fromkeys((*self.cues, cue))),
        )


class Difference(NamedTuple):
    """What keeps the text's stance from supporting the hypothesis's."""

    negated: bool  # on one side only
    hedged: bool  # the text only entertains what the hypothesis asserts


def stance(document: Document, index: int, language: str = "en") -> Stance:
    """Gives the stance on the clause or the noun phrase that the token at `index` heads."""
    return _scopes(document, language).whole.get(index, Stance())


def own_stance(document: Document, index: int, language: str) -> Stance:
    """Gives the stance that the clause or phrase would have if nothing embedded it."""
    return _scopes(document, language).own.get(index, Stance())


def stance_around(document: Document, index: int, language: str) -> Stance:
    """Gives the stance on the smallest clause that has the token in it."""
    clauses, path = guess(document, language).clauses, document.ancestry(index)
    heads = (each for each in path if each in clauses and clauses[each].has_verb)
    return stance(document, next(heads, path[-1]), language)


def difference(text: Stance, hypothesis: Stance) -> Difference:
    hedged = text.factivity == "uncertain" != hypothesis.factivity
    return Difference(text.polarity != hypothesis.polarity, hedged)


def is_negator(token: Token, language: str) -> bool:
    """Tells by the annotator's features, which know a word however it is typed, or by the list."""
    return "Polarity=Neg" in token.feats or normal(token.text) in negators(language)


def is_ranked(nominal: Nominal, language: str) -> bool:
    """Tells whether a noun is ranked, as in "the first tower" or "the tallest tower"."""
    ranks = lexicon(language).members("ranking", "order")
    return nominal.word in ranks or any(
        e.superlative or e.word in ranks for e in nominal.properties
    )


@cache
def negators(language: str) -> frozenset[str]:
    """Gives the words that negate, whatever their part of speech: "not", "no", "without"."""
    return lexicon(language).members("negator") | lexicon(language).members("negative")


@per_parse
def _scopes(document: Document, language: str) -> "_Scopes":
    scopes = _Scopes(document, language)
    for sentence in guess(document, language).sentences:
        scopes.visit_clause(sentence, Stance(), Stance())
    return scopes


class _Scopes:
    """Goes down each sentence, and hands every part the stance that its place gives it."""

    def __init__(self, document: Document, language: str) -> None:
        self.tokens, self.language, self.lexicon = document.tokens, language, lexicon(language)
        self.whole: dict[int, Stance] = {}
        self.own: dict[int, Stance] = {}

    def visit_clause(self, clause: Clause, outer: Stance, shared: Stance) -> None:
        """Visits a clause that stands under `outer`, and has `shared` from an earlier conjunct."""
        own = self._of_clause(clause, shared)
        if clause.conjuncts and clause.junction is Junction.OR and own.polarity > 0:
            own = own.hedged(clause.conjuncts[-1].opener, "possible")
        held = _within(outer, own)
        if clause.head in clause.unread and len(clause.unread) == len(clause.tokens) > 1:
            self.whole |= dict.fromkeys(clause.tokens, held.hedged(clause.head))  # too long to read
            return
        self.whole[clause.head], self.own[clause.head] = held, own
        places = {each.clause: _of_adjunct(each, held, clause) for each in clause.adjuncts}
        if clause.complement:
            inner = clause.complement.clause
            whole = clause.kind is Kind.CLEFT or not (inner.has_verb or clause.complement.signature)
            places[inner] = held if whole else self._of_complement(clause.complement, held, clause)
        for part in clause.parts():
            if isinstance(part, Nominal):
                exists = clause.kind is Kind.EXISTENCE and part is clause.subject
                self.visit_nominal(part, self._of_argument(clause, held, part, exists), exists)
            elif part in clause.conjuncts:
                self.visit_clause(part, outer, self._shared(clause, own, part))
            else:
                self.visit_clause(part, places.get(part, Stance()), Stance())

    def visit_nominal(self, nominal: Nominal, outer: Stance, exists: bool = False) -> None:
        """Visits a noun phrase that stands under `outer`.

        "There is no man dancing" denies the dancing; "no man dancing fell" leaves it open.
        """
        if nominal.sort is Sort.GAP:
            return
        own = Stance().negated(*cues) if (cues := self._denial(nominal)) else Stance()
        modifiers = [e.head for e in nominal.properties] + [e.head for e in nominal.relatives]
        for modifier in (each for each in modifiers if each < nominal.head):
            if any(each.kind in _UNREAL for each in self._signatures(self.tokens[modifier].lemma)):
                own = own.hedged(modifier)  # "the planned merger"
        held = _within(outer, own)
        self.whole.setdefault(nominal.head, held)
        self.own.setdefault(nominal.head, own)
        places = {e.clause: self._of_complement(e, held, nominal) for e in nominal.complements}
        if places and not held.cues and is_ranked(nominal, self.language):  # "the first to win" won
            places |= {c: Stance() for c, form, _ in nominal.complements if form == "infinitive"}
        if exists and held.polarity < 0:
            places |= dict.fromkeys(nominal.relatives, held)
        elif (held.polarity < 0 or outer.modality) and not nominal.is_definite:
            places |= dict.fromkeys(nominal.relatives, Stance().hedged(held.cues[-1]))
        for each in nominal.asides:  # "Ann, not Bo, left"
            if each.opener in nominal.unread and self._negates(each.opener):
                places[each] = Stance().negated(each.opener)
        for part in nominal.parts():
            if isinstance(part, Clause):
                self.visit_clause(part, places.get(part, Stance()), Stance())
            else:
                self.visit_nominal(part, outer if part in nominal.members else Stance())

    def _of_clause(self, clause: Clause, found: Stance) -> Stance:
        """Applies the clause's own negators, modals and conditions."""
        for cues in self._negations(clause):
            found = found.negated(*cues)
        if clause.tense is Tense.FUTURE:
            found = found.hedged(clause.auxiliaries[0], "future")
        for modal in clause.modals:
            found = found.hedged(modal.token, modal.force)
        for cue, how in self._hedges(clause):
            found = found.hedged(cue, how)
        return found

    def _negations(self, clause: Clause) -> Iterator[tuple[int, ...]]:
        if clause.negation and self._negates(clause.negation[-1], listed=True):
            yield clause.negation
        small_words = {*clause.auxiliaries, *(each.token for each in clause.modals)}
        for adverb in clause.adverbs:
            small_words.update({adverb.head, adverb.head - 1}.intersection(adverb.tokens))
        yield from ((each,) for each in sorted(small_words) if self._negates(each))
        if clause.junction is Junction.NOR:
            yield (clause.tokens[0],)
        for each in (clause.subject, clause.filling("object"), clause.predicate):
            if isinstance(each, Nominal) and (cues := self._denial(each)):
                yield cues
                return

    def _hedges(self, clause: Clause) -> Iterator[tuple[int, str]]:
        """Gives each word that weakens the clause, other than a modal, and how it does so."""
        of = self.lexicon.of
        if clause.question:
            yield clause.head, ""
        for each in (*clause.negation, *(adverb.head for adverb in clause.adverbs)):
            if of("subordinator", self.tokens[each]) in CONDITIONS:
                yield each, "conditional"
            elif modal := of("modal", self.tokens[each]):
                yield each, modal.split()[0]
            elif clause.word and of("nonveridical", self.tokens[each]) == "doubts":
                yield each, ""
        for link, _, inner, _ in clause.adjuncts:
            reports = any(each.kind == "reported" for each in self._signatures(inner.word))
            if link in CONDITIONS:
                yield inner.opener, "conditional"
            elif link == "aside" and reports and not inner.complement:  # "Ann, police said, fled"
                yield inner.head, "reported"
        for argument in clause.arguments:
            filler = argument.filler
            if argument.preposition in self.lexicon.members("hearsay"):
                yield filler.opener, "reported"
            elif not argument.preposition:  # "all dogs except Rex", "nobody but Ann"
                exceptive = self.lexicon.members("exceptive")
                others = [each.filler for each in filler.phrases if each.preposition in exceptive]
                if filler.junction is Junction.BUT and filler.members[0].determiner.tokens:
                    others += filler.members[1:]
                yield from ((each.opener, "") for each in others)

    def _shared(self, first: Clause, own: Stance, conjunct: Clause) -> Stance:
        """Gives what a later conjunct shares: "may come and go", "did not eat or drink"."""
        subject, disjoined = conjunct.subject, first.junction in (Junction.OR, Junction.NOR)
        if conjunct.auxiliaries or (subject and subject.sort is not Sort.GAP):
            if first.junction is Junction.OR:
                return Stance().hedged(conjunct.opener, "possible")
            return Stance().negated(conjunct.opener) if disjoined else Stance()
        if disjoined or own.polarity > 0 or (first.subject and self._denial(first.subject)):
            return own
        return replace(own, polarity=1, cues=tuple(e for e in own.cues if not self._negates(e)))

    def _of_complement(
        self, complement: Complement, held: Stance, host: Clause | Nominal
    ) -> Stance:
        """Gives the stance on a complement.

        "Dreamt of winning" only speaks of the winning, and "died from drinking" asserts it.
        """
        inner, _, signature = complement
        marker = self.tokens[inner.opener]
        adverbial = complement.form == "gerund" and marker.upos in ("ADP", "SCONJ")
        if not signature and (adverbial or isinstance(host, Nominal)):
            return Stance().hedged(inner.opener) if self.lexicon.of("topic", marker) else Stance()
        return _embedded(held, host.head, signature)

    def _of_argument(self, clause: Clause, held: Stance, filler: Nominal, exists: bool) -> Stance:
        """Gives the stance on an argument.

        "Prevented the attack" denies the attack, and "is not a proven case" the proving.
        """
        if exists or filler is clause.predicate:
            return Stance() if self._denial(filler) else held
        if filler is clause.filling("object"):
            for signature in self._signatures(clause.word):
                if signature.complement == "object":
                    return _embedded(held, clause.head, signature)
        return Stance()

    def _denial(self, nominal: Nominal) -> tuple[int, ...]:
        """Gives the words that deny a noun phrase: "no dog", "neither Ann nor Bo", "not Ann"."""
        if nominal.determiner.force in _NEGATIVE:
            return nominal.determiner.tokens
        if nominal.sort is Sort.GROUP:
            first = nominal.members[0]
            return (first.opener,) if nominal.junction is Junction.NOR else self._denial(first)
        return tuple(
            each for each in nominal.unread[:1] if each < nominal.head and self._negates(each)
        )

    def _negates(self, index: int, listed: bool = False) -> bool:
        """Tells whether a word negates, which the "not" of "not only" does not."""
        following = self.tokens[index + 1 : index + 2]
        if any(self.lexicon.of("not_only", each) for each in following):
            return False
        return listed or is_negator(self.tokens[index], self.language)

    def _signatures(self, word: str) -> list[Signature]:
        return [Signature(*each.split()) for each in self.lexicon.signatures("governor", word)]


def _within(outer: Stance, own: Stance) -> Stance:
    if not outer.cues:
        return own
    return Stance(
        outer.polarity * own.polarity,
        outer.modality or own.modality,
        max(outer.factivity, own.factivity, key=FACTIVITIES.index),
        tuple(dict.fromkeys((*outer.cues, *own.cues))),
    )


def _of_adjunct(adjunct: Adjunct, held: Stance, main: Clause) -> Stance:
    link, _, clause, _ = adjunct
    if link in (*CONDITIONS, "regardless"):
        return Stance().hedged(clause.opener, "conditional")
    if link == "without":
        return Stance().negated(clause.opener)
    if link == "purpose" and not (
        clause.progressive or clause.tense is Tense.PAST
    ):  # "for stealing"
        return Stance().hedged(clause.opener, "intended")
    signature = main.complement.signature if main.complement else None
    return _embedded(held, main.head, signature) if link == "complement" else Stance()


def _embedded(outer: Stance, governor: int, signature: Signature | None) -> Stance:
    """Gives the stance on a complement, by what its governor implies of it."""
    inner = replace(outer, polarity=1)
    if signature is None:
        return inner.hedged(governor)
    if signature.kind in ("factive", "emotive"):
        return Stance()
    outcome = (signature.affirmed if outer.polarity > 0 else signature.negated).lstrip("~")
    if outcome == "-":
        inner = inner.negated(governor)
    elif outcome == signature.affirmed == "?" and signature.kind in _UNREAL:
        inner = outer  # "does not want to go" is "wants not to go"
    elif outcome == "?" and (signature.kind == "reported" or outer.polarity < 0):
        return inner.hedged(governor)
    holds = signature.kind in ("implied", "ceasing") and outcome != "?"
    return inner if holds else inner.hedged(governor, signature.kind)
