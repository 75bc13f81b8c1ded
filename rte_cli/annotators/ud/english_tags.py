"""Corrects spaCy's English tags by its trees. The tagger and the parser decide apart."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from rte_cli.annotators.tree import Word
from rte_cli.annotators.ud.english_faults import HELPERS, agrees

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"))


class Vocabulary(NamedTuple):
    """WordNet's words by part of speech, which the pipeline's lemmatizer holds."""

    verbs: frozenset[str]
    irregular: frozenset[str]  # forms of verbs
    others: frozenset[str]

    def tags(self, form: str) -> list[str]:
        """The tags that this form can have as a finite verb."""
        stems = {form.removesuffix(end) + stem for end, stem in _ENDINGS if form.endswith(end)}
        inflected = form in self.irregular or not self.verbs.isdisjoint(stems)
        if form.endswith("s") and not form.endswith("ss"):
            return ["VBZ"] * inflected
        return ["VBD"] * (inflected and not form.endswith("ing")) + ["VBP"] * (form in self.verbs)


@cache
def vocabulary(nlp: Any) -> Vocabulary:
    lookups = nlp.get_pipe("lemmatizer").lookups
    index, exceptions = lookups.get_table("lemma_index"), lookups.get_table("lemma_exc")
    others = frozenset([*index["noun"], *index["adj"], *index["adv"], *exceptions["noun"]])
    return Vocabulary(frozenset(index["verb"]), frozenset(exceptions["verb"]), others)


def retag(words: Sequence[Word], known: Vocabulary) -> None:
    for word in words:
        if word.label in ("nsubj", "nsubjpass", "dobj", "pobj"):
            word.xpos = _as_argument(word, known) or word.xpos
        elif word.xpos in ("NN", "NNS", "JJ") and (word.children or word.label == "conj"):
            word.xpos = _as_predicate(word, known) or word.xpos


def _as_argument(word: Word, known: Vocabulary) -> str:
    """Finds the noun in "both dogs", and the name in "Fido barks" and "beat ACME"."""
    tag, form = word.xpos, word.lower
    if tag in ("VB", "VBZ", "VBP") and word.dependents("det", "poss", "nummod"):
        return "NNS" if tag == "VBZ" else "NN"
    if tag in ("NN", "JJ", "RB", "UH") and form != word.text:
        unknown = form not in known.others and not form.endswith(("ing", "one", "body"))
        bare = all(each.index > word.index for each in word.children)
        return "NNP" if bare and (unknown or (tag != "NN" and word.index)) else ""
    return ""


def _as_predicate(word: Word, known: Vocabulary) -> str:
    """Finds the verb in "does alarm", "is grilling", "two men dance" and "sings and dances"."""
    if helpers := word.dependents(*HELPERS):
        tags = known.tags(word.text)
        if word.lower.endswith("ing") and not tags:
            return "VBG"
        bare = helpers[-1].xpos in ("MD", "TO") or helpers[-1].lower in ("do", "does", "did")
        return "VB" if bare and "VBP" in tags else "VBN" if "VBD" in tags else ""
    if word.label in ("ROOT", "relcl") and word.dependents("nsubj"):
        return next((tag for tag in known.tags(word.text) if agrees(word, tag)), "")
    if word.label == "conj" and (first := word.head) and first.xpos in known.tags(word.text):
        bare = all(each.index > word.index for each in word.children)
        return first.xpos if bare and not first.dependents("dobj") else ""
    return ""
