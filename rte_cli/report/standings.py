"""Who won: a table's cells under one measure, with every two systems of a column tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean, stdev

from rte_cli.evaluation.criteria import ACCURACY, Criterion, Estimate, Scored
from rte_cli.evaluation.statistics import LEVEL, holm
from rte_cli.experiment.table import Cell
from rte_cli.report import columns
from rte_cli.report.table import Column, Record, Table

COMPARISON = ("test", "system", "other", "p_value", "p_holm", "delta", "column", "measure")
_FIGURES = ("value", "value_sd", "value_low", "value_high", "top")
_AGAINST_BASELINE = ("baseline", "delta", "p_value", "p_holm")


@dataclass(frozen=True)
class Standings:
    criterion: Criterion
    cells: Sequence[Cell]
    samples: Sequence[Sequence[Scored]]  # for each cell, those of each seed

    @cached_property
    def figures(self) -> list[Record]:
        """Holds each cell's value, whether it is among the `top`, and its test against row 1."""
        rows = [dict.fromkeys((*_FIGURES, *_AGAINST_BASELINE)) for _ in self.cells]
        for at, estimates in self._estimates.items():
            values = [each.value or 0.0 for each in estimates]
            low, high = (len(values) == 1 and estimates[0].interval()) or (None, None)
            spread = stdev(values) if len(values) > 1 else None
            rows[at].update(value=fmean(values), value_sd=spread, value_low=low, value_high=high)
        for members in self._columns:
            best = max(members, key=lambda at: self.criterion.sign * (rows[at]["value"] or 0.0))
            for at in members:
                both = (min(at, best), max(at, best))
                rows[at]["top"] = at == best or self._tests[both]["p_holm"] >= LEVEL
        first = self.cells[0].system
        tests = {both: test for both, test in self._tests.items() if test["system"] == first}
        for (_, at), test in self._corrected(tests).items():
            against = (first, 0.0 - test["delta"], test["p_value"], test["p_holm"])
            rows[at].update(zip(_AGAINST_BASELINE, against, strict=True))
        return rows

    def comparisons(self) -> list[Record]:
        """Gives every two systems of each column. Holm's correction is over that column."""
        return list(self._tests.values())

    def table(self, rows: Sequence[Record], intervals: bool, mean: bool) -> Table:
        """Gives systems by columns. `rows` describe the cells, and say where their runs are."""
        grid: dict[str, Record] = {}
        for row, figures in zip(rows, self.figures, strict=True):
            cells = grid.setdefault(row["system"], {"name": row["system"], "cells": {}})["cells"]
            cells[row["column"]] = row | figures
        for row in grid.values():
            values = [each["value"] for each in row["cells"].values()]
            row["mean"] = None if None in values else fmean(values)
        titles = dict.fromkeys(row["column"] for row in rows)
        shown = [columns.name("System", "name"), *(self._column(t, intervals) for t in titles)]
        shown += [columns.number("Mean", "mean", self.write)] if mean else []
        legend = self._legend(rows, intervals, mean)
        return Table(self.criterion.title, shown, list(grid.values()), legend)

    def write(self, value: float) -> str:
        return columns.percent(value) if self.criterion.percent else columns.coefficient(value)

    @cached_property
    def _estimates(self) -> dict[int, list[Estimate]]:
        """Holds those of each seed, for the cells in which the measure is defined."""
        found = ([Estimate(self.criterion, each) for each in seeds] for seeds in self.samples)
        return {
            at: estimates
            for at, estimates in enumerate(found)
            if estimates and all(each.value is not None for each in estimates)
        }

    @cached_property
    def _columns(self) -> list[list[int]]:
        found: dict[object, list[int]] = {}
        for at in self._estimates:
            found.setdefault(self.cells[at].setting, []).append(at)
        return list(found.values())

    @cached_property
    def _tests(self) -> dict[tuple[int, int], Record]:
        found: dict[tuple[int, int], Record] = {}
        for members in self._columns:
            found |= self._corrected({both: self._test(*both) for both in combinations(members, 2)})
        return found

    def _test(self, first: int, second: int) -> Record:
        """Tests two cells seed by seed. The largest p counts, or 1 if the seeds differ in sign."""
        ours, theirs = self._estimates[first], self._estimates[second]
        seeds = range(max(len(ours), len(theirs)))
        found = [ours[seed % len(ours)].against(theirs[seed % len(theirs)]) for seed in seeds]
        deltas, p_values = zip(*found, strict=True)
        p_value = max(p_values) if len({delta > 0 for delta in deltas}) == 1 else 1.0
        cell, other = self.cells[first], self.cells[second]
        test = (cell.setting.scored_name, cell.system, other.system, p_value, 1.0, fmean(deltas))
        return dict(zip(COMPARISON, (*test, cell.setting.column, self.criterion.key), strict=True))

    def _corrected(self, tests: dict[tuple[int, int], Record]) -> dict[tuple[int, int], Record]:
        """Adds Holm's correction over these. A run against itself, by another name, is no test."""
        runs = [cell.folders or at for at, cell in enumerate(self.cells)]
        real = [both for both in tests if runs[both[0]] != runs[both[1]]]
        adjusted = dict(zip(real, holm([tests[both]["p_value"] for both in real]), strict=True))
        return {both: test | {"p_holm": adjusted.get(both, 1.0)} for both, test in tests.items()}

    def _column(self, title: str, intervals: bool) -> Column:
        def show(row: Record) -> str:
            cell = row["cells"][title]
            if cell["value"] is None:
                return columns.DASH
            text, low, high = self.write(cell["value"]), cell["value_low"], cell["value_high"]
            if cell["value_sd"] is not None:
                text += f" ± {self.write(cell['value_sd'])}"
            elif intervals and low is not None:
                percent = self.criterion.percent
                text += f" ({columns.span(low, high) if percent else f'{low:z.2f} to {high:z.2f}'})"
            return text + "†" * _differs(cell)

        def link(row: Record) -> str:
            return f"{run}/report.html" if (run := row["cells"][title]["run"]) else ""

        return Column(title, show, bold=lambda row: bool(row["cells"][title]["top"]), link=link)

    def _legend(self, rows: Sequence[Record], intervals: bool, mean: bool) -> str:
        criterion, exact = self.criterion, self.criterion is ACCURACY
        what = "Per cent right" if exact else criterion.title + " in per cent" * criterion.percent
        test = columns.name_of_test(rows) if exact else "a paired jackknife test"
        sentences = {
            f"{what}, {columns.TASKS[self.cells[0].task]}.": True,
            "Lower is better.": criterion.sign < 0,
            "The 95% interval is in brackets.": intervals
            and any(each["value_low"] is not None for each in self.figures),
            "A figure is the mean and the standard deviation over seeds, and a difference must "
            "hold under each.": any(len(seeds) > 1 for seeds in self.samples),
            "Bold are the best in a column and all that are not significantly worse: at "
            f"p < {LEVEL} by {test}, with Holm's correction over every two systems of the "
            "column.": bool(self._tests),
            f"† marks a difference from {self.cells[0].system}, with the correction over the whole "
            "table's tests against it.": any(map(_differs, self.figures)),
            "The mean weighs all columns alike, and is not tested.": mean,
        }
        return " ".join(sentence for sentence, holds in sentences.items() if holds)


def _differs(figures: Record) -> bool:
    """Tells whether a cell differs significantly from the first row's."""
    return figures["p_holm"] is not None and bool(figures["p_holm"] < LEVEL)
