"""Folders under `RTE_HOME` that are there whole or not at all."""

import shutil
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock

from rte_cli.core.component import Resource
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import file_digest
from rte_cli.resources.folders import home_folder

_SEAL = ".seal.json"
_known: dict[Path, str] = {}  # fingerprints: a system asks for each hundreds of times


class _Seal(msgspec.Struct):
    fingerprint: str
    sizes: dict[str, int]


def _read_seal(folder: Path) -> _Seal:
    return msgspec.json.decode((folder / _SEAL).read_bytes(), type=_Seal)


def stored_folders() -> list[Path]:
    """Lists every folder that a download has filled, whether or not anything still uses it."""
    return sorted(seal.parent for seal in home_folder().glob(f"*/[!.]*/{_SEAL}"))


class Download(Resource):
    """A resource that the toolkit can fetch or compile. Its folder is `RTE_HOME/<str(self)>`."""

    @abstractmethod
    def fill(self, folder: Path) -> None:
        """Puts the files into this empty folder."""

    @property
    def root(self) -> Path:
        return home_folder()

    @property
    def folder(self) -> Path:
        return self.root / str(self)

    def present(self) -> bool:
        """Tells whether the folder was sealed, and still has each file at its size."""
        folder = self.folder
        try:
            sizes = _read_seal(folder).sizes
            return all((folder / name).stat().st_size == size for name, size in sizes.items())
        except (OSError, ValueError, msgspec.DecodeError):
            return False

    def path(self) -> Path:
        """Gives the folder, filled first if need be. Of several processes, one fills it."""
        if not self.present():
            with self._locked():
                if not self.present():
                    with self.installing() as draft:
                        self.fill(draft)
        return self.folder

    def fingerprint(self) -> str:
        return _read_seal(self.path()).fingerprint

    def known_fingerprint(self) -> str:
        if (place := self.root / str(self)) not in _known:
            _known[place] = self.fingerprint()
        return _known[place]

    @contextmanager
    def installing(self) -> Iterator[Path]:
        """Gives an empty folder that takes this one's place if the block ends well."""
        draft = self.folder.with_name(f".{self.folder.name}.partial")
        shutil.rmtree(draft, ignore_errors=True)
        try:
            draft.mkdir(parents=True)
            yield draft
            files = [path for path in draft.rglob("*") if path.is_file()]
            sizes = {path.relative_to(draft).as_posix(): path.stat().st_size for path in files}
            (draft / _SEAL).write_bytes(msgspec.json.encode(_Seal(file_digest(draft), sizes)))
            shutil.rmtree(self.folder, ignore_errors=True)
            draft.rename(self.folder)
            _known.clear()  # an index's fingerprint depends on those of its sources
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def lock_name(self) -> str:
        return str(self).replace("/", "-")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            locks = self.root / "locks"
            locks.mkdir(parents=True, exist_ok=True)
            with FileLock(locks / self.lock_name()):
                yield
        except OSError as error:
            variable = "RTE_HOME" if self.root == home_folder() else "RTE_CACHE"
            raise RteError(
                f"Cannot store {self} in {self.root}: {error.strerror or error}. "
                f"Make room there, or set {variable} to another folder."
            ) from error
