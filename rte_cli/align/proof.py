"""SLIM's search (Roth and Sammons 2007, §3.2) as an aligner."""

from pydantic import Field, field_validator

from rte_cli.align.base import MATCHES, Aligner
from rte_cli.core.alignment import Alignment, Problem
from rte_cli.core.description import CONFLICT, SUPPORT, Description
from rte_cli.reasoning.slim.comparator import Comparator, Comparing
from rte_cli.reasoning.slim.cover import Cover
from rte_cli.reasoning.slim.search import Deriving
from rte_cli.reasoning.verdict import outcome_descriptions

_OUTCOMES = outcome_descriptions("the prover")


class Proof(Comparing, Deriving, Aligner):
    """Applies operators to the text until its statements entail or contradict the hypothesis.

    `plausible` is 1 where entailed statements cover every word of the hypothesis, and `implausible`
    where it takes a contradicted one to cover them. The comparison is lenient, so `proved` and
    `refuted` come only from a second prover, named as `logic`. The score is the share of the words
    that are covered, or, in a statement whose predicate the text has, found in their own role.
    """

    name = "proof"
    descriptions = {
        "score": Description(
            "the share of the hypothesis's words that entailed statements cover, with half for "
            "a word in a statement that is matched in part",
            high=MATCHES,
            low="{opposed}\nno statement of the text covers {unlinked}",
            direction=SUPPORT,
        ),
        **_OUTCOMES,
        "entailed": Description(
            "the share of the hypothesis's words that entailed statements cover",
            high="a statement of the text entails one of the hypothesis",
            zero="the search finds no statement of the hypothesis entailed",
            direction=SUPPORT,
        ),
        "contradicted": Description(
            "the share of the hypothesis's words that only contradicted statements cover",
            high="a statement of the text contradicts one of the hypothesis\n{opposed}",
            direction=CONFLICT,
        ),
    }

    logic: Aligner | None = Field(
        default=None,
        description="A second prover, such as `natural_logic`. Its proof or refutation replaces "
        "the search's result.",
    )
    logic_ratio: float = Field(
        default=2, gt=0, description="It is asked where the text is at most so many times as long."
    )

    @field_validator("logic")
    @classmethod
    def _proves(cls, logic: Aligner | None) -> Aligner | None:
        if logic and not {*logic.feature_names()} >= _OUTCOMES.keys():
            raise ValueError(f"'{logic.name}' gives no proofs. Name natural_logic, or null.")
        return logic

    def align(self, problem: Problem) -> Alignment:
        first = self._search(problem)
        longer = len(problem.text.tokens) > self.logic_ratio * len(problem.hypothesis.tokens)
        second = self.logic.align(problem) if self.logic and not longer else None
        if not second or not (second.features["proved"] or second.features["refuted"]):
            return first
        features = first.features | {name: second.features[name] for name in _OUTCOMES}
        score = 1.0 if features["proved"] else first.score
        return Alignment(score, second.links, second.steps, features)

    def _search(self, problem: Problem) -> Alignment:
        comparator = Comparator(self, problem)
        wanted = list(self.levels(comparator.hypothesis))
        goals = [each for level in wanted for each in level]
        cover, derived = Cover(comparator, wanted[0]), 0
        for depth, level in enumerate(self.levels(comparator.text)):
            derived += len(level) if depth else 0
            level = comparator.shortlist(level, len(goals))
            for goal in goals:
                cover.try_all(level, goal)
            if cover.is_complete():
                break
        return cover.conclude(cut=derived >= self.limit)
