"""Covers the hypothesis with statements that the text entails, and gives SLIM's verdict."""

from collections.abc import Iterator

from rte_cli.core.alignment import Alignment
from rte_cli.core.labels import Label
from rte_cli.reasoning.slim.arguments import CONTRADICTS, ENTAILS, OPEN
from rte_cli.reasoning.slim.comparator import Comparator, Comparison
from rte_cli.reasoning.slim.statement import Statement
from rte_cli.reasoning.slim.steps import Limit, Uncompared, Uncovered, steps_of
from rte_cli.reasoning.verdict import ProofStep, Verdict

LENIENCE = "what the statements leave out, such as tense and scope, does not matter"
"""What every result of SLIM assumes, which is why none is a proof."""

_LISTED = 3  # statements of each side that a failed search shows


class Cover:
    """The best comparison so far for each statement of the hypothesis."""

    def __init__(self, comparator: Comparator, clauses: list[Statement]) -> None:
        """Starts with nothing covered. `clauses` are the hypothesis's, before any operator."""
        self.comparator, self.clauses = comparator, clauses
        verbs = (token for each in comparator.hypothesis.frames["clause"] for token in each.tokens)
        self.needed = {*comparator.needed, *verbs}
        self.best: dict[Statement, Comparison] = {}

    def try_all(self, statements: list[Statement], goal: Statement) -> None:
        known = self.best.get(goal)
        for statement in statements:
            if known and known.verdict == ENTAILS:
                return
            if self.comparator.predicate(statement, goal):
                if self.comparator.is_exhausted():
                    return
                comparison = self.comparator.compare(statement, goal)
                if not known or _rank(comparison) > _rank(known):
                    known = self.best[goal] = comparison

    def is_complete(self) -> bool:
        return self._covered(ENTAILS) == self.needed

    def conclude(self, cut: bool) -> Alignment:
        """Gives the verdict as an alignment. `cut` says that the search met its limit."""
        comparator, needed = self.comparator, self.needed
        entailed = self._covered(ENTAILS)
        contradicted = self._covered(CONTRADICTS) - entailed
        used, left = [], set(needed)
        for each in sorted(self.best.values(), key=_rank, reverse=True):
            if (each.verdict != OPEN or each.links) and left.intersection(comparator.covered(each)):
                used.append(each)
                left.difference_update(comparator.covered(each))
        steps = [step for each in used for step in steps_of(comparator, each)]
        steps += [Limit(each.detail) for each in comparator.caveats()]
        if needed and entailed | contradicted == needed:
            relation = Label.CONTRADICTION if contradicted else Label.ENTAILMENT
        else:
            relation, tokens = Label.UNKNOWN, comparator.problem.hypothesis.tokens
            steps += self._failures(left)
            steps += [Limit("the search stopped at its `limit` of statements")] * cut
            steps.append(Uncovered(tuple(tokens[each].text for each in sorted(needed - entailed))))
        assumed = [*(what for each in used for what in comparator.assumptions(each)), LENIENCE]
        once = {each.told(): each for each in steps}
        verdict = Verdict(relation, tuple(dict.fromkeys(assumed)), tuple(once.values()))
        size, partly = len(needed) or 1, len(needed - left - entailed - contradicted)
        shares = {"entailed": len(entailed) / size, "contradicted": len(contradicted) / size}
        score = (len(entailed) + partly / 2) / size
        return verdict.alignment(score, comparator.links(used, needed), shares)

    def _covered(self, verdict: int) -> set[int]:
        settled = (each.hypothesis for each in self.best.values() if each.verdict == verdict)
        return self.needed.intersection(token for each in settled for token in each.extent())

    def _failures(self, left: set[int]) -> Iterator[ProofStep]:
        """Says why words are left uncovered: the attempt that failed, or else the statements."""
        comparator = self.comparator
        goals = [each for each in self.clauses if left.intersection(each.extent())][:_LISTED]
        untried = [each for each in goals if each not in self.best]
        for goal in goals:
            if goal in self.best:
                yield from steps_of(comparator, self.best[goal])
        if untried:
            matched = {at for token in comparator.needed for at in comparator.matches[token]}
            given = comparator.text.frames["clause"]
            nearest = sorted(given, key=lambda each: -len(matched.intersection(each.extent())))
            yield from (Uncompared(comparator.text, each) for each in nearest[:_LISTED])
        yield from (Uncompared(comparator.hypothesis, each) for each in untried)


def _rank(comparison: Comparison) -> tuple[bool, bool, int, int]:
    verdict = comparison.verdict
    return verdict == ENTAILS, verdict != OPEN, len(comparison.links), -len(comparison.faults)
