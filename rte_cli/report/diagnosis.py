"""The tables that say where a system fails: on which parts of a corpus, and under which changes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rte_cli.decide.backoff import BACK_OFF
from rte_cli.decide.overrides import FILTER, FINDINGS
from rte_cli.evaluation.breakdowns import BREAKDOWNS, UNSTATED
from rte_cli.report import columns
from rte_cli.report.table import Table

_MOST_PARTS = 50
_LARGEST_PARTS = 20
_RULES = {
    **{each.name: each.title for each in FINDINGS.values()},
    **dict.fromkeys([UNSTATED, BACK_OFF], "no rule"),
}


def part_title(column: str, value: str) -> str:
    """Gives what a reader is told for a value that the toolkit has made up, as "(none)"."""
    if column != "decided by":
        return "not given" if value == UNSTATED else value
    if value.startswith(FILTER):
        return f"the rule on {value.removeprefix(FILTER)}"
    return _RULES.get(value, value)


def breakdown_tables(metrics: Mapping[str, Any]) -> list[Table]:
    note = "The intervals resample by text." if metrics.get("texts") else ""
    return [_breakdown(key, parts, note) for key, parts in metrics["breakdowns"].items()]


def agreement_tables(metrics: Mapping[str, Any]) -> list[Table]:
    """Gives the accuracy by how far the raters agree, where the corpus has their votes."""
    parts = metrics.get("votes", {}).get("by_agreement")
    note = "Agreement is the share of a pair's votes that its commonest label has."
    return [_breakdown("agreement of the raters", parts, note)] if parts else []


def _breakdown(column: str, parts: Mapping[str, Any], note: str) -> Table:
    name = BREAKDOWNS.get(column, column)
    rows = [{"part": part_title(column, part), **row} for part, row in parts.items()]
    shown = [
        columns.name(name.capitalize(), "part"),
        columns.number("Pairs", "pairs"),
        columns.number("Acc. %", "accuracy", columns.percent),
        columns.number("95% CI", "interval", lambda ends: columns.span(*ends)),
        columns.number("Majority %", "majority_baseline", columns.percent),
    ]
    if any(row.get("matthews_correlation") is not None for row in rows):
        shown.append(columns.number("Matthews", "matthews_correlation", columns.coefficient))
    return shortened(Table(f"By {name}", shown, rows, note))


def shortened(table: Table) -> Table:
    """Keeps the largest parts of a breakdown that has more than anyone would read."""
    sizes = {row["part"]: row["pairs"] for row in table.rows}
    if len(sizes) <= _MOST_PARTS:
        return table
    kept = sorted(sizes, key=lambda part: -sizes[part])[:_LARGEST_PARTS]
    note = (
        f"These are the {len(kept)} commonest of {len(sizes)} values. "
        f"metrics.json and --json have them all. {table.note}"
    )
    return replace(
        table, rows=[row for row in table.rows if row["part"] in kept], note=note.strip()
    )


def failure_tables(metrics: Mapping[str, Any]) -> list[Table]:
    """Gives the failure rates of a perturbed corpus, and some examples."""
    return [table for table in (rate_table(metrics), example_table(metrics)) if table.rows]


def rate_table(metrics: Mapping[str, Any]) -> Table:
    rows = [{"kind": kind, **row} for kind, row in metrics.get("perturbations", {}).items()]
    shown = [
        columns.name("Perturbation", "kind"),
        *(columns.number(key.capitalize(), key) for key in ("pairs", "tested", "failed")),
        columns.number("Failure %", "failure_rate", columns.percent),
    ]
    note = "A pair is tested if the system had its original right."
    return Table("Failures under perturbation", shown, rows, note)


def example_table(metrics: Mapping[str, Any]) -> Table:
    rates = rate_table(metrics).rows
    rows = [{"kind": row["kind"], **each} for row in rates for each in row["examples"]]
    titles = {"id": "Pair", "label": "Predicted", "change": "Change", "hypothesis": "Hypothesis"}
    return Table("Examples of failures", [columns.name(t, key) for key, t in titles.items()], rows)
