"""Finds components by kind and name: in the kind's own package, then by entry point."""

import pkgutil
import re
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from rte_cli.core.errors import RteError

ENTRY_POINTS = "rte.components"
PACKAGES = {
    "annotator": ["annotators"],
    "view": ["views", "reasoning"],
    "knowledge": ["knowledge"],
    "metric": ["metrics"],
    "aligner": ["align"],
    "feature": ["features"],
    "decider": ["decide"],
}

_NAME = re.compile(r'\n    name = "(.+)"')
_classes: dict[str, dict[str, Any]] = {kind: {} for kind in PACKAGES}


def register(kind: str, name: str, cls: type) -> None:
    known = _classes[kind].setdefault(name, cls)
    first, second = (each.__module__.partition("@")[0] for each in (known, cls))  # any version
    if first != second:
        raise RteError(
            f"{first} and {second} both define the {kind} '{name}'. "
            "Rename or uninstall one of them."
        )
    _classes[kind][name] = cls


def components(kind: str, wanted: str | None = None) -> dict[str, Any]:
    """Gives the classes of a kind by name. If `wanted` is among them, others may be left out.

    That spares a command the import of the many components that its config does not name.
    """
    _import_plugins()
    if wanted:
        for module in _declarations(kind).get(wanted, ()):
            import_module(module)
    if not wanted or wanted not in _classes[kind]:
        for package in PACKAGES[kind]:
            _import_package(f"rte_cli.{package}")
    return _classes[kind]


@cache
def _declarations(kind: str) -> dict[str, list[str]]:
    """Gives, for each name, the modules whose source seems to define a component of that name."""
    root, found = Path(__file__).parent.parent, dict[str, list[str]]()
    for path in (each for package in PACKAGES[kind] for each in (root / package).rglob("*.py")):
        for name in _NAME.findall(path.read_text(encoding="utf-8")):
            module = ".".join(path.relative_to(root.parent).with_suffix("").parts)
            found.setdefault(name, []).append(module.removesuffix(".__init__"))
    return found


@cache
def _import_package(package: str) -> None:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


@cache
def _import_plugins() -> None:
    for entry in metadata.entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except ImportError as error:
            raise RteError(
                f"The plugin '{entry.name}' ({entry.value}) does not load: {error}. "
                "Repair or uninstall it."
            ) from error
