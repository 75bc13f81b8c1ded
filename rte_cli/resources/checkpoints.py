"""Checkpoints in Hugging Face's layout, from its hub or a folder. Nothing here imports a model."""

import logging
import re
import shutil
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationInfo
from pydantic_core import core_schema

from rte_cli.core.component import Resource
from rte_cli.core.errors import RteError, Unavailable
from rte_cli.core.fingerprint import digest
from rte_cli.core.progress import track
from rte_cli.resources.digests import remembered_digest
from rte_cli.resources.download import Download
from rte_cli.resources.folders import home_folder

log = logging.getLogger(__name__)

_ON_HUB = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*(@\w[\w.-]*)?", re.ASCII)
_SETTINGS = ("*.json", "*.model", "*.txt")  # of the model and its tokenizer
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # the second only for want of the first


@dataclass(frozen=True)
class Checkpoint(Resource):
    """As the type of an option: a folder beside the config or here, else `owner/name@revision`."""

    name: str

    def __str__(self) -> str:
        return self.name

    def path(self) -> Path:
        raise NotImplementedError

    def check(self) -> None:
        if not find_spec("transformers"):
            raise Unavailable(
                f'The model {self} needs the neural extra. Install it with: pip install ".[neural]"'
            )

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(cls._locate)

    @staticmethod
    def _locate(value: Any, info: ValidationInfo) -> "Checkpoint":
        if not isinstance(value, str | Path | Checkpoint) or not str(value):
            raise ValueError("give a model's name on the Hugging Face hub, or a folder")
        given = Path(str(value)).expanduser()
        for folder in [*(info.context or {}).get("folders", ()), Path.cwd()]:
            if (folder / given).exists():
                return LocalCheckpoint(str((folder / given).resolve()))
        return (HubCheckpoint if _ON_HUB.fullmatch(str(value)) else LocalCheckpoint)(str(value))


class LocalCheckpoint(Checkpoint):
    def path(self) -> Path:
        if not Path(self.name, "config.json").is_file():
            raise RteError(
                f"{self} is no folder with a config.json. Give one that `save_pretrained` has "
                "filled, or a model on the Hugging Face hub as owner/name@revision."
            )
        return Path(self.name)

    def check(self) -> None:
        super().check()
        self.path()

    def fingerprint(self) -> str:
        files = sorted(file for each in _SETTINGS + _WEIGHTS for file in self.path().glob(each))
        return digest([(file.name, remembered_digest(file)) for file in files])


class HubCheckpoint(Download, Checkpoint):
    """Fetched once, without any code that it holds. A branch is not followed afterwards."""

    @property
    def folder(self) -> Path:
        return home_folder() / "huggingface" / self.name.replace("/", "--")

    def fill(self, folder: Path) -> None:
        self.check()
        from huggingface_hub import snapshot_download
        from huggingface_hub.utils import disable_progress_bars

        model, _, revision = self.name.partition("@")
        if not revision:
            log.info(f"Fetching the latest {model}. Write {model}@COMMIT to pin it.")
        disable_progress_bars()
        try:
            with track(f"Downloading {model}"):
                for weights in _WEIGHTS:
                    snapshot_download(
                        model,
                        revision=revision or None,
                        local_dir=folder,
                        allow_patterns=[*_SETTINGS, weights],
                        ignore_patterns="*/*",
                    )
                    if any(folder.glob(weights)):
                        break
                else:
                    raise FileNotFoundError("no PyTorch weights are to be had")
        except Exception as error:  # those of the hub's client and of its transport share no base
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise RteError(
                f"{self} is no folder here, and cannot be downloaded from the Hugging Face hub "
                f"({cause}). Check the name and the connection; or copy RTE_HOME from a machine "
                "where `rte resources fetch` has run."
            ) from error
        shutil.rmtree(folder / ".cache", ignore_errors=True)  # the client's notes bear the time
