"""A statement is a proposition with its derivation. A discourse is the text that it is from."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from rte_cli.core.alignment import Step
from rte_cli.core.document import Constituent, Document, View, per_parse
from rte_cli.linguistics import monotonicity
from rte_cli.linguistics.propositions import Argument, Proposition, ordered
from rte_cli.linguistics.roles import noun_phrase, preposition
from rte_cli.linguistics.stance import Stance
from rte_cli.linguistics.tokens import is_punctuation, is_stopword, lemmas
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.views import polarity
from rte_cli.views.predicates import arguments, stance_of

WORDS = "reasoning.tsv"
LANGUAGE_FILES = (
    WORDS,
    "roles.tsv",
    "reference.tsv",
    *polarity.LANGUAGE_FILES,
    *monotonicity.LANGUAGE_FILES,
)
VIEW = "statements"
_EQUATED = ("subject", "attribute")

Dependent = tuple[tuple[str, ...], Argument]
"""The labels by which a rule may ask for a phrase, and the phrase."""


class Statement(Proposition, frozen=True):
    """An argument with no tokens is a clause, for which its head stands: it is a statement too."""

    steps: tuple[Step, ...] = ()  # from the text's own words to this statement
    rule: str = ""  # the rule behind the step that is being taken
    assumes: tuple[str, ...] = ()  # what its derivation takes for granted
    weakened: bool = False  # whether a rule has made it say less than its tokens do

    def assuming(self, what: str) -> "Statement":
        return replace(self, assumes=(*self.assumes, what))


Statements = Iterator[Statement]


def statement_of(constituent: Constituent) -> Statement:
    """From a constituent of the `statements` view."""
    steps = tuple(Step(*each) for each in constituent.attributes["steps"])
    assumes = tuple(constituent.attributes["assumes"])
    found = tuple(arguments(constituent))
    value, head, tokens = constituent.value, constituent.head, constituent.tokens
    return Statement(value, head, tokens, found, stance_of(constituent), steps, assumes=assumes)


@dataclass
class Discourse:
    """One member of a pair, as operators see it."""

    document: Document
    other: Document
    language: str
    wanted: Set[int]  # its tokens that bear on the other member
    is_hypothesis: bool
    _branches: dict[int, list[Dependent]] = field(default_factory=dict)

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        return lemmas(self.document)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.lemmas)

    @cached_property
    def names(self) -> dict[int, Constituent]:
        """The name that each token is in."""
        return {token: each for each in self.view("entities") for token in each.tokens}

    @cached_property
    def antecedents(self) -> dict[int, int]:
        return {each.head: each.attributes["antecedent_head"] for each in self.view("coreference")}

    @cached_property
    def guesses(self) -> set[int]:
        """The mentions whose antecedent is a guess."""
        return {each.head for each in self.view("coreference") if each.attributes["guess"]}

    @cached_property
    def marks(self) -> tuple[monotonicity.Mark, ...]:
        return monotonicity.marks(self.document, self.language)

    @cached_property
    def identities(self) -> list[Statement]:
        """The appositions, and what a text affirms that a name is: "Ann is the mayor"."""
        found = list(self.frames["apposition"])
        for each in () if self.is_hypothesis else self.frames["clause"]:
            sides = (*each.filling("subject"), *each.filling("attribute"))
            if each.predicate == self.copula and [a.role for a in sides] == list(_EQUATED):
                held = polarity.stance(self.document, each.head, self.language)
                nouns = self.document.tokens[sides[1].head].upos in ("NOUN", "PROPN")
                if nouns and held == Stance() and any(a.head in self.names for a in sides):
                    found.append(replace(each, arguments=sides))
        return found

    @cached_property
    def identities_of(self) -> dict[int, list[Statement]]:
        """The `identities` by the head of either side."""
        found: dict[int, list[Statement]] = {}
        for each in self.identities:
            for head in {side.head for side in each.arguments}:
                found.setdefault(head, []).append(each)
        return found

    @cached_property
    def frames(self) -> dict[str, list[Statement]]:
        """The `predicates` view by kind, less all that operators are to make explicit."""
        found: dict[str, list[Statement]] = {"clause": [], "apposition": [], "nominal": []}
        for each in self.view("predicates"):
            kind, literal = each.attributes["kind"], self._literal(each)
            if self._only_introduces(literal):
                continue
            if kind != "apposition" or len(literal.arguments) == 2:
                found.get(kind, found["clause"]).append(literal)
        found["apposition"] += self._namings()
        return found

    @cached_property
    def counted(self) -> dict[int, Constituent]:
        """The quantity that each token is in."""
        return {token: each for each in self.view("quantities") for token in each.tokens}

    @cached_property
    def copula(self) -> str:
        return min(kinds(self.language, "roles.tsv")["copula"])

    def view(self, name: str) -> tuple[Constituent, ...]:
        return self.document.views.get(name, View()).constituents

    def words(self, kind: str) -> frozenset[str]:
        return kinds(self.language, WORDS)[kind]

    def is_setting(self, role: str) -> bool:
        return role.removeprefix("prep:") in self.words("setting")

    def modified(self, head: int, kind: str) -> list[int]:
        """The dependents that are words of this kind."""
        words, own = self.words(kind), self.lemmas
        return [each for each in self.document.children[head] if own[each] in words]

    def is_ranked(self, head: int) -> bool:
        """As "tower" in "the first tower" or "the tallest tower"."""
        tokens = self.document.tokens
        return bool(self.modified(head, "rank")) or any(
            "Degree=Sup" in tokens[each].feats
            for adjective in self.document.dependents(head, "amod")
            for each in (adjective, *self.document.children[adjective])
        )

    def is_definite(self, head: int) -> bool:
        """A name, a personal pronoun, or a noun with "the" or an owner."""
        token, document = self.document.tokens[head], self.document
        personal = token.upos == "PRON" and "PronType=Prs" in token.feats
        owned = document.dependents(head, "nmod:poss")
        return bool(token.upos == "PROPN" or personal or owned or self.modified(head, "definite"))

    def described_as(self, head: int) -> list[int]:
        """The noun that a name also answers to, if any: "the carmaker Fiat" is a carmaker."""
        titles = self.document.dependents(head, "compound", "nmod:desc")
        return [t for t in titles if t not in self.names][-1:] if head in self.names else []

    def quoted(self, *tokens: int) -> str:
        return f"'{' '.join(self.document.tokens[each].text for each in tokens)}'"

    def wants(self, tokens: Iterable[int]) -> bool:
        return not self.wanted.isdisjoint(tokens)

    def wants_below(self, head: int) -> bool:
        """Whether it wants the token or any that depends on it, however indirectly."""
        return head in self._above_wanted

    @cached_property
    def _above_wanted(self) -> set[int]:
        return self.document.with_ancestors(self.wanted)

    def phrase(self, role: str, head: int, without: int = -1) -> Argument:
        """A noun phrase, less the clauses and appositions in it, which are statements apart."""
        return Argument(role, head, _plain_phrase(self.document, head, without), head)

    def branches(self, head: int) -> list[Dependent]:
        """Its dependents, but not the rest of its own name: "New" says nothing of "York"."""
        if head not in self._branches:
            self._branches[head] = []
            for child in self.document.children[head]:
                if child not in self.names or self.names[child] is not self.names.get(head):
                    label, word = (
                        self.document.tokens[child].deprel,
                        preposition(self.document, child),
                    )
                    labels = label, label.partition(":")[0], f"prep:{word}"
                    self._branches[head].append((labels, self.phrase("", child)))
        return self._branches[head]

    def title(self, head: int) -> Argument:
        """With what a parser may hang on the name: "*Peru's new* minister Ann Lee"."""
        document, title = self.document, self.phrase("attribute", head)
        before = document.dependents(document.tokens[head].head, "nmod:poss", "amod", "compound")
        tokens = {t for each in before if each < head for t in document.subtree(each)}
        return title._replace(tokens=tuple(sorted({*title.tokens, *tokens})))

    def less(self, argument: Argument, *branches: int) -> Argument:
        cut = {token for each in branches for token in self.document.subtree(each)}
        kept = (each for each in argument.tokens if each not in cut or each == argument.head)
        return argument._replace(tokens=tuple(kept))

    def wording(self, statement: Statement) -> str:
        """In the notation of rules: `not sell(subject=Ann, to=Bo) [possible]`."""
        tokens, stance = self.document.tokens, statement.stance
        slots = ", ".join(
            f"{each.role.removeprefix('prep:')}="
            + (" ".join([tokens[t].text for t in each.tokens]) or f"{tokens[each.head].text}…")
            for each in statement.arguments
        )
        hedge = "" if stance.factivity == "fact" else f" [{stance.modality or stance.factivity}]"
        return f"{'not ' * (stance.polarity < 0)}{statement.predicate}({slots}){hedge}"

    def _only_introduces(self, clause: Statement) -> bool:
        """To show that "there is a man dancing", it is enough to show the dancing."""
        document = self.document
        if not (self.is_hypothesis and document.dependents(clause.head, "expl")):
            return False
        modified = [bool(document.dependents(each.head, "acl")) for each in clause.arguments]
        return clause.predicate == self.copula and modified == [True]

    def _namings(self) -> Iterator[Statement]:
        """Appositions with a word between: "the town of Ely", "a dog called Rex"."""
        document, genitive = self.document, kinds(self.language, "roles.tsv")["genitive"]
        for name in self.view("entities"):
            token = document.tokens[name.head]
            noun = branch = token.head
            if noun < 0:
                continue
            if self.lemmas[noun] in self.words("naming") and document.tokens[noun].deprel == "acl":
                noun = document.tokens[noun].head
                named = preposition(document, name.head) not in self.words("setting")
                named = named and token.deprel != "obl:agent"
            else:
                branch, named = name.head, self.lemmas[noun] in self.words("settlement")
                named = named and preposition(document, name.head) in genitive
            if named:
                found = self.phrase("subject", name.head), self.phrase("attribute", noun, branch)
                yield Statement(self.copula, name.head, (), found)

    def _literal(self, predicate: Constituent) -> Statement:
        document, head, kind = self.document, predicate.head, predicate.attributes["kind"]
        tokens = document.tokens
        slots = [(each.role, each.mention) for each in arguments(predicate)]
        found = [
            Argument(role, at, (), at)
            if role == "clause"
            else self.phrase(role, at, head if at != head else -1)
            for role, at in slots
            if (document.children[at] or not is_punctuation(tokens[at]))  # "$" may be a head
            and (
                kind == "apposition"
                or tokens[at].deprel not in ("conj", "appos")
                or (role, tokens[at].head) not in slots
            )
        ]
        if kind == "apposition" and tokens[head].deprel != "appos":
            found = [*found[:-1], *(self.title(each.head) for each in found[-1:])]
        own = list(predicate.tokens) if kind in ("verb", "nominal") else []
        if kind != "apposition":
            own += document.dependents(head, "cop")
        if kind == "verb":
            adverbs = document.dependents(head, "advmod")
            found += [
                self.phrase("modifier", each)
                for each in adverbs
                if each not in own and not is_stopword(tokens[each], self.language)
            ]
            for each in document.dependents(head, "advcl"):
                marks = [self.lemmas[mark] for mark in document.dependents(each, "mark")]
                if word := " ".join(marks) or preposition(document, each):
                    found.append(Argument(f"prep:{word}", each, (), each))
        return Statement(predicate.value, head, tuple(sorted(own)), ordered(found))


@per_parse
def _plain_phrase(document: Document, head: int, without: int) -> tuple[int, ...]:
    if not document.children[head]:
        return (head,)
    tokens, apart = noun_phrase(document, head, without), set[int]()
    for token in tokens:
        hangs_apart = document.tokens[token].deprel.startswith(("acl", "appos"))
        if hangs_apart and token != head and token not in apart:
            apart.update(document.subtree(token))
    return tuple([each for each in tokens if each not in apart])
