"""Which argument of one use of a verb is which argument of another, according to VerbNet."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from rte_cli.knowledge.verbnet_index import Frame, VerbNetIndex

Roles = frozenset[str]


class RoleMap(NamedTuple):
    sources: dict[str, str]  # for a role of the second use, the role of the first that fills it
    reason: str


@lru_cache(1 << 14)
def role_maps(verb: str, roles: Roles, other: str, other_roles: Roles) -> list[RoleMap]:
    """The maps that keep thematic roles: the object of "open it" is the subject of "it opens".

    Both verbs must be in one class. Whether the first entails the second is not VerbNet's to say.
    """
    found: dict[tuple[tuple[str, str], ...], str] = {}
    theirs = _reader()(other) or {}
    for name, frames in (_reader()(verb) or {}).items():
        for have in (each for each in frames if _fits(each, roles)):
            holders = {have[role]: role for role in sorted(roles) if role in have}
            for want in (each for each in theirs.get(name, ()) if _fits(each, other_roles)):
                wanted = [role for role in sorted(other_roles) if role in want]
                if wanted and all(want[role] in holders for role in wanted):
                    found.setdefault(tuple((role, holders[want[role]]) for role in wanted), name)
    return [RoleMap(dict(pairs), f"VerbNet's class {name}") for pairs, name in found.items()]


def _fits(frame: Frame, roles: Roles) -> bool:
    """A subject may be missing from the use, as it is from a passive."""
    return all((role in frame) == (role in roles) for role in ("object", "indirect"))


@cache
def _reader() -> Callable[[str], dict[str, list[Frame]] | None]:
    return VerbNetIndex().reader(dict[str, list[Frame]])
