"""Writes a study into its folder, in place of what it may replace there."""

import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import file_digest
from rte_cli.engine.scheduler import Engine
from rte_cli.experiment.stages import run_stages
from rte_cli.experiment.study import Study
from rte_cli.runs.atomic import check_free, exclusive, replace_files
from rte_cli.runs.format import LINK_SCORES, REPORTS, Manifest, Run
from rte_cli.runs.stored_config import write_config
from rte_cli.runs.writing import write_json

_RECORDS = ("pairs", "alignments", "predictions", "variants")
_FILES = (
    *("config.yaml", "manifest.json", "model.json", "metrics.json", "features.csv", "run.txt"),
    *(LINK_SCORES, *REPORTS, *(f"{name}.jsonl" for name in _RECORDS)),
)


def write_run(
    study: Study,
    folder: Path,
    force: bool,
    open_engine: Callable[[], AbstractContextManager[Engine]],
    write_reports: Callable[[Run], None],
) -> bool:
    """Writes a run, and tells whether it did. For an up-to-date folder no engine is opened."""
    with exclusive(folder):
        stored, manifest = stored_run(study, folder, force), study.manifest()
        if stored and not force and _is_up_to_date(stored, manifest):
            return False
        with tempfile.TemporaryDirectory() as scratch, open_engine() as engine:
            draft = Path(scratch)
            try:
                sources = write_config(study.experiment.config, study.resolved, draft, folder)
                manifest = replace(manifest, sources=sources)
                run_stages(study, engine.afresh(), draft)  # its results are freed before the report
                write_json(draft / "manifest.json", manifest)
                if study.reaches("evaluate"):
                    write_reports(Run(draft))
                paths = sorted(path for path in draft.iterdir() if path.name != "manifest.json")
                files = {path.name: file_digest(path) for path in paths}
                write_json(draft / "manifest.json", replace(manifest, files=files))
            except OSError as error:
                if error.filename:
                    raise
                raise RteError(
                    f"Cannot write the run's draft in {draft.parent}: {error.strerror}. "
                    "Make room there, or set TMPDIR to another folder."
                ) from error
            replace_files(draft, folder, _replaceable(folder, stored))
    return True


def stored_run(study: Study, folder: Path, force: bool) -> Run | None:
    """Gives the run that is in the folder, if this study may take its place."""
    check_free(folder, ())
    stored = Run(folder)
    try:
        _ = stored.manifest
    except RteError as error:
        if force or not any(not path.name.startswith(".") for path in folder.glob("*")):
            return None
        if (folder / "manifest.json").is_file() and _holds_a_run(folder):
            raise
        raise RteError(
            f"{folder} holds files, but no run. Choose another folder with --out, or add --force "
            "to write a run's files beside them."
        ) from error
    if not force and not study.continues(stored):
        raise RteError(
            f"{folder} holds another experiment: its config or its corpora differ. Choose another "
            "folder with --out, or add --force to replace it."
        )
    return stored


def _is_up_to_date(stored: Run, wanted: Manifest) -> bool:
    manifest = stored.manifest
    return (manifest.stage, manifest.fingerprint) == (wanted.stage, wanted.fingerprint) and all(
        (stored.folder / name).is_file() if name in REPORTS else stored.is_intact(name)
        for name in manifest.files
    )


def _replaceable(folder: Path, stored: Run | None) -> dict[str, str | None]:
    """Gives the files that a run wrote in the folder, with their digests.

    Without a manifest, they are known by their names alone.
    """
    if stored:
        files = {
            name: each for name, each in stored.manifest.files.items() if name == Path(name).name
        }
        return {"manifest.json": stored.manifest.fingerprint, **files}
    patterns = ("aligner-*.json", "copy-of-*", "artifact-*", "frame-????????????.jsonl")
    own = [path.name for each in patterns for path in folder.glob(each)]
    return dict.fromkeys([*_FILES, *own]) if _holds_a_run(folder) else {}


def _holds_a_run(folder: Path) -> bool:
    marks = (("config.yaml", "manifest.json"), ("alignments.jsonl", "features.csv"))
    return any(all((folder / name).is_file() for name in names) for names in marks)
