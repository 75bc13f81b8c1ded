"""Monotonicity: whether a word may be replaced by a broader one, by a narrower one, or by neither.

In "Every↑ student↓ who↓ studied↓ passed↑", "every" is an operator. It is downward in its
restrictor and upward in its body. A token's mark is the composition of the operators whose scope
it is in, so two downward operators make it upward again. The operators are in `monotonicity.tsv`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce

from rte_cli.core.document import Document, Token, per_parse
from rte_cli.core.language import table
from rte_cli.core.semantics import Monotonicity, Projectivity
from rte_cli.linguistics import scope
from rte_cli.linguistics.tokens import lemma, normal

LANGUAGE_FILES = ("monotonicity.tsv",)


@dataclass(frozen=True)
class Operator:
    """One argument of an operator: a quantifier gives two of these."""

    cue: tuple[int, ...]  # its own tokens
    kind: str  # as in the language's file
    projectivity: Projectivity
    scope: frozenset[int]
    phrase: str = ""  # as in the language's file: "at most #"


@dataclass(frozen=True)
class Mark:
    operators: tuple[Operator, ...] = ()  # those above the token, the innermost first

    @property
    def direction(self) -> Monotonicity:
        directions = (each.projectivity.monotonicity for each in self.operators)
        return reduce(Monotonicity.compose, directions, Monotonicity.UPWARD)

    @cached_property
    def cues(self) -> tuple[int, ...]:
        """The tokens of the operators above it that are not upward."""
        turning = (o for o in self.operators if o.projectivity.monotonicity != Monotonicity.UPWARD)
        return tuple(sorted({index for operator in turning for index in operator.cue}))


@per_parse
def marks(document: Document, language: str = "en") -> tuple[Mark, ...]:
    """One mark a token. In a language with no list of operators, all are upward."""
    above: list[list[Operator]] = [[] for _ in document.tokens]
    for operator in reversed(operators(document, language)):  # the earlier has the wider scope
        for index in operator.scope:
            above[index].append(operator)
    return tuple(Mark(tuple(each)) for each in above)


@per_parse
def operators(document: Document, language: str) -> tuple[Operator, ...]:
    """In the order of their cues."""
    return tuple(_operators(document, language))


def _operators(document: Document, language: str) -> Iterator[Operator]:
    quantified: set[int] = set()  # a plural in a restrictor is not bare
    start, run_ons = 0, scope.run_ons(document)
    firsts = set(map(min, set(run_ons.values())))
    while start < len(document.tokens):
        end = start + 1
        if start in firsts:  # no word of a run-on sentence may be replaced
            yield Operator((start,), "run-on sentence", Projectivity.NON_MONOTONE, run_ons[start])
        for entry, cue in () if start in run_ons else _candidates(document, start, language):
            bare = entry.phrase == ("",)
            arguments = scope.ARGUMENTS.get(entry.kind)
            applies = not (bare and start in quantified)
            scopes = arguments(document, cue) if arguments and applies else ()
            for projectivity, tokens in zip(entry.projectivities, scopes, strict=False):
                governed = frozenset(tokens).difference(() if bare else cue)
                if entry.kind == "adverb":
                    governed = _before_contrast(document, governed, cue, language)
                yield Operator(cue, entry.kind, projectivity, governed, " ".join(entry.phrase))
            if scopes and entry.kind in ("quantifier", "free_choice"):
                quantified.update(scopes[0])
            if scopes or entry.kind == "inert":
                end = cue[-1] + 1
                break
        start = end


def _before_contrast(
    document: Document, governed: frozenset[int], cue: tuple[int, ...], language: str
) -> frozenset[int]:
    """In "not a teacher but a student", the student is not denied."""
    for index in sorted(governed):
        token = document.tokens[index]
        named = _entries(language).get(lemma(token), ())
        if index > cue[-1] and token.deprel == "cc" and any(e.kind == "contrast" for e in named):
            return governed.difference(i for i in document.subtree(token.head) if i >= index)
    return governed


@dataclass(frozen=True)
class _Entry:
    kind: str
    projectivities: tuple[Projectivity, ...]
    phrase: tuple[str, ...]


@cache
def _entries(language: str) -> dict[str, list[_Entry]]:
    """By their first word, the longest first. Kinds that have no word are under ""."""
    found: dict[str, list[_Entry]] = {}
    for kind, first, second, *words in table(language, "monotonicity.tsv"):
        projectivities = tuple(Projectivity(each) for each in (first, second) if each != "-")
        for phrase in "".join(words).split() or [""]:
            entry = _Entry(kind, projectivities, tuple(phrase.split("_")))
            found.setdefault(entry.phrase[0], []).append(entry)
    return found


def _candidates(
    document: Document, start: int, language: str
) -> list[tuple[_Entry, tuple[int, ...]]]:
    """The entries that might apply at a token, each with its cue, the longest first."""
    tokens, entries = document.tokens, _entries(language)
    bare = [""] if tokens[start].upos == "NOUN" else []
    found = [
        (entry, cue)
        for first in (*_spellings(tokens[start]), *bare)
        for entry in entries.get(first, ())
        if (cue := _matched(tokens, start, entry.phrase) if first else (start,))
    ]
    if entries and "Degree=Sup" in tokens[start].feats:
        found.append((_Entry("ranking", (Projectivity.NON_MONOTONE,), ()), (start,)))
    return sorted(found, key=lambda each: -len(each[1]))


def _matched(tokens: Sequence[Token], start: int, phrase: tuple[str, ...]) -> tuple[int, ...]:
    """The tokens that spell the phrase here. A number may have several: "three hundred"."""
    end = start
    for word in phrase:
        if end == len(tokens) or word not in _spellings(tokens[end]):
            return ()
        end += 1
        while word == "#" and end < len(tokens) and tokens[end - 1].head == end:
            if tokens[end].upos != "NUM":
                break
            end += 1
    return tuple(range(start, end))


def _spellings(token: Token) -> tuple[str, ...]:
    """The ways in which the language's file may name the token."""
    form = normal(token.text).replace("’", "'")
    if token.upos == "NUM":
        return form, "#"
    named = token.upos == "PROPN" and not token.text.isupper()  # "Doctor No", but not "NO DOGS"
    if named or form == "#":
        return ()
    inflected = token.upos in ("VERB", "PART") or "Polarity=Neg" in token.feats
    return (form, lemma(token)) if inflected and form != lemma(token) else (form,)
