"""Pairs that are typed or passed from Python, and not read from a file."""

from collections.abc import Iterable

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.corpus.limits import check_pair
from rte_cli.corpus.passages import joined_passages


def new_pairs(texts: Iterable[tuple[str, str]], any_size: bool = False) -> list[Pair]:
    if hasattr(texts, "itertuples"):
        texts = texts.itertuples(index=False)
    pairs = []
    for number, members in enumerate(texts, 1):
        where = f"The input, pair {number}"
        given = [] if isinstance(members, str) else list(members)
        if given and not isinstance(given[0], str):
            given[0] = joined_passages(given[0])
        if [isinstance(each, str) for each in given] != [True, True]:
            raise RteError(f"{where}: give two strings, a text and a hypothesis.")
        pairs.append(Pair(str(number), given[0], given[1]))
        check_pair(pairs[-1], where, any_size)
    return pairs
