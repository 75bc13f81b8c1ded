"""Reads a document into typed clauses and noun phrases, once for all who ask."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rte_cli.core.document import Document, per_parse
from rte_cli.semantics.constructions import (
    adverbials,
    apposition,
    arguments,
    auxiliaries,
    coordination,
    copula,
    determiners,
    ellipsis,
    embedding,
    exception,
    focus,
    guesses,
    modifiers,
    nouns,
    relative,
    subordination,
)
from rte_cli.semantics.reader import Reader
from rte_cli.semantics.structure import Clause, Nominal, Sort, walk

LONGEST = 300  # tokens; the parse of a longer sentence is not trusted
DEEPEST = 24  # phrases within phrases; what lies deeper is unread

# The constructions, in the order in which they may claim words.
IN_CLAUSE: tuple[Callable[[Reader, Clause], None], ...] = (
    auxiliaries.read,
    arguments.read_subject,
    focus.in_clause,
    copula.read_cleft,
    adverbials.read_adverbs,
    arguments.read_objects,
    embedding.read,
    subordination.read,
    copula.read,
    adverbials.read_phrases,
    relative.fill_gap,
)
IN_NOMINAL: tuple[Callable[[Reader, Nominal], None], ...] = (
    focus.in_nominal,
    determiners.read,
    guesses.before_noun,
    nouns.read,
    guesses.any_head,
    determiners.read_owner,
    exception.read,
    modifiers.read,
    apposition.read,
    relative.read,
    guesses.in_nominal,
)


@dataclass(frozen=True)
class Analysis:
    sentences: tuple[Clause, ...]

    @cached_property
    def nodes(self) -> tuple[Clause | Nominal, ...]:
        """Gives all its clauses and noun phrases, each once and before its parts."""
        return tuple(dict.fromkeys(node for each in self.sentences for node in walk(each)))

    @cached_property
    def clauses(self) -> dict[int, Clause]:
        """Gives the clauses by their heads. An apposition gives way to a clause with its head."""
        return {node.head: node for node in reversed(self.nodes) if isinstance(node, Clause)}

    @cached_property
    def nominals(self) -> dict[int, Nominal]:
        """Gives the noun phrases by their heads. A group gives way to its first member."""
        return {n.head: n for n in self.nodes if isinstance(n, Nominal) and n.sort is not Sort.GAP}


@per_parse
def analyse(document: Document, language: str = "en") -> Analysis:
    return _read(_Reader(document, language))


@per_parse
def guess(document: Document, language: str = "en") -> Analysis:
    """Gives the lenient analysis: the same constructions, and a guess at each word they leave."""
    return _read(_Reader(document, language, lenient=True))


def _read(reader: "_Reader") -> Analysis:
    roots = (index for index, token in enumerate(reader.tokens) if token.head < 0)
    sentences = tuple(reader.sentence(root) for root in roots if reader.rest(root))
    ellipsis.resolve(reader, sentences)
    return Analysis(sentences)


class _Reader(Reader):
    _depth = 0

    def sentence(self, root: int) -> Clause:
        words = tuple(self.rest(root))
        if self.document.sizes[root] > LONGEST:
            return Clause(root, tokens=words, unread=words)
        clause = self.clause(root)
        clause.question = any(self.tokens[i].text in "?？" for i in self.document.subtree(root))
        return clause

    def clause(self, head: int, anchor: Nominal | None = None, relative: bool = False) -> Clause:
        clause = Clause(head, anchor=anchor)
        start, outer = len(self.claimed), self.relativised
        if relative and anchor:
            self.relativised = [anchor]
        self._depth += 1
        if self._depth <= DEEPEST:
            later = coordination.set_aside(self, clause)
            for construction in IN_CLAUSE:
                construction(self, clause)
            coordination.read_clauses(self, clause, later)
            if self.lenient:
                guesses.in_clause(self, clause)
            clause.unread += tuple(self.rest(head))
            clause.loose += self._loose(head)
        clause.unread = tuple(sorted({*clause.unread, *self.rest(head)}))
        self.claim(clause.unread)
        self._depth -= 1
        self.relativised = outer
        clause.tokens = self._since(start)
        if not clause.tokens:  # another construction has taken its only word
            clause.tokens = clause.unread = (head,)
        return clause

    def nominal(self, head: int, alone: bool = False) -> Nominal:
        nominal, start = Nominal(head), len(self.claimed)
        self._depth += 1
        if self._depth <= DEEPEST:
            later = [] if alone else self.free(head, "conj")
            for construction in IN_NOMINAL:
                construction(self, nominal)
            nominal.tokens = self._since(start)
            nominal = coordination.read_nominals(self, nominal, head, later)
            if self.lenient:
                nominal = guesses.group(self, nominal, head)
            else:
                nouns.absorb_rest(self, nominal)
        self._depth -= 1
        nominal.tokens = self._since(start)
        return nominal

    def _loose(self, head: int) -> list[Clause]:
        """Gives the clauses among the unread words, for readers that are content with a guess."""
        below = sorted(self.rest(head), key=self.document.depths.__getitem__)
        heads = (each for each in below if each != head and arguments.heads_clause(self, each))
        return [self.clause(each) for each in heads if each not in self.claimed]

    def _since(self, start: int) -> tuple[int, ...]:
        latest = islice(reversed(self.claimed), len(self.claimed) - start)
        return tuple(sorted(latest))
