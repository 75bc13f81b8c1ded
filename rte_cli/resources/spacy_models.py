"""spaCy's pretrained pipelines."""

import shutil
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from rte_cli.resources.conda import conda_archive
from rte_cli.resources.download import Download

VERSION = "3.8.0"


@dataclass(frozen=True)
class SpacyModel(Download):
    """Its folder is what `spacy.load` takes. A copy that pip installed saves the download."""

    model: str

    def __str__(self) -> str:
        return f"spacy/{self.model}"

    def fill(self, folder: Path) -> None:
        from rattler.package_streaming import extract

        name = f"{self.model}-{VERSION}"
        spec = find_spec(self.model)
        if spec and spec.origin and (installed := Path(spec.origin).with_name(name)).is_dir():
            shutil.copytree(installed, folder, dirs_exist_ok=True)
            return
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            archive, unpacked = Path(scratch, "model.conda"), Path(scratch, "unpacked")
            with conda_archive(f"spacy-model-{self.model}", VERSION, "noarch") as file:
                archive.write_bytes(file.read())
            extract(archive, unpacked)
            for path in (unpacked / "site-packages" / self.model / name).iterdir():
                path.rename(folder / path.name)
