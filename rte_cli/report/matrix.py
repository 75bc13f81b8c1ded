"""The outcome of `rte table`: systems by corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, ClassVar

from rte_cli.evaluation.breakdowns import parts, present
from rte_cli.evaluation.criteria import ACCURACY, Criterion, Scored
from rte_cli.evaluation.disagreement import task_votes
from rte_cli.evaluation.measures import measure
from rte_cli.experiment.command import SCRIPT, Command
from rte_cli.experiment.design import Design
from rte_cli.experiment.table import Cell
from rte_cli.report import columns
from rte_cli.report.diagnosis import part_title, shortened
from rte_cli.report.matrix_plots import Plot, plots
from rte_cli.report.page import render
from rte_cli.report.standings import COMPARISON, Standings
from rte_cli.report.table import Column, Record, Table, markdown_sections, markdown_text
from rte_cli.resources.folders import from_here
from rte_cli.runs.format import Run
from rte_cli.runs.tally import failures

if TYPE_CHECKING:
    from pandas import DataFrame

_FIGURES = (
    *("accuracy", "accuracy_sd", "accuracy_low", "accuracy_high", "macro_f1", "pairs", "texts"),
    *("baseline", "delta", "p_value", "p_holm", "leaked", "only_label", "run"),
    *("unanswered", "unlabelled", "other_language", "note", "model"),
)


@dataclass(frozen=True)
class Matrix:
    FILES: ClassVar = (
        "table.csv",
        "table.md",
        "table.tex",
        "comparisons.csv",
        "report.html",
        SCRIPT,
    )

    folder: Path
    cells: Sequence[Cell]
    design: Design
    command: Command
    criteria: Sequence[Criterion] = field(default_factory=lambda: [ACCURACY])
    intervals: bool = False
    mean: bool = False

    @cached_property
    def rows(self) -> list[Record]:
        """Holds one for each cell. Its `value` and its tests are those of the first measure."""
        rows = []
        for at, (cell, metrics) in enumerate(zip(self.cells, self._metrics, strict=True)):
            row = _describe(cell) | dict.fromkeys(_FIGURES) | {"note": cell.note or None}
            row |= _figures(cell, metrics, self.folder) if metrics else {}
            row |= {"measure": self.criteria[0].key} | self._standings[0].figures[at]
            rows.append(row | {s.criterion.key: s.figures[at]["value"] for s in self._standings})
        return rows

    def to_frame(self) -> "DataFrame":
        return Table("", (), self.rows).to_frame()

    def comparisons(self) -> "DataFrame":
        """Gives the rows of comparisons.csv: every two systems of each column."""
        return self._comparisons().to_frame().reindex(columns=COMPARISON)

    def tables(self) -> list[Table]:
        """Gives the matrix of each measure, and then the breakdowns."""
        borrowed = {
            f" {row['corpus']} is trained on {row['train']}.": None
            for cell, row in zip(self.cells, self.rows, strict=True)
            if cell.setting.borrowed and row["train"] and row["run"]
        }
        matrices = [each.table(self.rows, self.intervals, self.mean) for each in self._standings]
        titles = dict.fromkeys(row["column"] for row in self.rows)
        return [
            *(replace(each, note=each.note + "".join(borrowed)) for each in matrices),
            *(self._breakdown(title, key) for title in titles for key in self._columns_of(title)),
        ]

    def notes(self) -> list[str]:
        """Gives why a cell is empty, and what a reader must know before quoting one."""
        found: dict[str, dict[str, dict[str, None]]] = {}  # remark, then place, then system
        remarks = [
            (row, self._remarks(cell, row, metrics[0] if metrics else {}))
            for cell, row, metrics in zip(self.cells, self.rows, self._metrics, strict=True)
        ]
        for row, own in remarks:
            alike = [
                theirs
                for other, theirs in remarks
                if (other["corpus"], other["system"]) == (row["corpus"], row["system"])
            ]
            for remark in filter(None, own):
                # A corpus may have several columns, and a remark be true of only some.
                place = row["corpus" if all(remark in each for each in alike) else "column"]
                found.setdefault(remark, {}).setdefault(place, {})[row["system"]] = None
        everyone = {row["system"] for row in self.rows}
        return [
            ", ".join(
                f"{corpus} ({'all systems' if set(systems) == everyone else ', '.join(systems)})"
                for corpus, systems in corpora.items()
            )
            + f": {remark}"
            for remark, corpora in found.items()
        ]

    def models(self) -> list[str]:
        """Gives a sentence for each system with a checkpoint, which names it and its commit."""
        named = (f"{row['system']} uses {row['model']}." for row in self.rows if row["model"])
        return list(dict.fromkeys(named))

    def files(self) -> dict[str, str]:
        tables, notes, drawn = self.tables(), self.notes(), self._plots()
        page = render(
            "table.html",
            tables=tables,
            notes=notes,
            plots=drawn,
            comparisons=self._comparisons(),
            models=self.models(),
            command=self.command.line(self.cells, self.folder),
        )
        notes += self.models()
        markdown = markdown_sections(tables) + "".join(f"\n{markdown_text(n)}\n" for n in notes)
        latex = "\n\\bigskip\n\n".join(
            f"{_comments(each.title)}{each.to_latex()}{_comments(each.note)}" for each in tables
        )
        return {
            "table.csv": Table("", (), self.rows).to_csv(),
            "table.md": markdown,
            "table.tex": latex + _comments(*notes),
            "comparisons.csv": self._comparisons().to_csv(COMPARISON),
            "report.html": page,
            **{each.file_name: each.to_latex() for each in drawn},
            **self.command.files(self.cells, self.folder),
        }

    @cached_property
    def _standings(self) -> list[Standings]:
        return [Standings(each, self.cells, self._samples) for each in self.criteria]

    @cached_property
    def _samples(self) -> list[list[Scored]]:
        """Holds for each cell those of each seed."""
        found = []
        for cell in self.cells:
            runs = [cell.answers] if cell.answers else [Run(f).predictions for f in cell.folders]
            scored = [study.experiment.scored for study in cell.studies] or [list(cell.pairs)]
            samples = (
                Scored(run, pairs, votes, cell.task, self.design.grading)
                for run, pairs in zip(runs, scored, strict=False)  # an empty cell has no runs
                for votes in [task_votes(pairs, cell.task, cell.label_map)]
            )
            found.append(list(samples))
        return found

    @cached_property
    def _metrics(self) -> list[list[Mapping[str, Any]]]:
        """Holds for each cell those of each seed."""
        return [
            [measure(c.answers, c.task, pairs=c.pairs, label_map=c.label_map) | dict(c.remarks)]
            if c.answers
            else [Run(each).metrics for each in c.folders]
            for c in self.cells
        ]

    def _remarks(self, cell: Cell, row: Record, metrics: Mapping[str, Any]) -> list[Any]:
        unfit = (study.experiment.unfit for study in cell.studies)
        undefined = (each for each in self.criteria if metrics and row[each.key] is None)
        return [
            row["note"],
            *(f"it runs untrained. {cause}" for cause in unfit if cause),
            *(
                f"{each.title} is undefined here." if row["pairs"] else "no pair has a gold label."
                for each in undefined
            ),
            row["leaked"] and f"{row['leaked']} test pairs also occur in training.",
            row["unanswered"] and f"{row['unanswered']} pairs are unanswered, and so wrong.",
            "" if row["unanswered"] else failures(metrics.get("language_model", {})),
            row["pairs"] and row["unlabelled"] and f"{row['unlabelled']} pairs have no gold label.",
            row["other_language"]
            and f"{row['other_language']} pairs seem to be in another language.",
            row["texts"]
            and ACCURACY in self.criteria
            and f"intervals and tests resample the {row['texts']} texts.",
            row["only_label"] and f"every pair gets the label {row['only_label']}.",
        ]

    def _plots(self) -> list[Plot]:
        return plots(self.rows, self.criteria[0], any(c.setting.size for c in self.cells))

    def _comparisons(self) -> Table:
        rows = [row for each in self._standings for row in each.comparisons()]
        percent = {each.key: each.percent for each in self.criteria}

        def delta(row: Record) -> str:
            return (columns.points if percent[row["measure"]] else "{:+z.3f}".format)(row["delta"])

        shown = [
            *(columns.name(key.capitalize(), key) for key in ("column", "system", "other")),
            *([columns.name("Measure", "measure")] if len(self.criteria) > 1 else []),
            Column("Δ", delta),
            columns.number("p", "p_value", columns.probability),
            columns.number("Holm", "p_holm", columns.probability),
        ]
        return Table("Every two systems", shown, rows, "Δ is the system less the other.")

    def _columns_of(self, title: str) -> list[str]:
        pairs = max((cell.pairs for cell in self.cells if cell.setting.column == title), key=len)
        return present(self.design.by, [pair.meta for pair in pairs])

    def _breakdown(self, title: str, key: str) -> Table:
        found: dict[str, Record] = {}
        systems = []
        for cell, samples in zip(self.cells, self._samples, strict=True):
            if cell.setting.column == title and (runs := [each.predictions for each in samples]):
                systems.append(cell.system)
                for part, members in parts([p.meta for p in cell.pairs], key, tags=True).items():
                    if right := [
                        r[i].label == r[i].gold for r in runs for i in members if r[i].gold
                    ]:
                        start = {
                            "part": part_title(key, part),
                            "pairs": len(right) // len(runs),
                            "accuracy": {},
                        }
                        found.setdefault(part, start)["accuracy"][cell.system] = fmean(right)
        shown = [
            columns.name(key, "part"),
            columns.number("Pairs", "pairs"),
            *map(_part_column, systems),
        ]
        note = "Per cent right. The best in a row is bold, with no test."
        return shortened(Table(f"{title} by {key}", shown, list(found.values()), note))


def _describe(cell: Cell) -> Record:
    setting, experiment = cell.setting, cell.studies[0].experiment if cell.studies else None
    trained = [corpus.name for corpus in experiment.train_corpora] if experiment else setting.train
    return {
        "system": cell.system,
        "train": None if cell.answers else " + ".join(map(from_here, trained)) or None,
        "test": setting.test and from_here(setting.test),
        "column": setting.column,
        "corpus": setting.title,
        "training_pairs": len(experiment.train) if experiment else None,
        "labels": cell.task.value,
        "seeds": len(cell.studies) or None,
    }


def _figures(cell: Cell, metrics: Sequence[Mapping[str, Any]], folder: Path) -> Record:
    """Gives a cell's figures.

    Several seeds have a standard deviation in place of an interval, and their worst cautions.
    """
    found: Record = {key: metrics[0].get(key) for key in ("pairs", "texts")}
    for key in ("leaked", "only_label", "unanswered", "unlabelled", "other_language"):
        found[key] = max((m[key] for m in metrics if m.get(key) is not None), default=None)
    found["run"] = cell.folders[0].relative_to(folder).as_posix() if cell.folders else None
    models = Run(cell.folders[0]).manifest.models if cell.folders else cell.models
    found["model"] = " and ".join(models) or None
    if found["pairs"]:
        found |= {key: fmean(each[key] for each in metrics) for key in ("accuracy", "macro_f1")}
        if len(metrics) > 1:
            found["accuracy_sd"] = stdev(each["accuracy"] for each in metrics)
        else:
            found["accuracy_low"], found["accuracy_high"] = metrics[0]["interval"]
    return found


def _part_column(system: str) -> Column:
    return Column(
        system,
        lambda row: columns.percent(row["accuracy"][system]),
        bold=lambda row: row["accuracy"][system] == max(row["accuracy"].values()),
    )


def _comments(*sentences: str) -> str:
    return "".join(f"% {' '.join(each.split())}\n" for each in sentences if each)
