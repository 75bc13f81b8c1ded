"""Pronouns and short mentions, resolved by rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from rte_cli.core.document import Constituent, Document, View
from rte_cli.linguistics.roles import noun_phrase, relative_antecedent
from rte_cli.linguistics.scope import LONGEST
from rte_cli.linguistics.tokens import lemma, normal
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.views.base import Enricher
from rte_cli.views.entities import UNTYPED, Entities

PRONOUNS = ("male", "female", "neuter", "plural")
PROMINENCE = {"nsubj": 3.0, "obj": 1.0, "iobj": 1.0, "root": 1.0}
WITHIN_PHRASES = ("compound", "flat", "nmod:desc")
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
    language_files = ("reference.tsv",)

    reach: int = Field(default=3, ge=0, description="How many sentences back a pronoun may refer.")

    @cached_property
    def _entities(self) -> Entities:
        return Entities().in_language(self.language)

    def build(self, document: Document) -> View:
        words = kinds(self.language, "reference.tsv")
        names = {each.head: each for each in self._entities.build(document).constituents}
        inner = {index for each in names.values() for index in each.tokens} - names.keys()
        mentions: list[Mention] = []
        found = []
        for index, token in enumerate(document.tokens):
            form, name = normal(token.text), names.get(index)
            if index in inner:
                continue
            guess = False
            if name:
                rule, referent = "name", _longer_name(name, mentions)
            elif form in words["relative"] and token.upos in ("PRON", "DET"):
                noun = relative_antecedent(document, index)
                rule, referent = "relative", dict(mentions).get(-1 if noun is None else noun)
            elif agreement := next((each for each in PRONOUNS if form in words[each]), ""):
                rule = "pronoun"
                referent, guess = self._pronoun(document, index, agreement, mentions)
            elif token.upos in ("NOUN", "PROPN") and token.deprel not in WITHIN_PHRASES:
                referent = self._definite(document, index, mentions)
                rule, guess = ("definite", True) if referent else ("repeated", False)
                referent = referent or self._repeated(document, index, mentions)
            else:
                continue
            if referent:
                own = name.tokens if name else [index]
                found.append(self._link(document, own, referent, rule, guess))
            elif rule in ("name", "repeated"):
                referent = self._referent(document, index, name, mentions)
            if referent and rule != "relative":
                mentions.append((index, referent))
                del mentions[:-MOST_MENTIONS]
        return View(tuple(found))

    def _link(
        self, document: Document, tokens: Sequence[int], referent: Referent, rule: str, guess: bool
    ) -> Constituent:
        word = document.tokens[referent.tokens[-1] if referent.name else referent.head]
        return document.constituent(
            self.name,
            tokens,
            word.upos,
            lemma(word),
            form=normal(word.text),
            antecedent=list(referent.tokens),
            antecedent_head=referent.head,
            rule=rule,
            guess=guess,
        )

    def _referent(
        self, document: Document, index: int, name: Constituent | None, earlier: list[Mention]
    ) -> Referent:
        """A new referent, or the one that an apposition or a copula equates it with."""
        token, words = document.tokens[index], kinds(self.language, "reference.tsv")
        titles = document.dependents(index, "compound", "nmod:desc") if name else []
        nouns = {lemma(document.tokens[each]) for each in (index, *titles)}
        gender = next((sex for sex in ("male", "female") if nouns & words[f"{sex}_noun"]), "")
        kind = next((each for each in ("PERSON", "ORG", "GPE") if nouns & words[each]), "")
        plural = "Number=Plur" in token.feats or bool(document.dependents(index, "conj"))
        if name:
            kind = kind if kind and name.type == UNTYPED else name.type
            nouns |= {*name.attributes["titles"], *name.attributes["words"][-1:]}
            first = set(name.attributes["words"][:1])
            given = next((sex for sex in ("male", "female") if first & words[f"{sex}_name"]), "")
            personal = (gender or given) if kind == "PERSON" else given * (kind == UNTYPED)
            gender = name.attributes["gender"] or personal
            new = Referent(
                index, name.tokens, kind, name.attributes["words"], nouns, gender, plural
            )
        else:
            tokens = noun_phrase(document, index)
            new = Referent(index, tokens, "PERSON" if gender else kind, (), nouns, gender, plural)
        equals = [token.head] if token.deprel == "appos" else document.dependents(index, "nsubj")
        known = dict(earlier).get(equals[0]) if equals else None
        if not known or (known.name and new.name):
            return new
        if new.name:
            known.head, known.tokens, known.name = new.head, new.tokens, new.name
        known.type = known.type if known.type not in ("", UNTYPED) else new.type
        known.nouns |= new.nouns
        known.gender = known.gender or new.gender
        return known

    def _pronoun(
        self, document: Document, index: int, agreement: str, earlier: list[Mention]
    ) -> tuple[Referent | None, bool]:
        """The referent, and whether it is a guess: it has a rival, or its gender is unknown."""
        tokens, token = document.tokens, document.tokens[index]
        if agreement == "neuter" and _is_empty(document, index):
            return None, False
        reflexive = normal(token.text) in kinds(self.language, "reference.tsv")["reflexive"]
        possessive = token.deprel == "nmod:poss"
        local = possessive or reflexive
        governors = (token.head, tokens[token.head].head) if local and token.head >= 0 else ()

        def allowed(at: int, referent: Referent) -> bool:
            fellow = tokens[at].head == token.head and tokens[at].deprel.startswith("nsubj")
            near = token.sentence - tokens[at].sentence <= self.reach
            return near and _agrees(referent, agreement) and (local or not fellow)

        def prominence(mention: Mention) -> float:
            at, referent = mention
            role = tokens[tokens[at].head] if tokens[at].deprel == "appos" else tokens[at]
            return (
                PROMINENCE.get(role.deprel.partition(":")[0], 0.0)
                + (agreement != "plural" and bool(referent.name))
                + 2 * (role.head >= 0 and role.head in governors)
                - 2 * (referent.type == UNTYPED or (agreement == "plural" and not referent.plural))
                - (token.sentence - tokens[at].sentence)
                - (index - at) / 20
            )

        candidates = [mention for mention in earlier[-_MOST_RIVALS:] if allowed(*mention)]
        if not candidates:
            return None, False
        referent = max(candidates, key=prominence)[1]
        if agreement in ("male", "female"):
            referent.guessed |= not referent.gender
            referent.gender, referent.type = agreement, "PERSON"
        return referent, referent.guessed or any(each is not referent for _, each in candidates)

    def _definite(self, document: Document, index: int, earlier: list[Mention]) -> Referent | None:
        """For a bare "the company": the last name so called, or else the last of that type."""
        tokens, words = document.tokens, kinds(self.language, "reference.tsv")
        articles = {lemma(tokens[each]) for each in document.dependents(index, "det")}
        if (
            not articles & words["definite"]
            or "Number=Plur" in tokens[index].feats
            or tokens[index].deprel == "appos"
            or document.dependents(index, "nmod", "appos", "acl", "compound", "cop", "amod")
        ):
            return None
        noun = lemma(tokens[index])
        named = [referent for _, referent in reversed(earlier) if referent.name]
        called = [each for each in named if noun in each.nouns]
        typed = [each for each in named if each.type in ("ORG", "GPE") and noun in words[each.type]]
        return next(iter(called + typed), None)

    def _repeated(self, document: Document, index: int, earlier: list[Mention]) -> Referent | None:
        """For "the editor": the last editor, unless the phrase says something new of them."""
        tokens, articles = document.tokens, kinds(self.language, "reference.tsv")["definite"]
        if not any(lemma(tokens[each]) in articles for each in document.dependents(index, "det")):
            return None
        form = normal(tokens[index].text)
        for at, referent in reversed(earlier):
            if normal(tokens[at].text) == form and not referent.name:
                if max(document.sizes[index], document.sizes[referent.head]) > LONGEST:
                    return None
                own, known = (
                    {lemma(tokens[each]) for each in noun_phrase(document, noun)}
                    for noun in (index, referent.head)
                )
                return referent if own - articles <= known else None
        return None


def _longer_name(name: Constituent, earlier: list[Mention]) -> Referent | None:
    """The referent whose name this one repeats or shortens, a person's at either end."""
    short, gender = name.attributes["words"], name.attributes["gender"]
    for _, referent in reversed(earlier):
        full = list(referent.name)
        if {gender, referent.gender} == {"male", "female"}:
            continue
        if full == list(short):
            return referent
        if referent.type == "PERSON" and short in (full[-len(short) :], full[: len(short)]):
            return referent
        if referent.type == name.type == "ORG" and short == full[: len(short)]:
            return referent
    return None


def _agrees(referent: Referent, agreement: str) -> bool:
    if agreement == "plural":
        return referent.plural or referent.type == "ORG"
    if agreement == "neuter":
        return referent.type != "PERSON" and (bool(referent.name) or not referent.plural)
    single = bool(referent.name) or not referent.plural
    return single and referent.type in ("PERSON", UNTYPED) and referent.gender in ("", agreement)


def _is_empty(document: Document, index: int) -> bool:
    """Whether "it" refers to nothing, as in "it is hard to say"."""
    token = document.tokens[index]
    if not token.deprel.startswith("nsubj"):
        return token.deprel == "expl"
    impersonal = document.dependents(token.head, "cop", "aux:pass")
    clauses = ("csubj", "ccomp", "xcomp") if document.dependents(token.head, "cop") else ("ccomp",)
    return bool(impersonal and document.dependents(token.head, *clauses))
