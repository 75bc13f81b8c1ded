"""The search for the best edit sequence from the text to each sentence of the hypothesis."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.core.component import Component
from rte_cli.core.document import Constituent, Document, View
from rte_cli.core.semantics import SetRelation
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.natural_logic import comparatives, normal_forms
from rte_cli.reasoning.natural_logic.clauses import asserted, conjuncts
from rte_cli.reasoning.natural_logic.edits import Edit, edits
from rte_cli.reasoning.natural_logic.inference import Inference, Move, joined
from rte_cli.reasoning.natural_logic.lexicon import Lexicon, Matches
from rte_cli.reasoning.natural_logic.pairing import Pairs, pair
from rte_cli.reasoning.natural_logic.sentence import (
    FUNCTION_ROLES,
    LANGUAGE_FILES,
    Sentence,
    Word,
)
from rte_cli.reasoning.natural_logic.words import sentences


@dataclass(frozen=True)
class Derivation:
    text: Sentence
    hypothesis: Sentence
    pairs: Pairs
    moves: Sequence[Move]

    @property
    def relation(self) -> SetRelation:
        return joined(self.moves)

    @property
    def is_settled(self) -> bool:
        return self.relation.entails or self.relation.excludes

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        made = (each for move in self.moves for each in move.assumptions)
        return tuple(dict.fromkeys([*self.text.assumptions, *self.hypothesis.assumptions, *made]))

    @cached_property
    def faults(self) -> list[Move]:
        """The edits that keep it from being settled."""
        return [] if self.is_settled else [m for m in self.moves if not m.projected.entails]

    @cached_property
    def unsupported(self) -> set[Word]:
        """The hypothesis's words that come by an edit that does not preserve truth."""
        return {word for move in self.moves if not move.projected.entails for word in move.edit.new}

    @property
    def rank(self) -> tuple[bool, bool, bool, int, int]:
        faults = sum(not move.projected.entails for move in self.moves)
        certain = self.is_settled and not self.assumptions
        return self.is_settled, certain, self.relation.entails, -len(self.unsupported), -faults


class Editing(Component):
    """The options that bound the search, and the search itself."""

    language_files = LANGUAGE_FILES
    uses = ("coreference",)

    metric: Metric = Field(description="Given as the group's `metric`. It compares single words.")
    certain: float = Field(
        default=0.7, ge=0, le=1, description="A match that scores less is only an assumption."
    )
    starts: int = Field(
        default=3, ge=1, description="How many of the text's closest clauses are tried."
    )
    orders: int = Field(
        default=200, ge=1, description="How many states the search for an order of edits visits."
    )
    length: int = Field(
        default=120, ge=1, description="A sentence with more words than this is not edited."
    )
    goals: int = Field(
        default=50, ge=1, description="How many of the hypothesis's sentences are derived at most."
    )
    one_scene: bool = Field(
        default=False,
        description="Assume that both describe one scene, so that another kind or number of "
        "thing is a contradiction wherever it stands.",
    )

    def derivations(self, problem: Problem) -> Iterator[Derivation | None]:
        """One for each sentence or coordinated clause of the hypothesis; None past a limit."""
        goals = self._sentences(problem.hypothesis)
        texts = [each for each in self._sentences(problem.text) if each] if any(goals) else []
        for at, goal in enumerate(goals):
            if not goal or not texts or at >= self.goals:
                yield None
                continue
            closest = self._closest(texts, goal)
            lexicon = self._lexicon(problem, closest, goal)
            starts = [clause for each in closest for clause in asserted(each)]
            whole = self._best(starts, goal, lexicon)
            parts = [] if whole.is_settled else conjuncts(goal)
            if len(parts) > 1:
                yield from (self._best(starts, each, lexicon) for each in parts)
            else:
                yield whole

    def _sentences(self, document: Document) -> list[Sentence | None]:
        found = sentences(document, self.language, self.length)
        return [each and normal_forms.without_there(each) for each in found]

    def _closest(self, found: Iterable[Sentence], goal: Sentence) -> list[Sentence]:
        """Those that have most of the goal's words; the earlier of equals."""
        wanted = {word.key for word in goal.content}
        return sorted(found, key=lambda each: -len(wanted & each.keys))[: self.starts]

    def _best(self, starts: Sequence[Sentence], goal: Sentence, lexicon: Lexicon) -> Derivation:
        found = []
        for text, hypothesis in self._wordings(self._closest(starts, goal), goal, lexicon):
            found.append(derivation := self._derivation(text, hypothesis, lexicon))
            if derivation.is_settled and not derivation.assumptions:
                break
        return max(found, key=lambda each: each.rank)

    def _wordings(
        self, starts: Sequence[Sentence], goal: Sentence, lexicon: Lexicon
    ) -> Iterator[tuple[Sentence, Sentence]]:
        """Each start with the goal as they are, and with each rewording that changes either."""
        known = {key for keys in (*lexicon.forward, *lexicon.backward) for key in keys}
        rewordings: list[Callable[[Sentence], Sentence]] = [
            normal_forms.with_negated_quantifier,
            normal_forms.active,
            partial(normal_forms.with_compounds, known=known),
        ]
        for start in starts:
            yield start, goal
            yield from ((each, goal) for each in comparatives.restatements(start, goal, lexicon))
            text, hypothesis = start, goal
            for reword in rewordings:
                reworded = reword(text), reword(hypothesis)
                if reworded[0] is not text or reworded[1] is not hypothesis:
                    yield reworded
                    text, hypothesis = reworded

    def _derivation(self, text: Sentence, hypothesis: Sentence, lexicon: Lexicon) -> Derivation:
        pairs = pair(text, hypothesis, lexicon.relates)
        return self.inferred(text, hypothesis, pairs, edits(text, hypothesis, pairs, lexicon))

    def inferred(
        self, text: Sentence, hypothesis: Sentence, pairs: Pairs, found: Sequence[Edit]
    ) -> Derivation:
        """With the edits in an order that settles the pair, if there is one."""
        inference = Inference((text, hypothesis), found, self.one_scene)
        for assume in (False, True):
            if (moves := inference.search(self.orders, assume)) is not None:
                return Derivation(text, hypothesis, pairs, moves)
        return Derivation(text, hypothesis, pairs, inference.in_order())

    def _lexicon(self, problem: Problem, texts: Sequence[Sentence], goal: Sentence) -> Lexicon:
        text, hypothesis = problem.text, problem.hypothesis
        olds, news = _constituents(texts), _constituents([goal])
        mentions = text.views.get("coreference", View()).constituents
        referents = {each.head: each.value for each in mentions}
        return Lexicon(
            self.language,
            self._matches(Problem(text, hypothesis, olds, news)),
            self._matches(Problem(hypothesis, text, news, olds)),
            self.certain,
            referents,
            self.one_scene,
        )

    def _matches(self, problem: Problem) -> Matches:
        """By the words' keys. That a compound is a kind of its own head goes without saying."""
        found = {}
        for (i, j), match in self.metric.edges(problem).items():
            old, new = problem.sources[i].value, problem.targets[j].value
            if (new not in old.split() and old not in new.split()) or match.score < 0:
                found[old, new] = match
        return found


def _constituents(found: Sequence[Sentence]) -> list[Constituent]:
    """Each content word and each compound once, for the metric."""
    words = {
        (word.key, word.tag): word
        for sentence in found
        for word in (*sentence.words, *normal_forms.compounds(sentence).values())
        if word.role not in FUNCTION_ROLES
    }
    document = found[0].document
    return [document.constituent("words", w.tokens, w.tag, w.key) for w in words.values()]
