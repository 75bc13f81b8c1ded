"""What the commands that judge new pairs share."""

import click

from rte_cli.cli.options import single_option
from rte_cli.core.errors import BelowShare
from rte_cli.core.pair import Pair
from rte_cli.corpus.new_pairs import new_pairs

fail_under_option = single_option(
    "--fail-under",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="Exit with status 4 if a smaller share, from 0 to 1, is entailed.",
)


def typed_pair(
    text: str | None, hypothesis: str | None, other: str | None, name: str, any_size: bool = False
) -> list[Pair]:
    """Gives the pair of --text and --hypothesis, or none if the user gave `other` instead.

    `name` is what a message calls that other argument.
    """
    if (text is None) != (hypothesis is None) or (text is None) == (other is None):
        raise click.UsageError(f"Give either {name}, or both --text and --hypothesis.")
    return [] if text is None or hypothesis is None else new_pairs([(text, hypothesis)], any_size)


def require_share(share: float, least: float | None, what: str) -> None:
    if least is not None and not share >= least:
        raise BelowShare(
            f"The entailed share of the {what} is {share:.4g}, which is under {least:g}."
        )
