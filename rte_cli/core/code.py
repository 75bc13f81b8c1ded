"""Digests of code, so that an edit recomputes all that depends on it and little else."""

import ast
import re
import sys
import time
from contextlib import suppress
from functools import cache, reduce
from importlib import metadata
from importlib.util import cache_from_source, find_spec, resolve_name
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import msgspec

from rte_cli.core.fingerprint import digest, file_digest
from rte_cli.core.plugins import plugin_of

# These bear on no result. What a download holds is covered by its own fingerprint.
_PLUMBING = (
    *("filelock", "platformdirs", "pydantic", "pydantic_core", "threadpoolctl"),
    *(f"rte_cli.core.{name}" for name in ("code", "component", "errors", "fingerprint")),
    *(f"rte_cli.core.{name}" for name in ("options", "plugins", "progress", "registry")),
    "rte_cli.engine.workers",
    "rte_cli.resources",
)
_DATA_FILE = re.compile(r"([\w-]*\.(?:tsv|txt|rules))'")
_STARTED = time.time()


class Module(NamedTuple):
    digest: str  # of our module's syntax tree, of a user's file, or a library's version
    imports: tuple[str, ...] = ()
    data_files: tuple[str, ...] = ()  # its strings that end as the name of a data file does


@cache
def library_version(module: str) -> str:
    """Gives the version of the installed package that provides a module, or "" if none does."""
    with suppress(metadata.PackageNotFoundError):
        return metadata.version(module)
    found = metadata.distributions() if _places(module) else ()
    return next((each.version for each in found if _provides(each, module)), "")


def _provides(distribution: metadata.Distribution, module: str) -> bool:
    """Tells whether an installed package provides the module.

    `metadata.packages_distributions` says the same, but takes ten times as long.
    """
    if declared := (distribution.read_text("top_level.txt") or "").split():
        return module in declared
    files = f"\n{distribution.read_text('RECORD') or ''}"
    return f"\n{module}/" in files or f"\n{module}.py," in files


def code_digest(module: str) -> str:
    return digest({name: each.digest for name, each in reached_from(module).items()})


def follows_from_files(cls: type) -> bool:
    """Tells whether the `code_digest` of a class's module covers all that the class does.

    It does not for a class from a notebook, a script or a function, which may read any variable
    that is set while the program runs. Nor does it once a file that the class depends on has been
    edited, since Python may still hold the module as it was before.
    """
    if cls.__module__.startswith("rte_cli."):
        return True
    named: object = reduce(
        lambda scope, name: getattr(scope, name, None),
        cls.__qualname__.split("."),
        sys.modules.get(cls.__module__),
    )
    reached = reached_from(cls.__module__) if named is cls else {}
    files = [_file_of(name) for name in reached if not name.startswith("rte_cli")]
    changes = [max(file.stat().st_mtime, file.stat().st_ctime) for file in files if file]
    return cls.__module__ in reached and max(changes, default=0) < _STARTED


def reached_from(module: str) -> dict[str, Module]:
    """Gives the module and all that it imports, also inside functions. Nothing is executed.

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
        if name.startswith("rte_cli.") and not module.startswith("rte_cli."):
            found |= _reached_from_ours(name)  # a user's files are read anew, and ours only once
        elif package not in own and _is_installed(package):
            found[package] = Module(library_version(package))
        elif read := (_read_ours if package == "rte_cli" else _read_module)(name):
            found[name] = read
            waiting += read.imports
    return found


_reached_from_ours = cache(_reached_from)


def _places(package: str) -> list[Path]:
    """Gives the folders of a top-level package, or the file of a top-level module."""
    if file := getattr(sys.modules.get(package), "__file__", None):
        return list(map(Path, getattr(sys.modules[package], "__path__", [file])))
    with suppress(ValueError):  # it is in memory, and was never imported
        if spec := find_spec(package):
            places = spec.submodule_search_locations or filter(None, [spec.origin])
            return list(map(Path, places))
    return []


def _is_installed(package: str) -> bool:
    """Tells whether a package's version identifies its code. An editable install's does not."""
    folders = {folder for place in _places(package) for folder in place.parts}
    return bool(folders & {"site-packages", "dist-packages"} and library_version(package))


def _file_of(module: str) -> Path | None:
    """Gives the file that Python imports a module from. A plugin or a script has none."""
    if module == "__main__" or plugin_of(module):
        return None
    top, *rest = module.split(".")
    bases = [Path(place, *rest) for place in _places(top)]
    paths = (each for base in bases for each in (base / "__init__.py", base.with_suffix(".py")))
    return next(filter(Path.is_file, paths), None)


def _read_module(name: str) -> Module | None:
    if plugin := plugin_of(name):
        return _users_module(plugin.source, "")
    return _first_reading(path, name) if (path := _file_of(name)) else None


_read_ours = cache(_read_module)


@cache
def _first_reading(path: Path, name: str) -> Module:
    """Reads a module's file once. A later edit does not change the module that is in memory."""
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    if name.partition(".")[0] == "rte_cli":
        return _remembered(path, package)
    return _users_module(path.read_bytes(), package)


def _users_module(source: bytes, package: str) -> Module:
    """Reads a user's module, with the packages above it among its imports.

    Every byte enters the digest, since even a docstring may be used as a prompt.
    """
    read = Module("")
    with suppress(SyntaxError):  # Python will say so if the file is ever imported
        read = _parse(source, package)
    paths = (name.split(".") for name in (*read.imports, package) if name)
    imports = (name for path in paths for name in accumulate(path, "{}.{}".format))
    return Module(digest(source), tuple(imports), read.data_files)


def _remembered(path: Path, package: str) -> Module:
    """Reads one of our modules, and keeps the outcome beside its bytecode.

    Parsing all of them anew would take a second.
    """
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
            with suppress(ImportError):  # a relative import, in a file with no package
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
