"""Z3, bounded by steps and never by the clock, so that a rerun gives the same answers."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

SORTS = "(declare-sort Thing 0)"


class Solver:
    """Z3 for one pair. Its search depends on all that it has seen, so pairs do not share one."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.gave_up = False  # on the last question

    def load(self, script: str) -> None:
        """Starts on a new problem, whose parts are switched on by name."""
        import z3

        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("rlimit", self.steps)
        self._solver.from_string(SORTS + script)
        self._switches: dict[str, Any] = {}

    def core(self, names: Sequence[str]) -> Collection[str] | None:
        """Gives some switches that cannot all be on. None means that all can, or Z3 gave up."""
        import z3

        for each in names:
            if each not in self._switches:
                self._switches[each] = z3.Bool(each, self._context)
        switches = (z3.Ast * len(names))(*(self._switches[each].ast for each in names))
        # `Solver.check` spends longer on converting its arguments than Z3 does on most problems.
        context, solver = self._context.ref(), self._solver.solver
        answer = z3.Z3_solver_check_assumptions(context, solver, len(names), switches)
        self.gave_up = answer == z3.Z3_L_UNDEF
        if answer != z3.Z3_L_FALSE:
            return None
        return {each.sexpr() for each in self._solver.unsat_core()}

    def smallest(self, names: Sequence[str], core: Collection[str]) -> list[str]:
        """Shrinks a core, by switching off in order each that the clash can do without."""
        kept = list(names)
        for each in names:
            rest = [other for other in kept if other != each]
            if (smaller := self.core(rest) if each in core else core) is not None:
                kept, core = rest, smaller
        return kept

    @cached_property
    def _context(self) -> Any:
        import z3

        return z3.Context()
