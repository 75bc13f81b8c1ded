"""A file or folder of the user's that a config names: a lexicon, rules, annotations."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationInfo
from pydantic_core import core_schema

from rte_cli.core.component import Resource
from rte_cli.core.errors import RteError, Unavailable
from rte_cli.core.fingerprint import file_digest
from rte_cli.resources.folders import beside_config, lexicons_folder


@dataclass(frozen=True)
class UserFile(Resource):
    """As the type of an option, it puts the file's content into the component's cache key.

    A relative name is looked up under `RTE_LEXICONS`, where it stays relative, then beside the
    config and in the working folder.
    """

    name: str

    def __str__(self) -> str:
        return self.name

    def path(self) -> Path:
        path = lexicons_folder() / self.name
        if not path.exists():
            raise Unavailable(
                f"{self.name} is not found. Put it at {path}, or set RTE_LEXICONS to the folder "
                "that holds it."
            )
        return path

    def read_text(self, encoding: str = "utf-8-sig") -> str:
        try:
            return self.path().read_text(encoding=encoding)
        except UnicodeDecodeError as error:
            name = encoding.removesuffix("-sig").upper()
            other = "" if name == "UTF-8" else ", or set `encoding: utf-8` if it is UTF-8"
            message = f"{self.path()} is not {name} text. Save it as {name}{other}."
            raise RteError(message) from error
        except OSError as error:
            raise RteError(f"Cannot read {self.path()}: {error.strerror}.") from error

    def lines(self, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
        """Yields each line that is neither blank nor a `#` comment, stripped, with its number."""
        text = self.read_text(encoding).removeprefix("\ufeff")
        if not text.strip():
            raise RteError(f"{self.path()} is empty. Check that it was copied whole.")
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if "\0" in line:
                raise RteError(
                    f"{self.path()}, line {number}: a NUL character. Save the file as plain text."
                )
            if line and not line.startswith("#"):
                yield number, line

    def check(self) -> None:
        self.path()

    def fingerprint(self) -> str:
        return file_digest(self.path())

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(cls._locate)

    @classmethod
    def _locate(cls, value: Any, info: ValidationInfo) -> "UserFile":
        if not isinstance(value, str | Path | cls):
            raise ValueError("give the path of a file")
        name = Path(str(value)).expanduser()
        if not (lexicons_folder() / name).exists() and (found := beside_config(name, info)):
            return cls(str(found))
        return cls(name.as_posix())


@dataclass(frozen=True)
class QuotedFile(UserFile):
    """A file whose whole content goes into the run, or to a server, as a prompt's does.

    It is read only if it is the config's to give, or is under `RTE_LEXICONS`.
    """

    offered: bool = True

    def path(self) -> Path:
        path = super().path()
        if not self.offered:
            raise RteError(
                f"The config would pass on the content of {path}, which is outside its folder. "
                "Move the file there, or name it yourself with --set."
            )
        return path

    @classmethod
    def _locate(cls, value: Any, info: ValidationInfo) -> "QuotedFile":
        name, offers = super()._locate(value, info).name, (info.context or {}).get("offers")
        path = lexicons_folder() / name
        listed = path.resolve().is_relative_to(lexicons_folder().resolve())
        return cls(name, listed or not offers or offers(path))
