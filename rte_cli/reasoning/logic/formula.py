"""Formulas of first-order logic with arithmetic, and with the sizes of sets.

People, events and situations are all *things*. A symbol of our own is spelt `tag:words`, as in
`noun:dog`, and is printed without its tag.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple


class Type(StrEnum):
    """What a term stands for. The last three are the solver's names of sorts."""

    OPERATOR = "operator"
    VARIABLE = "variable"
    LITERAL = "literal"
    TRUTH = "Bool"
    THING = "Thing"
    REAL = "Real"


class Term(NamedTuple):
    """A formula is a term too. The last argument of a binder is its body."""

    symbol: str
    arguments: "tuple[Term, ...]" = ()
    type: Type = Type.OPERATOR


TRUE, FALSE = Term("true"), Term("false")
PLURAL = "mark:plural"  # a thing is spoken of as one of several, or is several
BINDERS = {"forall": "∀", "exists": "∃", "count": "#"}


def atom(symbol: str, *arguments: Term) -> Term:
    return Term(symbol, arguments, Type.TRUTH)


def thing(symbol: str, *arguments: Term) -> Term:
    return Term(symbol, arguments, Type.THING)


def real(symbol: str, *arguments: Term) -> Term:
    return Term(symbol, arguments, Type.REAL)


def number(value: Fraction | int) -> Term:
    return Term(str(value), (), Type.LITERAL)


def variable(name: str) -> Term:
    return Term(name, (), Type.VARIABLE)


def apply(operator: str, *arguments: Term) -> Term:
    """Applies one of SMT-LIB's own operators: =, distinct, <, <=, +, -, *, ite."""
    return Term(operator, arguments)


def all_of(*formulas: Term) -> Term:
    return _joined("and", formulas, TRUE, FALSE)


def any_of(*formulas: Term) -> Term:
    return _joined("or", formulas, FALSE, TRUE)


def negation(formula: Term) -> Term:
    if formula.symbol == "not":
        return formula.arguments[0]
    return FALSE if formula == TRUE else TRUE if formula == FALSE else Term("not", (formula,))


def implies(condition: Term, result: Term) -> Term:
    if condition in (TRUE, FALSE) or result in (TRUE, FALSE):
        return any_of(negation(condition), result)
    return Term("=>", (condition, result))


def exists(variables: Iterable[Term], body: Term) -> Term:
    return _bound("exists", variables, body)


def forall(variables: Iterable[Term], body: Term) -> Term:
    return _bound("forall", variables, body)


def count(counted: Term, body: Term) -> Term:
    """Gives the number of things of which the body holds."""
    return Term("count", (counted, body))


def phrase(words: str, formula: Term) -> Term:
    """Gives the formula, with a note of the words that it translates."""
    note = Term(f"note:{words}", (), Type.LITERAL)  # tagged, or "count" would be an operator
    return TRUE if formula == TRUE else Term("phrase", (note, formula))


def words_of(noted: Term) -> str:
    """Gives the words that `phrase` has noted."""
    return noted.arguments[0].symbol.removeprefix("note:")


def subterms(term: Term) -> Iterator[Term]:
    pending = [term]
    while pending:
        yield (term := pending.pop())
        pending += term.arguments


def symbols(formulas: Iterable[Term]) -> set[str]:
    return {term.symbol for each in formulas for term in subterms(each)}


def free_variables(term: Term) -> set[Term]:
    if term.type is Type.VARIABLE:
        return {term}
    if term.symbol in BINDERS:
        return free_variables(term.arguments[-1]).difference(term.arguments[:-1])
    return set().union(*map(free_variables, term.arguments))


def printed(term: Term, nested: bool = False) -> str:
    """Writes the formula in a textbook's notation: ∀x0 (dog(x0, now) → animal(x0, now))."""
    symbol, arguments, kind = term
    if kind is Type.LITERAL:
        return f"{float(Fraction(symbol)):.12g}"
    if kind is not Type.OPERATOR or not arguments:
        name = symbol.partition(":")[2] or symbol
        name = f"“{name}”" if " " in name else name
        return f"{name}({', '.join(map(printed, arguments))})" if arguments else name
    if symbol == "phrase":
        return printed(arguments[1], nested)
    if symbol in BINDERS:
        names = " ".join(each.symbol for each in arguments[:-1])
        return f"{BINDERS[symbol]}{names} ({printed(arguments[-1])})"
    if symbol == "not":
        return f"¬{printed(arguments[0], True)}"
    if symbol == "ite":
        return "(if {} then {} else {})".format(*map(printed, arguments))
    inner = (printed(each, _operator(each) != symbol or symbol != "and") for each in arguments)
    joined = f" {_SIGNS.get(symbol, symbol)} ".join(inner)
    return f"({joined})" if nested and symbol not in ("=", "<", "<=", "distinct") else joined


_SIGNS = {"and": "∧", "or": "∨", "=>": "→", "<=": "≤", "*": "×", "distinct": "≠"}


def _operator(term: Term) -> str:
    return _operator(term.arguments[1]) if term.symbol == "phrase" else term.symbol


def _joined(operator: str, formulas: Iterable[Term], neutral: Term, decisive: Term) -> Term:
    parts: list[Term] = []
    for each in formulas:
        if each.symbol == decisive.symbol:
            return decisive
        if each.symbol != neutral.symbol:
            parts += each.arguments if each.symbol == operator else [each]
    return Term(operator, tuple(parts)) if len(parts) > 1 else parts[0] if parts else neutral


def _bound(binder: str, variables: Iterable[Term], body: Term) -> Term:
    if not (variables := tuple(variables)) or body in (TRUE, FALSE):
        return body
    return Term(binder, (*variables, body))
