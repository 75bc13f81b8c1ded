"""Phrases whose relation the lexicon lacks, for a model to judge, as in NeuralLog.

"Ann does not own a European car" entails "Ann does not own a German car". WordNet lacks the link,
and NLI models tend to ignore the "not". But they do know that "own a German car" entails "own a
European car". So the model is asked about the phrases alone, and natural logic projects its answer
through the operators above them.

A phrase is a whole stretch of words under the same operators. It holds no operator that could
mislead the model, and it has as much context as there is to settle its words' senses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rte_cli.core.alignment import Problem
from rte_cli.core.document import Constituent
from rte_cli.core.semantics import Monotonicity, SetRelation
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.natural_logic.edits import Action, AtomicEdit
from rte_cli.reasoning.natural_logic.inference import CONTAINMENT, EditSequence
from rte_cli.reasoning.natural_logic.relations import Default, Lexical, Warrant
from rte_cli.semantics.words import Word

Phrase = tuple[Word, ...]

# By whether the old phrase entails the new one, and the new one the old.
_RELATIONS = {(True, True): SetRelation.EQUIVALENCE, (True, False): SetRelation.FORWARD}
_RELATIONS |= {(False, True): SetRelation.REVERSE, (False, False): SetRelation.INDEPENDENCE}


class Replacement(NamedTuple):
    old: Phrase
    new: Phrase

    def holds(self, edit: AtomicEdit) -> bool:
        inside = {*self.old}.issuperset(edit.old) and {*self.new}.issuperset(edit.new)
        return inside and bool(edit.old or edit.new)

    def questions(self) -> tuple[Problem, Problem]:
        """Gives a metric its two problems: the old phrase against the new one, and the reverse."""
        text, hypothesis = self.old[0].document, self.new[0].document
        old, new = [_constituent(self.old)], [_constituent(self.new)]
        return Problem(text, hypothesis, old, new), Problem(hypothesis, text, new, old)


def judged(
    sequences: Sequence[EditSequence], judge: Metric, least: float
) -> Iterator[EditSequence]:
    """Gives each sequence with the judge's edits in it. The judge is asked about all at once."""
    asked = [_worth_asking(each) for each in sequences]
    questions = [q for replacements in asked for each in replacements for q in each.questions()]
    answers = (each.get((0, 0)) for each in (judge.batch(questions) if questions else ()))
    for sequence, replacements in zip(sequences, asked, strict=True):
        edits = [e for e in sequence.edits if not any(each.holds(e) for each in replacements)]
        for old, new in replacements:
            matches = next(answers), next(answers)
            forth, back = (bool(each and each.score >= least) for each in matches)
            lexical = Lexical.assuming(_RELATIONS[forth, back], Warrant.JUDGED, Default.JUDGE)
            ours, theirs = (min((word.above for word in each), key=len) for each in (old, new))
            judgement = lexical._replace(matches=matches)
            edits.append(
                AtomicEdit(Action.SUBSTITUTE, old, new, judgement, (ours, theirs), True, True)
            )
        yield replace(sequence, edits=edits) if replacements else sequence


def _worth_asking(sequence: EditSequence) -> list[Replacement]:
    """Gives the replacements whose relation is not known, if nothing else stands in the way.

    A phrase with no operator above it is not among them, since the model reads it as well in place.
    """
    unknown = [move.edit for move in sequence.faults if move.lexical not in CONTAINMENT]
    if not unknown or any(Warrant.TENSE in each.lexical.warrants for each in unknown):
        return []
    ours, theirs = (
        [(turns, tuple(words)) for turns, words in groupby(each.words, _turns)]
        for each in (sequence.text, sequence.hypothesis)
    )
    if [turns for turns, _ in ours] != [turns for turns, _ in theirs]:
        return []
    marked = (
        Replacement(old, new) for (turns, old), (_, new) in zip(ours, theirs, strict=True) if turns
    )
    written = (each for each in marked if all(any(word.tokens for word in side) for side in each))
    found = [each for each in written if any(map(each.holds, unknown))]
    enough = all(any(each.holds(move.edit) for each in found) for move in sequence.faults)
    return found if enough else []


def _turns(word: Word) -> list[Monotonicity]:
    """Gives the directions of the operators above a word.

    These stand between the phrases, with none.
    """
    return [] if word.turns else [each.usual.monotonicity for each in word.above if each.turns]


def _constituent(phrase: Phrase) -> Constituent:
    document, own = phrase[0].document, [each for word in phrase for each in word.tokens]
    text = document.text[document.tokens[min(own)].start : document.tokens[max(own)].end]
    return document.constituent("phrases", range(min(own), max(own) + 1), "", text)
