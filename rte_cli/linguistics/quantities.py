"""Reads numbers, money, percentages, measures, ordinals, dates and times into a normal form."""

from fractions import Fraction
from typing import Any, NamedTuple

from rte_cli.core.document import Document, per_parse
from rte_cli.linguistics.dates import read_date, read_time
from rte_cli.linguistics.figures import FIGURE, write_figure
from rte_cli.linguistics.numerals import ONE, Number, Scanner
from rte_cli.linguistics.tokens import is_stopword, lemma

SIGNS = {"more": ">", "least": "≥", "less": "<", "most": "≤", "about": "≈"}
NOT_NUMERALS = frozenset({"ADV", "PRON", "PROPN", "VERB"})  # "no one", 万一, 三星
PERCENT = "percent"


class Parsed(NamedTuple):
    end: int
    type: str
    value: str
    attributes: dict[str, Any]


class Measure(NamedTuple):
    number: Number  # its `end` is past the unit
    unit: str = ""
    factor: Fraction = ONE
    money: bool = False


class Quantity(NamedTuple):
    """The view `quantities` documents the types and their attributes."""

    tokens: range
    type: str
    value: str
    attributes: dict[str, Any]


@per_parse
def quantities(document: Document, language: str) -> tuple[Quantity, ...]:
    reader = Scanner(document, language)
    found, free = [], 0
    for at, lexeme in enumerate(reader.lexemes if document.tokens else ()):
        if at >= free and lexeme.senses and (reading := _read(reader, at)):
            free, kind, value, attributes = reading
            tokens = range(reader.index(lexeme.start), reader.index(reader[free - 1].end - 1) + 1)
            found.append(Quantity(tokens, kind, value, attributes))
    return tuple(found)


def _read(reader: Scanner, at: int) -> Parsed | None:
    for kind, read in (("DATE", read_date), ("TIME", read_time)):
        if moment := read(reader, at):
            parts = moment.parts
            implied = ("century", "decade") if "year" in parts else ()
            value = ", ".join(f"{k} {v}" for k, v in parts.items() if k not in implied)
            return Parsed(moment.end, kind, value, {"parts": parts})
    if rank := reader.ordinal(at):
        return _reading("ORDINAL", Measure(rank), rank.value, "", "")
    return _cardinal(reader, at)


def _cardinal(reader: Scanner, at: int) -> Parsed | None:
    bound = reader.sense(at, "before")
    start = reader.skip(at, "before", "between")
    if start > at and (read_date(reader, start) or read_time(reader, start)):
        return None
    first = _amount(reader, start)
    if not first or reader.ordinal(start):
        return None
    last = first
    if second := _range_end(reader, first, bool(reader.sense(at, "between"))):
        first, last = second
    elif reader.sense(at, "between"):
        return None
    end = last.number.end
    if after := reader.sense(end, "after"):
        end += 1
    if not last.unit and not _stands_alone(reader, start, last.number.end):
        return None
    last = last._replace(number=last.number._replace(end=end))
    kinds = {"": "NUMBER", PERCENT: "PERCENT"}
    kind = "MONEY" if last.money else kinds.get(last.unit, "MEASURE")
    bound = first.number.bound or after or bound
    noun = "" if last.unit else _counted(reader, start, end)
    return _reading(kind, last, first.number.value * first.factor, bound, noun)


def _stands_alone(reader: Scanner, start: int, end: int) -> bool:
    """Tells whether a number with no unit is a quantity. It is not in "B-52" or 统一."""
    start = reader.skip(start, "-")
    token, last = reader.token(start), reader.token(end - 1)
    if FIGURE.match(reader[start].text):
        before = start - 1 - (reader[start - 1].text == "-" and reader.glued(start - 1))
        letter = reader[before].text.isascii() and reader[before].text.isalpha()
        return not (letter and reader.glued(start))
    if token.upos in NOT_NUMERALS or is_stopword(token, reader.language):
        return False
    if reader.sense(start, "digit") == "1" and end == start + 1 and reader.sense(end, "article"):
        return False
    opens = token.start == reader[start].start or bool(reader.sense(start - 1, "before"))
    tail = reader.skip(reader.skip(end, "after"), "counter")
    return opens and last.end <= reader[tail - 1].end


def _amount(reader: Scanner, at: int) -> Measure | None:
    """Reads a number with its sign, and its currency or unit on either side."""
    negative = _is_minus(reader, at)
    at += negative
    currency = reader.sense(at, "currency")
    if currency and _is_minus(reader, at + 1):  # "$-3"
        negative, at = True, at + 1
    number = reader.number(at + bool(currency))
    if not number:
        return None
    value, end, scale, bound = number
    short = reader.sense(end, "short_scale")
    if short and (currency or (reader.glued(end) and not _is_length(reader, end))):
        value, scale, end = value * Fraction(short), Fraction(short), end + 1
    unit, factor, money = currency, ONE, bool(currency)
    place = reader.skip(end, "-", "after", *(("of",) if bound else ()))
    if named := reader.sense(place, "currency"):
        if not reader.sense(place + 1, "figure") or reader[place].text.isalpha():
            unit, money = named, True
    elif not currency and (measure := reader.sense(place, "unit")):
        unit, size = measure.split()
        factor, money = Fraction(size), unit.isupper()
        named = unit
    if named and named == unit:
        bound, end = bound or reader.sense(end, "after"), place + 1
    elif not unit and _is_fraction(reader, at, end):
        unit, value = PERCENT, value * 100
    return Measure(Number(-value if negative else value, end, scale, bound), unit, factor, money)


def _is_minus(reader: Scanner, at: int) -> bool:
    """Tells whether a minus stands here: a word, a sign, or the dash of "5 -3".

    That dash has been tried as a range before.
    """
    dash = reader[at].text == "-" and not reader.glued(at) and reader.glued(at + 1)
    return dash or bool(reader.sense(at, "minus"))


def _is_length(reader: Scanner, at: int) -> bool:
    """Tells whether the "m" of "5m" is metres, as it is unless a plural noun follows."""
    following = reader.token(at + 1)
    plural = following.upos == "NOUN" and "Number=Plur" in following.feats
    counted = reader.sense(at + 1, "currency") or (reader[at + 1].text.strip() and plural)
    return bool(reader.sense(at, "unit")) and not counted


def _is_fraction(reader: Scanner, start: int, end: int) -> bool:
    """Tells whether a number is a fraction. Those become percentages: "half" is 50%."""
    marked = any({"over", "denominator"} & reader[at].senses.keys() for at in range(start, end))
    marked = marked or reader[start + 1].text == "/" == reader[end - 2].text
    return marked or (end == start + 1 and bool(reader.sense(start, "half")))


def _range_end(reader: Scanner, first: Measure, between: bool) -> tuple[Measure, Measure] | None:
    """Reads both ends of a range, which share scale and unit. "From 3% to 5%" is two quantities."""
    at = first.number.end
    if reader.sense(at, "and" if between else "to"):
        if first.unit and reader[at].text.isalpha() and not between:
            return None
        at += 1
    elif not (reader.sense(at - 1, "digit") and reader.sense(at, "digit") and reader.glued(at)):
        return None
    last = _amount(reader, at)
    if not last or (first.unit and last.unit and first.unit != last.unit):
        return None
    low, high = first.number, last.number
    if low.scale == 1 and low.value * high.scale < high.value:
        first = first._replace(number=low._replace(value=low.value * high.scale))
    if not first.unit:
        first = first._replace(factor=last.factor)
    elif not last.unit:
        last = first._replace(number=high)
    rising = first.number.value * first.factor < high.value * last.factor
    return (first, last) if rising else None


def _counted(reader: Scanner, start: int, end: int) -> str:
    """Gives the lemma of the noun that a number modifies."""
    tokens = reader.document.tokens
    first, last = reader.index(reader[start].start), reader.index(reader[end - 1].end - 1)
    for token in tokens[first : last + 1]:
        if token.head > last and tokens[token.head].upos in ("NOUN", "PROPN"):
            return lemma(tokens[token.head])
    following = [t for t in tokens[last + 1 : last + 2] if t.sentence == tokens[last].sentence]
    return lemma(following[0]) if following and following[0].upos == "NOUN" else ""


def _reading(kind: str, last: Measure, least: Fraction, bound: str, noun: str) -> Parsed:
    low, high = exact = [write_figure(least), write_figure(last.number.value * last.factor)]
    value = f"{SIGNS.get(bound, '')}{'–'.join(dict.fromkeys(exact))} {last.unit}".strip()
    size = {"low": float(low), "high": float(high), "exact": exact, "factor": float(last.factor)}
    attributes = size | {"unit": last.unit, "bound": bound, "noun": noun}
    return Parsed(last.number.end, kind, value, attributes)
