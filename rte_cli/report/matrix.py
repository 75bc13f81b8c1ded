"""The outcome of `rte table`: systems by corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, ClassVar

from rte_cli.core.decision import Prediction
from rte_cli.evaluation.breakdowns import parts, present
from rte_cli.evaluation.contrast import contrast
from rte_cli.evaluation.graded import Grading
from rte_cli.evaluation.measures import measure
from rte_cli.evaluation.shared_texts import Texts, shared_texts
from rte_cli.evaluation.statistics import LEVEL, holm
from rte_cli.experiment.table import Cell
from rte_cli.report import columns, matrix_plots
from rte_cli.report.diagnosis import shortened
from rte_cli.report.page import render
from rte_cli.report.summary import TASKS
from rte_cli.report.table import Column, Record, Table, markdown_sections, markdown_text
from rte_cli.runs.format import Run
from rte_cli.runs.tally import failures

if TYPE_CHECKING:
    from pandas import DataFrame

_FIGURES = (
    *("accuracy", "accuracy_sd", "accuracy_low", "accuracy_high", "macro_f1", "pairs", "texts"),
    *("baseline", "delta", "p_value", "p_holm", "leaked", "only_label", "run"),
    *("unanswered", "unlabelled", "other_language"),
)


@dataclass(frozen=True)
class Matrix:
    FILES: ClassVar = ("table.csv", "table.md", "table.tex", "report.html")

    folder: Path
    cells: Sequence[Cell]
    by: Sequence[str] = ()
    grading: Grading | None = None

    @cached_property
    def rows(self) -> list[Record]:
        """One for each cell. Holm's correction is over all the comparisons in the table."""
        first = self.cells[0].system
        filled = zip(self.cells, self._predictions, strict=True)
        baselines = {cell.setting: runs for cell, runs in filled if cell.system == first and runs}
        rows: list[Record] = []
        for cell, runs, metrics in zip(self.cells, self._predictions, self._metrics, strict=True):
            row = _describe(cell) | dict.fromkeys(_FIGURES) | {"note": cell.note or None}
            if runs:
                row |= _figures(cell, metrics, self.folder)
                if cell.system != first and row["pairs"] and cell.setting in baselines:
                    texts = shared_texts(cell.pairs)
                    row |= {"baseline": first} | _difference(runs, baselines[cell.setting], texts)
            rows.append(row)
        own = {row["run"] for row in rows if row["system"] == first} - {None}
        for row in (each for each in rows if each["baseline"] and each["run"] in own):
            row["p_holm"] = 1.0  # the baseline under another name, which is no test
        tested = [row for row in rows if row["baseline"] and row["run"] not in own]
        for row, adjusted in zip(tested, holm([row["p_value"] for row in tested]), strict=True):
            row["p_holm"] = adjusted
        return rows

    def to_frame(self) -> "DataFrame":
        return Table("", (), self.rows).to_frame()

    def tables(self) -> list[Table]:
        """The matrix, and then the breakdowns."""
        grid: dict[str, Record] = {}
        for row in self.rows:
            grid.setdefault(row["system"], {"name": row["system"], "cells": {}})
            grid[row["system"]]["cells"][row["column"]] = row
        titles = list(dict.fromkeys(row["column"] for row in self.rows))
        shown = [_column(title, [r for r in self.rows if r["column"] == title]) for title in titles]
        matrix = Table(
            "Accuracy",
            [columns.name("System", "name"), *shown],
            list(grid.values()),
            self._legend(),
        )
        return [
            matrix,
            *(self._breakdown(title, key) for title in titles for key in self._columns_of(title)),
        ]

    def notes(self) -> list[str]:
        """Why a cell is empty, and what a reader must know before quoting one."""
        found: dict[str, dict[str, dict[str, None]]] = {}  # remark, then corpus, then system
        for cell, row, metrics in zip(self.cells, self.rows, self._metrics, strict=True):
            usage = metrics[0].get("language_model", {}) if metrics else {}
            remarks = [
                row["note"],
                *(
                    f"it runs untrained. {e.unfit}"
                    for s in cell.studies
                    if (e := s.experiment).unfit
                ),
                row["pairs"] == 0 and "no pair has a gold label.",
                row["leaked"] and f"{row['leaked']} test pairs also occur in training.",
                row["unanswered"] and f"{row['unanswered']} pairs are unanswered, and so wrong.",
                "" if row["unanswered"] else failures(usage),
                row["pairs"]
                and row["unlabelled"]
                and f"{row['unlabelled']} pairs have no gold label.",
                row["other_language"]
                and f"{row['other_language']} pairs seem to be in another language.",
                row["texts"] and f"intervals and tests resample the {row['texts']} texts.",
                row["only_label"] and f"every pair gets the label {row['only_label']}.",
            ]
            for remark in filter(None, remarks):
                found.setdefault(remark, {}).setdefault(row["corpus"], {})[row["system"]] = None
        everyone = {row["system"] for row in self.rows}
        return [
            ", ".join(
                f"{corpus} ({'all systems' if set(systems) == everyone else ', '.join(systems)})"
                for corpus, systems in corpora.items()
            )
            + f": {remark}"
            for remark, corpora in found.items()
        ]

    def files(self) -> dict[str, str]:
        tables, notes = self.tables(), self.notes()
        curves = any(cell.setting.size for cell in self.cells)
        plot = matrix_plots.learning_curves if curves else matrix_plots.intervals
        page = render("table.html", tables=tables, notes=notes, plots=plot(self.rows))
        markdown = markdown_sections(tables) + "".join(
            f"\n{markdown_text(each)}\n" for each in notes
        )
        comments = "".join(f"% {' '.join(each.split())}\n" for each in (tables[0].note, *notes))
        titled = (f"% {' '.join(each.title.split())}\n{each.to_latex()}" for each in tables)
        latex = "\n\\bigskip\n\n".join(titled) + comments
        return dict(
            zip(self.FILES, (Table("", (), self.rows).to_csv(), markdown, latex, page), strict=True)
        )

    @cached_property
    def _predictions(self) -> list[list[Sequence[Prediction]]]:
        """For each cell, those of each seed."""
        return [
            [cell.answers] if cell.answers else [Run(each).predictions for each in cell.folders]
            for cell in self.cells
        ]

    @cached_property
    def _metrics(self) -> list[list[Mapping[str, Any]]]:
        """For each cell, those of each seed."""
        return [
            [
                {
                    **measure(cell.answers, cell.task, pairs=cell.pairs, grading=self.grading),
                    **cell.remarks,
                }
            ]
            if cell.answers
            else [Run(each).metrics for each in cell.folders]
            for cell in self.cells
        ]

    def _legend(self) -> str:
        text = f"Per cent right, {TASKS[self.cells[0].task]}. The best in a column is bold."
        if any(len(cell.folders) > 1 for cell in self.cells):
            text += (
                " A figure is the mean and the standard deviation over seeds, and a difference "
                "must hold under each."
            )
        if any(row["baseline"] for row in self.rows):
            text += (
                f" † marks a difference from {self.cells[0].system} at p < {LEVEL} by "
                f"{columns.name_of_test(self.rows)}, with Holm's correction over the whole table."
            )
        trained = {
            f" {row['corpus']} is trained on {row['train']}.": None
            for cell, row in zip(self.cells, self.rows, strict=True)
            if cell.setting.borrowed and row["train"] and row["run"]
        }
        return text + "".join(trained)

    def _columns_of(self, title: str) -> list[str]:
        cells = (c for c, row in zip(self.cells, self.rows, strict=True) if row["column"] == title)
        return present(
            self.by, [pair.meta for pair in max((cell.pairs for cell in cells), key=len)]
        )

    def _breakdown(self, title: str, key: str) -> Table:
        found: dict[str, Record] = {}
        systems = []
        for cell, row, runs in zip(self.cells, self.rows, self._predictions, strict=True):
            if row["column"] == title and runs:
                systems.append(cell.system)
                for part, members in parts([p.meta for p in cell.pairs], key, tags=True).items():
                    if right := [
                        r[i].label == r[i].gold for r in runs for i in members if r[i].gold
                    ]:
                        start = {"part": part, "pairs": len(right) // len(runs), "accuracy": {}}
                        found.setdefault(part, start)["accuracy"][cell.system] = fmean(right)
        shown = [
            columns.name(key, "part"),
            columns.number("Pairs", "pairs"),
            *map(_part_column, systems),
        ]
        return shortened(Table(f"{title} by {key}", shown, list(found.values())))


def _describe(cell: Cell) -> Record:
    setting, experiment = cell.setting, cell.studies[0].experiment if cell.studies else None
    trained = [corpus.name for corpus in experiment.train_corpora] if experiment else setting.train
    return {
        "system": cell.system,
        "train": None if cell.answers else " + ".join(trained) or None,
        "test": setting.test,
        "column": f"{setting.title}, {setting.size} pairs" if setting.size else setting.title,
        "corpus": setting.title,
        "training_pairs": len(experiment.train) if experiment else None,
        "labels": cell.task.value,
        "seeds": len(cell.studies) or None,
    }


def _figures(cell: Cell, metrics: Sequence[Mapping[str, Any]], folder: Path) -> Record:
    """Several seeds have a standard deviation in place of an interval, and their worst cautions."""
    found: Record = {key: metrics[0].get(key) for key in ("pairs", "texts")}
    for key in ("leaked", "only_label", "unanswered", "unlabelled", "other_language"):
        found[key] = max((m[key] for m in metrics if m.get(key) is not None), default=None)
    found["run"] = cell.folders[0].relative_to(folder).as_posix() if cell.folders else None
    if found["pairs"]:
        found |= {key: fmean(each[key] for each in metrics) for key in ("accuracy", "macro_f1")}
        if len(metrics) > 1:
            found["accuracy_sd"] = stdev(each["accuracy"] for each in metrics)
        else:
            found["accuracy_low"], found["accuracy_high"] = metrics[0]["interval"]
    return found


def _difference(
    runs: Sequence[Sequence[Prediction]], baselines: Sequence[Sequence[Prediction]], texts: Texts
) -> Record:
    """Seeds are compared one to one, and the largest p counts; 1 where they disagree in sign."""
    found: list[dict[str, Any]] = []
    for seed in range(max(len(runs), len(baselines))):
        both = (runs[seed % len(runs)], baselines[seed % len(baselines)])
        ours, theirs = ([p.label == p.gold for p in each if p.gold] for each in both)
        found.append(contrast(ours, theirs, texts))
    agree = len({each["delta"] > 0 for each in found}) == 1
    p_value = max(each["p_value"] for each in found) if agree else 1.0
    return {"delta": fmean(each["delta"] for each in found), "p_value": p_value}


def _column(title: str, cells: Sequence[Record]) -> Column:
    best = max((cell["accuracy"] or 0.0 for cell in cells), default=0.0)

    def figure(row: Record, key: str) -> Any:
        return row["cells"].get(title, {}).get(key)

    def show(row: Record) -> str:
        accuracy, spread, p_holm = (
            figure(row, key) for key in ("accuracy", "accuracy_sd", "p_holm")
        )
        if accuracy is None:
            return columns.DASH
        text = columns.percent(accuracy) + (
            "" if spread is None else f" ± {columns.percent(spread)}"
        )
        return text + "†" * (p_holm is not None and p_holm < LEVEL)

    return Column(
        title,
        show,
        bold=lambda row: figure(row, "accuracy") == best,
        link=lambda row: f"{figure(row, 'run')}/report.html" if figure(row, "run") else "",
    )


def _part_column(system: str) -> Column:
    return Column(
        system,
        lambda row: columns.percent(row["accuracy"][system]),
        bold=lambda row: row["accuracy"][system] == max(row["accuracy"].values()),
    )
