"""Natural logic as an aligner: its edits are the links and steps, and its findings the features."""

from collections.abc import Iterator, Sequence

from rte_cli.align.base import Aligner
from rte_cli.core.alignment import Alignment, Link, Problem, Step
from rte_cli.core.description import Description
from rte_cli.core.semantics import SetRelation
from rte_cli.linguistics.tokens import lemma
from rte_cli.reasoning.natural_logic.derivation import Derivation, Editing
from rte_cli.reasoning.natural_logic.inference import Move
from rte_cli.reasoning.natural_logic.sentence import DETERMINER, FUNCTION_ROLES, Word

_CONTAINMENT = (SetRelation.FORWARD, SetRelation.REVERSE)


class NaturalLogic(Editing, Aligner):
    """Edits the text's closest clause into the hypothesis, and joins the relations of the edits.

    `proved` is 1 where the join is entailment, and `refuted` where it is exclusion, with nothing
    assumed. `plausible` and `implausible` also count what holds under assumptions. `wrong_way` is 1
    where all that stands in the way is an edit against the direction of a marked context, or a
    stronger quantifier. `covered` is 1 where the text has each content word of the hypothesis.
    The score is the share of these that are kept, or that come by an edit which preserves truth.
    """

    name = "natural_logic"
    descriptions = {
        "score": Description(
            "the share of the hypothesis's words that are kept, or come by a valid edit",
            high="the text has {same}",
            low="{opposed}\nno edit that keeps truth leads to {unmatched}",
        ),
        "proved": Description(
            "1 if the edits join to entailment, with nothing assumed",
            high="natural logic proves the hypothesis",
            zero="natural logic finds no proof that is free of assumptions",
        ),
        "refuted": Description(
            "1 if the edits join to exclusion, with nothing assumed",
            high="natural logic refutes the hypothesis",
            zero="natural logic finds no refutation that is free of assumptions",
        ),
        "plausible": Description(
            "1 if the edits join to entailment, with or without assumptions",
            high="natural logic derives the hypothesis",
            zero="natural logic cannot derive the hypothesis",
        ),
        "implausible": Description(
            "1 if the edits join to exclusion, with or without assumptions",
            high="by natural logic the two sentences cannot both be true",
            zero="natural logic cannot refute the hypothesis",
        ),
        "wrong_way": Description(
            "1 if a proof fails only by an edit against its context's direction or a quantifier's",
            high="an edit runs against the direction that its context allows",
        ),
        "covered": Description(
            "1 if the text has each content word of the hypothesis",
            high="every content word of the hypothesis is in the text",
        ),
    }

    def align(self, problem: Problem) -> Alignment:
        attempts = list(self.derivations(problem))
        found = [each for each in attempts if each]
        whole = bool(found) and len(found) == len(attempts)
        entailed = whole and all(each.relation.entails for each in found)
        excluding = [each for each in found if each.relation.excludes]
        features = {
            "proved": entailed and not any(each.assumptions for each in found),
            "refuted": any(not each.assumptions for each in excluding),
            "plausible": entailed,
            "implausible": bool(excluding),
            "wrong_way": any(map(_runs_the_wrong_way, found)),
            "covered": whole and all(map(_is_covered, found)),
        }
        steps = [step for each in found for step in _steps(each)]
        if not whole:
            steps.append(Step("limit", f"only sentences of 1 to {self.length} words are edited"))
        steps.append(_conclusion(features, excluding or found))
        supported = [word not in each.unsupported for each in found for word in _content(each)]
        return Alignment(
            sum(supported) / len(supported) if supported else float(entailed),
            (*_links(problem, found), *_deletions(problem, found)),
            tuple(steps),
            {name: float(value) for name, value in features.items()},
        )


def _runs_the_wrong_way(derivation: Derivation) -> bool:
    """A context counts as marked if both sentences have the operator that marks it."""
    kept = {old.tokens[0] for old, new in derivation.pairs.items() if old.key == new.key}

    def is_wrong(move: Move) -> bool:
        quantifies = all(each and each.role == DETERMINER for each in move.edit.sites)
        return move.lexical in _CONTAINMENT and bool(quantifies or kept & set(move.context.cues))

    faults = [move for move in derivation.moves if not move.projected.entails]
    return bool(faults) and not derivation.is_settled and all(map(is_wrong, faults))


def _is_covered(derivation: Derivation) -> bool:
    present = {lemma(token) for token in derivation.text.document.tokens} | derivation.text.keys
    kept = {new for old, new in derivation.pairs.items() if old.is_same(new)}
    return all(word in kept or word.key in present for word in _content(derivation))


def _content(derivation: Derivation) -> list[Word]:
    return [word for word in derivation.hypothesis.words if word.role not in FUNCTION_ROLES]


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
