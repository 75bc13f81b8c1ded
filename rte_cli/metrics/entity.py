"""Whether one name stands for another."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from pydantic import Field
from rapidfuzz.distance import OSA

from rte_cli.core.alignment import Basis, Match, Problem
from rte_cli.core.characters import UNSPACED
from rte_cli.core.document import Constituent, Document, per_parse
from rte_cli.core.language import table
from rte_cli.core.semantics import SetRelation
from rte_cli.knowledge.base import Knowledge
from rte_cli.linguistics.vocabulary import kinds
from rte_cli.metrics.base import Metric
from rte_cli.views.entities import LONGEST_NAME, name_words

Words = tuple[str, ...]

_SMALL_VOCABULARY = 1_000  # a text with more words is not searched for variants of a name's word

# For each rule its score, what follows from it, and its wording. 0 stands for `opposition`.
RULES = {
    "same": (1.0, SetRelation.EQUIVALENCE, "is"),
    "alias": (0.9, SetRelation.EQUIVALENCE, "is also called"),
    "acronym": (0.9, SetRelation.EQUIVALENCE, "has the initials or short form of"),
    "shorter": (0.9, SetRelation.EQUIVALENCE, "shortens to"),
    "spelling": (0.8, SetRelation.EQUIVALENCE, "is a variant of"),
    "part": (0.6, SetRelation.FORWARD, "contains"),
    "scattered": (0.6, SetRelation.INDEPENDENCE, "and other words of the text make up"),
    "longer": (0.55, SetRelation.REVERSE, "may be short for"),
    "overlap": (0.55, SetRelation.INDEPENDENCE, "shares most of its words with"),
    "title": (0, SetRelation.ALTERNATION, "has a title at odds with"),
    "namesake": (0, SetRelation.ALTERNATION, "is another person than"),
}


class EntityMetric(Metric):
    """Names, through initials, titles, acronyms, spelling variants and demonyms.

    "John Q. Smith" entails "Mr. J. Smith" more surely than the reverse. Types are not compared,
    since annotators confuse them too often.
    """

    name = "entity"
    compares = ("entities",)
    needs = ("entities",)

    knowledge: tuple[Knowledge, ...] = Field(
        default=(), description="Sources of rules between names that are not spelt alike."
    )
    opposition: float = Field(
        default=-0.5, ge=-1, le=0, description="The score of two people who share a surname."
    )

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        have, want = tuple(source.attributes["words"]), tuple(target.attributes["words"])
        rule = _relation(have, want, self.language)
        genders = {source.attributes["gender"], target.attributes["gender"]}
        people = source.type == target.type == "PERSON"
        if rule == "overlap" and people:
            rule = None
        if rule and genders == {"male", "female"}:
            rule = "title"
        elif rule in (None, "longer") and _scattered(have, want, problem.text, self.language):
            rule = "scattered" if rule or not people else None
        if not rule and people and have[-1:] == want[-1:]:
            rule = "namesake"
        found = []
        if rule:
            names = problem.text.surface(source), problem.hypothesis.surface(target)
            score, relation, wording = RULES[rule]
            reason, score = f"{names[0]} {wording} {names[1]}", score or self.opposition
            # "Western Japan" shortens to "Japan" but is not Japan, and Mario is not Maria.
            dropped = people and all(word in have or len(word) == 1 for word in want)
            guess = rule == "spelling" or (rule in ("shorter", "part") and not dropped)
            found.append(
                Match(score, reason, f"entity.{rule}", {}, relation, Basis.NAMES, tentative=guess)
            )
        found += [
            each.match(source.value, known, target.value)
            for each in self.knowledge
            for _, known in each.among(source.value, "PROPN", (target.value,))
        ]
        return max(found, key=lambda match: abs(match.score), default=None)


@lru_cache(maxsize=1 << 16)
def _relation(have: Words, want: Words, language: str) -> str | None:
    """The rule by which the name `have` entails the name `want`."""
    full = have, want
    have, want = _core(have, language), _core(want, language)
    first, second = "".join(have), "".join(want)
    if not first or not second:
        return None
    if first == second:
        return "same"
    if max(map(len, full)) > LONGEST_NAME:
        return None
    rows = _row(first, language), _row(second, language)
    if rows[0] is not None and rows[1] is not None:
        return "alias" if rows[0] == rows[1] else None
    if any(_abbreviates(second, name, language) for name in (have, full[0])) or any(
        _abbreviates(first, name, language) for name in (want, full[1])
    ):
        return "acronym"
    if len(have) == len(want) == 1 and _alike(first, second, language):
        return "spelling"
    if _within(want, have, language):
        return "shorter" if _alike(have[-1], want[-1], language) else "part"
    if rows[1] is not None and rows[1] in _inner_rows(have, language):
        return "part"
    if _within(have, want, language, initials=True):
        return "longer"
    if _ideographic(first + second) and min(len(first), len(second)) > 1:
        return "part" if second in first else "longer" if first in second else None
    if len(have) != len(want) and OSA.distance(first, second) <= 1 and len(second) > 6:
        return "spelling"
    if len(second) > 2 and any(_abbreviates(second, have[at:], language) for at in range(1, 3)):
        return "part"
    joiners = kinds(language, "names.tsv")["joiner"]
    shared = [word for word in want if word in have and word not in joiners]
    if have[0] == want[0] and len(shared) > 1 and len(shared) >= len(want) - 1:
        return "overlap"
    return None


def _ideographic(word: str) -> bool:
    return not word.isascii() and bool(re.search(f"[{UNSPACED}]", word))


@lru_cache(maxsize=1 << 16)
def _core(words: Words, language: str) -> Words:
    """Without "Inc.", "Jr." or 公司 at the end."""
    designators = kinds(language, "names.tsv")["designator"]
    while len(words) > 1 and words[-1] in designators:
        words = words[:-1]
    if words and _ideographic(last := words[-1]):
        stems = (last.removesuffix(each) for each in designators)
        return (*words[:-1], min((each for each in stems if len(each) > 1), key=len, default=last))
    return words


@cache
def _aliases(language: str) -> dict[str, int]:
    rows = enumerate(table(language, "aliases.tsv"))
    return {"".join(name_words(name)): number for number, row in rows for name in row}


@lru_cache(maxsize=1 << 16)
def _row(name: str, language: str) -> int | None:
    aliases = _aliases(language)
    singulars = map(name.removesuffix, kinds(language, "names.tsv")["plural"])
    return next((aliases[each] for each in (name, *singulars) if each in aliases), None)


def _inner_rows(words: Words, language: str) -> set[int | None]:
    ends = range(len(words) + 1)
    return {_row("".join(words[start:end]), language) for end in ends for start in range(end)}


def _abbreviates(short: str, words: Words, language: str) -> bool:
    """By initials, with or without those of "of" and the like; in Chinese as 北大 for 北京大学."""
    if len(short) < 2 or not words:
        return False
    if _ideographic(short):
        full = "".join(words)
        rest = iter(full)
        gapped = short[0] == full[0] and short not in full and 2 * len(short) <= len(full) + 1
        return gapped and all(character in rest for character in short)
    joiners = kinds(language, "names.tsv")["joiner"]
    return short in (
        "".join(word[0] for word in words),
        "".join(word[0] for word in words if word not in joiners),
    )


@lru_cache(maxsize=1 << 16)
def _stems(word: str, language: str) -> frozenset[str]:
    """What a demonym and its place have in common: "kenyan" and "kenya" give "keny"."""
    endings = kinds(language, "names.tsv")["ending"]
    least = 2 if _ideographic(word) else 4
    stems = {word.removesuffix(ending) for ending in endings} - {word}
    return frozenset(stem for stem in stems if len(stem) >= least)


def _alike(first: str, second: str, language: str) -> bool:
    """One word of a name against another. Short words must agree exactly: John is not Joan."""
    if first == second:
        return True
    rows = _row(first, language), _row(second, language)
    if None not in rows:
        return rows[0] == rows[1]
    vowels = "".join(kinds(language, "names.tsv")["elided"])
    for place, demonym in ((first, second), (second, first)):
        if not _stems(demonym, language).isdisjoint((place, place.rstrip(vowels))):
            return True
    if not (first + second).isalpha():
        return False
    length = min(len(first), len(second))
    if _ideographic(first + second):
        return length >= 4 and OSA.distance(first, second) <= 1
    allowed = (length >= 7 or (length >= 5 and first[0] == second[0])) + (length >= 8)
    return OSA.distance(first, second) <= allowed


def _within(short: Words, long: Words, language: str, initials: bool = False) -> bool:
    """Whether the words of `short` occur in `long` in order; any but the last may be an initial."""
    joiners = kinds(language, "names.tsv")["joiner"]
    short = tuple(word for word in short if word not in joiners)
    rest = iter(long)

    def fits(word: str, other: str, last: bool) -> bool:
        initial = word == other[0] or (initials and other == word[0])
        return (initial and not last) or _alike(word, other, language)

    return any(len(word) > 1 for word in short) and all(
        any(fits(word, other, at == len(short)) for other in rest)
        for at, word in enumerate(short, 1)
    )


def _scattered(have: Words, want: Sequence[str], text: Document, language: str) -> bool:
    """Whether `have` holds a word of `want`, and the text holds the others somewhere."""
    if max(len(have), len(want)) > LONGEST_NAME:
        return False
    joiners = kinds(language, "names.tsv")["joiner"]
    want = [word for word in _core(tuple(want), language) if word not in joiners]
    if not any(word in have for word in want):
        return False
    return all(_holds(text, word, language) for word in want)


@per_parse
def _holds(text: Document, word: str, language: str) -> bool:
    present = _vocabulary(text)
    variants = present if len(present) <= _SMALL_VOCABULARY else ()
    return word in present or any(_alike(word, other, language) for other in variants)


@per_parse
def _vocabulary(text: Document) -> frozenset[str]:
    return frozenset(name_words(text.text))
