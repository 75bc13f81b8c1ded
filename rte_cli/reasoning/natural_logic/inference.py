"""Projection and join: from the relations of single edits to that of the two sentences.

Each edit's relation is projected through the operators above it, in the sentence as it stands when
the edit is made. So the order matters. "A poodle barked" contradicts "No dog barked" if "poodle"
is replaced first, in an upward context, and this is the order that the search must find.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rte_cli.core.semantics import Monotonicity, Projectivity, SetRelation, join
from rte_cli.linguistics.monotonicity import Mark, Operator
from rte_cli.reasoning.natural_logic.clauses import is_disjunct
from rte_cli.reasoning.natural_logic.edits import Edit
from rte_cli.reasoning.natural_logic.lexicon import SAME_THING
from rte_cli.reasoning.natural_logic.quantifiers import EVERY, quantifier
from rte_cli.reasoning.natural_logic.sentence import (
    DETERMINER,
    SUBJECTS,
    Sentence,
    Word,
    vocabulary,
)

TEXT, HYPOTHESIS = 0, 1
CONTAINMENT = (SetRelation.EQUIVALENCE, SetRelation.FORWARD, SetRelation.REVERSE)
_SAME_EVENT = "both speak of the same event"


class Move(NamedTuple):
    """An edit, as it was made."""

    edit: Edit
    lexical: SetRelation
    context: Mark
    projected: SetRelation
    joined: SetRelation  # between the text and the sentence after this edit
    assumptions: tuple[str, ...]


class _Above(NamedTuple):
    operator: Operator
    side: int
    edit: int | None  # the one that removes it from the text or brings it from the hypothesis


def joined(moves: Sequence[Move]) -> SetRelation:
    return moves[-1].joined if moves else SetRelation.EQUIVALENCE


@dataclass(frozen=True)
class Inference:
    sentences: tuple[Sentence, Sentence]
    edits: Sequence[Edit]
    one_scene: bool = False

    def in_order(self) -> list[Move]:
        moves: list[Move] = []
        for at in range(len(self.edits)):
            moves.append(self._move(at, frozenset(range(at)), joined(moves), assume=True))
        return moves

    def search(self, limit: int, assume: bool) -> list[Move] | None:
        """An order whose join is entailment or exclusion. No other join leads back to these.

        With `assume`, edits may rest on their assumptions.
        """
        if any(not self._may_hold(each, assume) for each in self.edits):
            return None
        operator_edits = {each.edit for above in self._above for each in above}
        stack: list[tuple[frozenset[int], list[Move]]] = [(frozenset(), [])]
        seen: set[tuple[frozenset[int], SetRelation]] = set()
        while stack and len(seen) < limit:
            done, moves = stack.pop()
            if len(done) == len(self.edits):
                return moves
            if (state := (done, joined(moves))) in seen:
                continue
            seen.add(state)
            options = []
            for at in (each for each in range(len(self.edits)) if each not in done):
                move = self._move(at, done, joined(moves), assume)
                if move.joined == joined(moves) and at not in operator_edits:
                    options = [(done | {at}, [*moves, move])]  # nothing is gained by waiting
                    break
                if move.joined.entails or move.joined.excludes:
                    options.append((done | {at}, [*moves, move]))
            stack += reversed(options)
        return None

    @staticmethod
    def _may_hold(edit: Edit, assume: bool) -> bool:
        relation = (assume and edit.lexical.assumed) or edit.lexical.relation
        return relation != SetRelation.INDEPENDENCE

    def _move(self, at: int, done: frozenset[int], before: SetRelation, assume: bool) -> Move:
        edit = self.edits[at]
        context = Mark(
            tuple(
                each.operator
                for each in self._above[at]
                if each.edit is None or (each.edit in done) == (each.side == HYPOTHESIS)
            )
        )
        relation, assumptions = edit.lexical.relation, []
        if assume and edit.lexical.assumed not in (None, relation):
            relation, assumptions = edit.lexical.assumed or relation, [edit.lexical.assumption]
        layers = [each.projectivity for each in context.operators]
        if relation not in CONTAINMENT:
            layers, more = self._exclusion(edit, context, assume)
            assumptions += more
        projected = relation
        for layer in layers:
            projected = layer.project(projected)
        return Move(edit, relation, context, projected, join(before, projected), (*assumptions,))

    def _exclusion(
        self, edit: Edit, context: Mark, assume: bool
    ) -> tuple[list[Projectivity], list[str]]:
        """The layers through which exclusion is projected, and what they assume.

        Containment passes through every word that is no operator, and exclusion does not. It
        starts from a main predicate or what modifies it, and "and" keeps only a part of it.
        """
        if assume and self.one_scene and edit.old and edit.new and not context.cues:
            return [], ["both describe one scene"]
        sentence, site = self.sentences[_side(edit)], edit.sites[_side(edit)]
        path = sentence.ancestry(site) if site else []
        clause = next((at for at, each in enumerate(path) if each.tense), len(path) - 1)
        roles = [each.role for each in path[:clause]]
        direct = roles in ([], ["advmod"], ["amod"], ["aux"]) or (
            roles[0] in (DETERMINER, "cc") and len(roles) <= 2
        )
        of_event = roles in (["case", "obl"], ["case"], ["compound:prt"]) or (
            not roles and [each.tag for each in (*edit.old, *edit.new)] == ["VERB", "VERB"]
        )
        of_event = of_event or (roles == ["obl"] and self._happens_once(edit))
        if not (assume if of_event else direct) or self._is_embedded(sentence, path[clause:], site):
            return [Projectivity.UPWARD], []
        assumptions, layers = [_SAME_EVENT] if of_event else [], []
        articles = [each.tokens for each in sentence.children(path[clause], DETERMINER)]
        for operator in context.operators:
            if operator.cue in articles and operator.projectivity == Projectivity.ADDITIVE:
                continue  # in "is a fake gun", the article does not quantify
            specific = operator.phrase in vocabulary(sentence.language)["specific"]
            if assume and not of_event and (specific or operator.kind == "existential"):
                assumptions.append(SAME_THING)
            else:
                layers.append(operator.projectivity)
        if any(w.role == "conj" for w in (*path, *sentence.children(path[clause]))):
            layers.append(Projectivity.MULTIPLICATIVE)
        return layers, assumptions

    def _happens_once(self, edit: Edit) -> bool:
        """Whether the edit changes the time or place of what befalls a particular thing once."""
        sentence = self.sentences[HYPOTHESIS]
        verb = sentence.parent(edit.new[0]) if edit.old and edit.new else None
        if not verb or not sentence.is_a(verb, "once") or edit.new[0].tag not in ("NUM", "PROPN"):
            return False
        patients = sentence.children(verb, "obj") or sentence.children(verb, *SUBJECTS)
        return any(sentence.is_particular(each) for each in patients)

    def _is_embedded(self, sentence: Sentence, path: Sequence[Word], site: Word | None) -> bool:
        """Whether the clause and its denial might both hold: "may leave", "may not leave".

        A complement is not embedded once the verb that governs it has been edited away.
        """
        edited = {word for each in self.edits for word in (*each.old, *each.new)}
        siblings = (each for each in sentence.children(path[0]) if each is not site)
        return (
            any(each.role != "conj" and above not in edited for each, above in pairwise(path))
            or is_disjunct(sentence, path[0])
            or any(sentence.is_a(each, "possibility") for each in siblings)
        )

    @cached_property
    def _above(self) -> list[list[_Above]]:
        """For each edit, the operators that may be above it, the innermost first."""
        return [self._operators(at) for at in range(len(self.edits))]

    def _operators(self, at: int) -> list[_Above]:
        """One that no edit touches is in both sentences, and is taken from the edit's own."""
        edit, found = self.edits[at], []
        for side, site in enumerate(edit.sites):
            for operator in site.mark.operators if site else ():
                owner = self._edit_of(operator, side)
                if site and owner != at and (owner is not None or side == _side(edit)):
                    if owner is not None and side == TEXT and self._has_import(operator):
                        operator = replace(operator, projectivity=Projectivity.NON_MONOTONE)
                    found.append((site.tokens[0] - operator.cue[0], _Above(operator, side, owner)))
        return [each for _, each in sorted(found, key=lambda each: each[0])]

    def _edit_of(self, operator: Operator, side: int) -> int | None:
        for at, edit in enumerate(self.edits):
            own, other = (edit.new, edit.old) if side == HYPOTHESIS else (edit.old, edit.new)
            if not operator.phrase and operator.kind != "ranking":
                site = edit.sites[side]  # a bare plural stops being one when a determiner comes
                if not own and other[0].role == DETERMINER and site and site.tokens == operator.cue:
                    return at
            elif any(operator.cue[0] in word.tokens for word in own) and edit.changes_words:
                return at
        return None

    def _has_import(self, operator: Operator) -> bool:
        """Whether this is the restrictor of "every", which is taken not to be empty.

        So "every dog barks" gives "some dog barks", and "every blue dog barks", but not both at
        once: there may be no blue dog.
        """
        downward = operator.projectivity.monotonicity == Monotonicity.DOWNWARD
        return downward and quantifier(operator.phrase, self.sentences[TEXT].language) == EVERY


def _side(edit: Edit) -> int:
    return TEXT if edit.old else HYPOTHESIS
