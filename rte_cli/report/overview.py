"""The outcome of `rte ablations`: one table and one page over the ablations of several systems."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rte_cli.evaluation.statistics import LEVEL
from rte_cli.report import columns, plots, summary
from rte_cli.report.ablation import ablation_table
from rte_cli.report.page import render
from rte_cli.report.table import Column, Record, Table, markdown_sections, markdown_text
from rte_cli.runs.format import Run

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Overview:
    FILES: ClassVar = ("table.csv", "table.md", "table.tex", "report.html")

    folder: Path
    runs: Sequence[Run]
    skipped: Mapping[str, str]  # for each config that cannot run, why not

    def table(self) -> Table:
        """Gives a row for each system, with the change that costs it most."""
        name = columns.name("System", "system")
        shown = [
            replace(name, link=lambda row: f"{row['run']}/report.html"),
            columns.name("Test", "test"),
            *columns.ACCURACY,
            Column("Significant", lambda row: f"{row['significant']} of {row['variants']}"),
            columns.name("Worst variant", "worst"),
            columns.number("Δ", "delta", columns.points),
            columns.number("Holm", "p_holm", columns.probability),
        ]
        note = (
            f"A variant is significant if it differs from its baseline at p < {LEVEL}, with Holm's "
            "correction within each system's own ablation. Δ is in points of accuracy."
        )
        return Table("Ablations", shown, list(map(self._row, self.runs, self._ablations)), note)

    def notes(self) -> list[str]:
        return [f"{config} is skipped. {cause}" for config, cause in self.skipped.items()]

    def to_frame(self) -> "DataFrame":
        """Gives the rows of table.csv: each variant of each system."""
        return self._variants().to_frame()

    def files(self) -> dict[str, str]:
        table, notes = self.table(), self.notes()
        markdown = markdown_sections([table, *self._ablations])
        markdown += "".join(f"\n{markdown_text(each)}\n" for each in notes)
        parts = zip(self.runs, self._ablations, strict=True)
        values = {"table": table, "notes": notes, "parts": parts}
        page = render("overview.html", **values, plots=plots, summary=summary)
        contents = (self._variants().to_csv(), markdown, table.to_latex(), page)
        return dict(zip(self.FILES, contents, strict=True))

    @cached_property
    def _ablations(self) -> list[Table]:
        return [replace(ablation_table(run), title=run.manifest.name) for run in self.runs]

    def _variants(self) -> Table:
        both = zip(self.runs, self._ablations, strict=True)
        rows = [self._describe(run) | row for run, table in both for row in table.rows]
        keys = dict.fromkeys(key for row in rows for key in row)
        return Table("", (), [keys | row for row in rows])

    def _describe(self, run: Run) -> Record:
        manifest, way = run.manifest, Path(os.path.relpath(run.folder, self.folder))
        return {"system": manifest.name, "test": summary.tested_on(manifest), "run": way.as_posix()}

    def _row(self, run: Run, ablation: Table) -> Record:
        tested = [row for row in ablation.rows if row["baseline"] and row["delta"] is not None]
        worst = min(tested, key=lambda row: row["delta"], default={})
        return {
            **self._describe(run),
            **ablation.rows[0],
            "variants": len(tested),
            "significant": sum(row["p_holm"] < LEVEL for row in tested),
            "worst": worst.get("variant"),
            **{key: worst.get(key) for key in ("delta", "p_holm")},
        }
