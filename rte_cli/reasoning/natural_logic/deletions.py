"""Which words are deleted together, and the lexical relation that their deletion generates.

A word goes with all that depends on it, and deleting a modifier such as "in a red coat" is forward
entailment. A word that leaves dependents behind needs an heir, or nothing follows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from rte_cli.core.semantics import SetRelation
from rte_cli.reasoning.natural_logic import heirs
from rte_cli.reasoning.natural_logic.lexicon import (
    Lexical,
    Lexicon,
    assuming,
    suspending,
    unrelated,
)
from rte_cli.reasoning.natural_logic.pairing import Pairs
from rte_cli.reasoning.natural_logic.sentence import (
    COMPLEMENTS,
    DETERMINER,
    NOUN_MODIFIERS,
    SUBJECTS,
    Sentence,
    Word,
)

_MODIFIERS = (
    *NOUN_MODIFIERS,
    *("advmod", "obl", "obl:agent", "iobj", "advcl", "appos", "nummod", "discourse", "vocative"),
)
_BY_KIND = {
    "negator": Lexical(SetRelation.NEGATION, "a negation"),
    "privative": Lexical(SetRelation.ALTERNATION, "a privative modifier"),
    "nonsubsective": suspending("it does not narrow what it modifies"),
    "vacuous": Lexical(SetRelation.EQUIVALENCE, "it adds nothing"),
    "disjunction": Lexical(SetRelation.REVERSE, "a disjunction says less than a conjunction"),
}
_BROKEN = unrelated("it is no modifier")
_NOMINAL = ("NOUN", "PROPN", "ADJ")


class Deletion(NamedTuple):
    top: Word
    words: list[Word]
    lexical: Lexical


@dataclass(frozen=True)
class Side:
    """One of two sentences, with the counterpart of each word that it keeps."""

    sentence: Sentence
    other: Sentence
    kept: Pairs
    lexicon: Lexicon

    def deletions(self) -> list[Deletion]:
        left = {word for word in self.sentence.words if word not in self.kept}
        found = []
        for top in sorted(left, key=lambda word: (len(self.sentence.ancestry(word)), word.id)):
            if top in left:
                words, lexical = self._deletion(top)
                found.append(Deletion(top, [each for each in words if each in left], lexical))
                left.difference_update(words)
        for run in self._modifiers_by_shape():
            inside = [each for each in found if each.top in run]
            exact = sum(len(each.words) for each in inside) == len(run)
            if exact and any(each.lexical is _BROKEN for each in inside):
                lexical = assuming(SetRelation.FORWARD, "a modifier", "the parser misread it")
                found = [each for each in found if each not in inside]
                found.append(Deletion(inside[0].top, run, lexical))
        return found

    def _deletion(self, top: Word) -> tuple[list[Word], Lexical]:
        sentence, parent = self.sentence, self.sentence.parent(top)
        if top.role == DETERMINER and parent in self.kept:
            later = [w for w in sentence.children(parent, DETERMINER) if w.id > top.id]
            if any(each in self.kept and sentence.is_a(each, "definite") for each in later):
                return [top], self.lexicon.partitive(top, parent)
            return [top], self.lexicon.determiners(top, None, (parent, self.kept[parent]))
        if comparison := self._comparison(top):
            return comparison, Lexical(SetRelation.FORWARD, "who has more has some")
        subtree = sentence.subtree(top)
        if self.kept.keys().isdisjoint(subtree):
            return subtree, self._whole(top, subtree)
        holding = [w for w in sentence.children(top) if self.kept.keys() & sentence.subtree(w)]
        for heir in holding:
            others = [each for each in holding if each is not heir]
            lexical = heirs.inherited(sentence, top, heir, others) or self._genus(top, heir)
            if lexical:
                staying = set(sentence.subtree(*holding, *heirs.apart(sentence, top, heir)))
                staying.difference_update(sentence.children(heir, "cc", "case", "mark"))
                return [each for each in subtree if each not in staying], lexical
        staying = set(sentence.subtree(*holding))
        return [each for each in subtree if each not in staying], _BROKEN

    def _genus(self, noun: Word, heir: Word) -> Lexical | None:
        """As in "a pine [tree]" and "[the island of] Crete"."""
        cases = self.sentence.children(heir, "case")
        names = heir.role in ("compound", "amod") or any(
            self.sentence.is_a(each, "partitive") for each in cases
        )
        modifiers = self.sentence.children(noun, *NOUN_MODIFIERS)
        if names and modifiers == [heir] and self.lexicon.is_kind(heir, noun):
            reason = f"{heir.key} is a kind of {noun.key}"
            return assuming(SetRelation.EQUIVALENCE, reason, "the noun only names its kind")
        return None

    def _whole(self, top: Word, subtree: Sequence[Word]) -> Lexical:
        sentence, parent = self.sentence, self.sentence.parent(top) or top
        inner = {index for each in subtree if each is not top for index in each.tokens}
        if any(inner.intersection(each.mark.cues) for each in self.kept):
            return suspending("it holds an operator over other words")  # "at no time"
        for kind, lexical in _BY_KIND.items():
            if sentence.is_a(top, kind):
                return lexical
        if self._is_condition(top, subtree):
            return suspending("a condition")
        if sentence.is_a(top, "linking") and self._is_linking(top, self.kept.get(parent)):
            return assuming(SetRelation.EQUIVALENCE, "a linking word", "it adds nothing")
        if top.role in COMPLEMENTS and parent.tag == "NOUN" and top.id > parent.id:
            return assuming(SetRelation.FORWARD, "a clause after a noun", "it narrows the noun")
        if top.role == "appos" and top.tag == "PROPN" and sentence.is_particular(parent):
            return Lexical(SetRelation.FORWARD, "a name", SetRelation.EQUIVALENCE, "it only names")
        if top.role == "conj":
            return heirs.conjunct(sentence, top)
        if top.role == "compound" and top.tag == "PROPN" == parent.tag:
            return unrelated("it is part of a name")
        if top.role in ("compound", "amod") and self.lexicon.is_exocentric(top, parent):
            return unrelated("the compound is no kind of its head")
        if top.role in _MODIFIERS and self._may_qualify(top, parent):
            return assuming(SetRelation.FORWARD, "a modifier", "the rest holds without it")
        if top.role in _MODIFIERS:
            return Lexical(SetRelation.FORWARD, "a modifier")
        if top.role in ("obj", "compound:prt", "flat", "xcomp"):
            return assuming(SetRelation.FORWARD, "a complement", "the rest keeps its sense")
        if top.role == "nsubj" and self._lacks_agent(self.kept.get(parent)):
            return Lexical(SetRelation.FORWARD, "the agent, which a passive need not name")
        return _BROKEN

    def _is_condition(self, top: Word, subtree: Sequence[Word]) -> bool:
        openers = self.sentence.children(top, "case", "mark", "advmod")
        either_way = any(self.sentence.is_a(w, "disjunction") for w in subtree[1:2])  # "or not"
        present = top.tense and top.tense.time == "Pres" and not top.tense.aspect  # "when it rains"
        kinds = ("conditional", "temporal") if present else ("conditional",)
        return not either_way and any(self.sentence.is_a(each, *kinds) for each in openers)

    def _may_qualify(self, modifier: Word, head: Word) -> bool:
        """As in "good [at chess]", "[in the film], she dies" and "did not go [since ...]"."""
        if modifier.role == "advcl":
            return bool(head.mark.cues) and not modifier.mark.cues
        phrase = modifier.role in ("obl", "nmod")
        return phrase and (head.tag == "ADJ" or self.sentence.is_a(modifier, "viewpoint"))

    @staticmethod
    def _is_linking(word: Word, head: Word | None) -> bool:
        """As in "a puddle [of] rain" for "a rain puddle", and "helped [to] carry"."""
        unmarked = head is not None and head.role in ("compound", "amod", "nmod:poss", "iobj")
        return unmarked or word.role == "mark"

    def _lacks_agent(self, verb: Word | None) -> bool:
        """Whether a verb of the other sentence is a passive, made active with no subject."""
        if not verb or self.other.children(verb, *SUBJECTS):
            return False
        return bool(self.other.document.dependents(verb.tokens[-1], "nsubj:pass"))

    def _comparison(self, top: Word) -> list[Word]:
        """The "more" and the "than Bo" of "more books than Bo", if both go."""
        sentence = self.sentence
        degrees = [
            w for w in sentence.words if w.role == "amod" and sentence.is_a(w, "comparative")
        ]
        standards = [
            sentence.parent(w) for w in sentence.words if degrees and sentence.is_a(w, "standard")
        ]
        if not standards or not standards[0] or top not in (degrees[0], standards[0]):
            return []
        words = sentence.subtree(degrees[0], standards[0])
        return words if self.kept.keys().isdisjoint(words) else []

    def _modifiers_by_shape(self) -> Iterator[list[Word]]:
        """Runs of words that look like a modifier, whatever the parser made of them.

        These are a word or two before a noun, and a phrase that a preposition opens.
        """
        runs = [list(run) for _, run in groupby(self.sentence.words, self.kept.__contains__)]
        for run, following in zip_longest(runs, runs[1:]):
            if run[0] in self.kept or any(
                self.sentence.is_a(w, "conditional", *_BY_KIND) for w in run
            ):
                continue
            if following and following[0].tag in _NOMINAL:
                nominal = (w.tag in (*_NOMINAL, "VERB") and not w.is_finite for w in run)
                if len(run) <= 2 and all(nominal):
                    yield run
            elif run[0].tag in ("ADP", "PART") and run[-1].tag not in ("ADP", "DET", "PART"):
                yield run
