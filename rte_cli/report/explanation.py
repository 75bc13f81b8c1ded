"""The parts of an explanation, as tables."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict

from rte_cli.core.pair import Span
from rte_cli.report import columns
from rte_cli.report.table import Table
from rte_cli.runs.format import StoredAlignment, StoredLink, StoredPair

NOTHING = "(nothing)"


def quote(text: str, spans: Sequence[Span]) -> str:
    """The words of a link's end. Spans with more than space between them are parted by `…`."""
    pieces, reached = [], None
    for start, end in sorted(spans):
        if reached is not None:
            gap = text[reached:start]
            pieces.append(" … " if gap.strip() else gap)
        pieces.append(text[max(start, reached or 0) : end])
        reached = max(end, reached or 0)
    return "".join(pieces) or NOTHING


def unmatched(pair: StoredPair, alignment: StoredAlignment, side: str) -> dict[str, list[str]]:
    """What the group links to nothing, in the `text` or in the `hypothesis`, by the reason."""
    words: dict[str, list[str]] = {}
    for link in sorted(alignment.links, key=lambda link: getattr(link, side)):
        if (spans := getattr(link, side)) and not (link.text and link.hypothesis):
            words.setdefault(why(link), []).append(quote(getattr(pair, side), spans))
    return words


def link_table(pair: StoredPair, alignment: StoredAlignment) -> Table:
    rows = [
        {
            "text": quote(pair.text, link.text),
            "hypothesis": quote(pair.hypothesis, link.hypothesis),
            "score": link.score,
            "reason": why(link),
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


def why(link: StoredLink) -> str:
    source = link.source if link.source != link.reason else ""
    return f"{link.reason} ({source})" if link.reason and source else link.reason or source


def ground_table(pair: StoredPair) -> Table:
    shown = [
        columns.name("For", "label"),
        columns.name("Rather than", "rival"),
        columns.name("Feature", "feature"),
        columns.name("Which is", "level"),
        columns.number("Term", "weight", "{:.3f}".format),
    ]
    rows = [
        asdict(each) | {"level": "high" if each.high else "low"}
        for each in pair.grounds
        if each.weight
    ]
    return Table("The largest terms of the linear model", shown, rows)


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
