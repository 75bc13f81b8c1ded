"""What the aligners over dependency edges share: the edges, and the rules that equate them."""

from collections.abc import Iterator
from math import isqrt
from typing import Literal, NamedTuple, get_args

from pydantic import Field

from rte_cli.align.base import MetricAligner
from rte_cli.core.alignment import Basis, Match, Problem, Step
from rte_cli.core.document import Document
from rte_cli.linguistics.distance import Paths
from rte_cli.metrics.base import Edges
from rte_cli.metrics.superlatives import superlatives
from rte_cli.metrics.tokens import strongest, token_matches
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.roles import CORE, Roles, roles
from rte_cli.semantics.stance import difference, stance
from rte_cli.semantics.structure import Clause
from rte_cli.views.predicates import arguments

EdgeRule = Literal[
    "same", "voice", "apposition", "possessive", "compound", "nominalisation", "relative", "control"
]
EDGE_RULES: tuple[EdgeRule, ...] = get_args(EdgeRule)
Fault = Literal["negation", "swap", "superlative"]
FAULTS: dict[Fault, str] = {
    "negation": "is negated on one side only",
    "swap": "has its subject and object the other way round in the text",
    "superlative": "has a superlative with other modifiers in the text",
}

MOST_CANDIDATES = 250_000  # in all: for each edge, its dependent's matches times its head's

_KINDS = {"nominal": "nominalisation", "copula": "apposition", "apposition": "apposition"}

Readings = dict[tuple[int, int], dict[str, str]]
"""For two tokens, each relation that holds between them and the rule that says so."""


class Placement(NamedTuple):
    """Text tokens for the two ends of a hypothesis edge. There may be none for the head."""

    dependent: int
    match: Match
    head: int | None = None
    head_match: Match | None = None
    rule: str = ""  # by which their relation is the edge's; empty if by none

    @property
    def opposition(self) -> Match | None:
        ends = (self.match, self.head_match)
        return next((each for each in ends if each and each.score < 0), None)


class TreeAligner(MetricAligner):
    uses = ("predicates",)
    languages = ("en",)

    reach: int = Field(
        default=4, ge=1, description="The most edges of the text that may stand for one edge."
    )


class TreeMatching:
    """One pair: the hypothesis's tree of content words, and where the text has its edges."""

    def __init__(
        self, problem: Problem, edges: Edges, rules: tuple[str, ...], options: TreeAligner
    ):
        language = options.language
        self.text, self.hypothesis, self.language = problem.text, problem.hypothesis, language
        every = token_matches(problem, edges)
        most = isqrt(MOST_CANDIDATES // max(len(every), 1))
        self.matches = {node: strongest(row, most) for node, row in every.items()}
        self._cut_to = most if any(len(row) > most for row in every.values()) else 0
        self.parents = _content_tree(self.hypothesis, sorted(self.matches))
        self.children: dict[int, list[int]] = {node: [] for node in (-1, *self.parents)}
        for node, parent in self.parents.items():
            self.children[parent].append(node)
        self.superlatives = superlatives(problem, self.matches, language)
        self._altered = {  # the words that such a superlative modifies
            self.parents[node] if self.parents[node] >= 0 else node
            for node, agree in self.superlatives.items()
            if not agree
        }
        self._given = _readings(self.text, rules, language)
        self._wanted = _readings(self.hypothesis, rules, language)
        self._candidates: dict[int, list[Placement]] = {}
        # Whatever a rule relates to a token is next to it.
        starts = len(set().union(*self.matches.values()))
        self._paths = Paths(((a, b, 1) for a, b in self._given if a < b), options.reach, starts)

    def caveats(self) -> tuple[Step, ...]:
        """Gives steps that say what its bounds have left out."""
        cut = Step("limit", f"the pair repeats itself, so no word had over {self._cut_to} matches")
        return (*([cut] if self._cut_to else []), *self._paths.caveats())

    def candidates(self, node: int) -> list[Placement]:
        """Gives the places in the text that may match the edge into a node.

        If the text has the edge only with an opposite word, matches elsewhere do not count.
        """
        if node not in self._candidates:
            every = [each for token in self.matches[node] for each in self._place(node, token)]
            placed = [each for each in every if each.rule]
            opposed = placed and all(each.opposition for each in placed)
            self._candidates[node] = placed if opposed else every
        return self._candidates[node]

    def orphan(self, node: int) -> bool:
        """Tells whether a node's parent matches nothing, and so has paid for their edge."""
        return not self.matches.get(self.parents[node])

    def anchored(self, node: int, token: int) -> bool:
        """Tells whether node and token share a dependent in one role, unlike a chance match."""
        found = (each for child in self.children[node] for each in self.candidates(child))
        return not self.children[node] or any(each.rule and each.head == token for each in found)

    def faults(self, node: int, token: int) -> list[Fault]:
        """Lists what keeps a text token from entailing the node that it matches."""
        holds: dict[Fault, bool] = {
            "negation": self._negated(node, token),
            "swap": self._swapped(node, token),
            "superlative": node in self._altered,
        }
        return [fault for fault in holds if holds[fault]]

    def step(self, fault: Fault, node: int, effect: str) -> Step:
        return Step(fault, f"'{self.hypothesis.tokens[node].text}' {FAULTS[fault]}: {effect}")

    def _place(self, node: int, token: int) -> Iterator[Placement]:
        """Yields a token's placements: alone, and with each head nearby that matches the parent.

        A subject never stands for an object.
        """
        match, parent = self.matches[node][token], self.parents[node]
        yield Placement(token, match)
        heads, wanted = self.matches.get(parent, {}), self._wanted.get((parent, node), {})
        for head in sorted(heads.keys() & self._paths.lengths(token).keys()) if heads else ():
            given = self._given.get((head, token), {})
            rule = "same" if head == token else _rule(given, wanted)  # "IBM" is a whole name
            if rule or not self._crossed(head, given, wanted):
                yield Placement(token, match, head, heads[head], rule)

    def _negated(self, node: int, token: int) -> bool:
        word = self.hypothesis.tokens[node]
        if word.upos != "VERB" and word.head >= 0:
            return False
        given = stance(self.text, token, self.language)
        wanted = stance(self.hypothesis, node, self.language)
        return difference(given, wanted).negated and self.anchored(node, token)

    def _swapped(self, node: int, token: int) -> bool:
        """Tells whether the hypothesis's subject is the text's object, and the reverse."""
        crossed: set[str] = set()
        for child in self.children[node]:
            wanted = self._wanted.get((node, child), {})
            in_text = [self._given.get((token, each), {}) for each in self.matches[child]]
            if any(self._crossed(token, given, wanted) for given in in_text) and not any(
                _rule(given, wanted) for given in in_text
            ):
                crossed.update(wanted)
        return crossed.issuperset(CORE)

    def _crossed(self, head: int, given: dict[str, str], wanted: dict[str, str]) -> bool:
        return any(a in given and b in wanted for a, b in (CORE, CORE[::-1])) and (
            self.text.tokens[head].lemma not in lexicon(self.language).members("symmetric")
        )


def is_antonym(match: Match) -> bool:
    """Tells whether a match is of opposite words, and not a conflict of names or quantities."""
    return match.score < 0 and match.basis not in (Basis.NAMES, Basis.QUANTITIES)


def relation(document: Document, index: int, language: str) -> str:
    """Gives a token's preposition, or its role in an active clause, or else its edge's label."""
    role, host = roles(document, language).places.get(index, ("", None))
    active = isinstance(host, Clause) and not host.passive and role in (*CORE, "indirect")
    return role if active or role.startswith("prep:") else document.tokens[index].deprel


def _content_tree(document: Document, nodes: list[int]) -> dict[int, int]:
    """Gives each node's parent, or -1. A function word's place goes to the first node under it."""
    stand_ins = {node: node for node in nodes}
    parents = {}
    for node in sorted(nodes, key=document.depths.__getitem__):
        above = (stand_ins.setdefault(each, node) for each in document.ancestry(node)[1:])
        parents[node] = next((each for each in above if each != node), -1)
    return parents


def _readings(document: Document, rules: tuple[str, ...], language: str) -> Readings:
    found: Readings = {}
    for head, dependent, label, rule in _relations(document, language):
        if rule in rules or rule == "same":
            forth, back = (found.setdefault(e, {}) for e in ((head, dependent), (dependent, head)))
            if rule in rules:
                forth.setdefault(label, rule)
                back.setdefault(label if label == "be" else f"inverse {label}", rule)
    return found


def _relations(document: Document, language: str) -> Iterator[tuple[int, int, str, str]]:
    reading = roles(document, language)
    genitives = {"owner", *(f"prep:{of}" for of in reading.lexicon.members("genitive"))}
    for index, token in enumerate(document.tokens):
        if token.head >= 0:
            yield token.head, index, relation(document, index, language), "same"
            if reading.role(index) in genitives:
                yield token.head, index, "owner", "possessive"
            noun = reading.nominals.get(token.head)
            if noun and reading.modifies(index, noun):
                yield token.head, index, "modifier", "compound"
    for predicate in document.in_view("predicates"):
        verb, filled = predicate.head, arguments(predicate)
        kind = _KINDS.get(predicate.attributes["kind"], "")
        for each in filled:
            if kind != "apposition":
                for role in CORE if each.role == "participant" else (each.role,):
                    yield verb, each.head, role, kind or _clause_rule(reading, verb, each.mention)
            elif each.role != "subject":
                label = "be" if each.role == "attribute" else each.role
                yield from ((s.head, each.head, label, kind) for s in filled if s.role == "subject")


def _clause_rule(reading: Roles, verb: int, argument: int) -> str:
    """Names what makes an argument's role differ from its edge in the tree, or gives `same`."""
    role, host = reading.places.get(argument, ("", None))
    if isinstance(host, Clause) and host.head == verb:
        return "voice" if host.passive and role in CORE else "same"
    return "relative" if reading.document.tokens[verb].head == argument else "control"


def _rule(given: dict[str, str], wanted: dict[str, str]) -> str:
    """Gives the rule that needs the least change, among the relations that both sides have."""
    shared = [(given[label], wanted[label]) for label in wanted if label in given]
    rules = [first if first != "same" else second for first, second in shared]
    return min(rules, key=EDGE_RULES.index, default="")
