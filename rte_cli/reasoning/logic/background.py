"""Axioms and assumptions about possession, prepositions and tense, for the pairs that use them."""

from itertools import permutations

from rte_cli.reasoning.logic.context import NOW, Common, Symbol, Use
from rte_cli.reasoning.logic.descriptions import OWNED, related
from rte_cli.reasoning.logic.events import MARKS, role
from rte_cli.reasoning.logic.formula import (
    Term,
    all_of,
    any_of,
    apply,
    atom,
    exists,
    forall,
    implies,
    negation,
    symbols,
    thing,
    variable,
)
from rte_cli.reasoning.logic.translation import Forms
from rte_cli.semantics.structure import Tense

_X, _Y, _E, _S = map(variable, "xyes")


def add_axioms(forms: Forms) -> None:
    common, lexicon = forms.common, forms.common.lexicon
    ours, theirs = symbols(each.formula for each in forms.sentences), symbols([forms.given])
    every = (
        ours | theirs | symbols([forms.goal, *(each.formula for each in common.premises.values())])
    )
    _possession(forms, every)
    prepositions = sorted(s.removeprefix("relation:") for s in every if s.startswith("relation:"))
    for each in prepositions:
        for other in prepositions:
            _between_prepositions(common, each, other)
        placing = lexicon.signature("preposition", each) == "circumstance"
        if f"relation:{each}" in theirs and (placing or lexicon.signature("comitative", each)):
            on_event, on_thing = (related(each, host, _Y, _S) for host in (_E, _X))
            takes_part = any_of(role("subject", _E, _X), role("object", _E, _X))
            places = any_of(
                *(related(p, _E, _X, _S) for p in prepositions if p in lexicon.words("origin"))
            )
            alike = implies(takes_part, apply("=", on_event, on_thing))
            holds = forall(
                [_E, _X, _Y, _S], all_of(alike, implies(all_of(places, on_thing), on_event))
            )
            if f"relation:{each}" in ours:
                common.assume(f"“{each} …” holds of an event and of those in it alike", holds)
    for word in forms.hypothesis.words:
        if lexicon.signature("whereabouts", word.lemma) and word.of(_X, _S).symbol in ours:
            holds = implies(all_of(role("subject", _E, _X), word.of(_E, _S)), word.of(_X, _S))
            common.assume(f"who acts “{word.lemma}” is “{word.lemma}”", forall([_E, _X, _S], holds))
    past = thing(f"situation:{Tense.PAST}", NOW)
    if past.symbol in theirs:
        common.assume("what is so now was so before", apply("=", past, NOW), Use.PROOF)


def _between_prepositions(common: Common, first: str, second: str) -> None:
    holds, lexicon = related(first, _X, _Y, _S), common.lexicon

    def add(wording: str, result: Term, is_certain: bool = True) -> None:
        formula = forall([_X, _Y, _S], implies(holds, result))
        (common.state if is_certain else common.assume)(f"if X is “{first}” Y, {wording}", formula)

    forward, back = (
        lexicon.signature("related", ">".join(p)) for p in permutations((first, second))
    )
    if forward.endswith(("forward", "equivalence")) or back.endswith("equivalence"):
        add(f"it is “{second}” Y", related(second, _X, _Y, _S), "~" not in forward + back)
    elif forward == "alternation":
        add(f"it is not “{second}” Y", negation(related(second, _X, _Y, _S)), False)
    if any(lexicon.signature("converse", ">".join(each)) for each in permutations((first, second))):
        add(f"Y is “{second}” X", related(second, _Y, _X, _S))


def _possession(forms: Forms, used: set[str]) -> None:
    common, lexicon = forms.common, forms.common.lexicon
    have = Symbol(lexicon.word("perfect"), "VERB")
    having = all_of(have.of(_E, _S), role("subject", _E, _Y), role("object", _E, _X))
    has = exists([_E], all_of(having, *(atom(mark, _E) for mark in MARKS)))
    owned, of = related(OWNED, _X, _Y, _S), related(lexicon.word("partitive"), _X, _Y, _S)
    if owned.symbol in used:
        common.state("“Y's X” is “the X of Y”", forall([_X, _Y, _S], implies(owned, of)))
    if have.of(_E, _S).symbol not in used:
        return
    if owned.symbol in used:
        common.state("“Y's X” is an X that Y has", forall([_X, _Y, _S], implies(owned, has)))
    if of.symbol in used:
        common.state("an X that Y has is “Y's X”", forall([_X, _Y, _E, _S], implies(having, of)))
    if (with_ := related(lexicon.word("comitative"), _Y, _X, _S)).symbol in used:
        common.assume("“with” means “has”", forall([_X, _Y, _S], apply("=", with_, has)))
