"""Compiles the database files (see WordNet's wndb(5)) and Open Multilingual Wordnet's tables.

A synset is named by its part of speech and offset, as in `n02084071`.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rte_cli.resources.download import Download
from rte_cli.resources.index import Index
from rte_cli.resources.nltk_data import NltkData

WORDNET, OMW = NltkData("wordnet"), NltkData("omw-1.4")
OMW_FILES = {
    "bg": "bul/wn-data-bul.tab",
    "ca": "mcr/wn-data-cat.tab",
    "da": "dan/wn-data-dan.tab",
    "el": "ell/wn-data-ell.tab",
    "es": "mcr/wn-data-spa.tab",
    "eu": "mcr/wn-data-eus.tab",
    "fi": "fin/wn-data-fin.tab",
    "fr": "fra/wn-data-fra.tab",
    "gl": "mcr/wn-data-glg.tab",
    "hr": "hrv/wn-data-hrv.tab",
    "id": "msa/wn-data-ind.tab",
    "is": "isl/wn-data-isl.tab",
    "it": "ita/wn-data-ita.tab",
    "ja": "jpn/wn-data-jpn.tab",
    "lt": "slk/wn-data-lit.tab",
    "nb": "nor/wn-data-nob.tab",
    "nl": "nld/wn-data-nld.tab",
    "nn": "nor/wn-data-nno.tab",
    "pl": "pol/wn-data-pol.tab",
    "pt": "por/wn-data-por.tab",
    "ro": "ron/wn-data-ron.tab",
    "sk": "slk/wn-data-slk.tab",
    "sl": "slv/wn-data-slv.tab",
    "sv": "swe/wn-data-swe.tab",
    "th": "tha/wn-data-tha.tab",
    "zh": "cow/wn-data-cmn.tab",
}
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_RELATIONS = {
    "@": "hypernym",
    "@i": "hypernym",
    "#p": "whole",
    "#s": "whole",
    "#m": "group",
    "*": "entailment",
    ">": "entailment",
    "\\": "pertainym",
    "+": "derivation",
    "!": "antonym",
}
_COMMON = 0.01  # a word in more than this share of the definitions says nothing of any

Pointer = tuple[str, int, int]
"""The target synset; then the word here and the word there, from 1, or 0 for all."""


class Synset(Struct, array_like=True, gc=False):
    words: tuple[str, ...]
    pointers: dict[str, list[Pointer]]


@dataclass(frozen=True)
class Synsets(Index):
    """Each synset's `Synset`. Pertainyms point both ways."""

    def __str__(self) -> str:
        return "index/wordnet"

    def sources(self) -> list[Download]:
        return [WORDNET]

    def entries(self) -> Iterator[tuple[str, Any]]:
        synsets = {name: synset for name, synset, _ in _synsets()}
        links = [(name, list(s.pointers.get("pertainym", ()))) for name, s in synsets.items()]
        for name, pointers in links:
            for target, here, there in pointers:
                synsets[target].pointers.setdefault("pertainym", []).append((name, there, here))
        yield from synsets.items()


@dataclass(frozen=True)
class Glosses(Index):
    """Each synset's own words and definition, as a unit vector of inverse document frequencies."""

    def __str__(self) -> str:
        return "index/wordnet-glosses"

    def sources(self) -> list[Download]:
        return [WORDNET]

    def entries(self) -> Iterator[tuple[str, Any]]:
        bags = {
            name: sorted(set(re.findall(r"\w+", " ".join([*synset.words, definition.lower()]))))
            for name, synset, definition in _synsets()
        }
        counts = Counter(word for bag in bags.values() for word in bag)
        weights = {w: math.log(len(bags) / n) for w, n in counts.items() if n < _COMMON * len(bags)}
        for name, bag in bags.items():
            vector = {word: weights[word] for word in bag if word in weights}
            length = math.hypot(*vector.values())
            yield name, {word: weight / length for word, weight in vector.items()}


@dataclass(frozen=True)
class Lemmas(Index):
    """Each word's synsets, the most frequent first. Outside English, each synset's words too.

    Only English has sense counts, so elsewhere senses go by how often English uses the synset.
    """

    language: str

    def __str__(self) -> str:
        return f"index/wordnet-{self.language}"

    def sources(self) -> list[Download]:
        return [WORDNET] if self.language == "en" else [WORDNET, OMW]

    def entries(self) -> Iterator[tuple[str, Any]]:
        senses: dict[str, list[str]] = defaultdict(list)
        if self.language == "en":
            for pos, part in _PARTS.items():
                for fields in map(str.split, _lines(f"index.{part}")):
                    senses[_word(fields[0])] += [pos + each for each in fields[-int(fields[2]) :]]
        else:
            words, uses = _translations(self.language), _uses()
            for name in sorted(uses.keys() & words.keys(), key=lambda name: (-uses[name], name)):
                yield f"#{name}", list(words[name])
                for word in words[name]:
                    senses[word].append(name)
        yield from ((f" {word}", names) for word, names in senses.items())


def _lines(name: str) -> Iterator[str]:
    with (WORDNET.path() / name).open(encoding="utf-8") as file:
        yield from (line for line in file if not line.startswith(" "))  # those hold the licence


def _word(lemma: str) -> str:
    """`galore(ip)` notes where an adjective stands, and `可以+的` a particle that may follow."""
    return re.sub(r"\((a|p|ip)\)$|\+[^+]$", "", lemma.strip()).replace("_", " ").lower()


def _name(pos: str, offset: str) -> str:
    return pos.replace("s", "a") + offset


def _synsets() -> Iterator[tuple[str, Synset, str]]:
    for pos, part in _PARTS.items():
        for line in _lines(f"data.{part}"):
            head, _, gloss = line.partition("|")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            synset = Synset(tuple(map(_word, fields[4:end:2])), {})
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                if relation := _RELATIONS.get(fields[at]):
                    here, there = divmod(int(fields[at + 3], 16), 256)
                    pointer = _name(fields[at + 2], fields[at + 1]), here, there
                    synset.pointers.setdefault(relation, []).append(pointer)
            yield pos + fields[0], synset, gloss.partition('"')[0]


def _uses() -> dict[str, int]:
    """How often each synset was tagged in the corpus by which WordNet orders senses."""
    uses: dict[str, int] = defaultdict(int)
    for key, offset, _, count in map(str.split, _lines("index.sense")):
        uses[_name("nvars"[int(key.partition("%")[2][0]) - 1], offset)] += int(count)
    return uses


def _translations(language: str) -> dict[str, dict[str, None]]:
    words: dict[str, dict[str, None]] = defaultdict(dict)
    with (OMW.path() / OMW_FILES[language]).open(encoding="utf-8") as file:
        for fields in (line.split("\t") for line in file):
            if len(fields) == 3 and fields[1].endswith("lemma"):
                offset, _, pos = fields[0].partition("-")
                # These stand for a concept that the language has no word for.
                if (word := _word(fields[2])) not in ("", "gap!", "pseudogap!"):
                    words[_name(pos, offset)][word] = None
    return words
