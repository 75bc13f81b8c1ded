"""The edits that turn a clause of the text into the hypothesis.

Words are deleted from the text's shape, and inserted into the hypothesis's. So every sentence on
the way is one of the two with some words left out or replaced, and its operators are known.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import reduce
from itertools import pairwise

from rte_cli.core.semantics import Projectivity
from rte_cli.core.semantics import SetRelation as R
from rte_cli.reasoning.natural_logic.deletions import Deletion, Side
from rte_cli.reasoning.natural_logic.pairing import Pairs
from rte_cli.reasoning.natural_logic.quantifiers import Quantifier, determiners
from rte_cli.reasoning.natural_logic.relations import SAME, Default, Lexical, Warrant
from rte_cli.reasoning.natural_logic.starts import MarkedTree, position
from rte_cli.reasoning.natural_logic.substitutions import WordRelations
from rte_cli.semantics.structure import Argument, Force, Kind
from rte_cli.semantics.words import Above, Operator, Role, Scope, Word

_CORE = {Role.SUBJECT, Role.OBJECT}
_SWAPPED = {Role.SUBJECT: Role.STANDARD, Role.STANDARD: Role.SUBJECT}
_SAME_SCOPE = Lexical.assuming(R.EQUIVALENCE, Warrant.ORDER, Default.SCOPE)


class Action(StrEnum):
    DELETE = auto()
    SUBSTITUTE = auto()
    REARRANGE = auto()  # the words that both have take the hypothesis's order and structure
    INSERT = auto()


@dataclass(frozen=True, eq=False)
class AtomicEdit:
    action: Action
    old: tuple[Word, ...]
    new: tuple[Word, ...]
    lexical: Lexical
    above: tuple[Above, Above]  # its context in the text's shape, and in the hypothesis's
    leaves: bool = False  # it must be made while the sentence has the text's shape
    enters: bool = False  # it gives the sentence the hypothesis's shape


def edits(
    text: MarkedTree, hypothesis: MarkedTree, pairs: Pairs, known: WordRelations
) -> list[AtomicEdit]:
    """Gives the edits from a clause of the text to the hypothesis.

    An insertion is a deletion from the hypothesis, turned round.
    """
    ours, theirs = Side(text, pairs, known), Side(hypothesis, pairs, known)
    substitutions = [e for old in ours.kept if (e := _substitution(old, pairs, known))]
    taken = {word for each in substitutions for word in (*each.old, *each.new)}
    deleted, inserted = (
        [d for d in e.deletions() if d.words[0] not in taken] for e in (ours, theirs)
    )
    return [
        *(AtomicEdit(Action.DELETE, e.words, (), e.lexical, (e.above, ()), True) for e in deleted),
        *substitutions,
        *_rearrangement(ours, theirs),
        *(
            AtomicEdit(Action.INSERT, (), e.words, _brought(e), ((), e.above), False, True)
            for e in inserted
        ),
    ]


def _brought(deletion: Deletion) -> Lexical:
    """Gives the relation of an insertion.

    Words such as "her car" and "again" take something for granted, wherever they stand.
    """
    lexical = deletion.lexical.converse
    if lexical.warrants == (Warrant.DISJUNCT,) and not any(each.turns for each in deletion.above):
        return Lexical.assuming(lexical.usual, Warrant.DISJUNCT, Default.INCLUSIVE)
    for word in deletion.words:
        if (
            word.role is Role.FOCUS
            or word.is_a("additive")
            or (word.tag == "NOUN" and word.is_definite)
        ):
            return Lexical.assuming(R.EQUIVALENCE, lexical.warrants[0], Default.GRANTED).then(
                lexical
            )
    return lexical


def _substitution(old: Word, pairs: Pairs, known: WordRelations) -> AtomicEdit | None:
    new, turned = pairs[old], _is_turned(old, pairs)
    lexical, above = known.substitution(old, new, turned), (_around(old), _around(new))
    ours, theirs = _negator(old, pairs), _negator(new, pairs)
    if lexical != SAME and len(ours) != len(theirs):  # "not every" is "some ... not"
        both = determiners(Quantifier.of(old, bool(ours)), Quantifier.of(new, bool(theirs)))
        if both.usual.entails or both.usual.excludes:
            return AtomicEdit(
                Action.SUBSTITUTE, (old, *ours), (new, *theirs), both, above, True, True
            )
    if standard := _lost_standard(old, new, pairs):  # "more games than Bo" are some games
        lexical = Lexical.known(R.FORWARD, Warrant.QUANTITY).then(
            determiners(Quantifier(Force.SOME), Quantifier.of(new, False))
        )
        return AtomicEdit(Action.SUBSTITUTE, (old, *standard), (new,), lexical, above, True)
    unwritten = old.role is Role.DETERMINER and not (old.tokens or new.tokens)
    if lexical == SAME or (unwritten and lexical.certain is R.EQUIVALENCE):
        turns = [
            {s: o.usual.monotonicity for s, o in e.operators.items() if o.turns} for e in (old, new)
        ]
        if all(turns[0].get(s) == turns[1].get(s) for s in old.operators if s in new.operators):
            return None
        lexical = _SAME_SCOPE
    switches = turned or bool(
        old.clause and new.clause and old.clause.passive != new.clause.passive
    )
    leaves, enters = (
        switches or not _weighty(a) <= b.operators.keys() for a, b in ((old, new), (new, old))
    )
    return AtomicEdit(Action.SUBSTITUTE, (old,), (new,), lexical, above, leaves, enters)


def _lost_standard(old: Word, new: Word, pairs: Pairs) -> list[Word]:
    """Gives the words after the "than" of a determiner "more", if the hypothesis has none."""
    noun = old.host.nominal if old.role is Role.DETERMINER is new.role else None
    if not (noun and noun.determiner.comparison and noun.determiner.comparison.relation == ">"):
        return []
    words = [w for each in old.host.children if each.role is Role.STANDARD for w in each.below()]
    return [] if any(each in pairs for each in words) else words


def _around(word: Word) -> Above:
    """Gives the context of a substitution.

    A comparative is replaced as a whole, and so is outside its own scope.
    """
    return tuple(o for o in word.above if o.word is not word or o.scope is not Scope.STANDARD)


def _weighty(word: Word) -> set[Scope]:
    """Gives the scopes of its operators that do not plainly pass containment on."""
    return {
        s for s, o in word.operators.items() if o.turns or o.certain is Projectivity.NON_MONOTONE
    }


def _negator(determiner: Word, pairs: Pairs) -> tuple[Word, ...]:
    """Gives the "not" right under a subject's determiner, if only this sentence has it."""
    body, verb = (
        determiner.operators.get(Scope.BODY),
        determiner.parent and determiner.parent.parent,
    )
    if (
        determiner.role is not Role.DETERMINER
        or not (body and verb)
        or body.force is Force.DEFINITE
    ):
        return ()
    negators = (each for each in verb.children if each.role is Role.NEGATION and each not in pairs)
    return tuple(e for e in negators if e.above[-1:] == (body,) and e.is_a("plain_negator"))


def _is_turned(word: Word | None, pairs: Pairs) -> bool:
    """Tells whether the two things compared have changed places, and neither has a scope."""
    compared = [each for each in word.children if each.role in _SWAPPED] if word else []
    return len(compared) == 2 and all(
        each.is_definite
        and each in pairs
        and pairs[each].role is _SWAPPED[each.role]
        and pairs[each].parent is pairs.get(word or each)
        for each in compared
    )


def _rearrangement(ours: Side, theirs: Side) -> Iterator[AtomicEdit]:
    """Gives one edit, if the words that stay differ in their order, places or scopes."""
    positions = (
        position(ours.pairs[old]) for old in ours.kept if old.tokens and ours.pairs[old].tokens
    )
    in_order = all(first < second for first, second in pairwise(positions))
    changes = {old: _change(old, ours, theirs, in_order) for old in ours.kept}
    moved = tuple(old for old, change in changes.items() if change != SAME)
    if moved or not in_order:
        same = SAME if moved else Lexical.known(R.EQUIVALENCE, Warrant.ORDER)
        lexical, news = (
            reduce(Lexical.then, changes.values(), same),
            map(ours.pairs.__getitem__, moved),
        )
        yield AtomicEdit(Action.REARRANGE, moved, tuple(news), lexical, ((), ()), False, True)


def _change(old: Word, ours: Side, theirs: Side, in_order: bool) -> Lexical:
    """Gives the relation of a word's move to its place in the hypothesis.

    Words in the same order should have the same structure, but parses vary.
    """
    pairs = ours.pairs
    new = pairs[old]
    place, other = ours.place(old), theirs.place(new)
    if old.role in _SWAPPED and _is_turned(old.parent, pairs):
        return SAME
    if Role.UNREAD in (old.role, new.role) and not in_order:
        return Lexical.unrelated(Warrant.UNREAD)
    if place and other and (place[0] and pairs[place[0]]) is other[0]:
        clauses = (each.clause for each in (place[0], other[0]) if each and each.clause)
        kinds = {(each.kind, each.passive) for each in clauses if len(each.arguments) == 1}
        stative = (
            old.is_subject
            and new.is_subject
            and kinds == {(Kind.PROPERTY, False), (Kind.VERB, True)}
        )
        if place[1] is other[1] or stative:  # "is open" and "is closed"
            free = old.tag in ("PROPN", "PRON") or (
                old.role is Role.DETERMINER and not _has_scope(old.operators[Scope.BODY])
            )
            same = free or {pairs[each] for each in _scoping(old, pairs)} == _scoping(new, pairs)
            return SAME if same else _SAME_SCOPE
    mobile = isinstance(old.link, Argument) and isinstance(new.link, Argument)
    if {old.role, new.role} <= _CORE or not (in_order or mobile):
        return Lexical.unrelated(Warrant.ROLES)
    return Lexical.assuming(R.EQUIVALENCE, Warrant.ROLES, Default.ATTACHMENT)


def _scoping(word: Word, pairs: Pairs) -> set[Word]:
    """Gives the words above this one that stay, and whose scope matters in either sentence."""
    kept = (each for each in word.above if each.word in pairs and not _is_turned(each.word, pairs))
    both = ((each, pairs[each.word].operators.get(each.scope)) for each in kept)
    return {own.word for own, other in both if other and (_has_scope(own) or _has_scope(other))}


def _has_scope(operator: Operator) -> bool:
    existential = operator.force in (None, Force.SOME, Force.DEFINITE, Force.SEVERAL, Force.NUMBER)
    return operator.turns or operator.scope is Scope.CLAUSE or not existential
