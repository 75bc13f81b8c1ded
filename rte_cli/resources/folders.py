"""Where things are kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

if TYPE_CHECKING:
    from pydantic import ValidationInfo

PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> Path:
    """Gives the folder `configs` or `corpora`: beside the package, or inside it once installed."""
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


def beside_config(name: str | Path, info: "ValidationInfo") -> Path | None:
    """Finds a file beside the config that is being read, or else in the working folder."""
    folders = [*(info.context or {}).get("folders", ()), Path.cwd()]
    paths = (folder / Path(name).expanduser() for folder in folders)
    return next((path.resolve() for path in paths if path.exists()), None)


def from_here(name: str) -> str:
    """Gives a path that is under the working folder relative to it, and any other name as it is."""
    path = Path(name)
    return path.relative_to(Path.cwd()).as_posix() if path.is_relative_to(Path.cwd()) else name


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()
