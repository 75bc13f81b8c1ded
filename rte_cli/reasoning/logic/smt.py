"""Formulas in SMT-LIB, the language that theorem provers share.

First-order logic cannot count. So each counted set gets an integer, its size, with axioms that tie
the size to the set's members and to the sizes of the other sets.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from urllib.parse import quote

from rte_cli.reasoning.logic.formula import PLURAL, Term, Type, free_variables, words_of

MOST_SETS = 8  # whose sizes are compared with each other


class Writer:
    """Writes formulas, and collects the declarations that must come before them."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self.phrases: dict[str, str] | None = (
            None  # if set, each phrase gets a switch that waives it
        )
        self._sets: dict[Term, tuple[int, list[str]]] = {}

    def write(self, term: Term, sign: int = 0) -> str:
        """Writes a term whose place has the polarity `sign`.

        Only a negated phrase can be waived.
        """
        symbol, arguments, kind = term
        if kind is Type.VARIABLE:
            return symbol
        if kind is Type.LITERAL:
            return _numeral(symbol)
        if kind is not Type.OPERATOR:
            name = _name(f"{symbol}/{len(arguments)}")
            if name not in self.declarations:
                sorts = " ".join(map(_sort, arguments))
                self.declarations[name] = f"(declare-fun {name} ({sorts}) {kind})"
            return f"({name} {' '.join(map(self.write, arguments))})" if arguments else name
        if symbol == "phrase":
            return self._phrase(words_of(term), arguments[1], sign)
        if symbol == "count":
            return self._count(term)
        if symbol in ("forall", "exists"):
            names = _sorted_variables([each.symbol for each in arguments[:-1]])
            return f"({symbol} ({names}) {self.write(arguments[-1], sign)})"
        signs = _SIGNS.get(symbol) or [int(symbol in ("and", "or"))] * len(arguments)
        parts = (self.write(each, sign * own) for each, own in zip(arguments, signs, strict=True))
        return f"({symbol} {' '.join(parts)})" if arguments else symbol

    def declare(self, name: str) -> str:
        """Declares a truth value of that name."""
        self.declarations[name] = f"(declare-const {name} Bool)"
        return name

    def preamble(self) -> str:
        """Gives the declarations and the axioms of counting, for all that has been written."""
        axioms = [f"(assert {each})" for each in self._counting()]
        return "\n".join([*self.declarations.values(), *axioms])

    def _phrase(self, words: str, formula: Term, sign: int) -> str:
        if self.phrases is None or sign >= 0:
            return self.write(formula, sign)
        switch = self.declare(self.phrases.setdefault(words, f"waived{len(self.phrases)}"))
        return f"(or {switch} {self.write(formula, sign)})"

    def _count(self, term: Term) -> str:
        if term not in self._sets:
            counted, body = term.arguments
            written, free = self.write(body), sorted(v.symbol for v in free_variables(term))
            self._sets[term] = index, _ = len(self._sets), free
            parameters = _sorted_variables([*free, counted.symbol])
            self.declarations[f"set{index}"] = (
                f"(define-fun set{index} ({parameters}) Bool {written})\n"
                f"(declare-fun size{index} ({' '.join(['Thing'] * len(free))}) Int)"
            )
        index, free = self._sets[term]
        return f"(to_real {_call(f'size{index}', free)})"

    def _counting(self) -> Iterator[str]:
        plural = _name(f"{PLURAL}/1")
        sets = [
            (index, [f"p{index}.{n}" for n in range(len(free))])
            for index, free in self._sets.values()
        ]
        for index, free in sets:
            size = _call(f"size{index}", free)
            x, y = (_call(f"set{index}", [*free, each]) for each in "xy")
            facts = [
                f"(<= 0 {size})",
                f"(= (<= 1 {size}) (exists ((x Thing)) {x}))",
                f"(= (<= 2 {size}) (exists ((x Thing) (y Thing)) (and {x} {y} (distinct x y))))",
            ]
            if plural in self.declarations:
                facts.append(f"(=> (<= 2 {size}) (forall ((x Thing)) (=> {x} ({plural} x))))")
            yield from (_for_all(free, each) for each in facts)
        for (i, first), (j, second) in permutations(sets[:MOST_SETS], 2):
            members = f"(=> {_call(f'set{i}', [*first, 'x'])} {_call(f'set{j}', [*second, 'x'])})"
            sizes = f"(<= {_call(f'size{i}', first)} {_call(f'size{j}', second)})"
            yield _for_all([*first, *second], f"(=> (forall ((x Thing)) {members}) {sizes})")


_SIGNS = {"not": [-1], "=>": [-1, 1]}


@lru_cache(2**14)
def _name(symbol: str) -> str:
    """Gives a symbol's name in SMT-LIB. Bars are escaped, so a user's words cannot end it early."""
    return f"|{quote(symbol, safe=_LEGIBLE)}|"


_LEGIBLE = " :,'$?/"


def _sort(term: Term) -> str:
    if term.symbol == "ite":
        return _sort(term.arguments[1])
    return Type.THING if term.type in (Type.THING, Type.VARIABLE) else Type.REAL


def _numeral(symbol: str) -> str:
    value = Fraction(symbol)
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


def _sorted_variables(names: list[str]) -> str:
    return " ".join(f"({each} Thing)" for each in names)


def _call(function: str, arguments: list[str]) -> str:
    return f"({function} {' '.join(arguments)})" if arguments else function


def _for_all(names: list[str], body: str) -> str:
    return f"(forall ({_sorted_variables(names)}) {body})" if names else body
