"""Checkpoints in Hugging Face's layout, from its hub or a folder. Nothing here imports a model."""

import logging
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationInfo
from pydantic_core import core_schema

from rte_cli.core.component import Component, Resource, resources_of
from rte_cli.core.errors import RteError, missing_extra
from rte_cli.core.fingerprint import digest
from rte_cli.core.progress import track
from rte_cli.resources.digests import remembered_digest
from rte_cli.resources.download import Download
from rte_cli.resources.folders import beside_config, from_here, home_folder

log = logging.getLogger(__name__)

_PART = r"\w[\w.-]*"
_ON_HUB = re.compile(rf"({_PART}/)?{_PART}(@{_PART}(/{_PART})*)?", re.ASCII)
_COMMIT = re.compile(r"[0-9a-f]{40}")
_SETTINGS = (
    "*.json",
    "*.model",
    "*.txt",
    "*.codes",
    "*.tokenizer",
)  # of the model and its tokenizer
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # the second only for want of the first
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model", "*.tokenizer")
_ADAPTER_SETTINGS, _ADAPTER_WEIGHTS = "adapter_config.json", "adapter_model.*"


def require_extra(user: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise missing_extra(user, "neural")


@dataclass(frozen=True)
class Checkpoint(Resource):
    """As the type of an option: a folder beside the config or here, else `owner/name@revision`."""

    name: str

    def __str__(self) -> str:
        return self.name

    def path(self) -> Path:
        raise NotImplementedError

    def pinned(self) -> str:
        """Gives a name for it that will not come to mean other weights on the hub."""
        return self.name

    def citation(self) -> str:
        """Gives what a report calls it, with what tells its version."""
        return f"{from_here(self.name)} (digest {self.fingerprint()[:12]})"

    def check(self) -> None:
        require_extra(f"The model {self}", "transformers", "openvino")

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(cls._locate)

    @staticmethod
    def _locate(value: Any, info: ValidationInfo) -> "Checkpoint":
        if not isinstance(value, str | Path | Checkpoint) or not str(value):
            raise ValueError("give a model's name on the Hugging Face hub, or a folder")
        if folder := beside_config(str(value), info):
            return LocalCheckpoint(str(folder))
        return (HubCheckpoint if _ON_HUB.fullmatch(str(value)) else LocalCheckpoint)(str(value))


def checkpoints_of(components: Iterable[Component]) -> list[Checkpoint]:
    return [each for each in resources_of(components).values() if isinstance(each, Checkpoint)]


class LocalCheckpoint(Checkpoint):
    def path(self) -> Path:
        _refuse_adapter(self.name, Path(self.name))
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
        files = _files(self.path(), *_SETTINGS, *_WEIGHTS, _ADAPTER_WEIGHTS)
        return digest([(file.name, remembered_digest(file)) for file in files])


class HubCheckpoint(Download, Checkpoint):
    """Fetched once, without any code that it holds. A branch is not followed afterwards.

    Where the hub is out of reach, a copy in the user's Hugging Face cache serves.
    """

    @property
    def folder(self) -> Path:
        """Gives its folder. A commit that was fetched under a branch's name is found there."""
        own = home_folder() / "huggingface" / self.name.replace("/", "--")
        model, _, revision = own.name.partition("@")
        others = [] if own.exists() else [own.with_name(model), *own.parent.glob(f"{model}@*")]
        return next((each for each in others if revision and _commit_in(each) == revision), own)

    def pinned(self) -> str:
        commit = _commit_in(self.path())
        return f"{self.name.partition('@')[0]}@{commit}" if commit else self.name

    def citation(self) -> str:
        if re.search(rf"@{_COMMIT.pattern}$", pinned := self.pinned()):
            return pinned
        log.warning(f"The commit of {self} is not recorded. Remove {self.folder} to fetch it anew.")
        return super().citation()

    def fill(self, folder: Path) -> None:
        self.check()
        model, _, revision = self.name.partition("@")
        if not revision:
            log.info(f"Fetching the latest {model}. Write {model}@COMMIT to pin it.")
        try:
            _download(model, revision or None, folder)
            notes = folder.glob(".cache/huggingface/download/config.json.metadata")
            commit = "".join(each.read_text().partition("\n")[0] for each in notes)
        except Exception as error:  # those of the hub's client and of its transport share no base
            _refuse_adapter(self.name, folder)
            cached = _cached_files(model, revision or None)
            if not cached:
                raise RteError(_refusal(self.name, error)) from error
            log.info(f"Copying {model} from the Hugging Face cache, {cached[0].parent}.")
            commit = cached[0].parent.name
            shutil.rmtree(folder)
            folder.mkdir()
            for file in cached:
                shutil.copyfile(file, folder / file.name)
        shutil.rmtree(folder / ".cache", ignore_errors=True)  # the client's notes bear the time
        _commit_file(self.folder).write_text(commit if _COMMIT.fullmatch(commit) else "")


def _commit_file(folder: Path) -> Path:
    """Gives a file beside the folder, whose fingerprint is thus of the model's files alone."""
    return folder.with_name(f".{folder.name}.commit")


def _commit_in(folder: Path) -> str:
    return (
        _commit_file(folder).read_text()
        if folder.exists() and _commit_file(folder).exists()
        else ""
    )


def _refuse_adapter(name: str, folder: Path) -> None:
    """Refuses a PEFT adapter, which names neither its outputs nor its base model's revision."""
    if (folder / _ADAPTER_SETTINGS).is_file() and not _files(folder, *_WEIGHTS):
        raise RteError(
            f"{name} is a PEFT adapter, and not a whole model. Load it with PEFT, call "
            "`merge_and_unload()`, and `save_pretrained` the result and its tokenizer into a new "
            "folder. Then give that folder."
        )


def _download(model: str, revision: str | None, folder: Path) -> None:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    disable_progress_bars()
    with track(f"Downloading {model}"):
        for weights in _WEIGHTS:
            snapshot_download(
                model,
                revision=revision,
                local_dir=folder,
                allow_patterns=[*_SETTINGS, weights],
                ignore_patterns="*/*",
            )
            if any(folder.glob(weights)):
                return
    raise FileNotFoundError("no PyTorch weights are to be had")


def _cached_files(model: str, revision: str | None) -> list[Path]:
    """Lists the checkpoint's files in the user's Hugging Face cache, if they are all there.

    That cache holds only the files that some program has asked for.
    """
    from huggingface_hub import try_to_load_from_cache

    with suppress(OSError, ValueError):
        config = try_to_load_from_cache(model, "config.json", revision=revision)
        if isinstance(config, str) and _files(snapshot := Path(config).parent, *_VOCABULARIES):
            for pattern in _WEIGHTS:
                weights = _files(snapshot, pattern)
                if weights and _all_shards(weights):
                    return _files(snapshot, *_SETTINGS) + weights
    return []


def _all_shards(weights: list[Path]) -> bool:
    """Tells whether all the weights are there, by names like `model-00001-of-00003.safetensors`."""
    numbered = re.search(r"-of-(\d+)$", weights[0].stem)
    return not numbered or len(weights) >= int(numbered[1])


def _files(folder: Path, *patterns: str) -> list[Path]:
    return sorted(file for each in patterns for file in folder.glob(each))


def _refusal(name: str, error: Exception) -> str:
    from huggingface_hub import constants, errors

    cause = str(error).strip().partition("\n")[0].rstrip(".")
    remedy = "Check the name and the connection"
    if isinstance(error, errors.GatedRepoError):
        cause = "the model is gated"
        remedy = "Accept its terms on its page there, then run `hf auth login` or set HF_TOKEN"
    elif isinstance(error, errors.RepositoryNotFoundError):
        cause = "there is no such model, or it is private"
        remedy = "Check the name. For a private model, run `hf auth login` or set HF_TOKEN"
    elif isinstance(error, errors.RevisionNotFoundError):
        cause, remedy = "the model has no such revision", "Check what follows the @"
    elif constants.HF_HUB_OFFLINE:
        cause = f"HF_HUB_OFFLINE is set, and {constants.HF_HUB_CACHE} has no whole copy of it"
        remedy = "Unset HF_HUB_OFFLINE"
    return (
        f"{name} is no folder here, and cannot be downloaded from the Hugging Face hub ({cause}). "
        f"{remedy}; or copy RTE_HOME from a machine where `rte resources fetch` has run."
    )
