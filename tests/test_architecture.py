import ast

import pytest

from rte_cli.resources.folders import PACKAGE

LAYERS = [
    *("__main__", "cli", "api", "serving", "search", "rules", "audit", "report", "perturb"),
    *("experiment", "runs", "engine", "config", "evaluation"),
    *("decide", "features", "learning", "align", "checking"),
    *("reasoning", "metrics", "annotators", "views"),
    *("knowledge", "semantics", "documents", "linguistics"),
    *("corpus", "resources", "core", "__init__"),
]


def nodes(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    return [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def imported(node):
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def test_every_package_has_a_place():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_down(layer):
    above = tuple(f"rte_cli.{name}." for name in LAYERS[: LAYERS.index(layer)])
    upward = [
        (path.name, name)
        for path, node in nodes(layer)
        for name in imported(node)
        if f"{name}.".startswith(above)
    ]
    assert upward == []


@pytest.mark.parametrize("layer", LAYERS[2:])
def test_only_the_commands_print(layer):
    printing = [
        path.name
        for path, node in nodes(layer)
        if (isinstance(node, ast.Name) and node.id == "print")
        or any(name.startswith(("click", "rich.console.Console")) for name in imported(node))
    ]
    assert printing == []
