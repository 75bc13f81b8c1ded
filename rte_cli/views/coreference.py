"""Pronouns and short mentions, resolved by rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from rte_cli.core.document import Constituent, Document, View
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.semantics.lexicon import Lexicon
from rte_cli.semantics.roles import Roles, referent, roles
from rte_cli.semantics.structure import Clause, Force, Kind, Nominal, Sort
from rte_cli.views.base import Enricher
from rte_cli.views.entities import UNTYPED, Entities

MOST_MENTIONS = 300  # how far back an antecedent is looked for: some thousand words
_MOST_RIVALS = 100  # of those, for a pronoun


@dataclass
class Referent:
    """Something that the text speaks of. Its gender is settled by the first pronoun for it."""

    head: int
    tokens: Sequence[int]
    type: str  # an entity type; "" for a common noun that tells none
    name: Sequence[str]  # its words, if it is a name
    nouns: set[str]  # what it has been called
    gender: str
    plural: bool
    guessed: bool = False  # whether a pronoun gave it its gender


Mention = tuple[int, Referent]


class Coreference(Enricher):
    """Pronouns, later mentions of names and definite nouns, each valued as what it refers to.

    A pronoun takes the most prominent earlier mention that agrees with it: subjects, names and
    recent mentions first. The value is the antecedent's head word, or a name's last word; the
    attributes give the `antecedent` tokens, the `antecedent_head`, the `rule`, and whether it
    is a `guess`.
    """

    name = "coreference"
    languages = ("en", "zh-hans")

    reach: int = Field(default=3, ge=0, description="How many sentences back a pronoun may refer.")

    @cached_property
    def _entities(self) -> Entities:
        return Entities().in_language(self.language)

    def build(self, document: Document) -> View:
        reading = roles(document, self.language)
        names = {each.head: each for each in self._entities.build(document).constituents}
        inner = {index for each in names.values() for index in each.tokens} - names.keys()
        nouns = (each for each in reading.nodes if isinstance(each, Nominal))
        relatives = {t: referent(n).head for n in nouns if n.sort is Sort.GAP for t in n.tokens}
        mentions: list[Mention] = []
        found = []
        for index, token in enumerate(document.tokens):
            name, nominal, guess = names.get(index), reading.nominals.get(index), False
            if index in inner:
                continue
            if name:
                rule, meant = "name", _longer_name(name, mentions)
            elif index in relatives:
                rule, meant = "relative", dict(mentions).get(relatives[index])
            elif agreement := reading.lexicon.signature("anaphor", normal(token.text)):
                rule = "pronoun"
                meant, guess = self._pronoun(reading, index, agreement, mentions)
            elif nominal and token.upos in ("NOUN", "PROPN") and not _is_title(reading, index):
                meant = _described(reading, nominal, mentions)
                rule, guess = ("definite", True) if meant else ("repeated", False)
                meant = meant or _repeated(reading, nominal, mentions)
            else:
                continue
            if meant:
                own = name.tokens if name else [index]
                found.append(self._link(document, own, meant, rule, guess))
            elif rule in ("name", "repeated"):
                meant = _introduced(reading, index, name, mentions)
            if meant and rule != "relative":
                mentions.append((index, meant))
                del mentions[:-MOST_MENTIONS]
        return View(tuple(found))

    def _link(
        self, document: Document, tokens: Sequence[int], meant: Referent, rule: str, guess: bool
    ) -> Constituent:
        word = document.tokens[meant.tokens[-1] if meant.name else meant.head]
        return document.constituent(
            self.name,
            tokens,
            word.upos,
            lemma(word),
            form=normal(word.text),
            antecedent=list(meant.tokens),
            antecedent_head=meant.head,
            rule=rule,
            guess=guess,
        )

    def _pronoun(
        self, reading: Roles, index: int, agreement: str, earlier: list[Mention]
    ) -> tuple[Referent | None, bool]:
        """Gives a pronoun's referent, and whether a rival or an unknown gender makes it a guess."""
        tokens, token = reading.document.tokens, reading.document.tokens[index]
        if agreement == "neuter" and _is_empty(reading, index):
            return None, False
        local = reading.role(index) == "owner" or reading.lexicon.of("reflexive", token)
        clause = _clause_of(reading, index)

        def allowed(at: int, meant: Referent) -> bool:
            fellow = clause and clause.subject and clause.subject.head == at
            fellow = fellow and reading.places[index].host is clause
            near = token.sentence - tokens[at].sentence <= self.reach
            return near and _agrees(meant, agreement) and bool(local or not fellow)

        def prominence(mention: Mention) -> float:
            at, meant = mention
            at = reading.places[at].host.head if reading.role(at) == "apposition" else at
            return (
                _rank(reading, at)
                + (agreement != "plural" and bool(meant.name))
                + 2 * bool(local and at in reading.places and reading.places[at].host is clause)
                - 2 * (meant.type == UNTYPED or (agreement == "plural" and not meant.plural))
                - (token.sentence - tokens[at].sentence)
                - (index - mention[0]) / 20
            )

        candidates = [mention for mention in earlier[-_MOST_RIVALS:] if allowed(*mention)]
        if not candidates:
            return None, False
        meant = max(candidates, key=prominence)[1]
        if agreement in ("male", "female"):
            meant.guessed |= not meant.gender
            meant.gender, meant.type = agreement, "PERSON"
        return meant, meant.guessed or any(each is not meant for _, each in candidates)


def antecedents(document: Document) -> dict[int, int]:
    """Gives the head of each mention's antecedent, by the mention's own head."""
    mentions = document.in_view("coreference")
    return {each.head: each.attributes["antecedent_head"] for each in mentions}


def _introduced(
    reading: Roles, index: int, name: Constituent | None, earlier: list[Mention]
) -> Referent:
    """Gives a new referent, or the one that an apposition or a copula equates it with."""
    tokens, words = reading.document.tokens, reading.lexicon
    titles = [each for each in reading.document.children[index] if name and each < index]
    nouns = {lemma(tokens[each]) for each in (index, *titles)}
    gender, kind = _class_of(nouns, "gendered", words), _class_of(nouns, "typed", words)
    group = reading.lists.get(index)
    plural = "Number=Plur" in tokens[index].feats or (
        isinstance(group, Nominal) and group.head == index
    )
    if name:
        spelt = name.attributes["words"]
        kind = kind if kind and name.type == UNTYPED else name.type
        nouns |= {*name.attributes["titles"], *spelt[-1:]}
        given = _class_of(set(spelt[:1]), "given_name", words)
        personal = (gender or given) if kind == "PERSON" else given * (kind == UNTYPED)
        gender = name.attributes["gender"] or personal
        new = Referent(index, name.tokens, kind, spelt, nouns, gender, plural)
    else:
        kind = "PERSON" if gender else kind
        new = Referent(index, reading.extent(index), kind, (), nouns, gender, plural)
    clause = reading.clauses.get(index)
    equal = (
        clause.subject if clause and clause.kind is Kind.NOMINAL and not clause.negation else None
    )
    known = dict(earlier).get(referent(equal).head) if equal else None
    if not known or (known.name and new.name):
        return new
    if new.name:
        known.head, known.tokens, known.name = new.head, new.tokens, new.name
    known.type = known.type if known.type not in ("", UNTYPED) else new.type
    known.nouns |= new.nouns
    known.gender = known.gender or new.gender
    return known


def _described(reading: Roles, nominal: Nominal, earlier: list[Mention]) -> Referent | None:
    """Gives, for a bare "the company", the last name so called, or else the last of that type."""
    said = reading.role(nominal.head) in ("attribute", "apposition")
    if said or nominal.plural or nominal.properties or any(nominal.parts()):
        return None
    noun = lemma(reading.document.tokens[nominal.head])
    named = [each for _, each in reversed(earlier) if each.name and _has_article(nominal)]
    called = [each for each in named if noun in each.nouns]
    kind = reading.lexicon.signature("typed", noun)
    typed = [each for each in named if each.type == kind in ("ORG", "GPE")]
    return next(iter(called + typed), None)


def _repeated(reading: Roles, nominal: Nominal, earlier: list[Mention]) -> Referent | None:
    """Gives, for "the editor", the last editor, unless the phrase says something new of them."""
    tokens = reading.document.tokens
    form = normal(tokens[nominal.head].text)
    for at, meant in reversed(earlier) if _has_article(nominal) else ():
        if normal(tokens[at].text) == form and not meant.name:
            own = set(reading.extent(nominal.head)).difference(nominal.determiner.tokens)
            known = {lemma(tokens[each]) for each in reading.extent(meant.head)}
            return meant if all(lemma(tokens[each]) in known for each in own) else None
    return None


def _longer_name(name: Constituent, earlier: list[Mention]) -> Referent | None:
    """Gives the referent whose name this one repeats or shortens, a person's at either end."""
    short, gender = name.attributes["words"], name.attributes["gender"]
    for _, meant in reversed(earlier):
        full = list(meant.name)
        if {gender, meant.gender} == {"male", "female"}:
            continue
        if full == list(short):
            return meant
        if meant.type == "PERSON" and short in (full[-len(short) :], full[: len(short)]):
            return meant
        if meant.type == name.type == "ORG" and short == full[: len(short)]:
            return meant
    return None


def _agrees(meant: Referent, agreement: str) -> bool:
    if agreement == "plural":
        return meant.plural or meant.type == "ORG"
    if agreement == "neuter":
        return meant.type != "PERSON" and (bool(meant.name) or not meant.plural)
    single = bool(meant.name) or not meant.plural
    return single and meant.type in ("PERSON", UNTYPED) and meant.gender in ("", agreement)


def _class_of(lemmas: set[str], name: str, words: Lexicon) -> str:
    return next(filter(None, (words.signature(name, each) for each in sorted(lemmas))), "")


def _has_article(nominal: Nominal) -> bool:
    return nominal.determiner.force is Force.DEFINITE and bool(nominal.determiner.tokens)


def _is_title(reading: Roles, index: int) -> bool:
    return reading.role(index) == "apposition" and index < reading.places[index].host.head


def _clause_of(reading: Roles, index: int) -> Clause | None:
    """Gives the clause in which a pronoun is an argument, or the owner of one."""
    place = reading.places.get(index)
    if place and place.role == "owner":
        place = reading.places.get(place.host.head)
    return place.host if place and isinstance(place.host, Clause) else None


def _rank(reading: Roles, index: int) -> int:
    """Gives 3 for a grammatical subject, and 1 for an object or what follows a copula."""
    role, host = reading.places.get(index, ("", None))
    if isinstance(host, Clause) and host.subject and host.subject.head == index:
        return 3
    return int(role in ("object", "indirect", "attribute"))


def _is_empty(reading: Roles, index: int) -> bool:
    """Tells whether "it" refers to nothing, as in "it is hard to say"."""
    clause = _clause_of(reading, index)
    if not (clause and clause.subject and clause.subject.head == index):
        return index not in reading.nominals
    form = clause.complement.form if clause.complement else ""
    return bool(form and not clause.word) or (clause.passive and form == "finite")
