"""Natural logic as an aligner: its edits are the links and steps, and its findings the features."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Field

from rte_cli.align.base import BatchAligner
from rte_cli.core.alignment import SAME_WORD, Alignment, Link, Problem, Step
from rte_cli.core.description import GAP, SUPPORT, Description
from rte_cli.core.document import Constituent
from rte_cli.core.labels import Label
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.natural_logic import obstacles, phrases, wording
from rte_cli.reasoning.natural_logic.edits import Action
from rte_cli.reasoning.natural_logic.inference import EditSequence, Move
from rte_cli.reasoning.natural_logic.search import Editing
from rte_cli.reasoning.verdict import ProofStep, Verdict, outcome_descriptions
from rte_cli.semantics.monotonicity import Mark
from rte_cli.semantics.words import Word

Marks = dict[str, list[str | None]]


class NaturalLogic(Editing, BatchAligner):
    """Edits the text's closest clause into the hypothesis, and joins the relations of the edits.

    The join may prove or refute the hypothesis, with or without assumptions. Where it does neither,
    the other features say what stands in the way. With a `judge`, a model supplies the relations
    of phrases that the lexicon lacks.
    """

    name = "natural_logic"
    descriptions = {
        "score": Description(
            "the share of the hypothesis's words that are kept, or come by a valid edit",
            high="the text has {same}",
            low="{opposed}\nno edit that keeps truth leads to {unlinked}",
            direction=SUPPORT,
        ),
        **outcome_descriptions("natural logic"),
        "wrong_way": Description(
            "1 if a proof fails only by edits against the direction of their context",
            high="an edit runs against the direction that its context allows",
            direction=GAP,
        ),
        "turned": Description(
            "1 if an edit narrows or widens a phrase under a word such as “no” or “every”",
            high="an edit stands under an operator that is not upward",
        ),
        "unasserted": Description(
            "1 if a proof fails only by leaving out words such as “if” or “allegedly”",
            high="the text has the hypothesis, but does not assert it",
            direction=GAP,
        ),
        "rearranged": Description(
            "1 if the text has the hypothesis's words, and another verb, subject or object",
            high="the text has the words of the hypothesis, but in other roles",
            direction=GAP,
        ),
        "covered": Description(
            "1 if the text has each content word of the hypothesis",
            high="every content word of the hypothesis is in the text",
            direction=SUPPORT,
        ),
    }

    judge: Metric | None = Field(
        default=None,
        description="A metric such as `nli`. It is asked about two phrases under an operator "
        "whose relation is not known, and what rests on its answer is only plausible.",
    )
    convinced: float = Field(
        default=0.5, gt=0, le=1, description="The judge's least score for an entailment."
    )

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        attempts = [list(self.sequences(each)) for each in problems]
        if self.judge:
            made = [each for found in attempts for each in found if each]
            judged = phrases.judged(made, self.judge, self.convinced)
            attempts = [[each and next(judged) for each in found] for found in attempts]
        return list(map(self._alignment, problems, attempts))

    def _verdict(self, attempts: Sequence[EditSequence | None]) -> Verdict:
        """Gives the verdict on the whole hypothesis.

        One sentence of the hypothesis that is excluded settles it. Else each must follow.
        """
        found = [each for each in attempts if each]
        relation, whole = Label.UNKNOWN, bool(found) and len(found) == len(attempts)
        if excluding := [each for each in found if each.relation.excludes]:
            relation, found = Label.CONTRADICTION, [max(excluding, key=lambda e: e.is_certain)]
        elif whole and all(each.relation.entails for each in found):
            relation = Label.ENTAILMENT
        steps: list[ProofStep] = [step for each in found for step in wording.steps(each)]
        if not (whole or excluding):
            steps.append(_Limit(self.length, self.goals))
        assumed = (each for sequence in found for each in wording.assumptions(sequence))
        return Verdict(relation, tuple(dict.fromkeys(assumed)), tuple(steps))

    def _alignment(self, problem: Problem, attempts: Sequence[EditSequence | None]) -> Alignment:
        found, verdict = [each for each in attempts if each], self._verdict(attempts)
        covered = bool(attempts) and all(each and obstacles.is_covered(each) for each in attempts)
        features = {
            "wrong_way": any(map(obstacles.runs_the_wrong_way, found)),
            "turned": any(map(obstacles.is_turned, found)),
            "unasserted": any(map(obstacles.is_unasserted, found)),
            "covered": covered,
            "rearranged": covered and any(map(obstacles.is_rearranged, found)),
        }
        supported = [w not in each.unsupported for each in found for w in each.hypothesis.content]
        entailed = verdict.relation is Label.ENTAILMENT
        return verdict.alignment(
            sum(supported) / len(supported) if supported else float(entailed),
            (*_links(problem, found), *_deletions(problem, found)),
            {name: float(value) for name, value in features.items()},
        )


class _Limit(NamedTuple):
    length: int
    goals: int

    def told(self) -> Step:
        said = f"only sentences of 1 to {self.length} words are edited, {self.goals} at most"
        return Step("limit", said)


def _links(problem: Problem, found: Sequence[EditSequence]) -> Iterator[Link]:
    """Gives a link for each of the hypothesis's constituents whose head is a word."""
    sources = {each.head: each for each in problem.sources}
    targets = {each.head: each for each in problem.targets}
    for sequence in found:
        moves: dict[Word, Move] = {}
        for move in sorted(sequence.moves, key=lambda each: not each.projected.entails):
            if move.edit.action is not Action.REARRANGE or not move.projected.entails:
                moves |= dict.fromkeys(move.edit.new, move)
        for word in sequence.hypothesis.words:
            old, made = sequence.pairs.get(word), moves.get(word)
            for at, token in enumerate(word.tokens):
                if target := targets.pop(token, None):
                    source = sources.get(old.tokens[: at + 1][-1]) if old and old.tokens else None
                    yield _link(source, target, made, _marks(old if source else None, word))


def _link(source: Constituent | None, target: Constituent, move: Move | None, marks: Marks) -> Link:
    if not move:
        return Link(source, target, 1.0, SAME_WORD, "identity", marks)
    score = float(move.projected.entails) - move.projected.excludes if source else 0.0
    origin = next((each.source for each in move.edit.lexical.matches if each), "")
    return Link(source, target, score, wording.account(move), origin, marks)


def _deletions(problem: Problem, found: Sequence[EditSequence]) -> Iterator[Link]:
    """Gives a link to nothing from each word that an edit removes and no sequence keeps."""
    kept = {
        i for each in found for word in each.text.words if word in each.pairs for i in word.tokens
    }
    sources = {each.head: each for each in problem.sources if each.head not in kept}
    for move in (move for each in found for move in each.moves):
        reason = wording.account(move)
        for word in move.edit.old:
            for source in filter(None, (sources.pop(token, None) for token in word.tokens)):
                yield Link(source, None, 0.0, reason, attributes=_marks(word, None))


def _marks(*ends: Word | None) -> Marks:
    """Gives the monotonicity of a link's two ends, which the report draws over the words."""
    return {"monotonicity": [Mark(word.above).direction.value if word else None for word in ends]}
