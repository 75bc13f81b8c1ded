"""A run's fine-tuned model as a folder that Hugging Face's libraries load."""

import tempfile
from pathlib import Path

from rte_cli.core.errors import RteError, suggest
from rte_cli.metrics.neural.tuned import Tuned
from rte_cli.runs.format import Run
from rte_cli.runs.replay import as_stored
from rte_cli.runs.stored_config import stored_config


def export_model(run: Run, folder: Path, metric: str | None = None) -> None:
    """The folder must be new or empty. It gets the files once all of them are written."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RteError(f"{folder} is taken. Export into a new folder.")
    tuned = _chosen(run, metric)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".rte-", dir=folder) as draft:
        tuned.export(Path(draft))
        for file in sorted(Path(draft).iterdir()):
            file.rename(folder / file.name)


def _chosen(run: Run, metric: str | None) -> Tuned:
    system = as_stored(run, stored_config(run).system)
    found = {
        f"{name}.{each.label}" if name else each.label: each
        for name, member in {"": system, **system.members}.items()
        for step in member.steps().values()
        for _, each in step.walk()
        if isinstance(each, Tuned) and each.state
    }
    if not found:
        raise RteError(f"{run.folder} has no fine-tuned model. `rte train nli-tuned` makes one.")
    if metric is None and len(found) > 1:
        raise RteError(f"{run.folder} has the models {', '.join(found)}. Choose with --metric.")
    if metric and metric not in found:
        raise RteError(f"{run.folder} has no fine-tuned '{metric}'. {suggest(metric, found)}")
    return found[metric or next(iter(found))]
