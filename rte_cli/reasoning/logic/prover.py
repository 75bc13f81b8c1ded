"""Asks the solver for a proof, then for a refutation, and keeps the premises that it needed.

The text entails the hypothesis if text, axioms and the negated hypothesis are unsatisfiable. It
contradicts it if text, axioms and the hypothesis are. Nothing follows from a text that contradicts
itself, and assumptions that contradict the text are given up.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rte_cli.core.labels import Label
from rte_cli.reasoning.logic import shortcuts
from rte_cli.reasoning.logic.context import Premise, Standing, Use
from rte_cli.reasoning.logic.formula import TRUE, Term, negation, subterms, words_of
from rte_cli.reasoning.logic.smt import Writer
from rte_cli.reasoning.logic.solver import SORTS, Solver

_CLAIM = "claim"
_ORDER = list(Standing)  # in which premises are left out of a proof: assumptions first
_MOST_WITHDRAWN = 4
_KNOWN = Premise(Standing.ASSUMPTION, "what is true in any case follows from any text", TRUE)


class Attempt(NamedTuple):
    relation: Label = Label.UNKNOWN
    used: Sequence[Premise] = ()  # of a proof or a refutation
    failing: Sequence[str] = ()  # phrases, of which one is false in any counter-model
    is_inconsistent: bool = False  # the text contradicts itself
    gave_up: bool = False


def prove(premises: Sequence[Premise], goal: Term, given: Term, steps: int) -> Attempt:
    """Seeks a proof of the goal, and a refutation of what is given.

    What needs no assumption comes first, and among equals a proof before a refutation.
    """
    premises, solver = sorted(premises, key=lambda each: _ORDER.index(each.role)), Solver(steps)
    proving = [each for each in premises if Use.PROOF in each.use]
    supported = shortcuts.polarities(each.formula for each in proving)
    is_hopeless = shortcuts.is_harmless(negation(goal), supported)
    proof = Attempt() if is_hopeless else _clash(proving, negation(goal), Label.ENTAILMENT, solver)
    if proof.is_inconsistent or (proof.relation is not Label.UNKNOWN and not _assumes(proof)):
        return proof
    refuting = [each for each in premises if Use.REFUTATION in each.use]
    if not shortcuts.agree(given, [each.formula for each in refuting]):
        refutation = _clash(refuting, given, Label.CONTRADICTION, solver)
        refuted = refutation.relation is not Label.UNKNOWN
        if refuted and (proof.relation is Label.UNKNOWN or not _assumes(refutation)):
            return refutation
    if proof.relation is not Label.UNKNOWN or proof.gave_up:
        return proof
    if is_hopeless:
        return Attempt(failing=_unsupported(goal, supported))
    return Attempt(failing=_failing(proving, negation(goal), solver))


def script(premises: Sequence[Premise], claim: Term) -> str:
    """Writes a problem that any solver of SMT-LIB reads."""
    writer = Writer()
    parts = [*((f"{p.role}: {p.wording}", p.formula) for p in premises), ("the claim", claim)]
    lines = [f"; {' '.join(note.split())}\n(assert {writer.write(each)})" for note, each in parts]
    return "\n".join(["(set-logic ALL)", SORTS, writer.preamble(), *lines, "(check-sat)\n"])


def _assumes(result: Attempt) -> bool:
    return any(each.role is Standing.ASSUMPTION for each in result.used)


def _clash(premises: Sequence[Premise], claim: Term, relation: Label, solver: Solver) -> Attempt:
    writer = Writer()
    named = {f"premise{index}": each for index, each in enumerate(premises)}
    formulas = {name: each.formula for name, each in named.items()} | {_CLAIM: claim}
    lines = [f"(assert (=> {writer.declare(n)} {writer.write(f)}))" for n, f in formulas.items()]
    solver.load("\n".join([writer.preamble(), *lines]))
    for _ in range(_MOST_WITHDRAWN):
        if (core := solver.core([*named, _CLAIM])) is None:
            break
        used = solver.smallest([*named, _CLAIM], core)
        if not (fault := _fault(solver, named, used, relation)):
            needed = [named[each] for each in used[:-1]]
            known = {each.role for each in needed} == {Standing.AXIOM}  # as in "cats are animals"
            return Attempt(relation, needed + [_KNOWN] * known)
        if not (doubted := _with_role(named, fault, Standing.ASSUMPTION)):
            return Attempt(is_inconsistent=_CLAIM not in fault)
        del named[doubted[-1]]
    return Attempt(gave_up=solver.gave_up)


def _with_role(named: dict[str, Premise], names: Iterable[str], *roles: Standing) -> list[str]:
    return [each for each in names if each in named and named[each].role in roles]


def _fault(
    solver: Solver, named: dict[str, Premise], used: list[str], relation: Label
) -> list[str]:
    """Gives premises that clash without the claim, or with it but without the text, if any do."""
    assumed = _with_role(named, used, Standing.ASSUMPTION)
    needs_no_text = not _with_role(named, used, Standing.SENTENCE)
    if _CLAIM not in used or (needs_no_text and (assumed or relation is Label.CONTRADICTION)):
        return used
    held = [*assumed, *_with_role(named, named, Standing.AXIOM, Standing.SENTENCE)]
    core = solver.core(held) if held != used[:-1] else None
    return [] if core is None else solver.smallest(held, core)


def _unsupported(goal: Term, supported: shortcuts.Polarities) -> list[str]:
    """Gives the innermost phrases of the goal that nothing can make true."""
    failing = [
        each
        for each in subterms(goal)
        if each.symbol == "phrase" and shortcuts.is_harmless(negation(each), supported)
    ]
    inner = [e for e in failing if not any(t in failing for t in subterms(e.arguments[1]))]
    return list(dict.fromkeys(words_of(each) for each in reversed(inner)))


def _failing(premises: Sequence[Premise], claim: Term, solver: Solver) -> list[str]:
    """Gives the fewest phrases that would let the proof through if they held of everything."""
    writer = Writer()
    writer.phrases = {}
    formulas = [claim, *(each.formula for each in premises)]
    lines = [f"(assert {writer.write(each, 1)})" for each in formulas]
    words = {switch: each for each, switch in writer.phrases.items()}
    solver.load("\n".join([writer.preamble(), *lines]))
    core = solver.core(list(words))
    return [] if core is None else [words[each] for each in solver.smallest(list(words), core)]
