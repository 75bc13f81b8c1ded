"""A run's fine-tuned model as a folder that Hugging Face's libraries load."""

import logging
import tempfile
from pathlib import Path

from rte_cli.config.language import in_language
from rte_cli.config.system import System
from rte_cli.core.errors import RteError, suggest
from rte_cli.engine.scheduler import Engine
from rte_cli.metrics.neural.tuned import Tuned
from rte_cli.runs.format import Run
from rte_cli.runs.replay import as_stored, current
from rte_cli.runs.stored_config import stored_config

log = logging.getLogger(__name__)


def export_model(run: Run, folder: Path, engine: Engine, metric: str | None = None) -> None:
    """Writes the model that the run predicts with, into a folder that is new or empty.

    The folder gets the files once all of them are written.
    """
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RteError(f"{folder} is taken. Export into a new folder.")
    system = in_language(stored_config(run).system, run.manifest.language)
    tuned = _chosen(run, as_stored(run, system), metric)
    if tuned.model.fingerprint() not in run.manifest.resources.values():
        # What was learned fits only the model that it was learned on.
        log.warning(f"{tuned.model} has changed since {run.folder} was fine-tuned on it.")
        tuned = _chosen(run, current(run, system, engine), metric)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".rte-", dir=folder) as draft:
        tuned.export(Path(draft))
        for file in sorted(Path(draft).iterdir()):
            file.rename(folder / file.name)


def _chosen(run: Run, system: System, metric: str | None) -> Tuned:
    models = {
        f"{name}.{each.label}" if name else each.label: each
        for name, member in {"": system, **system.members}.items()
        for step in member.steps().values()
        for _, each in step.walk()
        if isinstance(each, Tuned) and each.state
    }
    if not models:
        raise RteError(f"{run.folder} has no fine-tuned model. `rte train nli-tuned` makes one.")
    if metric is None and len(models) > 1:
        raise RteError(f"{run.folder} has the models {', '.join(models)}. Choose with --metric.")
    if metric and metric not in models:
        raise RteError(f"{run.folder} has no fine-tuned '{metric}'. {suggest(metric, models)}")
    return models[metric or next(iter(models))]
