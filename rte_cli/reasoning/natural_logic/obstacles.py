"""Why a derivation fails, where that tells against the hypothesis.

Most fail because natural logic knows too little, and that says nothing about the pair. The failures
here are those in which the words match and the meaning does not, which is where a word overlap or
a neural model goes wrong.
"""

from rte_cli.core.document import Document, per_parse
from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.tokens import lemmas
from rte_cli.reasoning.natural_logic.derivation import Derivation
from rte_cli.reasoning.natural_logic.inference import CONTAINMENT, Move
from rte_cli.reasoning.natural_logic.sentence import DETERMINER, SUBJECTS, Word

# A verb, its subject or object, or what opens its clause. `dep` is a misplaced verb.
_CENTRAL = (*SUBJECTS, "obj", "root", "ccomp", "mark", "dep")


def runs_the_wrong_way(derivation: Derivation) -> bool:
    """As from "no poodle" to "no dog", or from "sang or danced" to "sang".

    An operator counts only if both sentences have it.
    """
    kept = {old.tokens[0] for old, new in derivation.pairs.items() if old.key == new.key}

    def is_wrong(move: Move) -> bool:
        top = move.edit.sites[0]
        deletes = not move.edit.new and top is not None and top.role != DETERMINER
        disjunct = deletes and move.lexical == SetRelation.REVERSE
        return disjunct or (move.lexical in CONTAINMENT and not kept.isdisjoint(move.context.cues))

    return bool(derivation.faults) and all(map(is_wrong, derivation.faults))


def is_unasserted(derivation: Derivation) -> bool:
    """Whether the hypothesis only leaves out an "if", an "allegedly" or a "hoped to"."""
    edits = [move.edit for move in derivation.faults]
    return bool(edits) and all(each.lexical.suspends and not each.new for each in edits)


def is_covered(derivation: Derivation) -> bool:
    """Whether the text has each content word of the hypothesis."""
    return _has_all(derivation, derivation.hypothesis.content)


def is_rearranged(derivation: Derivation) -> bool:
    """Whether the text has the same words, and differs in a verb, a subject or an object."""
    hypothesis = derivation.hypothesis
    nouns = (word for word in hypothesis.words if word.role != "obl:agent")
    prepositions = [each for noun in nouns for each in hypothesis.children(noun, "case")]
    tops = (
        top
        for move in derivation.faults
        for top, words in zip(move.edit.sites, (move.edit.old, move.edit.new), strict=True)
        if top and words
    )
    central = any(each.role in _CENTRAL for each in tops)
    return central and is_covered(derivation) and _has_all(derivation, prepositions)


def _has_all(derivation: Derivation, words: list[Word]) -> bool:
    known = (_lemmas(derivation.text.document), derivation.text.keys)
    kept = {new for old, new in derivation.pairs.items() if old.is_same(new)}
    return all(word in kept or any(word.key in each for each in known) for word in words)


@per_parse
def _lemmas(document: Document) -> frozenset[str]:
    return frozenset(lemmas(document))
