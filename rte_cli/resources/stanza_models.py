"""Stanza's models, in Stanza's own layout. Nothing here imports Stanza until a file is missing."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from rte_cli.core.component import Resource
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest
from rte_cli.core.progress import track
from rte_cli.resources.digests import remembered_digest
from rte_cli.resources.folders import home_folder

REQUIRED = ("tokenize", "pos", "lemma", "depparse")
PROCESSORS = ("tokenize", "mwt", "pos", "lemma", "depparse", "ner")
REMEDY = "Set STANZA_RESOURCES_DIR to a folder that `stanza.download` has filled"


@dataclass(frozen=True)
class StanzaModels(Resource):
    """A language's default package, under `STANZA_RESOURCES_DIR` or else `RTE_HOME/stanza`."""

    language: str

    def __str__(self) -> str:
        return f"stanza/{self.language}"

    @property
    def folder(self) -> Path:
        chosen = os.environ.get("STANZA_RESOURCES_DIR")
        return Path(chosen).expanduser().absolute() if chosen else home_folder() / "stanza"

    @property
    def index(self) -> Path:
        return self.folder / "resources.json"

    def offered(self) -> bool:
        """Tells whether Stanza may have the language: no, if its index is here and lacks it."""
        return not self.index.is_file() or bool(self._entry()[1])

    def check(self) -> None:
        if self.index.is_file():
            self.packages()

    def present(self) -> bool:
        return self.index.is_file() and all(path.is_file() for path in self._files())

    def path(self) -> Path:
        """Gives the folder, with what it lacks fetched first."""
        if not self.present():
            locks = home_folder() / "locks"
            locks.mkdir(parents=True, exist_ok=True)
            with FileLock(locks / "stanza"):
                if not self.present():
                    self._fetch()
        return self.folder

    def fingerprint(self) -> str:
        self.path()
        return digest(self.packages(), [remembered_digest(path) for path in self._files()])

    def packages(self) -> dict[str, str]:
        """Gives each processor's package. It raises for an unknown one, which Stanza would drop."""
        _, entry = self._entry()
        default = entry.get("packages", {}).get("default", {})
        chosen = {name: default[name] for name in PROCESSORS if name in default}
        lacking = [name for name in REQUIRED if name not in chosen] + [
            name
            for name, package in chosen.items()
            if package != "identity" and package not in entry.get(name, {})
        ]
        if lacking:
            raise RteError(
                f"{self.index} has no model of {', '.join(lacking)} for '{self.language}'. "
                f"{REMEDY} for this language, or use the annotator spacy."
            )
        return chosen

    def _entry(self) -> tuple[str, dict[str, Any]]:
        """Gives Stanza's own code for the language, and what the index says of it."""
        try:
            index = json.loads(self.index.read_bytes())
            code = index.get(self.language, {}).get("alias", self.language)
            return code, index.get(code, {})
        except (ValueError, AttributeError) as error:
            raise RteError(
                f"{self.index} is not Stanza's index of models. Delete it, and run the command "
                "again to fetch a new one."
            ) from error

    def _files(self) -> list[Path]:
        code, entry = self._entry()
        models = [each for each in self.packages().items() if each[1] != "identity"]
        shared = {
            (needed["model"], needed["package"])
            for name, package in models
            for needed in entry[name][package].get("dependencies", ())
        }
        every = models + sorted(shared)
        return [self.folder / code / name / f"{package}.pt" for name, package in every]

    def _fetch(self) -> None:
        """Downloads the models. An index that is here is kept: it may list the user's own."""
        import stanza
        from stanza.resources.common import download_resources_json

        try:
            with track(f"Downloading Stanza's models for {self.language}"):
                if not self.index.is_file():
                    download_resources_json(str(self.folder))
                stanza.download(
                    self.language,
                    model_dir=str(self.folder),
                    processors=",".join(self.packages()),
                    download_json=False,
                    logging_level="ERROR",
                )
        except RteError:
            raise
        except Exception as error:  # those of requests, the hub's client and Stanza share no base
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> RteError:
        """Gives the error for a failed download, and deletes a file that failed its checksum.

        Stanza leaves such a file in place, where it would seem present.
        """
        files = self._files() if self.index.is_file() else [self.index]
        if rejected := next((path for path in files if f"md5 for {path} " in str(error)), None):
            rejected.unlink()
            return RteError(
                f"The download of {rejected} has a wrong checksum. Run the command again. If "
                f"Stanza has been upgraded, first delete {self.index}, which is then fetched anew."
            )
        missing = next((path for path in files if not path.is_file()), self.folder)
        return RteError(
            f"{missing} is missing, and Stanza cannot download it ({type(error).__name__}). "
            f"Check the connection. {REMEDY} on another machine, or use the annotator spacy."
        )
