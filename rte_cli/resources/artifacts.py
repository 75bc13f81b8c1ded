"""Files that a `fit` makes, such as a network's weights. They are named by their content.

A state holds only the name. The file is in the cache, and a run whose model names it has a copy.
"""

import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import file_digest
from rte_cli.resources.folders import cache_folder

_PREFIX = "artifact-"
_DRAFT = f".{_PREFIX}draft-"
_TRAINING = "training-" + "[0-9a-f]" * 32
_NAME = re.compile(rf"{_PREFIX}[0-9a-f]{{32}}(?:\.\w+)?", re.ASCII)


def artifacts_folder() -> Path:
    return cache_folder() / "artifacts"


def training_folder(key: str) -> Path:
    """Returns the folder for the states of an unfinished training, whose digest is the key."""
    return artifacts_folder() / f"training-{key}"


def keep(file: Path) -> str:
    """Copies the file into the cache, and gives the name for a state to hold."""
    name = f"{_PREFIX}{file_digest(file)}{file.suffix}"
    if not _is_whole(name):
        artifacts_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=artifacts_folder()) as draft:
            Path(shutil.copyfile(file, Path(draft, name))).replace(artifacts_folder() / name)
    return name


def path_of(name: str) -> Path:
    if not _is_whole(name):
        raise RteError(
            f"The learned file {name} is not in {artifacts_folder()}. Run the command again. "
            "On a cluster, give every worker the same RTE_CACHE."
        )
    return artifacts_folder() / name


def kept() -> list[Path]:
    """Lists the files that `keep` and trainings have made, finished or not.

    Others are the user's.
    """
    folder = artifacts_folder()
    paths = [
        p for p in (*folder.glob("*"), *folder.glob(f"{_DRAFT}*/*")) if _NAME.fullmatch(p.name)
    ]
    paths += (*folder.glob(f"{_TRAINING}.lock"), *folder.glob(f"{_TRAINING}/**/*"))
    return [path for path in paths if path.is_file()]


def clear() -> None:
    files = kept()
    for path in files:
        path.unlink()
    above = {each for path in files for each in path.parents if cache_folder() in each.parents}
    for folder in sorted(above, reverse=True):
        with suppress(OSError):  # it holds something else too
            folder.rmdir()


def named_in(states: bytes) -> list[str]:
    """Lists the artifacts that some states, encoded as JSON, refer to."""
    found = re.findall(f'"({_NAME.pattern})"'.encode(), states)
    return [name.decode() for name in dict.fromkeys(found)]


def all_kept(states: bytes) -> bool:
    return all(map(_is_whole, named_in(states)))


def _is_whole(name: str) -> bool:
    path = artifacts_folder() / name
    there = bool(_NAME.fullmatch(name)) and path.is_file()
    return there and path.stem == _PREFIX + file_digest(path)
