"""The table of `rte runs`."""

import logging
from pathlib import Path

from rte_cli.core.errors import RteError
from rte_cli.report import columns
from rte_cli.report.summary import corpora, tested_on
from rte_cli.report.table import Record, Table
from rte_cli.runs.format import Run

log = logging.getLogger(__name__)


def runs_table(folder: Path) -> Table:
    """The runs at any depth under a folder, by name. A damaged one is a warning."""
    rows = []
    for path in sorted(folder.rglob("manifest.json")):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            try:
                rows.append(_row(Run(path.parent)))
            except RteError as error:
                log.warning("%s", error)
    names = ("run", "stage", "train", "test", "labels")
    shown = [
        *(columns.name(key.capitalize(), key) for key in names),
        *columns.ACCURACY,
        *columns.leaked(rows),
    ]
    return Table(f"Runs under {folder}", shown, rows)


def _row(run: Run) -> Record:
    manifest = run.manifest
    metrics = run.metrics if run.reached("evaluate") else {}
    low, high = metrics.get("interval") or (None, None)
    return {
        "run": str(run.folder),
        "name": manifest.name,
        "stage": manifest.stage,
        "train": corpora(manifest, "train") or None,
        "test": tested_on(manifest) or None,
        "labels": manifest.labels,
        **{key: metrics.get(key) for key in ("accuracy", "pairs", "leaked")},
        "accuracy_low": low,
        "accuracy_high": high,
    }
