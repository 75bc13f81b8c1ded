"""The parts of an explanation, as tables."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import asdict

from rte_cli.core.alignment import Basis
from rte_cli.core.characters import UNSPACED
from rte_cli.core.pair import Span
from rte_cli.report import columns
from rte_cli.report.table import Table
from rte_cli.runs.format import StoredAlignment, StoredLink, StoredPair

NOTHING = "(nothing)"
_OTHER_SIDE = {"text": "hypothesis", "hypothesis": "text"}
_SPACED_LETTER = re.compile(rf"[^\W{UNSPACED}]")


def quote(text: str, spans: Sequence[Span]) -> str:
    """Gives the words of a link's end, with `…` between spans that are not neighbours."""
    pieces, reached = [], None
    for start, end in sorted(spans):
        if reached is not None:
            gap = text[reached:start]
            pieces.append(" … " if gap.strip() else gap)
        pieces.append(text[max(start, reached or 0) : end])
        reached = max(end, reached or 0)
    return "".join(pieces) or NOTHING


def is_in_both(pair: StoredPair, side: str, spans: Sequence[Span]) -> bool:
    """Says whether the other sentence has these words too, whole and in any letter case."""
    words = quote(getattr(pair, side), spans).lower()
    other = getattr(pair, _OTHER_SIDE[side]).lower()
    start = other.find(words) if spans else -1
    while start >= 0:
        end = start + len(words)
        joints = (other[max(start - 1, 0) : start], words[0]), (words[-1], other[end : end + 1])
        if not any(all(map(_SPACED_LETTER.match, joint)) for joint in joints):
            return True
        start = other.find(words, start + 1)
    return False


def unmatched(pair: StoredPair, alignment: StoredAlignment, side: str) -> dict[str, list[str]]:
    """Gives what a group links to nothing on one side, `text` or `hypothesis`, by the reason."""
    words: dict[str, list[str]] = {}
    for link in sorted(alignment.links, key=lambda link: getattr(link, side)):
        if (spans := getattr(link, side)) and not (link.text and link.hypothesis):
            words.setdefault(why(pair, link), []).append(quote(getattr(pair, side), spans))
    return words


def link_table(pair: StoredPair, alignment: StoredAlignment) -> Table:
    rows = [
        {
            "text": quote(pair.text, link.text),
            "hypothesis": quote(pair.hypothesis, link.hypothesis),
            "score": link.score,
            "reason": why(pair, link),
        }
        for link in alignment.links
        if (link.text and link.hypothesis) or link.score
    ]
    shown = [
        columns.name("Text", "text"),
        columns.name("Hypothesis", "hypothesis"),
        columns.number("Score", "score", "{:+.2f}".format),
        columns.name("Reason", "reason"),
    ]
    return Table("Links", shown, rows)


def why(pair: StoredPair, link: StoredLink) -> str:
    """Gives a link's reason and its source. A word of both sentences is never called missing."""
    if not (link.score or link.source or (link.text and link.hypothesis)):
        side = "text" if link.text else "hypothesis"
        if is_in_both(pair, side, getattr(link, side)):
            return f"the {_OTHER_SIDE[side]} has it too, but this group does not link it"
    source = link.source if link.source not in (link.reason, Basis.IDENTITY) else ""
    return f"{link.reason} ({source})" if link.reason and source else link.reason or source


def ground_table(pair: StoredPair) -> Table:
    shown = [
        columns.name("For", "label"),
        columns.name("Rather than", "rival"),
        columns.name("Feature", "feature"),
        columns.name("Which is", "level"),
        columns.number("Weight", "weight", "{:.3f}".format),
    ]
    rows = [
        asdict(each) | {"level": "high" if each.high else "low"}
        for each in pair.grounds
        if each.weight
    ]
    return Table("The features that weigh most", shown, rows)


def feature_table(pair: StoredPair, meaning: Callable[[str], str]) -> Table:
    shown = [
        columns.name("Feature", "feature"),
        columns.number("Value", "value", "{:.4g}".format),
        columns.name("Meaning", "meaning"),
    ]
    rows = [
        {"feature": name, "value": value, "meaning": meaning(name)}
        for name, value in pair.features.items()
    ]
    return Table("Features", shown, rows)
