"""Reads numbers, in figures or in words, from a text's characters.

Annotators cut "$2Bn" or 三万五千 in different places, so the text is cut afresh by the language's
`quantities.tsv`. Tokens only settle whether a numeral is part of a longer word.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import prod
from typing import NamedTuple

from rte_cli.core.document import Document, Token
from rte_cli.core.language import table
from rte_cli.linguistics.figures import FIGURE, LONGEST, read_figure
from rte_cli.linguistics.tokens import normal
from rte_cli.linguistics.typography import APOSTROPHE, BLANK_LINE, MINUS, SUPERSCRIPT

ATOM = re.compile(rf"{FIGURE.pattern}|[a-zß-ÿ]+|\S|{BLANK_LINE.pattern}")
_MEANINGFUL = re.compile(rf"{SUPERSCRIPT}|[⁻\u2009\u202f]")  # forms that a figure must keep


class Lexeme(NamedTuple):
    text: str
    start: int
    end: int
    senses: Mapping[str, str]  # a value for each kind of word that it can be


class Number(NamedTuple):
    value: Fraction
    end: int  # the position after its last lexeme
    scale: Fraction = Fraction(1)  # its last multiplier, which a range shares: "3 to 5 million"
    bound: str = ""


ZERO, ONE = Fraction(0), Fraction(1)
NOTHING = Lexeme("", -1, -1, {})


@cache
def _vocabulary(language: str) -> tuple[dict[tuple[str, ...], dict[str, str]], dict[str, int]]:
    """Gives each entry's senses, and the length of the longest entry that starts with each atom."""
    senses: dict[tuple[str, ...], dict[str, str]] = {}
    longest: dict[str, int] = {}
    for kind, value, words in table(language, "quantities.tsv"):
        for word in words.split():
            atoms = tuple(atom[0] for atom in ATOM.finditer(_folded(word.replace("_", " "))))
            senses.setdefault(atoms, {})[kind] = value
            longest[atoms[0]] = max(longest.get(atoms[0], 0), len(atoms))
    return senses, longest


def _folded(text: str) -> str:
    """Puts a text in normal form character by character, so that the offsets stay the same."""
    return text.lower() if text.isascii() else "".join(map(_folded_character, text))


@cache
def _folded_character(character: str) -> str:
    if re.fullmatch(APOSTROPHE, character):
        return "'"
    folded = normal(character)
    return folded if len(folded) == 1 and not _MEANINGFUL.match(character) else character


def _lexemes(text: str, language: str) -> list[Lexeme]:
    senses, longest = _vocabulary(language)
    signs = {each.start() for each in MINUS.finditer(text)}
    text = _folded(text)
    atoms = list(ATOM.finditer(text))
    words = [atom[0] for atom in atoms]
    found, at = [], 0
    while at < len(words):
        size, meaning = 1, {}
        if atoms[at].lastgroup and (figure := read_figure(words[at])):
            meaning = {"figure": figure}
        for length in range(min(longest.get(words[at], 0), len(words) - at), 0, -1):
            if entry := senses.get(tuple(words[at : at + length])):
                size, meaning = length, entry
                break
        start, end = atoms[at].start(), atoms[at + size - 1].end()
        if start in signs:
            meaning = meaning | {"minus": "-"}
        found.append(Lexeme(text[start:end], start, end, meaning))
        at += size
    return found


def _join_digits(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Joins Chinese digits into figures, as in 一九九一 and 零五. But 三四 is "three or four"."""
    found, at = [], 0
    while at < len(lexemes):
        end = at + 1
        while (
            "digit" in lexemes[end - 1].senses
            and end < len(lexemes)
            and "digit" in lexemes[end].senses
            and lexemes[end].start == lexemes[end - 1].end
        ):
            end += 1
        run = lexemes[at:end]
        digits = "".join(each.senses["digit"] for each in run) if 1 < len(run) <= LONGEST else ""
        if digits and not (len(digits) == 2 and digits in "123456789"):
            text = "".join(each.text for each in run)
            run = [Lexeme(text, run[0].start, run[-1].end, {"figure": digits})]
        found += run
        at = end
    return found


class Scanner:
    """The lexemes of a document. A position beyond either end gives one with no senses."""

    def __init__(self, document: Document, language: str) -> None:
        self.document, self.language = document, language
        self.lexemes = _lexemes(document.text, language)
        if not document.text.isascii():
            self.lexemes = _join_digits(self.lexemes)
        self._ends = [token.end for token in document.tokens]

    def __getitem__(self, at: int) -> Lexeme:
        return self.lexemes[at] if 0 <= at < len(self.lexemes) else NOTHING

    def sense(self, at: int, kind: str) -> str:
        return self[at].senses.get(kind, "")

    def skip(self, at: int, *marks: str) -> int:
        """Steps over the lexeme at this position, if it is of one of these kinds or marks."""
        text, senses = self[at].text, self[at].senses
        return at + any(mark in senses if mark[0].isalpha() else mark == text for mark in marks)

    def glued(self, at: int) -> bool:
        """Tells whether no space comes before the lexeme."""
        return self[at].start == self[at - 1].end

    def index(self, offset: int) -> int:
        """Gives the token that holds a character."""
        return min(bisect_right(self._ends, offset), len(self._ends) - 1)

    def token(self, at: int) -> Token:
        return self.document.tokens[self.index(self[at].start)]

    def number(self, at: int) -> Number | None:
        """Reads a cardinal number or a fraction."""
        if self.sense(at, "vague"):
            end = at
            while self.sense(end, "vague") or self.sense(end, "scale"):
                end += 1
            sizes = (self.sense(i, "vague") or self.sense(i, "scale") for i in range(at, end))
            return Number(prod(map(Fraction, sizes), start=Fraction(2)), end, bound="least")
        number = self.whole(at)
        if not number or not number.value:
            return number
        if self.sense(number.end, "over") and (top := self.whole(number.end + 1)):
            return Number(top.value / number.value, top.end)
        below = Fraction(self.sense(at + 2, "figure") or 0)
        if self[at + 1].text == "/" and number.value < below <= 10:  # not 9/11 or 24/7
            return Number(number.value / below, at + 3)
        end = self.skip(number.end, "-")
        if (bottom := self.sense(end, "denominator")) and number.value < Fraction(bottom):
            return Number(number.value / Fraction(bottom), end + 1)
        return number

    def ordinal(self, at: int) -> Number | None:
        """Reads an ordinal, such as "third", "twenty-first", "21st" or 第三."""
        if self.sense(at, "ordinal_prefix"):
            return self.whole(at + 1)
        if rank := self.sense(at, "ordinal"):
            return Number(Fraction(rank), at + 1)
        if not (number := self.whole(at)):
            return None
        if self.sense(number.end, "ordinal_suffix") and self.glued(number.end):
            return Number(number.value, number.end + 1)
        end = self.skip(number.end, "-")
        rank = self.sense(end, "ordinal")
        if rank and int(rank) < 10 and int(self.sense(number.end - 1, "digit") or 0) >= 20:
            return Number(number.value + int(rank), end + 1)
        return None

    def whole(self, at: int, decimals: bool = True) -> Number | None:
        """Reads a number in words or figures, such as "two hundred and five".

        A scale such as "hundred" multiplies the smaller groups before it, and the groups add up.
        """
        groups: list[Fraction] = []
        scale, bound = ZERO, ""  # `scale` is that of the lexeme just read, if it was one
        while True:
            if groups and (joined := self._past_joiner(at, scale)) > at:
                bound = self.sense(at, "after") or bound
                at = joined
            senses = self[at].senses
            if "scale" in senses:
                size = Fraction(senses["scale"])
                factor = groups.pop() if groups and scale <= size else ONE
                while groups and groups[-1] < size:
                    factor += groups.pop()
                groups.append(factor * size)
                scale, at = size, at + 1
            elif "and_half" in senses and groups:
                groups[-1] += (scale or ONE) / 2
                at += 1
            elif "half" in senses and not groups:
                groups.append(ONE / 2)
                at += 1
            elif (value := self._term(at, groups, scale)) is not None:
                scale, at = ZERO, at + 1
                groups.append(value)
            elif "point" in senses and groups and decimals and (tail := self._digits(at + 1)):
                groups.append(Fraction(f"0.{tail}"))
                scale, at = ZERO, at + 2
            else:
                return Number(sum(groups, ZERO), at, scale or ONE, bound) if groups else None

    def _past_joiner(self, at: int, scale: Fraction) -> int:
        """Skips the hyphen of "twenty-one", the "and" of "a hundred and one", the 多 of 十多万."""
        following = self[at + 1].senses
        if self[at].text == "-" and self.glued(at):
            tens = int(self.sense(at - 1, "digit") or 0) >= 20
            return at + ("scale" in following or (tens and int(following.get("digit", 10)) < 10))
        if self.sense(at, "and") and scale and "digit" in following:
            return at + (Fraction(self.sense(at + 2, "scale") or 0) != scale)
        return at + (bool(self.sense(at, "after")) and self.glued(at + 1) and "scale" in following)

    def _term(self, at: int, groups: list[Fraction], scale: Fraction) -> Fraction | None:
        """Gives the value of a digit or figure, if it can continue the number so far."""
        digit, figure = self.sense(at, "digit"), self.sense(at, "figure")
        if not digit and not figure:
            return None
        value = Fraction(digit or figure)
        if not groups:
            return value
        if not scale:
            tens = int(self.sense(at - 1, "digit") or self.sense(at - 2, "digit") or 0) >= 20
            return value if tens and digit and value < 10 else None
        if value >= scale or not (digit or self.glued(at)):
            return None
        if self.glued(at) and len(self[at].text) == 1 and not self.sense(at + 1, "scale"):
            return value * scale / 10  # 三万五 is 35,000
        return value

    def _digits(self, at: int) -> str:
        digits = self.sense(at, "digit") or self.sense(at, "figure")
        return digits if digits.isdecimal() else ""
