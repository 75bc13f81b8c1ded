"""Limits on input, well above real use."""

import re

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair

MAX_TEXT = 100_000  # characters: some 16,000 English words
MAX_HYPOTHESIS = 10_000  # lower, since the cost of aligning is the product of the two lengths
MAX_FILE = 2**30  # bytes: twice the training set of MultiNLI
MAX_NESTING = 100

_SURROGATE = re.compile("[\ud800-\udfff]")


def check_pair(pair: Pair, where: str) -> None:
    """`where` opens the message, so it names the pair: "dev.xml, line 7, pair 47"."""
    for name, text, limit in (
        ("text", pair.text, MAX_TEXT),
        ("hypothesis", pair.hypothesis, MAX_HYPOTHESIS),
    ):
        if not text.strip():
            raise RteError(f"{where}: the {name} is empty. Fill it in, or leave the pair out.")
        if len(text) > limit:
            raise RteError(
                f"{where}: the {name} has {len(text):,} characters, and the limit is {limit:,}. "
                "Shorten it, or split it into several pairs."
            )
    fields = {"id": pair.id, "text": pair.text, "hypothesis": pair.hypothesis}
    for name, text in (fields | pair.meta).items():
        if _SURROGATE.search(text):
            raise RteError(
                f"{where}: a character in '{name}' is not valid Unicode. If the file holds bytes "
                "in another encoding, save them as UTF-8. Otherwise type it again, or remove it."
            )


def check_size(size: int, what: str) -> None:
    if size > MAX_FILE:
        raise RteError(f"{what} is larger than the limit of {MAX_FILE:,} bytes. Split it.")


def too_deep(where: str) -> RteError:
    return RteError(f"{where}: nesting is deeper than the limit of {MAX_NESTING}. Flatten it.")
