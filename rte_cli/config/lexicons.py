"""The lists of knowledge sources that configs share, under names such as `lexicon.broad`."""

from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from rte_cli.config.parsing import Keys, parse_yaml
from rte_cli.core.options import Misnamed
from rte_cli.resources.folders import shipped

PREFIX = "lexicon."


def lexicons_file() -> Path:
    return shipped("configs") / "shared" / "lexicons.yaml"


@cache
def lexicons() -> dict[str, dict[str, Any]]:
    """Gives each lexicon's sources, each under its type or under a name of its own."""
    data, _ = parse_yaml(lexicons_file().read_bytes(), str(lexicons_file()))
    return {PREFIX + name: sources for name, sources in data.items()}


def lists_of_sources(node: Any, keys: Keys = ()) -> list[tuple[Keys, dict[str, Any]]]:
    """Gives each component in plain data whose option `knowledge` names a lexicon."""
    if isinstance(node, list):
        node = dict(enumerate(node))
    if not isinstance(node, dict):
        return []
    if keys and any(map(_is_lexicon, _listed(node.get("knowledge")))):
        return [((*keys, "knowledge"), node)]
    inner = (key for key in node if keys or key not in ("ablate", "members"))
    return [each for key in inner for each in lists_of_sources(node[key], (*keys, str(key)))]


def spelt_out(given: Any) -> tuple[list[Any], dict[str, Any]]:
    """Gives a list of sources with no lexicon in it, and the named ones that it has taken in.

    A source that the list gives itself takes the place of a lexicon's source of that type.
    """
    own = {_type(each): each for each in _listed(given) if not _is_lexicon(each)}
    sources, named, placed = [], {}, set()
    for name in filter(_is_lexicon, _listed(given)):
        if name not in lexicons():
            raise Misnamed("lexicon", name, lexicons())
        placed |= own.keys() & lexicons()[name].keys()
    for item in _listed(given):
        if not _is_lexicon(item):
            sources += [] if _type(item) in placed else [item]
            continue
        for name, options in deepcopy(lexicons()[item]).items():
            if "type" in options:
                named[name] = options
            plain = name if name in named or not options else {"type": name} | options
            sources.append(own.get(name, plain))
    return sources, named


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


def _is_lexicon(item: Any) -> bool:
    return isinstance(item, str) and item.startswith(PREFIX)


def _type(source: Any) -> str:
    return str(source.get("type") if isinstance(source, dict) else source)
