"""Reads dates and times of day as parts, so that a finer one entails a coarser one.

A year also sets its `decade` and `century`, each given by its first year. An `hour` runs from 0
to 11, with `pm` beside it where the text says which half of the day it means.
"""

from typing import NamedTuple

from rte_cli.linguistics.numerals import Scanner

Parts = dict[str, int]
LIMITS = {"year": 2200, "month": 12, "day": 31, "hour": 24, "minute": 59}


class Moment(NamedTuple):
    parts: Parts
    end: int


def read_date(reader: Scanner, at: int) -> Moment | None:
    for read in (_numeric, _period, _marked, _named, _lone_year):
        if found := read(reader, at):
            return found
    weekday = reader.sense(at, "weekday")
    return Moment({"weekday": int(weekday)}, at + 1) if weekday else None


def read_time(reader: Scanner, at: int) -> Moment | None:
    """Reads a time of day, such as "3:30 p.m.", "15:30", "3 o'clock" or 下午三点十分."""
    half = reader.sense(at, "clock") if not reader[at].text.isascii() else ""
    start, minute = at + bool(half), None
    hour = _small(reader, start, "hour")
    if not hour:
        return None
    value, end = hour
    if reader[end].text == ":" and reader.glued(end + 1) and len(reader[end + 1].text) == 2:
        if not (minute := _small(reader, end + 1, "minute")):
            return None
        end = minute[1]
    elif reader.sense(end, "mark") == "hour":
        end += 1
        if reader.sense(end, "half"):
            minute, end = (30, end), end + 1
        elif minute := _with_mark(reader, end, "minute"):
            end = minute[1]
        elif reader.sense(end - 1, "point") and not half:  # 三点 is also "three points"
            return None
    elif not reader.sense(end, "clock"):
        return None
    if reader.sense(end, "clock"):
        half, end = reader.sense(end, "clock"), end + 1
    parts = {"hour": value % 12} | ({"minute": minute[0]} if minute and minute[0] else {})
    if half or value > 12 or reader[start].text.startswith("0"):
        parts["pm"] = int(half or 12 < value < 24)
    return Moment(parts, end)


def _year(year: int) -> Parts:
    return {"century": year // 100 * 100, "decade": year // 10 * 10, "year": year}


def _small(reader: Scanner, at: int, part: str) -> tuple[int, int] | None:
    """Reads a whole number that could be this part, with its end. 点 is no decimal point."""
    number = reader.whole(at, decimals=False)
    if not number:
        return None
    whole = number.value == int(number.value) and number.value <= LIMITS[part]
    return (int(number.value), number.end) if whole else None


def _with_mark(reader: Scanner, at: int, part: str) -> tuple[int, int] | None:
    found = _small(reader, at, part)
    return (found[0], found[1] + 1) if found and reader.sense(found[1], "mark") == part else None


def _four_digits(reader: Scanner, at: int) -> int:
    """Gives the year that the lexeme spells, or 0."""
    figure = reader.sense(at, "figure")
    spelt = len(reader[at].text) == 4 and figure.isdecimal()
    return int(figure) if spelt and 1000 <= int(figure) <= LIMITS["year"] else 0


def _numeric(reader: Scanner, at: int) -> Moment | None:
    """Reads 2004-05-06 or 25/6/2004. Of 5/6/2004, which is ambiguous, only the year is kept."""
    figures = [reader.sense(at + step, "figure") for step in (0, 2, 4)]
    mark = reader[at + 1].text
    if (
        mark not in ("-", "/")
        or reader[at + 3].text != mark
        or not all(map(str.isdecimal, figures))
    ):
        return None
    first, second, third = map(int, figures)
    if _four_digits(reader, at) and second <= 12 and third <= 31:
        return Moment(_year(first) | {"month": second, "day": third}, at + 5)
    month, day = sorted((first, second))
    if not _four_digits(reader, at + 4) or month > 12 or day > 31:
        return None
    certain = day > 12 or day == month
    return Moment(_year(third) | ({"month": month, "day": day} if certain else {}), at + 5)


def _period(reader: Scanner, at: int) -> Moment | None:
    """Reads a decade or a century, such as "the 1990s", "the 19th century" or 20世纪90年代."""
    year = _four_digits(reader, at)
    if year and year % 10 == 0 and reader.sense(at + 1, "decade") and reader.glued(at + 1):
        parts = {"century": year // 100 * 100}
        return Moment(parts | ({"decade": year} if year % 100 or year >= 2000 else {}), at + 2)
    rank = reader.ordinal(at)
    if not rank and not reader[at + 1].text.isascii():
        rank = reader.whole(at)
    if not rank or not reader.sense(end := reader.skip(rank.end, "-"), "century"):
        return None
    century = (int(rank.value) - 1) * 100
    decade = reader.whole(end + 1)
    if decade and reader.sense(decade.end, "decade"):
        return Moment({"century": century, "decade": century + int(decade.value)}, decade.end + 1)
    return Moment({"century": century}, end + 1)


def _marked(reader: Scanner, at: int) -> Moment | None:
    """Reads 1991年3月5日, or any stretch of it. 三年 alone is a length of time."""
    era = reader.sense(at, "era")
    parts: Parts = {}
    end = at + bool(era)
    year = _with_mark(reader, end, "year")
    if year:
        dated = _with_mark(reader, year[1], "month")
        spelt = reader.sense(end, "figure") and reader[end].text.isalpha()  # 八三年
        if not era and 10 <= year[0] < 100 and (spelt or dated):
            parts, end = _year(year[0] + (1900 if year[0] >= 30 else 2000)), year[1]
        elif era or dated or _four_digits(reader, end):
            parts, end = _year(year[0] * int(era or 1)), year[1]
    for part in ("month", "day"):
        if found := _with_mark(reader, end, part):
            parts[part], end = found
    return Moment(parts, end) if parts else None


def _day(reader: Scanner, at: int) -> tuple[int, int] | None:
    if rank := reader.ordinal(at):
        return (int(rank.value), rank.end) if rank.value <= LIMITS["day"] else None
    return _small(reader, at, "day") if reader.sense(at, "figure") else None


def _named(reader: Scanner, at: int) -> Moment | None:
    """Reads a date with a month's name, such as "5th of May", "May 5, 1990" or "May"."""
    day = _day(reader, at)
    place = reader.skip(day[1], "of") if day else at
    month = reader.sense(place, "month")
    if not month:
        return None
    end = place + 1
    if len(reader[place].text) <= 4 and reader.sense(end + 1, "figure"):
        end = reader.skip(end, ".")
    if not day and (day := _day(reader, end)):
        end = day[1]
    parts = {"month": int(month)} | ({"day": day[0]} if day else {})
    if year := _four_digits(reader, last := reader.skip(end, ",", "of")):
        return Moment(_year(year) | parts, last + 1)
    token, index = reader.token(place), reader.index(reader[place].start)
    named = any(
        each.start <= index < each.end and each.type in ("PERSON", "ORG")
        for each in reader.document.entities
    )
    plausible = token.text[0].isupper() and (day or (token.upos == "PROPN" and not named))
    return Moment(parts, end) if plausible else None


def _lone_year(reader: Scanner, at: int) -> Moment | None:
    if (era := reader.sense(at + 1, "era")) and (early := _small(reader, at, "year")):
        return Moment(_year(early[0] * int(era)), at + 2)
    year = _four_digits(reader, at)
    if not year and reader[at - 1].text in ("-", "/") and len(reader[at].text) == 2:
        first, last = _four_digits(reader, at - 2), reader.sense(at, "figure")  # 1990-95
        if first and last.isdecimal() and int(last) > first % 100:
            return Moment(_year(first // 100 * 100 + int(last)), at + 1)
    if not year or {"unit", "currency", "scale", "counter", "after"} & reader[at + 1].senses.keys():
        return None
    counts = reader.token(at).deprel == "nummod" and reader.token(at - 1).upos != "DET"
    return None if counts and year % 100 == 0 else Moment(_year(year), at + 1)
