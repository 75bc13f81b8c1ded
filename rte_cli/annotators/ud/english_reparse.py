"""Parses a faulty English sentence again with hints, before its lemmas and features are derived.

spaCy's models learned from news, where the simple present is rare, so they read "Ann dances" as a
noun phrase. They make no such slip with "Ann will see". So a word that may be a verb is shown to
them as "will see", or a comma is put before a conjunction. The hint that leaves the fewest faults
stays, and the next is tried. The new parse replaces the old one only if no fault is left.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rte_cli.annotators.tree import Word, link
from rte_cli.annotators.ud.english_faults import (
    AUXILIARIES,
    FINITE,
    HELPERS,
    agrees,
    faults,
    is_finite,
)
from rte_cli.annotators.ud.english_tags import Vocabulary, retag, vocabulary

LONGEST = 25  # tokens; in a longer sentence a hint costs more and mends less
ROUNDS = 3
TRIALS = 4  # for a sentence in a round

_BEFORE_VERB = ("NN", "PRP", "VB", "RB", "RP", "WP", "WDT")  # beginnings of tags
Hints = tuple[int, ...]  # the places of verbs and of conjunctions


@dataclass(eq=False)
class Reading:
    span: Any  # the sentence in its doc
    words: list[Word]
    hints: Hints = ()

    def __post_init__(self) -> None:
        self.faults = faults(self.words)


def mend(nlp: Any, docs: Sequence[Any], parse: Callable[[Iterable[Any]], Iterable[Any]]) -> None:
    """Changes the tags and trees of parsed docs. `parse` tags and parses further ones."""
    from spacy.tokens import Doc

    def parsed(rows: Iterable[list[str]]) -> Iterable[Any]:
        return parse(Doc(nlp.vocab, row, sent_starts=[1] + [-1] * (len(row) - 1)) for row in rows)

    known = vocabulary(nlp)
    spans = [span for doc in docs for span in doc.sents if len(span) <= LONGEST]
    first = [Reading(span, _words(span, span, (), known)) for span in spans]
    best = {each.span: each for each in first}
    faulty = [each for each in first if each.faults]
    # A word by itself gets the tag that it usually has: "walks" is a verb, and "balls" a noun.
    forms = {w.text for each in faulty for w in each.words if known.tags(w.text) == ["VBZ"]}
    usual = {doc[0].text for doc in parsed([form] for form in forms) if doc[0].tag_ == "VBZ"}
    for _ in range(ROUNDS):
        trials = [(r.span, r.hints + more) for r in faulty for more in _hints(r, known, usual)]
        rows = (_hinted(span, hints) for span, hints in trials)
        for (span, hints), doc in zip(trials, parsed(rows), strict=True):
            new = Reading(span, _words(span, doc, hints, known), hints)
            if new.words and len(new.faults) < len(best[span].faults):
                best[span] = new
        faulty = [best[r.span] for r in faulty if best[r.span] is not r and best[r.span].faults]
    for each in first:
        _store(each if best[each.span].faults else best[each.span])


def _hints(reading: Reading, known: Vocabulary, usual: set[str]) -> list[Hints]:
    """The hints to try, the likeliest first. A word that is usually a noun must be in a fault."""
    involved = {word for fault in reading.faults for word in fault}
    verbless = any(not word.head and not is_finite(word) for word in involved)
    found: list[tuple[int, Hints]] = []
    conjunction = 0
    for before, word in pairwise(reading.words):
        if word.index in reading.hints:
            continue
        if word.xpos == "CC" and before.text != ",":
            conjunction = word.index
            found += [(2, (conjunction,))] * (not verbless)
        elif known.tags(word.text) and _may_be_finite(word, before, verbless):
            only_verb = word.text in known.verbs and word.text not in known.others
            likely = word.text in usual or only_verb or word.xpos.startswith("VB")
            if word in involved or (likely and (verbless or word.xpos not in FINITE)):
                rank = (word not in involved) + (not likely)
                found.append((rank, (word.index,)))
                found += [(rank, (word.index, conjunction))] * (0 < conjunction < before.index)
    return [hints for _, hints in sorted(found)[:TRIALS]]


def _may_be_finite(word: Word, before: Word, verbless: bool) -> bool:
    """Not so after an auxiliary, in a passive, or in the caption "A man dressed in black"."""
    if not (before.xpos.startswith(_BEFORE_VERB) or before.lower == "that"):
        return False
    if word.dependents(*HELPERS, "agent") or word.lower in AUXILIARIES:
        return False
    if word.xpos != "VBN" or not (noun := word.head):
        return word.xpos.startswith(("NN", "VB")) or (word.lower == "like" and before.xpos == "NNS")
    definite = noun.xpos == "NNP" or any(each.lower == "the" for each in noun.dependents("det"))
    return verbless and (definite or noun.label == "relcl")


def _hinted(span: Any, hints: Hints) -> list[str]:
    row: list[str] = []
    for index, token in enumerate(span):
        hint = [",", token.text] if token.tag_ == "CC" else ["will", "see"]
        row += hint if index in hints else [token.text]
    return row


def _words(span: Any, parse: Any, hints: Hints, known: Vocabulary) -> list[Word]:
    """The sentence's own words with the tree of a parse, or none if that did not take the hints."""
    own = list(span)
    tokens = [parse[i + sum(h <= i for h in hints)] for i in range(len(own))] if hints else own
    places = {token.i: index for index, token in enumerate(tokens)}
    heads = [places.get(token.head.i) for token in tokens]
    if None in heads:
        return []
    words = [
        Word(index, own[index].text, 0, 0, "", "", token.tag_, "", token.dep_, 0)
        for index, token in enumerate(tokens)
    ]
    words = link(words, [-1 if head == index else head or 0 for index, head in enumerate(heads)])
    for word in (words[index] for index in hints):
        if own[word.index].tag_ == "CC":
            clauses = word.head.dependents("conj") if word.head and is_finite(word.head) else []
            if not any(each.dependents("nsubj") for each in clauses):
                return []
            continue
        tags = [tag for tag in known.tags(word.text) if agrees(word, tag)]
        subjects = [each for each in word.dependents("nsubj") if each.xpos[0] in "NPWC"]
        bare = [each for each in word.dependents("ccomp") if not each.dependents("mark")]
        if not tags or not subjects or word.dependents(*HELPERS) or bare:
            return []
        word.xpos = tags[0]
    retag(words, known)
    return words


def _store(reading: Reading) -> None:
    span, words = reading.span, reading.words
    if reading.hints:
        table = span.doc.to_array(["HEAD", "DEP"])
        rows = table[span.start : span.end]
        rows.view("int64")[:, 0] = [(word.head or word).index - word.index for word in words]
        rows[:, 1] = [span.vocab.strings[word.label] for word in words]
        span.doc.from_array(["HEAD", "DEP"], table)
    for token, word in zip(span, words, strict=True):
        token.tag_ = word.xpos
