"""Predicates with their arguments and the text's stance on them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field
from rapidfuzz.distance import Prefix

from rte_cli.core.component import Resource
from rte_cli.core.document import Constituent, Document, View, per_parse
from rte_cli.knowledge.wordnet.graph import wordnet, wordnet_resources
from rte_cli.linguistics.propositions import Argument, Proposition
from rte_cli.linguistics.roles import Role, clause_roles, nominal_roles, noun_phrase, preposition
from rte_cli.linguistics.stance import Stance
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.views import polarity
from rte_cli.views.base import Enricher
from rte_cli.views.polarity import stance

_FUNCTIONAL = ("aux", "cop", "case", "mark", "fixed")
MOST_ROLES = 100  # of one predicate
MOST_CONJUNCTS = 500_000  # those of one argument, times the tokens of the document


def arguments(predicate: Constituent) -> list[Argument]:
    """Conjuncts and appositions repeat a role."""
    rows = predicate.attributes["arguments"]
    return [Argument(role, head, tuple(tokens), mention) for role, head, tokens, mention in rows]


def stance_of(predicate: Constituent) -> Stance:
    found = predicate.attributes
    return Stance(found["polarity"], found["modality"], found["factivity"], tuple(found["cues"]))


class Frame(NamedTuple):
    kind: str
    verb: str
    roles: list[Role]


class Predicates(Enricher):
    """Verbs, copulas, appositions and nominalisations, with their roles and their polarity.

    Each is shaped like a verb of `words`; a copula or an apposition is "be". The attributes are
    its `kind`, `arguments`, `polarity`, `modality`, `factivity` and the `cues` for those, and for a
    phrasal verb its plain `synonyms`.
    """

    name = "predicates"
    uses = ("coreference", "phrasal_verbs")
    language_files = ("roles.tsv", *polarity.LANGUAGE_FILES)

    nominalisations: bool = Field(
        default=True, description="Read nouns such as 'acquisition' as verbs, through WordNet."
    )

    def resources(self) -> Sequence[Resource]:
        return wordnet_resources(self.language) if self.nominalisations else ()

    def build(self, document: Document) -> View:
        antecedents = {
            each.head: each for each in document.views.get("coreference", View()).constituents
        }
        phrasal: dict[int, list[Constituent]] = {}
        for each in document.views.get("phrasal_verbs", View()).constituents:
            phrasal.setdefault(each.head, []).append(each)
        found = []
        for index, token in enumerate(document.tokens):
            if document.depths[index] > polarity.DEEPEST:
                continue
            for kind, verb, roles in self._frames(document, index):
                readings = phrasal.get(index, []) if kind == "verb" else []
                if readings:
                    verb, roles = readings[0].value, _absorb(document, readings[0], roles)
                held = Stance() if kind == "apposition" else stance(document, index, self.language)
                filled = _fill(document, index, roles, antecedents, spread=kind != "apposition")
                own = readings[0].tokens if readings else (index,)
                predicate = Proposition(verb, index, own, tuple(filled), held).constituent(
                    document,
                    self.name,
                    form=normal(token.text) if kind == "verb" and not readings else verb,
                    kind=kind,
                    synonyms=[each.value for each in readings[1:]],
                )
                found.append(predicate)
        return View(tuple(found))

    def _frames(self, document: Document, index: int) -> Iterator[Frame]:
        tokens, token, language = document.tokens, document.tokens[index], self.language
        be = min(kinds(language, "roles.tsv")["copula"])
        relation = token.deprel.partition(":")[0]
        if token.upos in ("VERB", "AUX") and relation not in _FUNCTIONAL:
            if roles := clause_roles(document, index, language):
                yield Frame("verb", lemma(token), roles)
            elif relation not in ("amod", "compound"):
                yield Frame("verb", lemma(token), [])
            return
        if _is_predicative(document, index):
            word = preposition(document, index)
            roles = clause_roles(document, index, language)
            yield Frame("copula", be, [*roles, (f"prep:{word}" if word else "attribute", index)])
        elif _is_location(document, index):
            place = min(kinds(language, "roles.tsv")["location"])
            yield Frame("apposition", be, [("subject", token.head), (f"prep:{place}", index)])
        elif (relation == "appos" and token.upos != "NUM") or _is_title(document, index):
            yield Frame("apposition", be, [("subject", token.head), ("attribute", index)])
        if self.nominalisations and token.upos == "NOUN" and document.children[index]:
            verb, doer = _verb_of(lemma(tokens[index]), language)
            roles = nominal_roles(document, index, language, doer) if verb else []
            # A noun that is spelt like its verb needs more than a compound: "business jet".
            marked = any(tokens[head].deprel != "compound" for _, head in roles)
            if roles and (marked or verb != lemma(token)):
                yield Frame("nominal", verb, roles)


def _is_predicative(document: Document, index: int) -> bool:
    """Whether a copula depends on the word, or on the first of its conjuncts."""
    token = document.tokens[index]
    shares = token.deprel == "conj" and document.dependents(token.head, "cop")
    return bool(shares or document.dependents(index, "cop"))


def _is_location(document: Document, index: int) -> bool:
    """As "Japan" in "Nagano, Japan"."""
    token = document.tokens[index]
    return token.deprel == "appos" and {index, token.head} <= _names(document, "GPE").keys()


def _is_title(document: Document, index: int) -> bool:
    """As "novelist" in "novelist Ann Lee"."""
    token = document.tokens[index]
    if token.deprel not in ("compound", "nmod:desc") or token.text.endswith("."):
        return False
    return _names(document, "PERSON").get(token.head) == index + 1


@per_parse
def _names(document: Document, type: str) -> dict[int, int]:
    """For each token in a name of this type, where the name starts."""
    names = (each for each in document.entities if each.type == type)
    return {index: each.start for each in names for index in range(each.start, each.end)}


@lru_cache(maxsize=1 << 14)
def _verb_of(noun: str, language: str) -> tuple[str, bool]:
    """The verb behind a noun that names an action or its doer, and whether it names the doer."""
    net, classes = wordnet(language), kinds(language, "roles.tsv")
    for sense in net.senses(noun, "NOUN", 2):
        above = {
            w for level in net.levels([sense], "hypernym") for s in level for w in net.words(s)
        }
        links = net.linked(noun, sense, "derivation")
        verbs = [verb for verb, target in links if target[0] == "v" and len(verb) <= len(noun)]
        if verbs and above & (classes["action"] | classes["doer"]):
            nearest = max(verbs, key=lambda verb: Prefix.similarity(verb, noun))
            doer = bool(above & classes["doer"])
            return "" if doer and nearest == noun else nearest, doer  # a general does not "general"
    return "", False


def _absorb(document: Document, phrasal: Constituent, roles: list[Role]) -> list[Role]:
    """What follows a verb's own preposition is its object: "look after the dog"."""
    taken = {document.tokens[index].head for index in phrasal.tokens}
    return [
        ("object" if head in taken and role.startswith("prep:") else role, head)
        for role, head in roles
    ]


def _fill(
    document: Document,
    predicate: int,
    roles: list[Role],
    antecedents: dict[int, Constituent],
    spread: bool,
) -> list[Argument]:
    found = []
    for role, first in roles[:MOST_ROLES]:
        heads = [first]
        if (
            spread
            and first != predicate
            and (role == "clause" or not document.dependents(first, "cop"))
        ):
            heads += document.dependents(first, "conj")
            heads += [
                each
                for head in heads
                for each in document.dependents(head, "appos")
                if each != predicate and not _is_location(document, each)
            ]
        for head in heads[: max(MOST_CONJUNCTS // len(document.tokens), 1)]:
            if link := antecedents.get(head):
                referent, tokens = link.attributes["antecedent_head"], link.attributes["antecedent"]
            elif role == "clause":
                referent, tokens = head, document.subtree(head)
            else:
                own = predicate if head != predicate else -1
                referent, tokens = head, noun_phrase(document, head, without=own)
            found.append(Argument(role, referent, tuple(tokens), head))
    return found
