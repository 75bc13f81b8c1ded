"""The labels that several raters gave to each pair, read from a corpus's further columns."""

import ast
import logging
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite

import msgspec

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair
from rte_cli.corpus.columns import column_key
from rte_cli.corpus.spelling import read_labels

log = logging.getLogger(__name__)

_OF_ALL = ("votes", "labelcounter", "annotatorlabels", "raterlabels")  # ours, ChaosNLI's, SNLI's
_OF_ONE = re.compile(r"(label|vote|rater|annotator)(\d+|[a-e])(label)?")


@dataclass(frozen=True)
class Votes:
    columns: list[str]  # that they were read from
    counts: list[dict[Label, float]]  # for each pair; empty where it has none
    raters: dict[str, list[Label | None]]  # each one's labels, where each has a column


def vote_columns(pairs: Sequence[Pair]) -> list[str]:
    """Gives the one column that has all the votes, or else those of the single raters."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair.meta))
    own = [name for name in names if _OF_ONE.fullmatch(column_key(name))]
    return [name for name in names if column_key(name) in _OF_ALL][:1] or (own if own[1:] else [])


def read_votes(pairs: Sequence[Pair], label_map: Mapping[str, str] | None = None) -> Votes | None:
    """Gives the votes, or None where no column has any. Unreadable ones get a warning."""
    if not (names := vote_columns(pairs)):
        return None
    try:
        if len(names) > 1:
            return _of_each(pairs, names, label_map)
        return _of_all(pairs, names[0], label_map)
    except RteError as error:
        log.warning(f"The raters' labels in {', '.join(names)} are not used. {error}")
        return None


def _of_each(pairs: Sequence[Pair], names: list[str], label_map: Mapping[str, str] | None) -> Votes:
    cells = {name: [pair.meta.get(name, "") for pair in pairs] for name in names}
    spellings = {cell for column in cells.values() for cell in column}
    raters = {
        name: read_labels(column, lambda at: f"Pair {pairs[at].id}", label_map, spellings)
        for name, column in cells.items()
    }
    rows = zip(*raters.values(), strict=True)
    return Votes(names, [dict(Counter(filter(None, row))) for row in rows], raters)


def _of_all(pairs: Sequence[Pair], name: str, label_map: Mapping[str, str] | None) -> Votes:
    tallies = [_tally(pair.meta.get(name, ""), pair.id) for pair in pairs]
    spellings = {key: pair.id for pair, tally in zip(pairs, tallies, strict=True) for key in tally}
    ids = list(spellings.values())
    labels = read_labels(list(spellings), lambda at: f"Pair {ids[at]}", label_map)
    meanings = dict(zip(spellings, labels, strict=True))
    counts: list[dict[Label, float]] = [{} for _ in pairs]
    for tally, count in zip(tallies, counts, strict=True):
        for spelling, number in tally.items():
            if (label := meanings[spelling]) and number:
                count[label] = count.get(label, 0) + number
    return Votes([name], counts, {})


def _tally(cell: str, id: str) -> Mapping[str, float]:
    """Gives the votes for each spelling, from an object of counts or from a list of labels."""
    if not cell.startswith(("{", "[")):
        return Counter(re.split(r"\s*[,;|]\s*", cell))
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        try:
            value = msgspec.json.decode(cell)
        except msgspec.DecodeError:
            value = ast.literal_eval(cell)  # as pandas writes an object into a CSV file
        if isinstance(value, list):
            return Counter(map(str, value))
        tally = {str(key): float(number or 0) for key, number in dict(value).items()}
        if all(isfinite(number) and number >= 0 for number in tally.values()):
            return tally
    raise RteError(
        f"Pair {id}: cannot read '{cell[:60]}'. Give a list of labels, or counts as in "
        '{"entailment": 3, "neutral": 2}.'
    )
