"""Projection and join: from the relations of single edits to that of the two sentences.

Each edit's relation is projected through the operators above it, in the sentence as it stands when
the edit is made. So the order matters. "A poodle barked" contradicts "No dog barked" if "poodle"
is replaced first, in an upward context, and this is the order that the search must find.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rte_cli.core.semantics import Projectivity, SetRelation, join
from rte_cli.reasoning.natural_logic.edits import Action, AtomicEdit
from rte_cli.reasoning.natural_logic.pairing import Pairs
from rte_cli.reasoning.natural_logic.relations import Default
from rte_cli.reasoning.natural_logic.starts import MarkedTree
from rte_cli.semantics.structure import Force
from rte_cli.semantics.words import Above, Operator, Scope, Word

CONTAINMENT = (SetRelation.EQUIVALENCE, SetRelation.FORWARD, SetRelation.REVERSE)
Done = frozenset[AtomicEdit]


class Move(NamedTuple):
    """An edit, as it was made."""

    edit: AtomicEdit
    lexical: SetRelation
    context: Above  # each with the projectivity that was used as its `certain` one
    projected: SetRelation
    joined: SetRelation  # between the text and the sentence after this edit
    defaults: tuple[Default, ...]
    usual: Above  # the operators that were taken in their usual sense

    @property
    def assumes(self) -> bool:
        return bool(self.defaults or self.usual)


@dataclass(frozen=True)
class EditSequence:
    """The edits from a clause of the text to one of the hypothesis, and an order for them."""

    text: MarkedTree
    hypothesis: MarkedTree
    pairs: Pairs
    edits: Sequence[AtomicEdit]
    one_scene: bool
    orders: int  # how many states the search for an order visits

    @cached_property
    def moves(self) -> list[Move]:
        """Gives the edits in an order that settles the pair, if possible with no assumption."""
        for assume in (False, True):
            if (moves := self._search(assume)) is not None:
                return moves
        moves, ordered = [], sorted(self.edits, key=lambda each: (each.enters, not each.leaves))
        for at, edit in enumerate(ordered):
            options = self._ways(edit, frozenset(ordered[:at]), _joined(moves), assume=True)
            unknown = SetRelation.INDEPENDENCE
            moves.append(
                min(options, key=lambda e: (not e.projected.entails, e.projected is unknown))
            )
        return moves

    @property
    def relation(self) -> SetRelation:
        return _joined(self.moves)

    @property
    def is_settled(self) -> bool:
        return self.relation.entails or self.relation.excludes

    @property
    def is_certain(self) -> bool:
        return self.is_settled and not (self.text.assumed or any(m.assumes for m in self.moves))

    @cached_property
    def faults(self) -> list[Move]:
        """Gives the edits that keep it from being settled."""
        return [] if self.is_settled else [m for m in self.moves if not m.projected.entails]

    @cached_property
    def unsupported(self) -> set[Word]:
        """Gives the hypothesis's content words that come by an edit that may lose truth."""
        return {
            w for move in self.moves if not move.projected.entails for w in move.edit.new if w.tag
        }

    @cached_property
    def edit_of(self) -> dict[Word, AtomicEdit]:
        own = (each for each in self.edits if each.action is not Action.REARRANGE)
        return {word: each for each in own for word in (*each.old, *each.new)}

    def stands(self, word: Word, done: Done) -> bool:
        """Tells whether a word of either sentence is there as written after these edits."""
        edit = self.edit_of.get(word)
        return not edit or (edit in done) == (word in edit.new)

    def context(self, above: Above, done: Done) -> Above:
        """Gives what has become of some operators, once these edits are made."""
        now = (
            each
            if self.stands(each.word, done)
            else self.pairs[each.word].operators.get(each.scope)
            for each in above
            if each.word in self.pairs or self.stands(each.word, done)
        )
        return tuple(filter(None, now))

    def _search(self, assume: bool) -> list[Move] | None:
        """Gives an order whose join is entailment or exclusion.

        No other join leads back to these.
        """
        relations = (each.lexical.usual if assume else each.lexical.certain for each in self.edits)
        stack: list[tuple[Done, list[Move]]] = [(frozenset(), [])]
        seen: set[tuple[Done, SetRelation]] = set()
        hopeless = SetRelation.INDEPENDENCE in relations
        while stack and len(seen) < self.orders and not hopeless:
            done, moves = stack.pop()
            if len(done) == len(self.edits):
                return moves
            if (done, _joined(moves)) not in seen:
                seen.add((done, _joined(moves)))
                ways = (
                    e
                    for edit in self._next(done)
                    for e in self._ways(edit, done, _joined(moves), assume)
                )
                options = [move for move in ways if move.joined.entails or move.joined.excludes]
                options.sort(key=lambda move: (move.assumes, move.joined.excludes))
                stack += [(done | {move.edit}, [*moves, move]) for move in reversed(options)]
        return None

    def _next(self, done: Done) -> list[AtomicEdit]:
        """Gives the edits that may be made next.

        The edits that need the text's shape come first, and the insertions last.
        """
        left = [each for each in self.edits if each not in done]
        if any(each.leaves and not each.enters for each in left):
            return [each for each in left if not each.enters]
        switching = any(each.enters and each.action is not Action.INSERT for each in left)
        return [each for each in left if not (switching and each.action is Action.INSERT)]

    def _ways(
        self, edit: AtomicEdit, done: Done, before: SetRelation, assume: bool
    ) -> Iterator[Move]:
        """Gives the ways to make an edit now, from the one that assumes least."""
        context = self.context(edit.above[any(each.enters for each in (*done, edit))], done)
        if whole := edit.action is not Action.SUBSTITUTE:
            context = tuple(each for each in context if each.word not in edit.old)
        lexical, found = edit.lexical, set[SetRelation]()
        ways = [(lexical.certain, False), (lexical.certain, True), (lexical.usual, True)]
        for relation, usually in ways if assume else ways[:1]:
            defaults = lexical.defaults if relation is not lexical.certain else ()
            projected, used, usual = self._project(relation, context, usually)
            scenic = usually and self.one_scene and relation.excludes and not whole
            if scenic and not any(each.turns for each in context):
                projected, usual, defaults = relation, (), (*defaults, Default.SCENE)
            # Of another man, the opposite may be true in another event: one guess is enough.
            if projected not in found and not {Scope.EVENT, Scope.BODY} <= {e.scope for e in usual}:
                found.add(projected)
                yield Move(
                    edit, relation, used, projected, join(before, projected), defaults, usual
                )

    def _project(
        self, relation: SetRelation, context: Above, usually: bool
    ) -> tuple[SetRelation, Above, Above]:
        used, usual = list(context), list[Operator]()
        for at, operator in reversed(list(enumerate(context))):
            certain, default = self._projectivities(operator, context[:at])
            weak = certain.project(relation) in (SetRelation.INDEPENDENCE, SetRelation.COVER)
            if usually and weak and default.project(relation) is not certain.project(relation):
                usual.append(operator)
                certain = default
            used[at], relation = operator._replace(certain=certain), certain.project(relation)
        return relation, tuple(used), tuple(usual)

    def _projectivities(
        self, operator: Operator, outer: Above
    ) -> tuple[Projectivity, Projectivity]:
        """Gives an operator's own projectivities, but for two restrictors.

        A description picks out its thing whatever is denied of it. And "every dog barks" gives
        "some dog barks", and "every blue dog barks", but not both at once: there may be no blue
        dog.
        """
        if operator.scope is Scope.RESTRICTOR:
            other = self.pairs.get(operator.word, operator.word).operators.get(Scope.RESTRICTOR)
            if operator.force is Force.EVERY and other and other.force is not Force.EVERY:
                return Projectivity.NON_MONOTONE, Projectivity.NON_MONOTONE
            if operator.force is Force.DEFINITE and any(each.turns for each in outer):
                return Projectivity.NON_MONOTONE, operator.usual
        return operator.certain, operator.usual


def _joined(moves: Sequence[Move]) -> SetRelation:
    return moves[-1].joined if moves else SetRelation.EQUIVALENCE
