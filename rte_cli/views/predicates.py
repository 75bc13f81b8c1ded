"""Predicates with their arguments and the text's stance on them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field
from rapidfuzz.distance import Prefix

from rte_cli.core.component import Resource
from rte_cli.core.document import Constituent, Document, View
from rte_cli.knowledge.wordnet.graph import wordnet, wordnet_resources
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.propositions import Filler, Proposition
from rte_cli.semantics.roles import FilledRole, Roles, is_apposition, referent, roles
from rte_cli.semantics.stance import Stance, stance
from rte_cli.semantics.structure import Clause, Nominal, Property
from rte_cli.views.base import Enricher


def arguments(predicate: Constituent) -> list[Filler]:
    """Gives a predicate's arguments. Conjuncts and appositions repeat a role."""
    rows = predicate.attributes["arguments"]
    return [Filler(role, head, tuple(tokens), mention) for role, head, tokens, mention in rows]


def stance_of(predicate: Constituent) -> Stance:
    found = predicate.attributes
    return Stance(found["polarity"], found["modality"], found["factivity"], tuple(found["cues"]))


class Frame(NamedTuple):
    head: int
    kind: str
    verb: str
    roles: list[FilledRole]


class Predicates(Enricher):
    """Verbs, copulas, appositions and nominalisations, with their roles and their polarity.

    Each is shaped like a verb of `words`; a copula or an apposition is "be". The attributes are
    its `kind`, `arguments`, `polarity`, `modality`, `factivity` and the `cues` for those, and for a
    phrasal verb its plain `synonyms`.
    """

    name = "predicates"
    uses = ("coreference", "phrasal_verbs")
    languages = ("en",)

    nominalisations: bool = Field(
        default=True, description="Read nouns such as 'acquisition' as verbs, through WordNet."
    )

    def resources(self) -> Sequence[Resource]:
        return wordnet_resources(self.language) if self.nominalisations else ()

    def build(self, document: Document) -> View:
        antecedents = {each.head: each for each in document.in_view("coreference")}
        phrasal: dict[int, list[Constituent]] = {}
        for each in document.in_view("phrasal_verbs"):
            phrasal.setdefault(each.head, []).append(each)
        predicates, reading = [], roles(document, self.language)
        for index, kind, verb, slots in sorted(self._frames(reading), key=lambda frame: frame.head):
            readings = phrasal.get(index, []) if kind == "verb" else []
            if readings:
                verb, slots = readings[0].value, _absorb(document, readings[0], slots)
            own = readings[0].tokens if readings else (index,)
            filled = _fill(reading, index, slots, antecedents, spread=kind != "apposition")
            held = stance(document, index, self.language)
            plain = kind == "verb" and not readings
            predicate = Proposition(verb, index, own, tuple(filled), held).constituent(
                document,
                self.name,
                form=normal(document.tokens[index].text) if plain else verb,
                kind=kind,
                synonyms=[each.value for each in readings[1:]],
            )
            predicates.append(predicate)
        return View(tuple(predicates))

    def _frames(self, reading: Roles) -> Iterator[Frame]:
        tokens, be = reading.document.tokens, reading.lexicon.word("copula")
        for node in reading.nodes:
            head = node.head
            if isinstance(node, Clause):
                first = reading.lists.get(head, node)  # "is rich and famous" has one copula
                shares = isinstance(first, Clause) and first.auxiliaries and not first.word
                if node.word:
                    yield Frame(head, "verb", lemma(tokens[head]), reading.of_clause(node))
                elif node.predicate and (node.auxiliaries or shares):
                    yield Frame(head, "copula", be, reading.of_clause(node))
                continue
            for each in filter(is_apposition, node.asides):
                yield Frame(each.head, "apposition", be, reading.of_clause(each))
            has_roles = node.owner or node.phrases or node.properties
            if self.nominalisations and has_roles and tokens[head].upos == "NOUN":
                verb, doer = _verb_of(lemma(tokens[head]), self.language)
                slots = reading.of_noun(node, doer) if verb else []
                # A noun that is spelt like its verb needs more than a compound: "business jet".
                marked = any(not isinstance(each, Property) for _, each in slots)
                if slots and (marked or verb != lemma(tokens[head])):
                    yield Frame(head, "nominal", verb, slots)


@lru_cache(maxsize=1 << 14)
def _verb_of(noun: str, language: str) -> tuple[str, bool]:
    """Gives the verb behind a noun that names an action or its doer, and whether it is the doer."""
    net, classes = wordnet(language), lexicon(language).members
    for sense in net.senses(noun, "NOUN", 2):
        above = {
            w for level in net.levels([sense], "hypernym") for s in level for w in net.words(s)
        }
        links = net.linked(noun, sense, "derivation")
        verbs = [verb for verb, target in links if target[0] == "v" and len(verb) <= len(noun)]
        if verbs and above & classes("nominalising"):
            nearest = max(verbs, key=lambda verb: Prefix.similarity(verb, noun))
            doer = bool(above & classes("nominalising", "doer"))
            return "" if doer and nearest == noun else nearest, doer  # a general does not "general"
    return "", False


def _absorb(document: Document, phrasal: Constituent, slots: list[FilledRole]) -> list[FilledRole]:
    """Makes an object of what follows a verb's own preposition: "look after the dog"."""
    taken = {document.tokens[index].head for index in phrasal.tokens}
    return [
        ("object" if each.head in taken and role.startswith("prep:") else role, each)
        for role, each in slots
    ]


def _fill(
    reading: Roles,
    predicate: int,
    slots: list[FilledRole],
    antecedents: dict[int, Constituent],
    spread: bool,
) -> list[Filler]:
    """Gives the arguments. With `spread`, conjuncts and appositions repeat a role."""
    fillers = []
    for role, part in slots:
        heads = [part.head]
        if isinstance(part, Nominal):
            members = reading.members(part) if spread else [referent(part)]
            aliases = [alias for each in members * spread for alias in reading.aliases(each)]
            heads = [each.head for each in members]
            heads += [each.head for each in aliases if each.head != predicate]
        for head in heads:
            if link := antecedents.get(head):
                source, tokens = link.attributes["antecedent_head"], link.attributes["antecedent"]
            elif isinstance(part, Clause):
                source, tokens = head, reading.document.subtree(head)
            else:
                source, tokens = head, reading.extent(head, without=predicate)
            fillers.append(Filler(role, source, tuple(tokens), head))
    return fillers
