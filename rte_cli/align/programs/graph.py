"""One member of a pair as a graph: words, joined by semantic roles and by dependencies."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rte_cli.core.alignment import Step
from rte_cli.core.document import Constituent, Document
from rte_cli.core.language import word_list
from rte_cli.semantics.propositions import Filler
from rte_cli.semantics.roles import CORE, roles
from rte_cli.semantics.stance import Stance
from rte_cli.views.predicates import arguments, stance_of

_MOST_ARGUMENTS = 12  # or conjoined verbs times conjoined subjects would make edges without bound
_KINDS = {"entities": "name", "quantities": "quantity"}  # by view, or else by tag
_KINDS |= {"PROPN": "name", "NUM": "quantity", "VERB": "verb", "NOUN": "noun"}


class Derivation(NamedTuple):
    """The rules that added a node or an edge. What the text has itself needs none."""

    cost: float = 0.0
    steps: tuple[Step, ...] = ()


class Node(NamedTuple):
    word: Constituent  # or the predicate that a rule has put in its place
    derivation: Derivation = Derivation()


class Edge(NamedTuple):
    head: int
    dependent: int
    label: str  # a role such as "subject" or "prep:in", or a UD relation
    is_role: bool  # it joins a predicate and an argument
    derivation: Derivation = Derivation()


def is_proposition(constituent: Constituent) -> bool:
    return "arguments" in constituent.attributes


class Graph:
    """A word's node has the number of its token. Nodes that rules add are numbered after those."""

    def __init__(self, document: Document, constituents: Sequence[Constituent], language: str):
        self.document = document
        self._stopwords = word_list(language, "stopwords.txt")
        self.constituents = [each for each in constituents if not is_proposition(each)]
        self.nodes: dict[int, Node] = {}
        for each in sorted(self.constituents, key=lambda each: len(each.tokens)):
            if self.nodes.keys().isdisjoint(each.tokens):
                self.nodes[each.head] = Node(each)
        self.nodes = dict(sorted(self.nodes.items()))
        self.stances: dict[int, Stance] = {}
        self.edges: dict[tuple[int, int], dict[str, Edge]] = defaultdict(dict)
        self._neighbours: dict[int, set[int]] = defaultdict(set)
        for each in document.in_view("predicates"):
            if each.attributes["kind"] in ("verb", "copula"):
                literal = [slot._replace(head=slot.mention) for slot in arguments(each)]
                for bearer in self._add_roles(each, each.head, literal, Derivation()):
                    self.stances[bearer] = stance_of(each)
        self._add_dependencies(language)

    def augment(self, propositions: Sequence[Constituent], cost: Callable[[Step], float]) -> None:
        """Adds each proposition's predicate and roles, by their cheapest derivation."""
        derived = []
        for each in propositions:
            steps = tuple(Step(*step) for step in each.attributes.get("steps", ()))
            derived.append((Derivation(sum(map(cost, steps)), steps), each))
        known = {(at, node.word.value): at for at, node in self.nodes.items()}
        for derivation, each in sorted(derived, key=lambda entry: entry[0].cost):
            node = known.setdefault((each.head, each.value), len(self.document.tokens) + len(known))
            if node not in self.nodes and each.value not in self._stopwords:
                self.nodes[node], self.stances[node] = Node(each, derivation), stance_of(each)
            self._add_roles(each, node, arguments(each), derivation)

    def within(self, constituent: Constituent) -> list[int]:
        """Gives the nodes of a constituent's words, its head first."""
        found = [token for token in constituent.tokens if token in self.nodes]
        return sorted(found, key=lambda token: token != constituent.head) or [constituent.head]

    def kinds(self) -> dict[int, str]:
        """Gives each node's kind: name, quantity, verb, noun or modifier."""
        phrases = (each for each in self.constituents if each.view in _KINDS)
        inside = {token: each.view for each in phrases for token in each.tokens}
        return {
            at: _KINDS.get(inside.get(at, node.word.type), "modifier")
            for at, node in self.nodes.items()
        }

    def sentence(self, node: int) -> int:
        return self.document.tokens[self._token(node)].sentence

    def distance(self, first: int, second: int) -> int | None:
        """Counts the free edges between two nodes, in either direction. Beyond three it is None."""
        first, second = self._token(first), self._token(second)
        if first == second or first in self._neighbours[second]:
            return 1
        near, far = sorted((self._neighbours[first], self._neighbours[second]), key=len)
        if not near.isdisjoint(far):
            return 2
        return 3 if any(not self._neighbours[each].isdisjoint(far) for each in near) else None

    def name(self, node: int) -> str:
        word = self.nodes[node].word
        return word.value if is_proposition(word) else self.document.surface(word)

    def wording(self, edge: Edge) -> str:
        """Writes an edge in the notation of rules: `sold(object=tractor)`."""
        label = edge.label.removeprefix("prep:")
        return f"{self.name(edge.head)}({label}={self.name(edge.dependent)})"

    def all_edges(self) -> Iterator[Edge]:
        return (edge for ends in sorted(self.edges) for edge in self.edges[ends].values())

    def _token(self, node: int) -> int:
        return self.nodes[node].word.head

    def _add_roles(
        self, predicate: Constituent, node: int, slots: list[Filler], derivation: Derivation
    ) -> list[int]:
        """Returns the nodes that bear the predicate's stance.

        A light verb is no node: "Ann is not a poet" joins Ann to poet, which bears the negation.
        """
        heads, slots = [node], slots[:_MOST_ARGUMENTS]
        if light := predicate.value in self._stopwords:
            heads = [each.head for each in slots if each.role == "subject"]
            slots = [each for each in slots if each.role != "subject"]
        for head in heads:
            for each in slots:
                self._add(Edge(head, each.head, each.role, True, derivation))
        return [each.head for each in slots] if light else heads

    def _add_dependencies(self, language: str) -> None:
        """Hangs each word on the nearest word above it, unless it has a role already."""
        tokens, reading = self.document.tokens, roles(self.document, language)
        with_roles = {node for ends in self.edges for node in ends}
        for index, token in enumerate(tokens):
            if token.head >= 0:
                self._join(index, token.head)
        for node in self.nodes:
            token = tokens[node]
            head = token.head
            while head >= 0 and head not in self.nodes:
                head = tokens[head].head
            said = (head, node) in self.edges or (node, head) in self.edges
            conjunct = node in reading.lists and reading.lists[node].head != node
            if not said and not (conjunct and node in with_roles):
                role = reading.role(node)
                named = role in (*CORE, "indirect") or role.startswith("prep:")
                self._add(Edge(head, node, role if named else token.deprel, False))

    def _add(self, edge: Edge) -> None:
        ends = edge.head, edge.dependent
        if edge.head != edge.dependent and all(end in self.nodes for end in ends):
            self.edges[ends].setdefault(edge.label, edge)
            if not edge.derivation.cost:
                self._join(*map(self._token, ends))

    def _join(self, first: int, second: int) -> None:
        self._neighbours[first].add(second)
        self._neighbours[second].add(first)
