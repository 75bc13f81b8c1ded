"""Two cheap models, which settle most pairs that have no proof before the solver is asked."""

from collections.abc import Callable, Iterable, Sequence

from rte_cli.reasoning.logic.formula import PLURAL, Term, Type

Polarities = set[tuple[str, bool]]
"""Predicates, each with whether it stands unnegated."""


def polarities(formulas: Iterable[Term]) -> Polarities:
    found: Polarities = set()
    pending = [(each, 1) for each in formulas]
    while pending:
        (symbol, arguments, kind), sign = pending.pop()
        if kind is Type.TRUTH:
            found.update([(symbol, sign > 0)] if sign else [(symbol, True), (symbol, False)])
        elif symbol == "not":
            pending.append((arguments[0], -sign))
            continue
        elif symbol == "=>":
            pending += [(arguments[0], -sign), (arguments[1], sign)]
            continue
        elif symbol == "count":  # its axioms say that the members of a large set are several
            found.add((PLURAL, True))
        inner = sign if symbol in _UPWARD else 0
        pending += [
            (each, inner) for each in arguments if each.arguments or each.type is Type.TRUTH
        ]
    return found


_UPWARD = frozenset({"and", "or", "forall", "exists", "phrase"})


def is_harmless(claim: Term, others: Polarities) -> bool:
    """Tells whether the claim can be added to any consistent formulas that have these polarities.

    A predicate that is never negated may as well be true of everything, and one that is always
    negated false of everything. If that makes the claim true, it clashes with nothing.
    """
    every = others | polarities([claim])

    def pure(term: Term) -> bool | None:
        if term.type is not Type.TRUTH:
            return None
        can_fail, can_hold = (term.symbol, False) in every, (term.symbol, True) in every
        return None if can_fail and can_hold else can_hold

    return _value(claim, pure) is True


def agree(claim: Term, others: Sequence[Term]) -> bool:
    """Tells whether nothing in the formulas denies anything, so that no refutation can be found.

    That is so if they hold where every predicate is true, and all their numerals are the same.
    """
    numerals: set[Term] = set()
    has_distinct = any(
        each.symbol == "distinct" and each.arguments[0].symbol.startswith("name:")
        for each in others
    )

    def granted(term: Term) -> bool | None:
        symbol, arguments, kind = term
        if kind is Type.TRUTH or arguments[0].type in (Type.THING, Type.VARIABLE):
            return True if symbol != "=" or not has_distinct else None
        size, value = arguments[:: 1 if symbol == "=" else -1][:2]
        numerals.add(value)
        is_numeral = size.symbol == "count" and value.type is Type.LITERAL and len(numerals) < 2
        return True if is_numeral and _value(size.arguments[1], granted) else None

    return all(_value(each, granted) for each in (claim, *others))


def _value(term: Term, known: Callable[[Term], bool | None]) -> bool | None:
    """Gives one of Kleene's three truth values. An atom has one value for all its arguments."""
    symbol, arguments, _ = term
    if symbol in ("and", "or"):
        decisive = symbol == "or"
        values: set[bool | None] = set()
        for each in arguments:
            if (value := _value(each, known)) is decisive:
                return decisive
            values.add(value)
        return None if None in values else not decisive
    if symbol in _UPWARD:
        return _value(arguments[-1], known)
    if symbol == "not":
        return None if (value := _value(arguments[0], known)) is None else not value
    if symbol == "=>":
        return _value(Term("or", (Term("not", arguments[:1]), arguments[1])), known)
    if symbol == "=" and arguments[0].type is Type.TRUTH:
        first, second = (_value(each, known) for each in arguments)
        return None if first is None or second is None else first == second
    return symbol == "true" if symbol in ("true", "false") else known(term)
