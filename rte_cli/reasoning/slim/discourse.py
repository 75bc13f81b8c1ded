"""One member of a pair, as the operators and the comparator see it."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from rte_cli.core.document import Constituent, Document
from rte_cli.linguistics.tokens import is_stopword, lemmas, normal
from rte_cli.reasoning.slim.statement import Statement
from rte_cli.semantics.propositions import Filler, ordered
from rte_cli.semantics.roles import Roles, roles
from rte_cli.semantics.stance import Stance, is_ranked, stance
from rte_cli.semantics.structure import Clause, Force, Kind, Nominal
from rte_cli.views.coreference import antecedents
from rte_cli.views.predicates import arguments, stance_of

_EQUATED = ("subject", "attribute")


@dataclass
class Discourse:
    document: Document
    other: Document
    language: str
    wanted: Set[int]  # its tokens that bear on the other member
    is_hypothesis: bool

    @cached_property
    def reading(self) -> Roles:
        return roles(self.document, self.language)

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        return lemmas(self.document)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.lemmas)

    @cached_property
    def names(self) -> dict[int, Constituent]:
        """Gives the name that each token is in."""
        return {token: each for each in self.view("entities") for token in each.tokens}

    @cached_property
    def antecedents(self) -> dict[int, int]:
        return antecedents(self.document)

    @cached_property
    def identities(self) -> dict[int, list[Statement]]:
        """Gives appositions and statements like "Ann is the mayor", by either side's head."""
        equations = list(self.frames["apposition"])
        for each in () if self.is_hypothesis else self.frames["clause"]:
            sides = (*each.filling("subject"), *each.filling("attribute"))
            if each.predicate == self.copula and tuple(a.role for a in sides) == _EQUATED:
                held = stance(self.document, each.head, self.language)
                nouns = sides[1].head in self.reading.nominals
                if nouns and held == Stance() and any(a.head in self.names for a in sides):
                    equations.append(replace(each, arguments=sides))
        by_head: dict[int, list[Statement]] = {}
        for each in equations:
            for head in {side.head for side in each.arguments}:
                by_head.setdefault(head, []).append(each)
        return by_head

    @cached_property
    def frames(self) -> dict[str, list[Statement]]:
        """Gives the `predicates` view by kind, without what the operators are to derive."""
        by_kind: dict[str, list[Statement]] = {"clause": [], "apposition": [], "nominal": []}
        for each in self.view("predicates"):
            kind, literal = each.attributes["kind"], self._literal(each)
            if kind == "apposition":
                by_kind[kind] += [literal] * (
                    len(literal.arguments) == 2 and not stance_of(each).cues
                )
            elif not self._only_introduces(each.head):
                by_kind.get(kind, by_kind["clause"]).append(literal)
        by_kind["apposition"] += self._namings()
        return by_kind

    @cached_property
    def copula(self) -> str:
        return self.reading.lexicon.word("copula")

    def view(self, name: str) -> tuple[Constituent, ...]:
        return self.document.in_view(name)

    def words(self, name: str, *signatures: str) -> frozenset[str]:
        return self.reading.lexicon.members(name, *signatures)

    def is_setting(self, role: str) -> bool:
        return role.removeprefix("prep:") in self.words("alike", "setting")

    def noun(self, head: int) -> Nominal:
        """Gives the noun phrase with this head. Any other word counts as a bare noun."""
        return self.reading.nominals.get(head) or Nominal(head)

    def force(self, head: int) -> Force:
        return self.noun(head).determiner.force

    def privative(self, head: int) -> str:
        """Gives a modifier such as "fake" or "former", with which the word need not apply."""
        before = (each for each in self.document.children[head] if each < head)
        for word in (normal(self.document.tokens[each].text) for each in before):
            if any(word in self.words(name) for name in ("privative", "nonsubsective", "past")):
                return word
        return ""

    def is_ranked(self, head: int) -> bool:
        return is_ranked(self.noun(head), self.language)

    def titles(self, head: int) -> list[int]:
        """Gives the noun that a name also answers to: "the carmaker Fiat" is a carmaker."""
        noun = self.noun(head)
        nouns = [each.head for each in noun.properties if each.tag == "NOUN"]
        nouns += [each.head for each in noun.asides if each.head < head]
        return sorted(t for t in nouns if t not in self.names)[-1:] if head in self.names else []

    def conjuncts(self, head: int) -> list[int]:
        """Gives the heads of the later conjuncts, if this is the first of a list."""
        first = self.reading.lists.get(head)
        if not first or first.head != head:
            return []
        if isinstance(first, Clause):
            return [each.head for each in first.conjuncts]
        return [each.head for each in self.reading.members(first)[1:]]

    def quoted(self, *tokens: int) -> str:
        return f"'{' '.join(self.document.tokens[each].text for each in tokens)}'"

    def wants(self, tokens: Iterable[int]) -> bool:
        return not self.wanted.isdisjoint(tokens)

    def wants_below(self, head: int) -> bool:
        """Tells whether it wants the token, or any token below it."""
        return head in self._above_wanted

    @cached_property
    def _above_wanted(self) -> set[int]:
        return self.document.with_ancestors(self.wanted)

    def phrase(self, role: str, head: int, without: int = -1) -> Filler:
        return Filler(role, head, self.reading.extent(head, without), head)

    def title(self, head: int, name: int) -> Filler:
        """Gives a title with what a parser may hang on the name: "*Peru's new* minister Ann"."""
        before = (each for each in self.reading.extent(name) if each < head)
        return Filler("attribute", head, tuple(sorted({*self.reading.extent(head), *before})), head)

    def less(self, argument: Filler, *branches: int) -> Filler:
        cut = {token for each in branches for token in self.document.subtree(each)}
        kept = (each for each in argument.tokens if each not in cut or each == argument.head)
        return argument._replace(tokens=tuple(kept))

    def _only_introduces(self, head: int) -> bool:
        """Tells whether a clause only introduces another, as in "there is a man dancing"."""
        clause = self.reading.clauses.get(head)
        if not (self.is_hypothesis and clause and clause.kind is Kind.EXISTENCE):
            return False
        return [bool(each.filler.relatives) for each in clause.arguments] == [True]

    def _namings(self) -> Iterator[Statement]:
        """Yields appositions with a word between: "the town of Ely", "a dog called Rex"."""
        for noun in self.reading.nominals.values():
            names: list[int] = []
            if noun.word in self.words("settlement"):
                of = self.words("genitive")
                names += [each.filler.head for each in noun.phrases if each.preposition in of]
            for clause in (*noun.relatives, *noun.asides):
                if clause.word in self.words("naming") and clause.passive and not clause.negation:
                    names += [
                        each.head
                        for role, each in self.reading.of_clause(clause)
                        if role != "subject" and not self.is_setting(role) and each.head > noun.head
                    ]
            for name in (each for each in names if each in self.names):
                sides = self.phrase("subject", name), self.phrase("attribute", noun.head, name)
                yield Statement(self.copula, name, (), sides)

    def _literal(self, predicate: Constituent) -> Statement:
        """Gives a predicate as written, with no antecedents, appositions or later conjuncts."""
        document, head, kind = self.document, predicate.head, predicate.attributes["kind"]
        slots = [(each.role, each.mention) for each in arguments(predicate)]
        repeats = {
            (role, other)
            for role, at in (slots if kind != "apposition" else ())
            for other in self.conjuncts(at) + [a.head for a in self.reading.aliases(self.noun(at))]
        }
        fillers = [
            Filler(role, at, (), at) if role == "clause" else self.phrase(role, at, head)
            for role, at in slots
            if (role, at) not in repeats
        ]
        own = list(predicate.tokens) if kind in ("verb", "nominal") else []
        if kind == "apposition" and head < fillers[0].head:
            fillers[1:] = [self.title(head, fillers[0].head)]
        elif kind == "copula":
            own += self.reading.clauses[head].auxiliaries[-1:]
        elif kind == "verb":
            fillers += [
                self.phrase("modifier", each)
                for each in document.children[head]
                if document.tokens[each].upos == "ADV" and all(each != at for _, at in slots)
                if each not in own and not is_stopword(document.tokens[each], self.language)
            ]
            adjuncts = self.reading.clauses[head].adjuncts
            fillers += [
                Filler(f"prep:{a.words}", a.clause.head, (), a.clause.head)
                for a in adjuncts
                if a.words
            ]
        return Statement(predicate.value, head, tuple(sorted(own)), ordered(fillers))
