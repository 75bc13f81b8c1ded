"""The wording by which a preamble, a refusal or a lead-in is known, from `framing.tsv`."""

import re
from functools import cache

from rte_cli.core.language import table


@cache
def pattern(language: str, kind: str) -> re.Pattern[str]:
    """Gives the language's patterns of one kind as one. It matches nothing if there are none."""
    rows = table(language, "framing.tsv")
    names = {name: written for name, written in rows if name.isupper()}
    either = "|".join(f"(?:{written})" for name, written in rows if name == kind) or "(?!)"
    spelt = re.sub(r"[A-Z]{4,}", lambda name: f"(?:{names[name[0]]})", either)
    return re.compile(spelt.replace("'", "['’]"), re.IGNORECASE)
