"""A statement: a predicate, its arguments and the text's stance, all pointing at tokens."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rte_cli.core.alignment import Step
from rte_cli.core.document import Constituent, Document, View
from rte_cli.views import polarity
from rte_cli.views.polarity import Stance
from rte_cli.views.predicates import Argument, arguments, stance_of
from rte_cli.views.roles import noun_phrase, preposition
from rte_cli.views.vocabulary import kinds
from rte_cli.views.words import is_stopword, lemma

WORDS = "reasoning.tsv"
LANGUAGE_FILES = (WORDS, "roles.tsv", *polarity.LANGUAGE_FILES)
VIEW = "statements"


class Statement(Struct, frozen=True):
    """An argument with no tokens is a clause, for which its head stands: it is a statement too."""

    predicate: str
    head: int  # the token whose stance it has
    tokens: tuple[int, ...]  # those that the predicate and the stance account for
    arguments: tuple[Argument, ...]
    stance: Stance = Stance()
    steps: tuple[Step, ...] = ()  # from the text's own words to this statement
    rule: str = ""  # the rule behind the step that is being taken

    def filling(self, *roles: str) -> list[Argument]:
        return [each for each in self.arguments if each.role in roles]

    def swapping(self, old: Argument, *new: Argument) -> "Statement":
        kept = (each for each in self.arguments if each != old)
        return replace(self, arguments=ordered([*kept, *new]))

    def absorbing(self, tokens: Iterable[int]) -> "Statement":
        return replace(self, tokens=tuple(sorted({*self.tokens, *tokens})))

    def extent(self) -> list[int]:
        return sorted({*self.tokens, *(t for each in self.arguments for t in each.tokens)})


def ordered(found: Iterable[Argument]) -> tuple[Argument, ...]:
    """One order however they were derived, with the subject first."""
    return tuple(sorted(set(found), key=lambda each: (each.role != "subject", each)))


def statement_of(constituent: Constituent) -> Statement:
    """From a constituent of the `statements` view."""
    steps = tuple(Step(*each) for each in constituent.attributes["steps"])
    found = tuple(arguments(constituent))
    value, head, tokens = constituent.value, constituent.head, constituent.tokens
    return Statement(value, head, tokens, found, stance_of(constituent), steps)


@dataclass
class Scene:
    """One member of a pair, as operators see it."""

    document: Document
    other: Document
    language: str
    wanted: Container[int]  # its tokens that bear on the other member
    is_hypothesis: bool
    _phrases: dict[tuple[int, int], tuple[int, ...]] = field(default_factory=dict)

    @cached_property
    def lemmas(self) -> list[str]:
        return [lemma(token) for token in self.document.tokens]

    @cached_property
    def names(self) -> dict[int, Constituent]:
        """The name that each token is in."""
        return {token: each for each in self.view("entities") for token in each.tokens}

    @cached_property
    def antecedents(self) -> dict[int, int]:
        return {each.head: each.attributes["antecedent_head"] for each in self.view("coreference")}

    @cached_property
    def frames(self) -> dict[str, list[Statement]]:
        """The `predicates` view by kind, less all that operators are to make explicit."""
        found: dict[str, list[Statement]] = {"clause": [], "apposition": [], "nominal": []}
        for each in self.view("predicates"):
            found.get(each.attributes["kind"], found["clause"]).append(self._literal(each))
        return found

    def view(self, name: str) -> tuple[Constituent, ...]:
        return self.document.views.get(name, View()).constituents

    def words(self, kind: str) -> frozenset[str]:
        return kinds(self.language, WORDS)[kind]

    def is_setting(self, role: str) -> bool:
        return role.removeprefix("prep:") in self.words("setting")

    def wants(self, tokens: Iterable[int]) -> bool:
        return any(token in self.wanted for token in tokens)

    def phrase(self, role: str, head: int, without: int = -1) -> Argument:
        """A noun phrase, less the clauses and appositions in it, which are statements apart."""
        if (head, without) not in self._phrases:
            document = self.document
            tokens = noun_phrase(document, head, without)
            apart = {
                inner
                for token in tokens
                if token != head and document.tokens[token].deprel.startswith(("acl", "appos"))
                for inner in document.subtree(token)
            }
            self._phrases[head, without] = tuple(each for each in tokens if each not in apart)
        return Argument(role, head, self._phrases[head, without], head)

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

    def constituent(self, statement: Statement) -> Constituent:
        """Shaped like one of the `predicates` view, with the `steps` that derived it."""
        stance = statement.stance
        return self.document.constituent(
            VIEW,
            statement.tokens or [statement.head],
            "VERB",
            statement.predicate,
            statement.head,
            arguments=[[r, head, list(tokens), at] for r, head, tokens, at in statement.arguments],
            polarity=stance.polarity,
            modality=stance.modality,
            factivity=stance.factivity,
            cues=list(stance.cues),
            steps=[[each.name, each.detail] for each in statement.steps],
        )

    def _literal(self, predicate: Constituent) -> Statement:
        document, head, kind = self.document, predicate.head, predicate.attributes["kind"]
        tokens = document.tokens
        slots = [(each.role, each.mention) for each in arguments(predicate)]
        found = [
            Argument(role, at, (), at)
            if role == "clause"
            else self.phrase(role, at, head if at != head else -1)
            for role, at in slots
            if kind == "apposition"
            or tokens[at].deprel not in ("conj", "appos")
            or (role, tokens[at].head) not in slots
        ]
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
