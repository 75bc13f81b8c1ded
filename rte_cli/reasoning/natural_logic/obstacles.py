"""Why an edit sequence fails, where that tells against the hypothesis.

Most fail because natural logic knows too little, and that says nothing about the pair. The failures
here are those in which the words match and the meaning does not, which is where a word overlap or
a neural model goes wrong.
"""

from rte_cli.linguistics.tokens import lemmas
from rte_cli.reasoning.natural_logic.inference import CONTAINMENT, EditSequence, Move
from rte_cli.reasoning.natural_logic.relations import Warrant
from rte_cli.semantics.structure import Argument
from rte_cli.semantics.words import Role, Word


def runs_the_wrong_way(sequence: EditSequence) -> bool:
    """Says whether each fault is a step as from "no poodle" to "no dog", or drops an alternative.

    An operator counts only if both sentences have it, and it was understood. An alternative counts
    only if it has a verb, as in "sang or danced", since "soda, or pop" names one thing twice.
    """

    def is_wrong(move: Move) -> bool:
        turning = (each.word for each in move.context if each.turns and each.word.tokens)
        kept = any(e.role is not Role.UNREAD and e not in sequence.edit_of for e in turning)
        dropped = Warrant.DISJUNCT in move.edit.lexical.warrants and not move.edit.new
        disjunct = dropped and any(each.clause and each.host.junction for each in move.edit.old)
        return disjunct or (move.edit.lexical.usual in CONTAINMENT and kept)

    return bool(sequence.faults) and all(map(is_wrong, sequence.faults))


def is_unasserted(sequence: EditSequence) -> bool:
    """Tells whether the hypothesis only leaves out an "if", an "allegedly" or a "hoped to"."""
    edits = [move.edit for move in sequence.faults]
    return bool(edits) and all(
        Warrant.SUSPENDING in e.lexical.warrants and not e.new for e in edits
    )


def is_covered(sequence: EditSequence) -> bool:
    """Tells whether the text has each content word of the hypothesis."""
    return _has_all(sequence, sequence.hypothesis.content)


def is_rearranged(sequence: EditSequence) -> bool:
    """Tells whether the text has the same words, and differs in a verb, a subject or an object."""
    prepositions = [each for each in sequence.hypothesis.words if isinstance(each.link, Argument)]
    tops = (word for move in sequence.faults for word in (*move.edit.old[:1], *move.edit.new[:1]))
    central = any(word.clause or word.role in (Role.SUBJECT, Role.OBJECT) for word in tops)
    return central and is_covered(sequence) and _has_all(sequence, prepositions)


def _has_all(sequence: EditSequence, words: list[Word]) -> bool:
    ours, theirs = (
        set(lemmas(sequence.text.root.document)),
        lemmas(sequence.hypothesis.root.document),
    )
    return all(w not in sequence.edit_of or ours >= {theirs[i] for i in w.tokens} for w in words)
