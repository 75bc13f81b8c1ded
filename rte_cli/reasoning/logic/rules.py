"""Rules such as `sell(subject=X, object=Y, to=Z) => buy(subject=Z, object=Y)` as axioms.

A rule is used if its words are those of the pair, or lead to them by one more rule. The logical
form has no dependency relations, so a choice such as `compound` in a rule never matches.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rte_cli.reasoning.logic.context import NOW, Symbol
from rte_cli.reasoning.logic.descriptions import OWNED, related
from rte_cli.reasoning.logic.events import INTRANSITIVE, MARKS, role
from rte_cli.reasoning.logic.formula import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    apply,
    atom,
    exists,
    forall,
    free_variables,
    implies,
    symbols,
    variable,
)
from rte_cli.reasoning.logic.referents import name
from rte_cli.reasoning.logic.times import time_of
from rte_cli.reasoning.logic.translation import Forms
from rte_cli.reasoning.rule_format import NAMED, Fragment, RewriteRule, Slot

_E, _F, _S, _Z = map(variable, "efsz")
_BE = "be"
_ROLES = ("subject", "object", "indirect")


class Arrow(NamedTuple):
    """A rule in one direction."""

    left: Fragment
    right: Fragment
    text: str
    is_certain: bool


def arrows(rules: Iterable[RewriteRule], are_trusted: bool) -> Iterator[Arrow]:
    for rule in rules:
        if rule.left.words and any(each in _ROLES for each in rule.left.labels()):
            certain = are_trusted and not rule.defeasible
            yield Arrow(rule.left, rule.right, rule.text, certain)
            if rule.equivalence:
                yield Arrow(rule.right, rule.left, rule.text, certain)


def add_axioms(forms: Forms, every: Iterable[Arrow]) -> None:
    ours, theirs = ({w.lemma for w in m.words} | {_BE} for m in (forms.text, forms.hypothesis))
    words = ours | theirs
    first = [
        each for each in every if _has_words(each.left, words) or _has_words(each.right, words)
    ]
    reached = words | {w for a in first if _has_words(a.left, words) for w in a.right.words}
    leading = words | {w for a in first if _has_words(a.right, words) for w in a.left.words}
    by_text: dict[tuple[str, bool], list[Term]] = {}
    for each in first:
        if not (_has_words(each.left, reached) and _has_words(each.right, leading)):
            continue
        if _is_plain(each.left) and _is_plain(each.right):
            continue
        # A rule back to the text's words would chase its own results, and helps only in a denial.
        backward = forms.common.denies and _links(each, theirs, ours)
        if each.is_certain or backward or _links(each, ours, theirs):
            by_text.setdefault((each.text, each.is_certain), []).append(_axiom(each, forms))
    for (text, certain), axioms in by_text.items():
        if (formula := all_of(*axioms)) != TRUE:
            add = forms.common.state if certain else forms.common.assume
            add(f"the rule {text} holds" if not certain else f"the rule {text}", formula)


def _has_words(fragment: Fragment, words: set[str]) -> bool:
    own = not fragment.words or not words.isdisjoint(fragment.words)
    return own and all(each.optional or _has_words(each.filler, words) for each in fragment.slots)


def _is_plain(fragment: Fragment) -> bool:
    return {word for each in fragment.nodes() for word in each.words} == {_BE}


def _links(arrow: Arrow, ours: set[str], theirs: set[str]) -> bool:
    """Tells whether a rule leads from one member's words to words that only the other has."""
    new = (
        _is_plain(arrow.right)
        or not _has_words(arrow.right, ours)
        or set(arrow.right.words) <= set(arrow.left.words)
    )
    return new and _has_words(arrow.left, ours) and _has_words(arrow.right, theirs)


def _axiom(arrow: Arrow, forms: Forms) -> Term:
    """Gives a rule as a formula.

    An optional role is carried over where it is filled, and so are the place and the time.
    """
    left, right = arrow.left, arrow.right
    needed = [each for each in left.slots if not each.optional]
    condition = _clause(left, needed, _E, forms)
    known = free_variables(condition)
    sure = [each for each in right.slots if _variables(each.filler) <= known]
    results = [_clause(right._replace(words=right.words[:1]), sure, _F, forms, is_result=True)]
    if FALSE in (condition, *results):
        return TRUE
    for slot in (
        each for each in left.slots if each.optional and _BE not in left.words + right.words
    ):
        for later in right.slots:
            if later not in sure and later.filler.variable == slot.filler.variable:
                carried = implies(_slot(slot, _E, forms), _slot(later, _F, forms, is_result=True))
                results.append(forall(_variables(slot.filler), carried))
    if _E in known and _F in free_variables(results[0]):
        named, used = {*left.labels(), *right.labels()}, symbols([forms.given])
        for each in forms.common.lexicon.words("origin"):
            if f"prep:{each}" not in named and related(each, _E, _Z, NOW).symbol in used:
                carried = implies(related(each, _E, _Z, NOW), related(each, _F, _Z, NOW))
                results.append(forall([_Z], carried))
        results.append(apply("=", time_of(_E), time_of(_F)))
    result = exists([_F], all_of(*results))
    return forall(sorted(free_variables(implies(condition, result))), implies(condition, result))


def _variables(fragment: Fragment) -> set[Term]:
    return {variable(f"v{each.variable}") for each in fragment.nodes() if each.variable}


def _clause(
    top: Fragment, slots: list[Slot], e: Term, forms: Forms, is_result: bool = False
) -> Term:
    if _BE not in top.words:
        marks = [*MARKS, *[INTRANSITIVE] * ("object" not in top.labels())] if is_result else []
        verb = any_of(*(Symbol(each, "VERB").of(e, _S) for each in top.words))
        filled = (_slot(each, e, forms, is_result) for each in slots)
        return all_of(verb, *filled, *(atom(mark, e) for mark in marks))
    subject = next((each.filler for each in slots if "subject" in each.labels), None)
    if not subject or not subject.variable or len(slots) < 2:
        return FALSE
    x, parts = variable(f"v{subject.variable}"), []
    for each in slots:
        if each.filler is subject or "attribute" in each.labels:
            named = each.filler is not subject and each.filler.variable
            parts.append(FALSE if named else _thing(each.filler, x, forms, is_result, _S))
        else:
            parts.append(_slot(each, x, forms, is_result, _S))
    return all_of(*parts)


def _slot(slot: Slot, host: Term, forms: Forms, is_result: bool = False, where: Term = NOW) -> Term:
    y = variable(f"v{slot.filler.variable or host.symbol}")
    links = []
    for label in slot.labels[: 1 if is_result else None]:
        if label in _ROLES:
            links.append(role(label, host, y))
        elif label.startswith("prep:") or label == "nmod:poss":
            preposition = label.removeprefix("prep:") if label != "nmod:poss" else OWNED
            links.append(related(preposition, host, y, where))
    filled = all_of(any_of(*links), _thing(slot.filler, y, forms, is_result, NOW))
    return filled if slot.filler.variable else exists([y], filled)


def _thing(fragment: Fragment, x: Term, forms: Forms, is_result: bool, where: Term) -> Term:
    words = fragment.words[: 1 if is_result else None]
    vocabulary = [*forms.text.words, *forms.hypothesis.words]
    known = [each for each in vocabulary if each.lemma in words and not each.relative]
    parts = [any_of(*(each.of(x, where) for each in known))] if words else []
    if not is_result and fragment.types and set(fragment.types) <= set(NAMED):
        names = forms.hypothesis.names | forms.text.names
        fitting = (
            w for w, n in names.items() if n.entity in fragment.types or "NAME" in fragment.types
        )
        parts.append(any_of(*(apply("=", x, name(each)) for each in fitting)))
    slots = (each for each in fragment.slots if not each.optional)
    return all_of(*parts, *(_slot(each, x, forms, is_result, where) for each in slots))
