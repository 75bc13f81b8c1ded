"""The outcome of `rte corpus audit`: its headline, its files and its DataFrames."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rte_cli.audit.page import Page
from rte_cli.audit.pool import Pool
from rte_cli.core.errors import RteError, suggest
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.writing import as_frame, as_jsonl
from rte_cli.evaluation.statistics import LEVEL
from rte_cli.report import columns
from rte_cli.report.page import render
from rte_cli.report.summary import Figure
from rte_cli.report.table import Record

if TYPE_CHECKING:
    from pandas import DataFrame

_COPY = ("kind", "ids", "corpora", "labels", "conflict", "similarity")
_FRAMES = {  # with their first columns, which an empty one has too
    "cues": ("word", "label", "count", "pairs", "share", "expected", "p_value", "p_holm"),
    "lengths": ("measure", "label", "mean", "quartiles", "auc", "p_value", "p_holm"),
    **dict.fromkeys(("duplicates", "leaks", "conflicts"), _COPY),
    "suspects": ("ids", "label", "suggested", "margin", "probabilities", "text", "hypothesis"),
    "hard": ("id", "text", "hypothesis", "label"),
}


@dataclass(frozen=True)
class Audit:
    FILES: ClassVar = ("audit.json", "report.html", "hard.jsonl")

    folder: Path
    findings: Record = field(repr=False)  # as in audit.json
    pool: Pool = field(repr=False)
    hard: Corpus | None = field(repr=False)

    def to_frame(self, part: str = "suspects") -> "DataFrame":
        """Gives one of the lists. `hard` can be given to `run` or `table` as a test set."""
        import pandas

        if part not in _FRAMES:
            raise RteError(f"An audit has no list '{part}'. {suggest(part, _FRAMES)}")
        if part == "hard" and self.hard and self.hard.pairs:
            return as_frame(self.hard)
        rows = [] if part == "hard" else list(map(self._with_texts, self.findings[part]))
        return pandas.DataFrame(rows) if rows else pandas.DataFrame(columns=_FRAMES[part])

    def files(self) -> dict[str, str]:
        parts = {"audit": self, "page": Page(self.findings, self.pool), "columns": columns}
        page = render("audit.html", found=self.findings, **parts)
        files = {"audit.json": json.dumps(self.findings, ensure_ascii=False, indent=1) + "\n"}
        hard = {"hard.jsonl": as_jsonl(self.hard).decode()} if self.hard and self.hard.pairs else {}
        return files | {"report.html": page} | hard

    def headline(self) -> list[Figure]:
        findings, figures = self.findings, []
        if blind := findings["hypothesis_only"]:
            remarks = [
                f"95% CI {columns.span(*blind['interval'])}",
                f"majority {columns.percent(blind['majority_baseline'])}%",
                f"p {columns.probability(blind['p_value'])}",
            ]
            figures.append(
                Figure("Hypothesis only", f"{columns.percent(blind['accuracy'])}%", remarks)
            )
        first = dict.fromkeys(row["word"] for row in findings["cues"])
        figures.append(Figure("Cues", f"{len(findings['cues']):,}", list(first)[:5]))
        for key in ("duplicates", "leaks")[: len(findings["corpora"])]:
            near = [row["conflict"] for row in findings[key] if row["kind"] == "near"]
            remarks = [f"{len(findings[key]) - len(near):,} exact", f"{near.count(False):,} near"]
            remarks += [f"{sum(near):,} near with another label"] if any(near) else []
            figures.append(Figure(key.capitalize(), f"{len(findings[key]):,}", remarks))
        figures.append(
            Figure("Conflicts", f"{len(findings['conflicts']):,}", ["copies whose labels differ"])
        )
        if flips := findings["flip_test"]:
            share = f"{flips['found']:,} of {flips['flipped']:,}"
            remark = f"{findings['system']['name']} finds {share} flipped labels"
            remark += f", and chance {flips['by_chance']:,.0f}"
            figures.append(Figure("Doubtful labels", f"{len(findings['suspects']):,}", [remark]))
            figures.append(Figure("Hard pairs", f"{findings['hard']['pairs']:,}", ["hard.jsonl"]))
        if (alpha := (findings["agreement"] or {}).get("krippendorff_alpha")) is not None:
            figures.append(
                Figure("Agreement", columns.coefficient(alpha), ["Krippendorff's alpha"])
            )
        return figures

    def cautions(self) -> list[str]:
        blind, system = self.findings["hypothesis_only"], self.findings["system"]
        if not blind:
            return [
                "No system was trained, since that takes several pairs with each of two labels."
            ]
        return [
            f"{name} is not significantly better than always giving the commonest label, so {what}."
            for name, figures, what in (
                ("The hypothesis-only model", blind, "the hard subset is no harder than the rest"),
                (system["name"], system, "its doubts mean little. Choose another with --system"),
            )
            if figures["p_value"] >= LEVEL or figures["accuracy"] < figures["majority_baseline"]
        ]

    def _with_texts(self, row: Record) -> Record:
        pair = self.pool.by_id[row["ids"][0]] if "ids" in row else None
        return row | {"text": pair.text, "hypothesis": pair.hypothesis} if pair else row
