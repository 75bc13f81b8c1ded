"""Digests of data, files and code, from which cache keys are made."""

import ast
import hashlib
import sys
from functools import cache
from importlib import metadata
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any

import msgspec

_DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "PyYAML"}


def digest(*parts: Any) -> str:
    encoded = msgspec.msgpack.encode(parts, order="deterministic")
    return hashlib.blake2b(encoded, digest_size=16).hexdigest()


def file_digest(path: Path) -> str:
    """Of a file's bytes, or of the names and bytes of all the files under a folder."""
    if path.is_dir():
        files = sorted(p for p in path.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
        return digest([(p.relative_to(path).as_posix(), file_digest(p)) for p in files])
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


@cache
def library_version(module: str) -> str:
    try:
        return metadata.version(_DISTRIBUTIONS.get(module, module))
    except metadata.PackageNotFoundError:
        return ""


@cache
def code_digests(module: str) -> dict[str, str]:
    """A digest of the module and of each that it reaches by import, in its own package or ours.

    Other libraries count by their version. Imports inside functions are followed too, and nothing
    is executed to find them.
    """
    own = {module.partition(".")[0], "rte_cli"}
    found: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        if name in found or package in sys.stdlib_module_names:
            continue
        if package not in own:
            found[package] = library_version(package)
        elif source := _read_module(name):
            found[name], imports = source
            waiting.extend(imports)
    return found


@cache
def _read_module(name: str) -> tuple[str, list[str]] | None:
    top, *rest = name.split(".")
    spec = find_spec(top) if top != "__main__" else None
    if spec is None:
        return None
    bases = [Path(folder, *rest) for folder in spec.submodule_search_locations or ()]
    paths = [path for base in bases for path in (base / "__init__.py", base.with_suffix(".py"))]
    if not rest and spec.origin:
        paths = [Path(spec.origin)]
    path = next((path for path in paths if path.is_file()), None)
    if path is None:
        return None
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    imports = []
    waiting: list[ast.AST] = [ast.parse(path.read_bytes())]
    for node in waiting:
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            imports += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
        elif not isinstance(node, ast.expr):
            waiting.extend(ast.iter_child_nodes(node))
    return file_digest(path), imports
