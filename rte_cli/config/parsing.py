"""YAML as plain data, with the line on which each key stands."""

import re
from typing import Any, ClassVar

import yaml

from rte_cli.core.errors import RteError

MAX_DEPTH = 32
MAX_VALUES = 20_000

_NO_BREAK = " It has no-break spaces, as from a web page. Replace them with plain ones."

Keys = tuple[str, ...]


class _Loader(yaml.SafeLoader):
    """Plain scalars as in YAML 1.2: `no` and `on` are words, and `1e-3` is a number."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        first: [
            (tag, pattern)
            for tag, pattern in resolvers
            if not tag.endswith((":timestamp", ":value"))
            and not (tag.endswith(":bool") and first not in ("t", "T", "f", "F"))
        ]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float",
    re.compile(r"[-+]?[0-9.]*[0-9][eE][-+]?[0-9]+$"),
    list("-+.0123456789"),
)


def parse_yaml(text: bytes | str, name: str) -> tuple[Any, dict[Keys, str]]:
    places: dict[Keys, str] = {(): name}

    def visit(node: yaml.Node, keys: Keys) -> None:
        if len(keys) > MAX_DEPTH or len(places) > MAX_VALUES:
            raise RecursionError
        if isinstance(node, yaml.MappingNode):
            children = [(str(key.value), key, value) for key, value in node.value]
        else:
            items = node.value if isinstance(node, yaml.SequenceNode) else ()
            children = [(str(i), item, item) for i, item in enumerate(items)]
        for key, marked, child in children:
            place = f"{name}, line {marked.start_mark.line + 1}"
            if "\xa0" in key:
                raise RteError(f"{place}:{_NO_BREAK}")
            if (*keys, key) in places:
                raise RteError(f"{place}: the key '{key}' is repeated. Keep one of the two.")
            places[(*keys, key)] = place
            visit(child, (*keys, key))

    try:
        loader = _Loader(text)
        if (root := loader.get_single_node()) is None:
            return None, places
        visit(root, ())
        return loader.construct_document(root), places
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " Indent with spaces, not tabs." if "\\t" in str(error.problem) else ""
        if error.problem_mark and "\xa0" in (error.problem_mark.buffer or ""):
            hint += _NO_BREAK
        raise RteError(f"{name}{line}: this is not valid YAML: {error.problem}.{hint}") from error
    except (yaml.YAMLError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise RteError(f"{name} is not YAML in UTF-8 ({cause}). Save it as UTF-8.") from error
    except RecursionError as error:
        raise RteError(
            f"{name}: a config holds at most {MAX_VALUES:,} values, nested {MAX_DEPTH} deep."
        ) from error
