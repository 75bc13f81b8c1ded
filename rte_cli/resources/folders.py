"""Where things are kept."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> Path:
    """`configs` or `corpora`: beside the package in a checkout, inside it once installed."""
    checkout = PACKAGE.parent
    in_checkout = (checkout / "pyproject.toml").is_file() and not (PACKAGE / "shipped").is_dir()
    return (checkout if in_checkout else PACKAGE / "shipped") / name


def home_folder() -> Path:
    return _folder("RTE_HOME", platformdirs.user_data_path("rte", appauthor=False))


def cache_folder() -> Path:
    return _folder("RTE_CACHE", platformdirs.user_cache_path("rte", appauthor=False))


def corpora_folder() -> Path:
    return _folder("RTE_CORPORA", Path("corpora"))


def lexicons_folder() -> Path:
    return _folder("RTE_LEXICONS", Path("lexicons"))


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()
