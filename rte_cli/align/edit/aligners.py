"""Edit distance from the text to the hypothesis, over sequences and over dependency trees."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from math import log
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from pydantic import Field

from rte_cli.align.base import MATCHES, MetricAligner
from rte_cli.align.edit.costs import Amounts, learn_costs
from rte_cli.align.edit.zhang_shasha import Forest, affordable, best_mapping, restricted
from rte_cli.core.alignment import Alignment, Basis, Link, Match, Problem, Step
from rte_cli.core.component import Training
from rte_cli.core.description import GAP, SUPPORT, Description
from rte_cli.core.document import Constituent, Document
from rte_cli.metrics.base import Edges
from rte_cli.metrics.shortlist import bounded_batch
from rte_cli.semantics.roles import CORE, roles
from rte_cli.semantics.stance import Stance, difference, stance

_TIE = 1e-9  # of scripts that cost the same, take the one with the stronger matches
_PLACES = {role: place for place, role in enumerate(CORE)}
_EDITS = "{opposed}\nthe edits have to insert {unlinked}"


class ScriptEdit(NamedTuple):
    """Its cost is its weight times the sum of its operations' costs."""

    source: int | None
    target: int | None
    weight: float
    operations: tuple[str, ...]  # such as `insert.NOUN` or `substitute.lin`; none for equal words


class EditAligner(MetricAligner):
    """Only what the metric matches can be substituted. The score is 1 - distance / limit.

    The limit is the cost of deleting the whole text and inserting the whole hypothesis.
    """

    descriptions = {
        "score": Description(
            "1 less the edit distance, as a share of the cost of replacing the whole text",
            high=MATCHES,
            low=_EDITS,
            direction=SUPPORT,
        ),
        "distance": Description(
            "the cost of the cheapest edits that turn the text into the hypothesis",
            high=_EDITS,
            low=MATCHES,
            direction=GAP,
        ),
    }

    delete: float = Field(default=0, ge=0, description="The cost of deleting from the text.")
    insert: float = Field(default=1, gt=0, description="The cost of inserting.")
    substitute: float = Field(default=0, ge=0, description="The cost of substituting by a rule.")
    contradict: float = Field(
        default=1, ge=0, description="Added for inserting what the text only opposes."
    )
    idf: bool = Field(
        default=True, description="Weigh each edit by the word's IDF in the training texts."
    )
    same_pos: bool = Field(default=False, description="Apply rules within a part of speech only.")
    polarity: bool = Field(
        default=False, description="Reverse a match of which one side only is negated."
    )
    learn: bool = Field(
        default=False,
        description="From these costs, learn one for each part of speech and each type of source.",
    )
    ridge: float = Field(
        default=2, ge=0, description="How strongly a learned cost is drawn to its starting value."
    )

    def forest(self, document: Document, nodes: Sequence[Constituent]) -> tuple[list[int], Forest]:
        """Gives the positions of the nodes in postorder, and their forest."""
        raise NotImplementedError

    def substitution(self, problem: Problem, i: int, j: int, match: Match) -> tuple[str, ...]:
        return () if match.basis is Basis.IDENTITY else (f"substitute.{match.origin}",)

    def learns(self) -> bool:
        return self.idf or self.learn

    def reads_labels(self) -> bool:
        return self.learn

    def fit(self, training: Training) -> Any:
        texts = {each.text.text: {s.value for s in each.sources} for each in training.problems}
        counts = Counter(word for words in texts.values() for word in words if self.idf)
        repeated = {word: count for word, count in sorted(counts.items()) if count > 1}
        state = {"costs": {}, "texts": max(len(texts), 1), "frequencies": repeated}
        labels = [pair.label for pair in training.pairs]
        if not (self.learn and any(labels)):
            return state
        start = self.replace(state=state)
        problems = [each for each, label in zip(training.problems, labels, strict=True) if label]
        scripts = []
        for problem, edges in zip(problems, bounded_batch(self.metric, problems), strict=True):
            cheapest, whole, _ = start._scripts(problem, self._admitted(problem, edges))
            scripts.append((_amounts(cheapest), _amounts(whole)))
        entailed = [label.entails for label in labels if label]
        return state | {"costs": learn_costs(scripts, entailed, start._price, self.ridge)}

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        edges = self._admitted(problem, edges)
        script, whole, is_exact = self._scripts(problem, edges)
        distance, limit = sum(map(self._cost, script)), sum(map(self._cost, whole))
        links, steps = [], self._deletions(problem, script)
        for edit in script:
            if edit.target is None:
                continue
            target, cost = problem.targets[edit.target], self._cost(edit)
            name, detail = "insert", problem.hypothesis.surface(target)
            if edit.source is None:
                links.append(Link(None, target, reason=f"inserted, at a cost of {cost:.2f}"))
            else:
                source, match = problem.sources[edit.source], edges[edit.source, edit.target]
                links.append(Link.of(source, target, match))
                name = "substitute" if match.score > 0 else "contradict"
                detail = f"{problem.text.surface(source)} → {detail}"
            if edit.operations:
                remark = " in another role" if "relabel" in edit.operations else ""
                steps.append(Step(name, f"{detail}{remark} (cost {cost:.2f})"))
        if not is_exact:
            steps.append(
                Step("limit", "the pair is long, so a cheaper script may have been missed")
            )
        score = 1 - distance / limit if limit else 0.0
        return Alignment(score, tuple(links), tuple(steps), {"distance": distance})

    def _admitted(self, problem: Problem, edges: Edges) -> Edges:
        if not (self.same_pos or self.polarity):
            return edges
        admitted = {}
        for (i, j), match in edges.items():
            source, target = problem.sources[i], problem.targets[j]
            if self.same_pos and match.basis is not Basis.IDENTITY and source.type != target.type:
                continue
            if self.polarity and self._is_negated(problem, source, target):
                match = replace(
                    match, score=-match.score, reason=f"{match.reason}, but one is negated"
                )
            admitted[i, j] = match
        return admitted

    def _is_negated(self, problem: Problem, source: Constituent, target: Constituent) -> bool:
        """Tells whether two words differ in polarity. Only predicates have one here."""
        stances = (
            stance(document, node.head, self.language)
            if node.head in roles(document, self.language).clauses
            else Stance()
            for document, node in ((problem.text, source), (problem.hypothesis, target))
        )
        return difference(*stances).negated

    def _scripts(
        self, problem: Problem, edges: Edges
    ) -> tuple[list[ScriptEdit], list[ScriptEdit], bool]:
        """Gives the cheapest script, the one with no substitution, and whether it tried all."""
        deletions = [
            ScriptEdit(i, None, self._weight(each), ("delete",))
            for i, each in enumerate(problem.sources)
        ]
        plain = [
            ScriptEdit(None, j, self._weight(each), (f"insert.{each.type}",))
            for j, each in enumerate(problem.targets)
        ]
        insertions = plain.copy()
        supported = {j for (_, j), match in edges.items() if match.score > 0}
        for i, j in sorted(edges, reverse=True):
            if j not in supported:
                insertions[j] = ScriptEdit(
                    i, j, plain[j].weight, (*plain[j].operations, "contradict")
                )

        ours, source = self.forest(problem.text, problem.sources)
        theirs, target = self.forest(problem.hypothesis, problem.targets)
        row, column = ({node: at for at, node in enumerate(order)} for order in (ours, theirs))
        substitutions, savings = {}, {}
        for (i, j), match in edges.items():
            if match.score > 0:
                edit = ScriptEdit(i, j, plain[j].weight, self.substitution(problem, i, j, match))
                saving = self._cost(deletions[i]) + self._cost(plain[j]) - self._cost(edit)
                substitutions[row[i], column[j]] = edit
                savings[row[i], column[j]] = saving + _TIE * match.score
        searched = affordable(source, target, savings)
        chosen = [substitutions[ends] for ends in best_mapping(source, target, searched)]
        kept, made = {edit.source for edit in chosen}, {edit.target: edit for edit in chosen}
        script = [edit for edit in deletions if edit.source not in kept]
        script += [made.get(j, edit) for j, edit in enumerate(insertions)]
        return script, deletions + plain, len(searched) == len(savings)

    def _deletions(self, problem: Problem, script: Sequence[ScriptEdit]) -> list[Step]:
        """Gives one step for each run of deleted words."""
        deleted = [(e.source, e) for e in script if e.target is None and e.source is not None]
        steps = []
        for _, members in groupby(enumerate(deleted), lambda each: each[1][0] - each[0]):
            run = [each for _, each in members]
            first, last = problem.sources[run[0][0]], problem.sources[run[-1][0]]
            words = problem.text.text[first.spans[0][0] : last.spans[-1][1]]
            cost = sum(self._cost(edit) for _, edit in run)
            steps.append(Step("delete", f"{words} (cost {cost:.2f})"))
        return steps

    def _weight(self, node: Constituent) -> float:
        """Gives log((texts + 1) / texts with the word). An unseen word counts as seen once."""
        if not self.idf:
            return 1.0
        return log((self.state["texts"] + 1) / self.state["frequencies"].get(node.value, 1))

    def _price(self, operation: str) -> float:
        learned = self.state["costs"] if self.state else {}
        return float(learned.get(operation, getattr(self, operation.partition(".")[0])))

    def _cost(self, edit: ScriptEdit) -> float:
        if edit.operations not in self._prices:
            self._prices[edit.operations] = sum(map(self._price, edit.operations))
        return edit.weight * self._prices[edit.operations]

    @cached_property
    def _prices(self) -> dict[tuple[str, ...], float]:
        return {}


class SequenceEdit(EditAligner):
    """Edit distance over words or characters, in the order of the text."""

    name = "sequence_edit"

    def forest(self, document: Document, nodes: Sequence[Constituent]) -> tuple[list[int], Forest]:
        return sorted(range(len(nodes)), key=lambda at: nodes[at].spans), range(len(nodes))


class TreeEdit(EditAligner):
    """Zhang and Shasha's edit distance between dependency trees.

    The nodes are the constituents of the group's views, each under its nearest ancestor among
    them. The sentences of a text stand side by side, as under one root.
    """

    name = "tree_edit"

    order: Literal["text", "role"] = Field(
        default="text",
        description="Of sisters. `role` puts subject and object first, as in the active voice.",
    )
    relabel: float = Field(
        default=0, ge=0, description="Added for turning a subject into an object, or the reverse."
    )

    def substitution(self, problem: Problem, i: int, j: int, match: Match) -> tuple[str, ...]:
        operations = super().substitution(problem, i, j, match)
        swapped = self.relabel and set(CORE) == {
            roles(problem.text, self.language).role(problem.sources[i].head),
            roles(problem.hypothesis, self.language).role(problem.targets[j].head),
        }
        return (*operations, "relabel") if swapped else operations

    def forest(self, document: Document, nodes: Sequence[Constituent]) -> tuple[list[int], Forest]:
        # Postorder is the reverse of a preorder that takes the last child first.
        waiting = [index for index, token in enumerate(document.tokens) if token.head < 0]
        tokens = []
        while waiting:
            tokens.append(waiting.pop())
            children: Sequence[int] = document.children[tokens[-1]]
            if self.order == "role" and len(children) > 1:
                role = roles(document, self.language).role
                children = sorted(children, key=lambda child: _PLACES.get(role(child), 2))
            waiting += children
        position = {token: at for at, token in enumerate(reversed(tokens))}
        leftmost = list(range(len(tokens)))
        for token, at in position.items():
            if (head := document.tokens[token].head) >= 0:
                leftmost[position[head]] = min(leftmost[position[head]], leftmost[at])
        order = sorted(range(len(nodes)), key=lambda at: position[nodes[at].head])
        return order, restricted(leftmost, [position[nodes[at].head] for at in order])


def _amounts(script: Sequence[ScriptEdit]) -> Amounts:
    amounts: dict[str, float] = defaultdict(float)
    for edit in script:
        for operation in edit.operations:
            amounts[operation] += edit.weight
    return amounts
