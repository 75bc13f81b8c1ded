"""Phrases whose relation the lexicon lacks, for a model to judge, as in NeuralLog.

"Ann does not own a European car" entails "Ann does not own a German car". WordNet lacks the link,
and NLI models tend to ignore the "not". But they do know that "own a German car" entails "own a
European car". So the model is asked about the phrases alone, and natural logic projects its answer
through the operators above them.

A phrase is a whole stretch of words under the same operators. It holds no operator that could
mislead the model, and it has as much context as there is to settle its words' senses.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.semantics import Monotonicity, SetRelation
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.natural_logic.derivation import Derivation
from rte_cli.reasoning.natural_logic.edits import Edit
from rte_cli.reasoning.natural_logic.inference import CONTAINMENT
from rte_cli.reasoning.natural_logic.lexicon import Lexical, tenses
from rte_cli.reasoning.natural_logic.sentence import Sentence, Word

Phrase = tuple[Word, ...]

_JUDGED = "the model is right about the phrases"
# By whether the old phrase entails the new one, and the new one the old.
_RELATIONS = {
    (True, True): (SetRelation.EQUIVALENCE, "each entails the other"),
    (True, False): (SetRelation.FORWARD, "the first entails the second"),
    (False, True): (SetRelation.REVERSE, "the second entails the first"),
    (False, False): (SetRelation.INDEPENDENCE, "neither entails the other"),
}


class Replacement(NamedTuple):
    old: Phrase
    new: Phrase

    def holds(self, edit: Edit) -> bool:
        return {*self.old}.issuperset(edit.old) and {*self.new}.issuperset(edit.new)

    def questions(self, derivation: Derivation) -> tuple[Problem, Problem]:
        """For a metric: the old phrase against the new one, and the new against the old."""
        text, hypothesis = derivation.text.document, derivation.hypothesis.document
        old, new = (
            [side.document.constituent("phrases", side.span(words) or (), "", side.quote(words))]
            for side, words in ((derivation.text, self.old), (derivation.hypothesis, self.new))
        )
        return Problem(text, hypothesis, old, new), Problem(hypothesis, text, new, old)


Relations = Mapping[Replacement, Lexical]


def relations(derivations: Sequence[Derivation], judge: Metric, least: float) -> list[Relations]:
    """For each derivation, what the judge makes of its phrases. It is asked about all at once."""
    asked = [_worth_asking(each) for each in derivations]
    questions = [
        question
        for derivation, replacements in zip(derivations, asked, strict=True)
        for each in replacements
        for question in each.questions(derivation)
    ]
    answers = (each.get((0, 0)) for each in (judge.batch(questions) if questions else ()))
    return [
        {each: _lexical(next(answers), next(answers), least) for each in replacements}
        for replacements in asked
    ]


def edits_with(derivation: Derivation, found: Relations) -> Iterator[Edit]:
    """The derivation's edits, with one for each replacement in the place of all within it."""
    for move in derivation.moves:
        if not any(each.holds(move.edit) for each in found):
            yield move.edit
    for (old, new), lexical in found.items():
        yield Edit(old, new, lexical, (old[0], new[0]))


def _worth_asking(derivation: Derivation) -> list[Replacement]:
    """The replacements whose relation is not known, if nothing else stands in the way.

    A phrase with no operator above it is not among them, since the model reads it as well in place.
    """
    unknown = [move.edit for move in derivation.faults if move.lexical not in CONTAINMENT]
    ours, theirs = _phrases(derivation.text), _phrases(derivation.hypothesis)
    if not unknown or [each for each, _ in ours] != [each for each, _ in theirs]:
        return []
    marked = (
        Replacement(old, new)
        for (direction, old), (_, new) in zip(ours, theirs, strict=True)
        if direction and old[0].mark.cues and new[0].mark.cues
    )
    found = [
        each for each in marked if any(map(each.holds, unknown)) and _is_plain(each, derivation)
    ]
    enough = all(any(each.holds(move.edit) for each in found) for move in derivation.faults)
    return found if enough else []


def _lexical(there: Match | None, back: Match | None, least: float) -> Lexical:
    """From the model's matches of the old phrase to the new one, and the other way round."""
    scores = [each.score if each else 0.0 for each in (there, back)]
    relation, finding = _RELATIONS[scores[0] >= least, scores[1] >= least]
    reason = f"the model judges that {finding}: {scores[0]:.2f} forth, {scores[1]:.2f} back"
    source = next((each.source for each in (there, back) if each), "")
    return Lexical(SetRelation.INDEPENDENCE, reason, relation, _JUDGED, source)


def _phrases(sentence: Sentence) -> Sequence[tuple[Monotonicity | None, Phrase]]:
    """Each stretch with its direction. The operators stand between them, and have none."""
    cues = {index for word in sentence.words for index in word.mark.cues}

    def context(word: Word) -> tuple[Monotonicity | None, tuple[int, ...]]:
        return word.mark.direction if cues.isdisjoint(word.tokens) else None, word.mark.cues

    return [(key[0], tuple(words)) for key, words in groupby(sentence.words, context)]


def _is_plain(replacement: Replacement, derivation: Derivation) -> bool:
    """Whether the two can be quoted as they were written, and lose no difference of tense by it."""
    verbs = ((old.tense, derivation.pairs.get(old, old).tense) for old in replacement.old)
    differences = (tenses(ours, theirs) for ours, theirs in verbs if ours and theirs)
    return (
        all(each is None or each.assumed for each in differences)
        and derivation.text.span(replacement.old) is not None
        and derivation.hypothesis.span(replacement.new) is not None
    )
