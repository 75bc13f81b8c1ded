"""Whether one quantity entails or excludes another."""

from math import inf, isclose, nextafter

from pydantic import Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.metrics.base import Metric

SCORES = {"same": 1.0, "within": 0.9, "close": 0.7, "number": 0.7}
WORDING = {
    "same": "is",
    "within": "lies within",
    "close": "is roughly",
    "number": "has the same number as",
    "conflict": "excludes",
}
ROUNDING = 0.02  # allowed between converted units, and between numbers in the millions


class Quantity(Metric):
    """Amounts by the containment of their intervals, and dates by their parts.

    "$5.2 million" entails "more than five million dollars", and "5 May 1990" entails "the 1990s".
    Two of one kind that cannot both hold are opposed; two counts, only if they count the same noun.
    """

    name = "quantity"
    compares = ("quantities",)
    needs = ("quantities",)

    tolerance: float = Field(
        default=0.1, ge=0, le=1, description="How far 'about' reaches, as a share of the number."
    )
    opposition: float = Field(
        default=-0.5,
        gt=-min(SCORES.values()),
        le=0,
        description="The score of a conflict. It is smaller than any match, so that a match wins.",
    )

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        dated = "parts" in source.attributes or "parts" in target.attributes
        rule = _dates(source, target) if dated else self._amounts(source, target)
        if not rule:
            return None
        have, want = problem.text.surface(source), problem.hypothesis.surface(target)
        score = SCORES.get(rule, self.opposition)
        return Match(score, f"{have} {WORDING[rule]} {want}", f"quantity.{rule}")

    def _amounts(self, source: Constituent, target: Constituent) -> str | None:
        have, want = source.attributes, target.attributes
        if (source.type, have["unit"]) != (target.type, want["unit"]):
            kinds = {source.type, target.type}
            bare = "NUMBER" in kinds and "ORDINAL" not in kinds  # "aged 45" and "45 years old"
            return "number" if bare and isclose(_written(source), _written(target)) else None
        (low, high), (least, most) = self._interval(source), self._interval(target)
        nouns = {have["noun"], want["noun"]}
        other_things = len(nouns - {""}) > 1
        if source.value == target.value:
            return "number" if other_things else "same"
        if least <= low and high <= most:
            return "close" if other_things else "within"
        if self._close(source, target):
            return "close"
        disjoint = high < least or most < low
        return "conflict" if disjoint and len(nouns) == 1 else None

    def _interval(self, quantity: Constituent) -> tuple[float, float]:
        low, high = quantity.attributes["low"], quantity.attributes["high"]
        return {
            "": (low, high),
            "more": (nextafter(low, inf), inf),
            "least": (low, inf),
            "less": (-inf, nextafter(high, -inf)),
            "most": (-inf, high),
            "about": (low - self.tolerance * abs(low), high + self.tolerance * abs(high)),
        }[quantity.attributes["bound"]]

    def _close(self, source: Constituent, target: Constituent) -> bool:
        """The same but for rounding or a hedge: news reports "at least 12 dead" as "12 dead"."""
        have, want = source.attributes, target.attributes
        bounds = {have["bound"], want["bound"]}
        if bounds & {"more", "least"} and bounds & {"less", "most"}:
            return False
        if want["bound"] in ("more", "less") and not have["bound"]:
            return False
        if have["bound"] in ("less", "most") and not want["bound"]:
            return False
        rounded = have["factor"] != want["factor"] or want["low"] >= 1e6
        margin = ROUNDING if rounded and not want["bound"] else 0.0
        if have["bound"] == want["bound"] == "about":
            margin = self.tolerance
        return all(isclose(have[end], want[end], rel_tol=margin) for end in ("low", "high"))


def _written(quantity: Constituent) -> float:
    attributes = quantity.attributes
    if "parts" in attributes:
        return float(attributes["parts"].get("year", inf))
    return float(attributes["low"] / attributes["factor"])


def _dates(source: Constituent, target: Constituent) -> str | None:
    if source.type != target.type:  # "2000" may have been read as a year in one text alone
        bare = "NUMBER" in (source.type, target.type)
        return "number" if bare and _written(source) == _written(target) else None
    have, want = source.attributes["parts"], target.attributes["parts"]
    if any(have[part] != want[part] for part in have if part in want):
        return "conflict"
    if have.keys() >= want.keys():
        return "same" if have == want else "within"
    return None
