"""Corrects spaCy's English tags by its trees. The tagger and the parser decide apart."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from rte_cli.annotators.tree import Word
from rte_cli.annotators.ud.english_faults import HELPERS, agrees

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"))
_CONSONANTS = re.compile(r"(?!dg|rg|ng|.[lcsvz])[b-df-hj-np-tv-z]{2}$")  # with no "e" after them
_QUANTIFIERS = ("many", "much", "few", "several", "little", "enough", "other", "such")
_NOUNS_IN_ING = """building ceiling clothing evening funding hearing housing king meeting morning
opening painting parking ring spring string thing training warning wedding wing"""
# Where the rules find two of WordNet's words, and take the rarer.
_LEMMAS = {
    (wrong, tag): right
    for tag, pairs in (
        ("NN", "leaves:leaf bases:base species:species syringes:syringe means:means"),
        ("VB", "singe:sing swinge:swing springe:spring instal:install enrol:enroll distil:distill"),
    )
    for wrong, right in (pair.split(":") for pair in pairs.split())
}


class Vocabulary(NamedTuple):
    """WordNet's words by part of speech, which the pipeline's lemmatizer holds."""

    verbs: frozenset[str]
    irregular: frozenset[str]  # forms of verbs
    nouns: frozenset[str]
    others: frozenset[str]  # all but verbs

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
    nouns = frozenset(index["noun"])
    others = nouns.union(index["adj"], index["adv"], exceptions["noun"])
    return Vocabulary(frozenset(index["verb"]), frozenset(exceptions["verb"]), nouns, others)


def retag(words: Sequence[Word], known: Vocabulary) -> None:
    for word, after in zip(words, [*words[1:], None], strict=False):
        if after and after.lower == "than" and word.xpos in ("RB", "JJ"):  # "later than"
            word.xpos += "R" * (word.lower.endswith("er") and word.lower not in ("rather", "other"))
        elif _is_participle(word, words):
            word.xpos = "VBG"
        elif word.label in ("nsubj", "nsubjpass", "dobj", "pobj"):
            word.xpos = _as_argument(word, known) or word.xpos
        elif word.xpos in ("NN", "NNS", "JJ") and (word.children or word.label == "conj"):
            word.xpos = _as_predicate(word, known) or word.xpos


def lemma(form: str, tag: str, given: str, known: Vocabulary) -> str:
    """Corrects the lemma that the lemmatizer's rules have given a plural or a verb."""
    if tag == "NNS":
        invariant = given not in known.nouns and form in known.nouns and form.isalpha()
        return form if invariant else _LEMMAS.get((form, "NN"), given)  # "clothes"
    stem = given.removesuffix("e")
    if given not in known.verbs and _CONSONANTS.search(stem):
        return stem  # "wakeboarding"
    return _LEMMAS.get((given, "VB"), given)


def _is_participle(word: Word, words: Sequence[Word]) -> bool:
    """In "there is no clown singing" it is, and in "there is no board meeting" it is not."""
    if word.xpos != "NN" or not word.lower.endswith("ing") or word.lower in _NOUNS_IN_ING.split():
        return False
    opening = [each.lower for each in words[: word.index]]
    denied = opening[:1] == ["there"] and opening[2:3] == ["no"] and len(opening) > 3
    return denied and all(each.xpos[:2] in ("NN", "JJ", "CD") for each in words[3 : word.index])


def _as_argument(word: Word, known: Vocabulary) -> str:
    """Finds the noun in "both dogs", the name in "Fido barks" and the plural in "sold suvs"."""
    tag, form = word.xpos, word.lower
    if tag in ("VB", "VBZ", "VBP") and word.dependents("det", "poss", "nummod"):
        return "NNS" if tag == "VBZ" else "NN"
    if tag == "JJ" and form in known.nouns:
        determiners = {each.lower for each in word.dependents("det")}
        if determiners & {"a", "an", "no", "every", "each"} and word.label != "pobj":
            return "NN"  # "no alien"
    if tag in ("NN", "JJ", "RB", "UH") and form != word.text:
        unknown = form not in known.others and not form.endswith(("ing", "one", "body"))
        bare = all(each.index > word.index for each in word.children)
        noun = tag == "NN" or (not word.index and (tag != "JJ" or form in _QUANTIFIERS))
        return "NNP" if bare and (unknown or not noun) else ""
    rare_plural = form.endswith("s") and form not in known.others and form[:-1] in known.nouns
    return "NNS" if tag == "NN" and rare_plural else ""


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
    if word.label in ("appos", "relcl") and word.head and word.head.index == word.index - 2:
        tag = "VBP" if word.head.xpos == "NNS" else "VBZ"  # "dogs that bark"
        relative = [each.lower for each in word.dependents("det")] == ["that"]
        return tag if relative and tag in known.tags(word.text) else ""
    if word.label == "conj" and (first := word.head) and not first.dependents("dobj"):
        bare = all(each.index > word.index for each in word.children)
        alike = ("VBP" if first.xpos == "VB" else first.xpos) in known.tags(word.text)
        return first.xpos if bare and alike else ""
    return ""
