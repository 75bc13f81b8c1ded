"""Digests of code, so that an edit recomputes all that depends on it and little else."""

import ast
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import cache_from_source, find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

import msgspec

from rte_cli.core.fingerprint import digest, file_digest

PLUGIN_PREFIX = "rte_plugin_"

# These bear on no result. What a download holds is covered by its own fingerprint.
_PLUMBING = (
    *(
        "cloudpickle",
        "filelock",
        "joblib",
        "platformdirs",
        "pydantic",
        "pydantic_core",
        "threadpoolctl",
    ),
    *(f"rte_cli.core.{name}" for name in ("code", "component", "errors", "fingerprint")),
    *(
        f"rte_cli.core.{name}"
        for name in ("live_code", "options", "plugins", "progress", "registry")
    ),
    "rte_cli.engine.workers",
    "rte_cli.resources",
)
_DATA_FILE = re.compile(r"([\w-]*\.(?:tsv|txt|rules))'")
_specs: dict[int, object] = {}  # kept alive, so that no id is used twice


class Module(NamedTuple):
    digest: str  # of its syntax tree, without comments and docstrings; a library's version
    imports: tuple[str, ...] = ()
    data_files: tuple[str, ...] = ()  # its strings that end as the name of a data file does


@cache
def library_version(module: str) -> str:
    """Empty for a module that no installed package provides."""
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(module)
    found = metadata.distributions() if find_spec(module) else ()
    return next((each.version for each in found if _provides(each, module)), "")


def _provides(distribution: metadata.Distribution, module: str) -> bool:
    """As `metadata.packages_distributions` says, which takes ten times as long."""
    if declared := (distribution.read_text("top_level.txt") or "").split():
        return module in declared
    files = f"\n{distribution.read_text('RECORD') or ''}"
    return f"\n{module}/" in files or f"\n{module}.py," in files


def code_digest(module: str) -> str:
    return digest({name: each.digest for name, each in reached_from(module).items()})


def reached_from(module: str) -> dict[str, Module]:
    """The module and all that it imports, also inside functions. Nothing is executed.

    An installed library counts by its version, unless the module is part of it.
    """
    return _reached_from_ours(module) if module.startswith("rte_cli.") else _reached_from(module)


def _reached_from(module: str) -> dict[str, Module]:
    own = {module.partition(".")[0], "rte_cli"}
    found: dict[str, Module] = {}
    waiting = [module]
    for name in waiting:
        package = name.partition(".")[0]
        if name in found or package in sys.stdlib_module_names:
            continue
        if name != module and f"{name}.".startswith(tuple(f"{each}." for each in _PLUMBING)):
            continue
        if package not in own and (version := library_version(package)):
            found[package] = Module(version)
        elif read := _read_module(name, _loading_of(name)):
            found[name] = read
            waiting += read.imports
    return found


_reached_from_ours = cache(_reached_from)


def _loading_of(module: str) -> int:
    """A number that changes when a user's module is reloaded, so that its file is read again."""
    spec = (
        None if module.startswith("rte_cli") else getattr(sys.modules.get(module), "__spec__", None)
    )
    return id(_specs.setdefault(id(spec), spec))


def is_live(module: str) -> bool:
    """Whether it is a script, a notebook or a plugin file, which can change within one process."""
    return module.startswith(PLUGIN_PREFIX) or not getattr(
        None if module == "__main__" else sys.modules.get(module), "__spec__", None
    )


@cache
def _read_module(name: str, _loading: int) -> Module | None:
    top, *rest = name.split(".")
    if (top in sys.modules and is_live(top)) or (spec := find_spec(top)) is None:
        return None
    bases = [Path(folder, *rest) for folder in spec.submodule_search_locations or ()]
    paths = [path for base in bases for path in (base / "__init__.py", base.with_suffix(".py"))]
    if not rest and spec.origin:
        paths = [Path(spec.origin)]
    path = next((path for path in paths if path.suffix == ".py" and path.is_file()), None)
    if path is None:
        return None
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    return _remembered(path, package) if top == "rte_cli" else _parse(path.read_bytes(), package)


def _remembered(path: Path, package: str) -> Module:
    """Parsing all our modules takes a second, so each one's outcome is kept beside its bytecode."""
    source, note = path.read_bytes(), Path(cache_from_source(str(path))).with_suffix(".digest")
    inputs = (source, package, sys.version, _own_digest())
    with suppress(OSError, ValueError, msgspec.DecodeError):
        checksum, module = msgspec.json.decode(note.read_bytes(), type=tuple[str, Module])
        if checksum == digest(inputs, module):
            return module
    module = _parse(source, package)
    with suppress(OSError):  # an installation may be read-only
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(msgspec.json.encode((digest(inputs, module), module)))
    return module


@cache
def _own_digest() -> str:
    return file_digest(Path(__file__))


def _parse(source: bytes, package: str) -> Module:
    imports = []
    statements: list[ast.AST] = [tree := ast.parse(source)]
    for node in statements:
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            imports += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
        elif not isinstance(node, ast.expr):
            if isinstance(body := getattr(node, "body", None), list):
                body[:] = [each for each in body if not _is_docstring(each)]
            statements += ast.iter_child_nodes(node)
    dump = ast.dump(tree, annotate_fields=False)
    return Module(digest(dump), tuple(imports), tuple(_DATA_FILE.findall(dump)))


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
