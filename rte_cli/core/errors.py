"""Errors that are the user's to mend, and so are shown without a traceback."""

import shlex
import sys
from collections.abc import Iterable
from difflib import get_close_matches


class RteError(Exception):
    """Its message names the file, the place and the remedy."""

    exit_code = 1


class Unavailable(RteError):
    """Something that only the user can supply is absent: a corpus, a lexicon or an extra."""

    exit_code = 3


class BelowShare(RteError):
    """All went well, but less is entailed than `--fail-under` asks for."""

    exit_code = 4


class Unsuitable(RteError):
    """A sound system and a sound corpus do not go together, as where their languages differ."""


class TooLong(RteError):
    """A text that may not be cut is longer than a model reads."""


def missing_extra(what: str, extra: str) -> Unavailable:
    """Gives the error for an extra that is not installed, with the command that installs it.

    The command works wherever the toolkit came from, since pip finds the toolkit installed.
    """
    command = f'{shlex.quote(sys.executable)} -m pip install "rte-cli[{extra}]"'
    return Unavailable(f"{what} needs the {extra} extra. Install it with: {command}")


def suggest(name: str, valid: Iterable[str]) -> str:
    """Gives a sentence that names the nearest valid name, or else all of them."""
    names = sorted(set(valid))
    if nearest := get_close_matches(name.lower(), names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Valid: {', '.join(names)}." if names else "There are none to choose from."
