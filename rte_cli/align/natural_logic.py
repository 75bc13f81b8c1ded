"""Natural logic as an aligner: its edits are the links and steps, and its findings the features."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rte_cli.align.base import BatchAligner
from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.natural_logic import obstacles
from rte_cli.reasoning.natural_logic.derivation import Derivation, Editing
from rte_cli.reasoning.natural_logic.inference import Move
from rte_cli.reasoning.natural_logic.phrases import Relations, edits_with, relations
from rte_cli.reasoning.natural_logic.sentence import Word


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
        "proved": Description(
            "1 if the edits join to entailment, with nothing assumed",
            high="natural logic proves the hypothesis",
            zero="natural logic finds no proof that is free of assumptions",
            direction=SUPPORT,
        ),
        "refuted": Description(
            "1 if the edits join to exclusion, with nothing assumed",
            high="natural logic refutes the hypothesis",
            zero="natural logic finds no refutation that is free of assumptions",
            direction=CONFLICT,
        ),
        "plausible": Description(
            "1 if the edits join to entailment, with or without assumptions",
            high="natural logic derives the hypothesis",
            zero="natural logic cannot derive the hypothesis",
            direction=SUPPORT,
        ),
        "implausible": Description(
            "1 if the edits join to exclusion, with or without assumptions",
            high="by natural logic the two sentences cannot both be true",
            zero="natural logic cannot refute the hypothesis",
            direction=CONFLICT,
        ),
        "wrong_way": Description(
            "1 if a proof fails only by edits against the direction of their context",
            high="an edit runs against the direction that its context allows",
            direction=GAP,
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
        attempts = [list(self.derivations(each)) for each in problems]
        if self.judge:
            made = [each for found in attempts for each in found if each]
            judged = map(self._with_phrases, made, relations(made, self.judge, self.convinced))
            attempts = [[each and next(judged) for each in found] for found in attempts]
        return list(map(self._alignment, problems, attempts))

    def _with_phrases(self, derivation: Derivation, found: Relations) -> Derivation:
        if not found:
            return derivation
        edits = list(edits_with(derivation, found))
        return self.inferred(derivation.text, derivation.hypothesis, derivation.pairs, edits)

    def _alignment(self, problem: Problem, attempts: Sequence[Derivation | None]) -> Alignment:
        found = [each for each in attempts if each]
        whole = bool(found) and len(found) == len(attempts)
        entailed = whole and all(each.relation.entails for each in found)
        excluding = [each for each in found if each.relation.excludes]
        features = {
            "proved": entailed and not any(each.assumptions for each in found),
            "refuted": any(not each.assumptions for each in excluding),
            "plausible": entailed,
            "implausible": bool(excluding),
            "wrong_way": any(map(obstacles.runs_the_wrong_way, found)),
            "unasserted": any(map(obstacles.is_unasserted, found)),
            "covered": (covered := whole and all(map(obstacles.is_covered, found))),
            "rearranged": covered and any(map(obstacles.is_rearranged, found)),
        }
        steps = [step for each in found for step in _steps(each)]
        if not whole:
            limit = f"only sentences of 1 to {self.length} words are edited, {self.goals} at most"
            steps.append(Step("limit", limit))
        steps.append(_conclusion(features, excluding or found))
        supported = [w not in each.unsupported for each in found for w in each.hypothesis.content]
        return Alignment(
            sum(supported) / len(supported) if supported else float(entailed),
            (*_links(problem, found), *_deletions(problem, found)),
            tuple(steps),
            {name: float(value) for name, value in features.items()},
        )


def _steps(derivation: Derivation) -> Iterator[Step]:
    text, hypothesis = derivation.text, derivation.hypothesis
    for each in text.origin:
        yield Step("text", each)
    for each in hypothesis.origin:
        yield Step("hypothesis", each)
    for move in derivation.moves:
        old, new = text.quote(move.edit.old), hypothesis.quote(move.edit.new)
        name = "substitute" if old and new else "delete" if old else "insert"
        words = " → ".join(f"“{each}”" for each in (old, new) if each)
        yield Step(name, f"{words}: {_account(move)}; joined {move.joined.symbol}")


def _account(move: Move) -> str:
    """As in "⊏ (poodle is a kind of dog), downward under “no”, so ⊐"."""
    turning = [o for o in move.context.operators if o.projectivity.monotonicity != "upward"]
    names = [f"“{o.phrase.replace('#', 'n')}”" if o.phrase else f"a {o.kind}" for o in turning]
    context = f"{move.context.direction}{' under ' * bool(names)}{' and '.join(names)}"
    lexical = f"{move.lexical.symbol} ({move.edit.lexical.reason})"
    return f"{lexical}, {context}, so {move.projected.symbol}"


def _conclusion(features: dict[str, bool], found: Sequence[Derivation]) -> Step:
    assumptions = "; ".join(dict.fromkeys(a for each in found for a in each.assumptions))
    if features["refuted"]:
        return Step("refuted", "the join is exclusion: the two cannot both be true")
    if features["proved"]:
        return Step("proved", "the join is entailment")
    if features["implausible"]:
        return Step("implausible", f"the join is exclusion, if {assumptions}")
    if features["plausible"]:
        return Step("plausible", f"the join is entailment, if {assumptions}")
    return Step("no proof", "no order of the edits joins to entailment or exclusion")


def _links(problem: Problem, found: Sequence[Derivation]) -> Iterator[Link]:
    """One for each of the hypothesis's constituents whose head is a word."""
    sources = {each.head: each for each in problem.sources}
    targets = {each.head: each for each in problem.targets}
    for derivation in found:
        olds = {new: old for old, new in derivation.pairs.items()}
        moves: dict[Word, Move] = {}
        for move in sorted(derivation.moves, key=lambda each: not each.projected.entails):
            moves |= dict.fromkeys(move.edit.new, move)
        for word in derivation.hypothesis.words:
            source = sources.get(olds[word].tokens[-1]) if word in olds else None
            marks = _marks(olds[word] if source else None, word)
            for target in filter(None, (targets.pop(index, None) for index in word.tokens)):
                if not (made := moves.get(word)):
                    yield Link(source, target, 1.0, "the same word", "identity", marks)
                    continue
                score = float(made.projected.entails) - made.projected.excludes if source else 0.0
                yield Link(source, target, score, _account(made), made.edit.lexical.source, marks)


def _deletions(problem: Problem, found: Sequence[Derivation]) -> Iterator[Link]:
    """A link to nothing from each word of the text that an edit removes and no derivation keeps."""
    kept = {index for each in found for word in each.pairs for index in word.tokens}
    sources = {each.head: each for each in problem.sources if each.head not in kept}
    for move in (move for each in found for move in each.moves):
        for word in move.edit.old:
            for source in filter(None, (sources.pop(index, None) for index in word.tokens)):
                yield Link(source, None, 0.0, _account(move), attributes=_marks(word, None))


def _marks(*ends: Word | None) -> dict[str, list[str | None]]:
    """A link's attributes: the monotonicity of each end, which the report draws over the words."""
    return {"monotonicity": [word.mark.direction.value if word else None for word in ends]}
