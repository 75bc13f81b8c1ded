"""The names of splits, in the names of files and in a column of a file that holds several."""

import re
from collections.abc import Mapping, Sequence

from rte_cli.corpus.columns import column_key

_SPLIT = re.compile(
    r"(?<![a-z])(?:(?P<train>train(?:ing)?)|(?P<test>test(?:ing)?)|eval(?:uation)?"
    r"|(?P<dev>dev(?:el(?:opment)?)?|trial|val(?:id(?:ation)?)?))(?![a-z])",
    re.IGNORECASE,
)
_NAMES = {"split", "semevalset", "datasplit", "partition", "set", "subset"}


def role_of(split: str) -> str | None:
    """Tells whether a split is `train`, `dev` or `test`: `validation_matched` is `dev`.

    It gives None if the name says none of these, or several.
    """
    roles = {match.lastgroup for match in _SPLIT.finditer(split)}
    return roles.pop() if len(roles) == 1 else None


def split_column(rows: Sequence[Mapping[str, str]]) -> str | None:
    """Finds the column whose values name more than one split, such as `train` and `r1_test`.

    Under a name other than the usual ones, each value must be a split's name and nothing else.
    """
    for name in dict.fromkeys(name for row in rows for name in row):
        values = {row[name] for row in rows if name in row}
        if column_key(name) in _NAMES or all(map(_SPLIT.fullmatch, values)):
            splits = {match[0].lower() for match in map(_SPLIT.search, values) if match}
            if len(splits) > 1:
                return name
    return None
