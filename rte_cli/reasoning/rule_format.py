"""Reads rules such as `be(subject=Y, attribute=home(of=X)) => locate(object=X, in=Y)`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, NoReturn

from rte_cli.core.errors import RteError, suggest
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.roles import ROLES

RELATIONS = """acl advcl advmod amod appos aux case cc ccomp compound conj cop csubj dep det expl
    fixed flat iobj mark nmod nsubj nummod obj obl parataxis xcomp"""
NAMED = ("NAME", "PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "EVENT", "WORK_OF_ART", "DATE")
TYPES = (*NAMED, "NOUN", "PROPN", "VERB", "ADJ", "NUM")
DEEPEST = 8

_SYMBOL = re.compile(r"<=>|=>|~>|[\w'’.:-]+|\S")
_VARIABLE = re.compile(r"[A-Z]\d*")


class Fragment(NamedTuple):
    """A variable of one of some `types`, or one of some `words`, with its dependents."""

    variable: str
    words: tuple[str, ...]
    types: tuple[str, ...]
    slots: tuple["Slot", ...]

    def labels(self) -> list[str]:
        return [label for slot in self.slots for label in slot.labels]

    def nodes(self) -> Iterator["Fragment"]:
        yield self
        for slot in self.slots:
            yield from slot.filler.nodes()


class Slot(NamedTuple):
    labels: tuple[str, ...]
    filler: Fragment
    optional: bool


class RewriteRule(NamedTuple):
    left: Fragment
    right: Fragment
    equivalence: bool
    text: str
    defeasible: bool


def read_rules(lines: Iterable[tuple[int, str]], name: str, language: str) -> list[RewriteRule]:
    return [
        _Parser(line.partition("#")[0], f"{name}, line {number}", language).rule()
        for number, line in lines
    ]


class _Parser:
    def __init__(self, line: str, place: str, language: str) -> None:
        self.line, self.place = " ".join(line.split()), place
        self.symbols = _SYMBOL.findall(line)[::-1]
        self.prepositions = lexicon(language).members("rule_preposition")

    def rule(self) -> RewriteRule:
        left = self._fragment(0)
        arrow = self._expect("=>", "~>", "<=>")
        right = self._fragment(0)
        if self.symbols:
            self._refuse(f"'{self.symbols[-1]}' follows the end of the rule. Give one rule a line")
        bound = [each.variable for each in left.nodes() if each.variable]
        if repeated := [each for each in bound if bound.count(each) > 1]:
            self._refuse(f"{repeated[0]} stands twice on the left. Rename one")
        if not left.slots:
            self._refuse("the left side needs a dependent, as in sell(object=X)")
        self._check_roles(left)
        if len(right.words) != 1 or not right.slots:
            self._refuse("the right side must be one verb with its roles, as in buy(object=X)")
        if len(set(right.labels())) < len(right.labels()):
            self._refuse("a role stands twice on the right. Write two rules")
        for labels, filler, _ in right.slots:
            if len(labels) > 1 or not is_role(labels[0]):
                self._refuse(f"on the right, '{'|'.join(labels)}' must be one role or preposition")
            if not filler.variable or filler.slots or filler.types:
                self._refuse("each role on the right takes a bare variable, such as X")
            if filler.variable not in bound:
                self._refuse(f"{filler.variable} is on the right only. Use it on the left too")
        return RewriteRule(left, right, arrow == "<=>", self.line, arrow == "~>")

    def _check_roles(self, left: Fragment) -> None:
        """Refuses a rule that mixes a statement's roles with a tree's relations."""
        top = left.labels()
        if any(label in ROLES for each in list(left.nodes())[1:] for label in each.labels()):
            self._refuse("a role stands only at the top. Below it, write a relation such as nsubj")
        if any(label in ROLES for label in top):
            if left.variable:
                self._refuse(f"roles belong to a verb. Name it in place of {left.variable}")
            if not all(map(is_role, top)):
                self._refuse("the left side mixes roles with relations. Use one of the two")

    def _fragment(self, depth: int) -> Fragment:
        if depth > DEEPEST:
            self._refuse(f"brackets nest more than {DEEPEST} deep. Split the rule")
        words, variable, types, slots = self._choices("a word or a variable"), "", [], []
        if any(map(_VARIABLE.fullmatch, words)):
            if len(words) > 1:
                self._refuse("a variable cannot be one of several choices. Write two rules")
            variable = words.pop()
            types = [each.upper() for each in self._choices("a type")] if self._take("/") else []
        for each in types:
            if each not in TYPES:
                self._refuse(f"unknown type '{each}'. The types are {', '.join(TYPES)}")
        more = self._take("(")
        while more:
            labels = tuple(map(self._label, self._choices("a role or a relation")))
            self._expect("=")
            slots.append(Slot(labels, self._fragment(depth + 1), self._take("?")))
            more = self._expect(",", ")") == ","
        lemmas = tuple(each.lower().replace("_", " ") for each in words)
        return Fragment(variable, lemmas, tuple(types), tuple(slots))

    def _label(self, written: str) -> str:
        label = written.lower().replace("_", " ")
        if label in self.prepositions:
            return f"prep:{label}"
        if not is_role(label) and label.partition(":")[0] not in RELATIONS.split():
            hint = suggest(label, [*ROLES, *RELATIONS.split(), *self.prepositions])
            self._refuse(f"unknown role '{written}'. {hint} Write a rare preposition as prep:word")
        return label

    def _choices(self, what: str) -> list[str]:
        found: list[str] = []
        while not found or self._take("|"):
            if not self.symbols or not any(map(str.isalnum, self.symbols[-1])):
                self._miss(what)
            found.append(self.symbols.pop())
        return found

    def _take(self, symbol: str) -> bool:
        return self.symbols[-1:] == [symbol] and bool(self.symbols.pop())

    def _expect(self, *symbols: str) -> str:
        taken = next((each for each in symbols if self._take(each)), "")
        return taken or self._miss(" or ".join(f"'{each}'" for each in symbols))

    def _miss(self, what: str) -> NoReturn:
        where = f"before '{self.symbols[-1]}'" if self.symbols else "at the end"
        self._refuse(
            f"{what} is missing {where}. A rule reads like "
            "sell(object=X, to=Y) => buy(subject=Y, object=X), and a comment starts with #"
        )

    def _refuse(self, fault: str) -> NoReturn:
        raise RteError(f"{self.place}: {fault}.")


def is_role(label: str) -> bool:
    return label in ROLES or (label.startswith("prep:") and label != "prep:")
