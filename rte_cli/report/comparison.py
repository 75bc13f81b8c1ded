"""The tables of `rte compare`. The first system is the baseline."""

from collections.abc import Sequence
from dataclasses import replace

from rte_cli.core.labels import Label
from rte_cli.evaluation.breakdowns import check_columns, parts, present
from rte_cli.evaluation.contrast import contrast, contrasts, outcomes
from rte_cli.evaluation.measures import accuracy
from rte_cli.evaluation.shared_texts import shared_texts
from rte_cli.report import columns
from rte_cli.report.columns import TASKS
from rte_cli.report.lineup import Lineup
from rte_cli.report.table import Record, Table

_MOST_ROWS = 500  # that a summary shows whole: runs on the challenges' corpora stay below it
_FIRST_ROWS = 20


def comparison_tables(lineup: Lineup) -> dict[str, Table]:
    results = _results(lineup)
    return {
        "systems": _systems(lineup, results),
        "tasks": _tasks(lineup, results),
        "disagreements": _disagreements(lineup),
    }


def abridged(name: str, table: Table) -> Table:
    """Keeps, for a summary, the first rows of a table that is longer than anyone would read."""
    if len(table.rows) <= _MOST_ROWS:
        return table
    note = f"These are the first {_FIRST_ROWS} of {len(table.rows):,} rows. --table {name} has all."
    return replace(table, rows=table.rows[:_FIRST_ROWS], note=f"{note} {table.note}".strip())


def compared_by(lineup: Lineup, by: Sequence[str]) -> dict[str, Table]:
    """Gives a table for each of these further columns."""
    meta, results = [pair.meta for pair in lineup.key.pairs if pair.label], _results(lineup)
    check_columns(by, meta)
    return {
        column: _breakdown(results, parts(meta, column, tags=True), column, "part")
        for column in present(by, meta)
    }


def _results(lineup: Lineup) -> list[list[bool]]:
    return [
        outcomes([each.gold for each in s.predictions], [each.label for each in s.predictions])
        for s in lineup.systems
    ]


def _systems(lineup: Lineup, results: list[list[bool]]) -> Table:
    first = lineup.systems[0]
    baselines = [None, *[results[0]] * (len(results) - 1)]
    figures = contrasts(results, baselines, [shared_texts(lineup.key.pairs)] * len(results))
    rows = [
        {
            "run": number,
            "system": system.name,
            "baseline": None if system is first else first.name,
            **row,
            "leaked": system.remarks.get("leaked"),
            "unanswered": sum(p.label is Label.UNANSWERED for p in system.predictions if p.gold),
        }
        for number, (system, row) in enumerate(zip(lineup.systems, figures, strict=True), 1)
    ]
    shown = [
        columns.number("Run", "run"),
        columns.name("System", "system"),
        columns.number("Right", "correct"),
        *columns.ACCURACY,
        *columns.leaked(rows),
        *(
            [columns.number("Unanswered", "unanswered")]
            if any(r["unanswered"] for r in rows)
            else []
        ),
        *columns.TESTS,
    ]
    title = f"Comparison on {len(results[0])} pairs ({TASKS[lineup.task]})"
    if unlabelled := len(lineup.key.pairs) - len(results[0]):
        title += f", leaving out {unlabelled} with no gold label"
    return Table(title, shown, rows, columns.tests_note(rows))


def _tasks(lineup: Lineup, results: list[list[bool]]) -> Table:
    meta = [pair.meta for pair in lineup.key.pairs if pair.label]
    field = next((k for k in ("task", "category") if any(each.get(k) for each in meta)), "")
    table = _breakdown(results, parts(meta, field) if field else {}, field or "task", "task")
    return table if field else replace(table, note="The pairs name no tasks.")


def _breakdown(
    results: list[list[bool]], members: dict[str, list[int]], column: str, key: str
) -> Table:
    """Gives a row for each part and each run but the first. `key` is the rows' name for a part."""
    rows = []
    for part, indices in members.items():
        baseline, *others = [[result[index] for index in indices] for result in results]
        for number, system in enumerate(others, 2):
            figures = contrast(system, baseline)
            rows.append(
                {
                    key: part,
                    "run": number,
                    "pairs": len(indices),
                    "baseline_accuracy": accuracy(baseline)["accuracy"],
                    "accuracy": accuracy(system)["accuracy"],
                    **{name: figures[name] for name in ("delta", "both", "won", "lost", "neither")},
                }
            )
    shown = [
        columns.name(column.capitalize(), key),
        columns.number("Run", "run"),
        columns.number("Pairs", "pairs"),
        columns.number("Run 1 %", "baseline_accuracy", columns.percent),
        columns.number("Acc. %", "accuracy", columns.percent),
        columns.number("Δ", "delta", columns.points),
        *(columns.number(name.capitalize(), name) for name in ("both", "won", "lost", "neither")),
    ]
    note = "Pairs are right in both runs, in this one alone (won), in run 1 alone, or in neither."
    return Table(f"By {column}", shown, rows, note)


def _disagreements(lineup: Lineup) -> Table:
    keys = {f"run_{number}": f"Run {number}" for number in range(1, len(lineup.systems) + 1)}
    answers = zip(*(system.predictions for system in lineup.systems), strict=True)
    rows: list[Record] = [
        {
            "id": pair.id,
            "gold": given[0].gold,
            **{key: each.label for key, each in zip(keys, given, strict=True)},
            "text": pair.text,
            "hypothesis": pair.hypothesis,
        }
        for pair, given in zip(lineup.key.pairs, answers, strict=True)
        if len({each.label for each in given}) > 1
    ]
    titles = {"id": "Pair", "gold": "Gold", **keys, "hypothesis": "Hypothesis"}
    shown = [columns.name(title, key) for key, title in titles.items()]
    return Table(f"Pairs on which the runs disagree: {len(rows)}", shown, rows)
