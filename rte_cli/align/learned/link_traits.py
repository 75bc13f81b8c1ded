"""What kind of link joins two expressions: the link-type features of labeled alignment (Table 1).

A tuple feature is named for its two values, as in `tags.NOUN~VERB`; `none` is a missing end.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz.distance import Postfix, Prefix

from rte_cli.core.alignment import Match
from rte_cli.core.characters import UNSPACED
from rte_cli.core.document import Constituent, Document
from rte_cli.knowledge.base import Knowledge
from rte_cli.knowledge.graded import Graded
from rte_cli.knowledge.script import normal_form
from rte_cli.knowledge.wordnet.graph import wordnet
from rte_cli.linguistics.tokens import is_punctuation, is_stopword
from rte_cli.semantics.lexicon import lexicon
from rte_cli.semantics.stance import negators

NAMES = {
    "same": "1 for equal ends",
    "entailed": "the metric's positive score",
    "opposed": "the size of the metric's negative score",
    "source.*": "1 for a match by the source {name}",
    "unequal_numbers": "1 for two numbers that do not match",
    "different_names": "1 for two names that do not match",
    "ontology.*": "1 where the text's word is a {name} of the hypothesis's",
    "similarity.*": "the similarity of the ends by {name}",
    "common": "the share of characters that the ends have in common",
    "prefix": "the share of the ends that is a common beginning",
    "suffix": "the share of the ends that is a common ending",
    "inside": "1 for ends inside two phrases that the metric has matched",
    "new.*": "the share of an unlinked expression of the {name} that the other side lacks",
    "tags.*": "1 for ends with the parts of speech {name}",
    "ancestors.*": "1 for ends in the WordNet classes {name}",
    "negative.*": "1 for ends that are negators or hedges as in {name}",
    "noun_head.*": "1 for ends that head a noun phrase as in {name}",
    "negated": "1 where only one end is negated",
    "displaced": "1 for a name or noun that has changed places with another",
}
"""Each trait, and what it is for one link."""

OPPOSING = {
    "opposed": "they differ by a pair of opposites",
    "unequal_numbers": "unequal numbers",
    "different_names": "different names",
    "negated": "only one side is negated",
    "displaced": "it has changed places with another name or noun",
}
"""The traits that speak against entailment, each with the reason that a person is given."""

_UNREAL = ("intended", "future")  # verbs whose complement has not happened
_TAGS = {"NOUN": "noun", "PROPN": "name", "NUM": "number", "VERB": "verb"}
_TAGS |= {"ADJ": "modifier", "ADV": "modifier"}
_VIEWS = {"entities": "name", "quantities": "number"}
_SENSES = 3
_CHARACTER = re.compile(rf"\^[{UNSPACED}]\$")


@dataclass(frozen=True, slots=True)
class Expression:
    """A constituent, with all that links ask of it."""

    constituent: Constituent
    value: str
    pieces: tuple[str, ...]
    tag: str
    negative: str
    noun_head: str
    senses: tuple[str, ...]


@dataclass(frozen=True)
class Traits:
    language: str
    thesauri: Sequence[Graded]
    ontology: bool
    sources: Sequence[Knowledge] = ()  # asked about the characters by which two words differ

    def expression(self, constituent: Constituent, document: Document) -> Expression:
        head, value = (
            document.tokens[constituent.head],
            normal_form(constituent.value, self.language),
        )
        if is_punctuation(head):
            tag = "mark"
        elif constituent.view not in _VIEWS and is_stopword(head, self.language):
            tag = "function"
        else:
            tag = _VIEWS.get(constituent.view) or _TAGS.get(head.upos, "function")
        negative = _negative_expressions(self.language).get(constituent.value, "no")
        heads = tag in ("noun", "name") and not head.deprel.startswith(("compound", "flat", "nmod"))
        known = self.ontology and tag in ("noun", "verb", "modifier", "name")
        senses = wordnet(self.language).senses(value, head.upos, _SENSES) if known else ()
        surface = normal_form(document.surface(constituent), self.language)
        noun_head = "yes" if heads else "no"
        return Expression(
            constituent, value, pieces(surface), tag, negative, noun_head, tuple(senses)
        )

    def of(
        self, text: Expression | None, hypothesis: Expression | None, match: Match | None
    ) -> dict[str, float]:
        if text and hypothesis and match and match.score == 1:
            return {"same": 1.0}
        traits = {}
        for name, values in zip(
            ("tags", "negative", "noun_head", "ancestors"),
            zip(self._values(text), self._values(hypothesis), strict=True),
            strict=True,
        ):
            if not {"no", "none"}.issuperset(values):
                traits[f"{name}.{'~'.join(values)}"] = 1.0
        return traits | self._likeness(text, hypothesis, match) if text and hypothesis else traits

    def _values(self, end: Expression | None) -> tuple[str, ...]:
        if end is None:
            return ("none",) * 4
        ancestor = _ancestor(end.senses[0], self.language) if end.senses else "no"
        return end.tag, end.negative, end.noun_head, ancestor

    def _likeness(
        self, text: Expression, hypothesis: Expression, match: Match | None
    ) -> dict[str, float]:
        ours, theirs = text.pieces, hypothesis.pieces
        size, score = max(len(ours), len(theirs), 1), match.score if match else 0.0
        both = text.tag if text.tag == hypothesis.tag and score <= 0 else ""
        prefix, suffix = Prefix.similarity(ours, theirs), Postfix.similarity(ours, theirs)
        rest = [_characters(each[prefix : len(each) - suffix]) for each in (ours, theirs)]
        cues = _negative_expressions(self.language)
        negated = [
            end.negative == "negator" or (cues.get(own) == "negator" and not all(rest))
            for end, own in zip((text, hypothesis), rest, strict=True)
        ]
        if not match and (prefix or suffix) and all(rest):
            rules = (rule for each in self.sources for _, rule in each.among(rest[0], "", rest[1:]))
            score = min((rule.score for rule in rules if rule.score < 0), default=0.0)
        traits = {
            "entailed": max(score, 0.0),
            "opposed": max(-score, 0.0),
            "negated": float(negated[0] != negated[1]),
            "unequal_numbers": float(both == "number"),
            "different_names": float(both == "name"),
            "common": likeness(text, hypothesis),
            "prefix": prefix / size,
            "suffix": suffix / size,
        }
        if match:
            traits[f"source.{match.origin}"] = 1.0
        for each in self.thesauri:
            traits[f"similarity.{each.origin}"] = each.similarity(text.value, hypothesis.value)
        if text.senses and hypothesis.senses:
            similarity = wordnet(self.language).path_similarity(text.senses, hypothesis.senses)
            traits["similarity.wordnet"] = similarity
            if relation := self._relation(text.senses, hypothesis.senses, similarity):
                traits[f"ontology.{relation}"] = 1.0
        return {name: value for name, value in traits.items() if value}

    def _relation(self, ours: Sequence[str], theirs: Sequence[str], similarity: float) -> str:
        """Says what the text's word is to the hypothesis's, if they are at most two links apart."""
        if similarity < 1 / 3:
            return ""
        if similarity == 1:
            return "synonym"
        for relation, lower, upper in (("hyponym", ours, theirs), ("hypernym", theirs, ours)):
            levels = wordnet(self.language).levels(lower, "hypernym")
            if any(sense in upper for level in levels for sense in level):
                return relation
        return "sibling"


@lru_cache(2**16)
def pieces(words: str) -> tuple[str, ...]:
    """Splits words into Chinese or Japanese characters, or else into trigrams of letters."""
    parts: list[str] = []
    for run in re.findall(rf"[{UNSPACED}]|[^\W{UNSPACED}]+", words):
        parts += [f"^{run}$"[at : at + 3] for at in range(len(run))]
    return tuple(parts)


def _characters(some: Sequence[str]) -> str:
    """Gives the word that Chinese or Japanese pieces spell. Trigrams spell none."""
    return "".join(each[1] for each in some) if all(map(_CHARACTER.fullmatch, some)) else ""


@cache
def _negative_expressions(language: str) -> dict[str, str]:
    members = lexicon(language).members
    hedges = members("modal", "possible", "reported") | members("subordinator", "if", "unless")
    hedges |= members("governor", *_UNREAL)
    return dict.fromkeys(hedges, "hedge") | dict.fromkeys(negators(language), "negator")


def likeness(first: Expression, second: Expression) -> float:
    """Gives Dice's coefficient of two words' pieces."""
    ours, theirs = set(first.pieces), set(second.pieces)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


@lru_cache(2**15)
def _ancestor(sense: str, language: str) -> str:
    """Gives a noun's class two levels below WordNet's root, such as `object`, or else `no`."""
    net = wordnet(language)
    chain = [sense, *(level[0] for level in net.levels([sense], "hypernym"))]
    if not sense.startswith("n") or len(chain) < 3:
        return "no"
    return wordnet("en").words(chain[-3])[0].replace(" ", "_")
