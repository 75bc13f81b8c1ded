"""The pairs of nodes and of edges among which a program chooses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import isqrt
from typing import Literal, NamedTuple

from msgspec.structs import replace
from pydantic import Field

from rte_cli.align.base import BatchAligner
from rte_cli.align.programs.graph import Edge, Graph, is_proposition
from rte_cli.align.programs.program import Limits, Program
from rte_cli.core.alignment import Basis, Match, Problem, Step
from rte_cli.core.document import Constituent
from rte_cli.metrics import shortlist
from rte_cli.metrics.base import Edges, Metric
from rte_cli.metrics.word_links import reason_within
from rte_cli.semantics.roles import CORE, same_role
from rte_cli.semantics.stance import Difference, Stance, difference

MOST_COMPARISONS = 2_500_000  # constituents of the text times those of the hypothesis
MOST_EDGE_PAIRS = 100_000

Fit = Literal["same", "swapped", "adjacent", "two apart", "three apart", "same sentence"]
_BY_DISTANCE: dict[int | None, Fit] = {1: "adjacent", 2: "two apart", 3: "three apart"}


class NodePair(NamedTuple):
    text: int
    hypothesis: int
    match: Match
    stance: Difference
    phrases: tuple[int, int]  # the constituents that the metric matched, which may be longer

    def remarks(self) -> str:
        negated, hedged = self.stance
        return ", negated on one side" * negated + ", uncertain in the text" * hedged


class EdgePair(NamedTuple):
    hypothesis: int  # by its position in `Candidates.edges`
    head: int  # by its position in `Candidates.node_pairs`
    dependent: int
    fit: Fit  # how the text joins the two nodes
    text: Edge | None = None  # where it does so by the same edge


@dataclass(frozen=True)
class Candidates:
    text: Graph
    hypothesis: Graph
    edges: list[Edge]  # of the hypothesis
    node_pairs: list[NodePair]
    edge_pairs: list[EdgePair]
    program: Program
    left_out: tuple[str, ...]  # to keep the program small

    @cached_property
    def parts(self) -> list[int]:
        """Gives each variable's part of the hypothesis. The nodes come first, then the edges."""
        position = {node: at for at, node in enumerate(self.hypothesis.nodes)}
        of_edges = [len(position) + pair.hypothesis for pair in self.edge_pairs]
        return [position[pair.hypothesis] for pair in self.node_pairs] + of_edges

    def wording(self, pair: EdgePair) -> str:
        """Says what the text has for an edge of the hypothesis."""
        if pair.text:
            return self.text.wording(pair.text)
        head, dependent = (self.text.name(self.node_pairs[end].text) for end in pair[1:3])
        return f"{head} and {dependent} ({'one phrase' if pair.fit == 'same' else pair.fit})"


class GraphAligner(BatchAligner):
    """What the aligners over this program share."""

    uses = ("predicates",)

    metric: Metric = Field(description="Given as the group's `metric`.")
    candidates: int = Field(
        default=8, ge=1, le=100, description="The most text words to consider for one word."
    )
    table_limit: int = Field(
        default=Limits().cells,
        ge=0,
        le=1_000_000,
        description="The largest table of dynamic programming. With 0, the solver gets every pair.",
    )
    node_limit: int = Field(
        default=Limits().nodes, ge=1, description="The most nodes of the solver's search tree."
    )

    def pair_up(
        self, problems: Sequence[Problem], cost: Callable[[Step], float] = lambda _: 0.0
    ) -> list[Candidates]:
        """Gives each pair's graphs, and the nodes and edges of theirs that may be aligned.

        `cost` is that of one step in the derivation of a statement.
        """
        graphs, posed = [], []
        for problem in problems:
            sources = _narrowed(problem)
            text = Graph(problem.text, sources, self.language)
            text.augment([each for each in sources if is_proposition(each)], cost)
            hypothesis = Graph(problem.hypothesis, problem.targets, self.language)
            kept = (
                f"the pair is too long, so it read only {len(sources):,} of the text's constituents"
            )
            graphs.append((text, hypothesis, [kept] if sources is not problem.sources else []))
            ends = [each for each, _ in _sources(text)], hypothesis.constituents
            posed.append(Problem(problem.text, problem.hypothesis, *ends, problem.alignments))
        found = zip(graphs, shortlist.bounded_batch(self.metric, posed), strict=True)
        return [self._candidates(*each, matches) for each, matches in found]

    def _candidates(
        self, text: Graph, hypothesis: Graph, left_out: list[str], matches: Edges
    ) -> Candidates:
        edges = list(hypothesis.all_edges())
        left_out += [each.detail for each in shortlist.caveats(matches)]
        ranked = _ranked(text, hypothesis, matches, self.candidates)
        most = max(isqrt(MOST_EDGE_PAIRS // max(len(edges), 1)), 1)
        if any(len(pairs) > most for pairs in ranked):
            left_out.append(f"the hypothesis is long, so no word had over {most} candidates")
        node_pairs = [pair for pairs in ranked for pair in pairs[:most]]
        edge_pairs = list(_edge_pairs(text, edges, node_pairs))
        program = Program(
            [pair.hypothesis for pair in node_pairs],
            [pair[:3] for pair in edge_pairs],
            Limits(cells=self.table_limit, nodes=self.node_limit),
        )
        return Candidates(text, hypothesis, edges, node_pairs, edge_pairs, program, tuple(left_out))


def caveats(*reasons: str) -> list[Step]:
    """Gives steps that say why an alignment may not be the best."""
    return [Step("limit", reason) for reason in reasons if reason]


def _narrowed(problem: Problem) -> Sequence[Constituent]:
    """Gives the text's constituents, or of a long text those of the most relevant sentences."""
    targets = [each for each in problem.targets if not is_proposition(each)]
    room = MOST_COMPARISONS // max(len(targets), 1)
    if len(problem.sources) <= room:
        return problem.sources
    wanted, tokens = {each.value for each in targets}, problem.text.tokens
    values = defaultdict(set)
    for each in problem.sources:
        values[tokens[each.head].sentence].add(each.value)
    # The number of shared values, times their share of the sentence, so that length does not win.
    overlap = {sentence: len(own & wanted) ** 2 / len(own) for sentence, own in values.items()}
    ranked = sorted(problem.sources, key=lambda e: (-overlap[tokens[e.head].sentence], e.head))
    return ranked[:room]


def _sources(text: Graph) -> list[tuple[Constituent, list[int]]]:
    """Gives all that the metric may match, each with its nodes."""
    added = [(node.word, [at]) for at, node in text.nodes.items() if is_proposition(node.word)]
    return [(each, text.within(each)) for each in text.constituents] + added


def _ranked(text: Graph, hypothesis: Graph, matches: Edges, most: int) -> list[list[NodePair]]:
    """Gives each word's likeliest pairs.

    To the strength of a match it adds how much of the word's sentence the text's sentence matches.
    """
    linked = _between_words(text, hypothesis, matches)
    lengths = Counter(map(hypothesis.sentence, hypothesis.nodes))
    sentences = {node: text.sentence(node) for node in text.nodes}
    shared = Counter(
        (hypothesis.sentence(node), sentence)
        for node, options in linked.items()
        for sentence in {sentences[each] for each in options}
    )
    ranked, sources = [], _sources(text)
    for node, options in sorted(linked.items()):
        own, wanted = hypothesis.sentence(node), hypothesis.stances.get(node, Stance())
        order = sorted(
            (-abs(matches[ends].score) - shared[own, sentences[each]] / lengths[own], each, ends)
            for each, ends in options.items()
        )
        pairs = []
        for _, each, ends in order[:most]:
            stance = difference(text.stances.get(each, Stance()), wanted)
            words = text.nodes[each].word, hypothesis.nodes[node].word
            match = _worded(matches[ends], words, sources[ends[0]][0], hypothesis, ends[1])
            pairs.append(NodePair(each, node, match, stance, ends))
        ranked.append(pairs)
    return ranked


def _worded(
    match: Match, words: tuple[Constituent, Constituent], phrase: Constituent, graph: Graph, at: int
) -> Match:
    """Rewords a match between two phrases, so that its reason is true of two of their words."""
    if match.basis is not Basis.IDENTITY:
        return match
    if is_proposition(words[0]):
        return replace(match, reason="derived from the text")
    if words[0].value == words[1].value:
        return match
    return replace(
        match, reason=reason_within(graph.document, phrase, graph.constituents[at], match)
    )


def _between_words(
    text: Graph, hypothesis: Graph, matches: Edges
) -> dict[int, dict[int, tuple[int, int]]]:
    """Gives, for a word of the hypothesis and one of the text, the match that links them.

    Where two phrases match, each word goes to its like in the other, or else to that one's head.
    A verdict on names or quantities overrules one on their words: Joan Smith is not John Smith.
    """
    sources = [
        (nodes[0], {text.nodes[node].word.value: node for node in nodes})
        for _, nodes in _sources(text)
    ]
    targets = [hypothesis.within(each) for each in hypothesis.constituents]
    strength = {
        ends: (match.basis in (Basis.NAMES, Basis.QUANTITIES), abs(match.score), match.score)
        for ends, match in matches.items()
    }
    linked: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for i, j in sorted(matches):
        head, by_value = sources[i]
        for node in targets[j]:
            other = by_value.get(hypothesis.nodes[node].word.value, head)
            if strength[i, j] > strength[linked[node].setdefault(other, (i, j))]:
                linked[node][other] = i, j
    return linked


def _edge_pairs(text: Graph, edges: list[Edge], pairs: list[NodePair]) -> Iterator[EdgePair]:
    options = defaultdict(list)
    for at, pair in enumerate(pairs):
        options[pair.hypothesis].append(at)
    for at, edge in enumerate(edges):
        for u, v in product(options[edge.head], options[edge.dependent]):
            ends = pairs[u].text, pairs[v].text
            in_text = text.edges.get(ends, {})
            if same := [each for label, each in in_text.items() if same_role(label, edge.label)]:
                yield EdgePair(at, u, v, "same", same[0])
            elif pairs[u].phrases == pairs[v].phrases:  # inside one match, however it was parsed
                yield EdgePair(at, u, v, "same")
            elif edge.label in CORE and not in_text.keys().isdisjoint(CORE):
                yield EdgePair(at, u, v, "swapped")
            elif fit := _BY_DISTANCE.get(text.distance(*ends)):
                yield EdgePair(at, u, v, fit)
            elif text.sentence(ends[0]) == text.sentence(ends[1]):
                yield EdgePair(at, u, v, "same sentence")
