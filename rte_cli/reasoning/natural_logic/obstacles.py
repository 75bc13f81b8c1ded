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
    """Tells whether each fault is a step as from "no poodle" to "no dog", or drops an alternative.

    An alternative counts only if it has a verb, as in "sang or danced", since "soda, or pop" names
    one thing twice. A conjunct does not count, since "no tea and coffee" can mean neither.
    """

    def is_wrong(move: Move) -> bool:
        lexical, old, new = move.edit.lexical, move.edit.old, move.edit.new
        has_verb = any(word.tag == "VERB" and word.host.junction for word in old)
        if Warrant.DISJUNCT in lexical.warrants and has_verb:
            return not new
        is_clear = {Warrant.CONJUNCT, Warrant.UNREAD}.isdisjoint(lexical.warrants)
        return is_clear and lexical.usual in CONTAINMENT and _is_turned(move, sequence)

    return bool(sequence.faults) and all(map(is_wrong, sequence.faults))


def is_turned(sequence: EditSequence) -> bool:
    """Tells whether some edit narrows or widens a phrase under an operator that is not upward."""
    return any(m.lexical in CONTAINMENT and _is_turned(m, sequence) for m in sequence.moves)


def _is_turned(move: Move, sequence: EditSequence) -> bool:
    """The operator counts only if both sentences have it, and all above the edit was understood."""
    if any(each.word.role is Role.UNREAD for each in move.context):
        return False
    turning = (each.word for each in move.context if each.turns and each.word.tokens)
    return any(each not in sequence.edit_of for each in turning)


def is_unasserted(sequence: EditSequence) -> bool:
    """Tells whether the hypothesis only leaves out an "if", an "allegedly" or a "hoped to"."""
    timing = {Warrant.TENSE, Warrant.ASPECT}  # "wants to sell" and "sold" differ in that too
    edits = [m.edit for m in sequence.faults if not timing.issuperset(m.edit.lexical.warrants)]
    suspending = (Warrant.SUSPENDING in each.lexical.warrants and not each.new for each in edits)
    return bool(edits) and all(suspending)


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
