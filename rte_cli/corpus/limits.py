"""Limits on input, well above real use."""

import re

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair

MAX_TEXT = 100_000  # characters: some 16,000 English words
MAX_DOCUMENT = 5_000_000  # the same for a system that reads only the evidence: some ten novels
MAX_HYPOTHESIS = 10_000  # lower, since the cost of aligning is the product of the two lengths
MAX_FILE = 2**30  # bytes: twice the training set of MultiNLI
MAX_NESTING = 100

_SURROGATE = re.compile("[\ud800-\udfff]")


def misfit(text: str, hypothesis: str, longest_text: int) -> tuple[str, str] | None:
    """Gives the fault and its remedy, if either member is empty or too long."""
    members = ("text", text, longest_text), ("hypothesis", hypothesis, MAX_HYPOTHESIS)
    for name, member, limit in members:
        if not member.strip():
            return f"the {name} is empty", "Fill it in, or leave the pair out."
        if len(member) > limit:
            fault = f"the {name} has {len(member):,} characters, and the limit is {limit:,}"
            return fault, "Shorten it, or split it into several pairs."
    return None


def check_pair(pair: Pair, where: str, any_size: bool = False) -> None:
    """Raises if a pair is too long, or is not valid Unicode.

    `where` opens the message, so it names the pair: "dev.xml, line 7, pair 47".
    """
    if not any_size and (found := misfit(pair.text, pair.hypothesis, MAX_TEXT)):
        raise RteError(f"{where}: {found[0]}. {found[1]}")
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
