"""Who does what to whom: the lenient analysis, looked up by token.

Roles are those of the active, finite form of a clause: the `subject` of "was sold by Ann" is Ann.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.tokens import is_punctuation
from rte_cli.semantics.analysis import guess
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.stance import own_stance, stance
from rte_cli.semantics.structure import Argument, Clause, Kind, Nominal, Property, Sort, walk

CORE = ("subject", "object")
ROLES = (*CORE, "indirect", "attribute", "clause", "modifier", "participant")

FilledRole = tuple[str, Nominal | Clause | Property]
"""A role's name, and what fills it."""


class Place(NamedTuple):
    """Where a phrase stands. Its role is one of ROLES, `prep:in`, `owner` or `apposition`."""

    role: str
    host: Clause | Nominal


def same_role(first: str, second: str) -> bool:
    """Tells whether two roles agree. A noun's `participant` stands for a subject or an object."""
    return first == second or {first, second} in ({"participant", role} for role in CORE)


def referent(nominal: Nominal) -> Nominal:
    """Gives the noun phrase that a gap stands for, and any other phrase as it is."""
    while nominal.antecedent:
        nominal = nominal.antecedent
    return nominal


def is_apposition(clause: Clause) -> bool:
    """Tells whether an aside is a bare second description, as in "Ann, a poet"."""
    return clause.kind in (Kind.NOMINAL, Kind.PLACE) and not clause.has_verb


@per_parse
def roles(document: Document, language: str) -> "Roles":
    return Roles(document, language)


class Roles:
    def __init__(self, document: Document, language: str) -> None:
        self.document, self.language, self.lexicon = document, language, lexicon(language)
        analysis = guess(document, language)
        self.nodes, self.clauses, self.nominals = (
            analysis.nodes,
            analysis.clauses,
            analysis.nominals,
        )
        self._extents: dict[int, tuple[int, ...]] = {}

    @cached_property
    def places(self) -> dict[int, Place]:
        """Gives, by its head, where each phrase or clause is written. A gap does not count."""
        found: dict[int, Place] = {}
        for host in self.nodes:
            for role, part in _parts(host):
                if not (isinstance(part, Nominal) and part.sort is Sort.GAP):
                    found.setdefault(part.head, Place(role, host))
        return found

    @cached_property
    def lists(self) -> dict[int, Clause | Nominal]:
        """Gives, by its head, each conjunct's group, or the first clause of its list."""
        found: dict[int, Clause | Nominal] = {}
        for node in self.nodes:
            members = node.members if isinstance(node, Nominal) else node.conjuncts
            for each in (node, *members) if members else ():
                found.setdefault(each.head, node)
        return found

    def role(self, index: int) -> str:
        """Gives the role of the phrase that a token heads, in either voice."""
        return self.places[index].role if index in self.places else ""

    def members(self, nominal: Nominal) -> list[Nominal]:
        """Gives the conjuncts that a phrase speaks of. "Ann, and not Bo" has only one."""
        first, *others = referent(nominal).members or [referent(nominal)]
        if first is referent(nominal):
            return [first]
        return [m for each in (first, *filter(self._is_meant, others)) for m in self.members(each)]

    def aliases(self, nominal: Nominal) -> list[Nominal]:
        """Gives the phrases in apposition after it."""
        said = (each.predicate for each in nominal.asides if is_apposition(each))
        later = (each for each in said if isinstance(each, Nominal) and each.head > nominal.head)
        return [e for e in later if stance(self.document, e.head, self.language).polarity > 0]

    def modifies(self, index: int, noun: Nominal) -> bool:
        """Tells whether a word of a noun's phrase is a modifier, and no determiner or numeral."""
        return index in self.extent(noun.head) and index not in noun.determiner.tokens

    def extent(self, head: int, without: int = -1) -> tuple[int, ...]:
        """Gives the words of a phrase, less the branch of the tree that has the token `without`.

        The clauses and appositions that follow a noun are left out: they are statements apart.
        """
        document = self.document
        if head not in self._extents:
            words = set(document.subtree(head))
            if nominal := self.nominals.get(head):
                words = set(_own_words(nominal))
            elif (clause := self.clauses.get(head)) and isinstance(clause.predicate, Property):
                words = set(clause.predicate.tokens)
            kept = (each for each in words if not is_punctuation(document.tokens[each]))
            self._extents[head] = tuple(sorted({head, *kept}))
        if without < 0 or head not in (path := document.ancestry(without))[1:]:
            return self._extents[head]
        cut = set(document.subtree(path[path.index(head) - 1]))
        return tuple(each for each in self._extents[head] if each not in cut)

    def of_clause(self, clause: Clause) -> list[FilledRole]:
        """Gives the roles of a verb or a copula. "Became rich" has "rich" for its attribute."""
        found: list[FilledRole] = list(clause.arguments)
        for each in (*clause.adverbs, clause.predicate):
            if isinstance(each, Property) and each.comparison and each.comparison.standard:
                found.append((f"prep:{self.lexicon.word('standard')}", each.comparison.standard))
        tokens = self.document.tokens  # the analysis keeps "last week" as an adverb
        nouns = (each for each in clause.adverbs if tokens[each.head].upos in ("NOUN", "PROPN"))
        found += [("modifier", each) for each in nouns]
        if clause.complement:
            inner = clause.complement.clause
            for part in (inner, *inner.conjuncts):
                found += [("clause", part)] if inner.has_verb else _predicated(part)
        return found + _predicated(clause)

    def of_noun(self, noun: Nominal, doer: bool) -> list[FilledRole]:
        """Gives the roles of "acquisition" or, as a `doer`, of "founder".

        A `participant` is the subject or the object: "Ann's arrival", "Ann's arrest".
        """

        def marked(kind: str) -> list[Nominal]:
            words = self.lexicon.members(kind)
            return [each.filler for each in noun.phrases if each.preposition in words]

        agents = [each for each in marked("agent") if each.sort not in (Sort.DATE, Sort.AMOUNT)]
        themes, owners = marked("genitive"), [noun.owner] if noun.owner else []
        compounds = [] if themes else [each for each in noun.properties if each.tag == "NOUN"]
        patients: list[Nominal | Property] = [*themes, *compounds]
        found: list[FilledRole] = [("subject", each) for each in agents]
        if doer:
            found += [("object", each) for each in (*patients, *owners)]
            found += [("subject", each) for each in self._equals(noun)] if found else []
        elif agents or (owners and themes):
            found += [("object" if agents else "subject", each) for each in owners]
            found += [("object", each) for each in patients]
        else:
            found += [("participant", each) for each in (*patients, *owners)]
        others = [each for each in noun.phrases if each.filler not in (*agents, *themes)]
        return [*found, *others] if found else []

    def _equals(self, noun: Nominal) -> list[Nominal]:
        """Gives what a copula or an apposition equates with the noun, or else the noun itself."""
        clause = self.clauses.get(noun.head)
        if clause and clause.subject and clause.kind is Kind.NOMINAL:
            return [clause.subject]
        return self.aliases(noun) or [noun]

    def _is_meant(self, nominal: Nominal) -> bool:
        return own_stance(self.document, nominal.head, self.language).polarity > 0


def _predicated(clause: Clause) -> list[FilledRole]:
    if isinstance(clause.predicate, Argument):
        return [clause.predicate]
    return [("attribute", clause.predicate)] if clause.predicate else []


def _parts(node: Clause | Nominal) -> Iterator[FilledRole]:
    if isinstance(node, Clause):
        yield from node.arguments
        yield from _predicated(node)
        yield from [("clause", node.complement.clause)] if node.complement else ()
    else:
        yield from node.phrases
        yield from [("owner", node.owner)] if node.owner else ()
        yield from (("modifier", each) for each in node.properties)
        yield from (("apposition", each) for each in node.asides if is_apposition(each))


def _own_words(nominal: Nominal) -> Iterator[int]:
    apart = {
        word
        for host in walk(nominal)
        if isinstance(host, Nominal)
        for part in host.parts()
        if isinstance(part, Clause) and part.head > host.head
        for word in part.tokens
    }
    return (each for each in nominal.tokens if each not in apart)
