"""What kind of link joins two expressions: the link-type features of labeled alignment (Table 1).

A tuple feature is named for its two values, as in `tags.NOUN~VERB`; `none` is a missing end.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Postfix, Prefix

from rte_cli.core.alignment import Match
from rte_cli.core.document import Constituent, Document
from rte_cli.knowledge.graded import Graded
from rte_cli.knowledge.script import normal_form
from rte_cli.knowledge.wordnet.graph import wordnet
from rte_cli.views.vocabulary import kinds
from rte_cli.views.words import is_punctuation, is_stopword

NAMES = (
    *("same", "entailed", "opposed", "source.*", "unequal_numbers", "different_names"),
    *("ontology.*", "similarity.*", "common", "prefix", "suffix", "inside", "new.*"),
    *("tags.*", "ancestors.*", "negative.*", "noun_head.*"),
)
OPPOSING = {"unequal_numbers": "unequal numbers", "different_names": "different names"}

_NEGATIVE = {"negator": "negator", "possible": "hedge", "conditional": "hedge", "reported": "hedge"}
_TAGS = {"NOUN": "noun", "PROPN": "name", "NUM": "number", "VERB": "verb"}
_TAGS |= {"ADJ": "modifier", "ADV": "modifier"}
_VIEWS = {"entities": "name", "quantities": "number"}
_SENSES = 3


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
        cues = kinds(self.language, "polarity.tsv")
        negative = next((_NEGATIVE[k] for k in _NEGATIVE if constituent.value in cues[k]), "no")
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
        found = {}
        for name, values in zip(
            ("tags", "negative", "noun_head", "ancestors"),
            zip(self._values(text), self._values(hypothesis), strict=True),
            strict=True,
        ):
            if not {"no", "none"}.issuperset(values):
                found[f"{name}.{'~'.join(values)}"] = 1.0
        return found | self._likeness(text, hypothesis, match) if text and hypothesis else found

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
        found = {
            "entailed": max(score, 0.0),
            "opposed": max(-score, 0.0),
            "unequal_numbers": float(both == "number"),
            "different_names": float(both == "name"),
            "common": likeness(text, hypothesis),
            "prefix": Prefix.similarity(ours, theirs) / size,
            "suffix": Postfix.similarity(ours, theirs) / size,
        }
        if match:
            found[f"source.{match.source}"] = 1.0
        for each in self.thesauri:
            found[f"similarity.{each.label}"] = each.similarity(text.value, hypothesis.value)
        if text.senses and hypothesis.senses:
            similarity = wordnet(self.language).path_similarity(text.senses, hypothesis.senses)
            found["similarity.wordnet"] = similarity
            if relation := self._relation(text.senses, hypothesis.senses, similarity):
                found[f"ontology.{relation}"] = 1.0
        return {name: value for name, value in found.items() if value}

    def _relation(self, ours: Sequence[str], theirs: Sequence[str], similarity: float) -> str:
        """What the text's word is to the hypothesis's, if they are at most two links apart."""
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
    """Chinese and Japanese characters; in an alphabet, where one letter says little, trigrams."""
    found: list[str] = []
    for run in re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", words):
        found += [f"^{run}$"[at : at + 3] for at in range(len(run))]
    return tuple(found)


def likeness(first: Expression, second: Expression) -> float:
    """Dice's coefficient of their pieces."""
    ours, theirs = set(first.pieces), set(second.pieces)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


@lru_cache(2**15)
def _ancestor(sense: str, language: str) -> str:
    """A noun's class two levels below the root, such as `object`. Other words have no such top."""
    net = wordnet(language)
    chain = [sense, *(level[0] for level in net.levels([sense], "hypernym"))]
    if not sense.startswith("n") or len(chain) < 3:
        return "no"
    return wordnet("en").words(chain[-3])[0].replace(" ", "_")
