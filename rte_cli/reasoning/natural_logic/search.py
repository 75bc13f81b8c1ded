"""The search for the best edit sequence from the text to each sentence of the hypothesis."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rte_cli.core.alignment import Problem
from rte_cli.core.component import Component
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Metric
from rte_cli.reasoning.natural_logic.edits import edits
from rte_cli.reasoning.natural_logic.inference import EditSequence
from rte_cli.reasoning.natural_logic.pairing import pair
from rte_cli.reasoning.natural_logic.starts import (
    MarkedTree,
    asserted,
    compound,
    conjuncts,
    with_compounds,
    without_there,
)
from rte_cli.reasoning.natural_logic.substitutions import Matches, WordRelations
from rte_cli.semantics.analysis import analyse
from rte_cli.semantics.lexicon import LANGUAGE_FILES
from rte_cli.semantics.monotonicity import marked
from rte_cli.semantics.structure import Kind


class Editing(Component):
    """The options that bound the search, and the search itself."""

    languages = ("en",)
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

    def sequences(self, problem: Problem) -> Iterator[EditSequence | None]:
        """Gives a sequence for each sentence or conjunct of the hypothesis; None past a limit."""
        text, hypothesis, language = problem.text, problem.hypothesis, self.language
        given = [e for e in analyse(text, language).sentences if len(e.tokens) <= self.length]
        for at, wanted in enumerate(analyse(hypothesis, language).sentences):
            if not given or len(wanted.tokens) > self.length or at >= self.goals:
                yield None
                continue
            goal = MarkedTree(marked(hypothesis, language, wanted))
            closest = self._closest((MarkedTree(marked(text, language, e)) for e in given), goal)
            clauses = [c for each in closest for c in asserted(each, wanted.kind is Kind.EXISTENCE)]
            knowledge = self._knowledge(problem, closest, goal)
            whole = self._best(clauses, goal, knowledge)
            parts = [] if whole.is_certain else conjuncts(goal)
            apart = [self._best(clauses, each, knowledge) for each in parts]
            better = apart and (not whole.is_settled or all(each.is_certain for each in apart))
            yield from apart if better else [whole]

    def _closest(self, clauses: Iterable[MarkedTree], goal: MarkedTree) -> list[MarkedTree]:
        """Gives those that have most of the goal's words; the earlier of equals."""
        return sorted(clauses, key=lambda each: -len(each.keys & goal.keys))[: self.starts]

    def _best(
        self, clauses: list[MarkedTree], goal: MarkedTree, knowledge: WordRelations
    ) -> EditSequence:
        found = []
        for start in self._closest(clauses, goal):
            for text, hypothesis in _wordings(start, goal, knowledge):
                pairs = pair(text, hypothesis, knowledge.relates)
                made = edits(text, hypothesis, pairs, knowledge)
                found.append(
                    EditSequence(text, hypothesis, pairs, made, self.one_scene, self.orders)
                )
                if found[-1].is_certain:
                    return found[-1]
        return max(
            found,
            key=lambda e: (e.is_settled, e.relation.entails, -len(e.unsupported), -len(e.faults)),
        )

    def _knowledge(
        self, problem: Problem, clauses: list[MarkedTree], goal: MarkedTree
    ) -> WordRelations:
        text, hypothesis, olds, news = (
            problem.text,
            problem.hypothesis,
            _terms(clauses),
            _terms([goal]),
        )
        mentions = text.in_view("coreference")
        return WordRelations(
            self._matches(Problem(text, hypothesis, olds, news)),
            self._matches(Problem(hypothesis, text, news, olds)),
            self.certain,
            {each.head: each.value for each in mentions},
            self.one_scene,
        )

    def _matches(self, problem: Problem) -> Matches:
        """Gives the matches, by the words' keys.

        That a compound is a kind of its own head goes without saying.
        """
        found = {}
        for (i, j), match in self.metric.edges(problem).items():
            old, new = problem.sources[i].value, problem.targets[j].value
            if match.score < 0 or not (f" {old}".endswith(f" {new}") or new.endswith(f" {old}")):
                found[old, new] = match
        return found


def _wordings(
    text: MarkedTree, goal: MarkedTree, known: WordRelations
) -> Iterator[tuple[MarkedTree, MarkedTree]]:
    """Gives the two clauses as they are, with no "there is", and with known compounds as words."""
    matches = (*known.forward.items(), *known.backward.items())
    compounds = {key for keys, match in matches if match.score > 0 for key in keys if " " in key}
    for old, new in dict.fromkeys([(text, goal), (without_there(text), without_there(goal))]):
        yield from dict.fromkeys(
            [(old, new), (with_compounds(old, compounds), with_compounds(new, compounds))]
        )


def _terms(clauses: list[MarkedTree]) -> list[Constituent]:
    """Gives each content word and each compound once, for the metric."""
    terms = {}
    for word in (each for clause in clauses for each in clause.content):
        terms[word.key, word.tag] = word.tokens or (word.head,)
        if longer := compound(word)[0]:
            terms[longer, word.tag] = (word.head - 1, word.head)
    document = clauses[0].root.document
    return [document.constituent("words", at, tag, key) for (key, tag), at in terms.items()]
