"""The outcome of `rte tune`."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from rte_cli.config.yaml_file import to_yaml
from rte_cli.core.labels import Label
from rte_cli.corpus.selection import absolute_name
from rte_cli.evaluation.contrast import outcomes
from rte_cli.evaluation.measures import accuracy
from rte_cli.evaluation.shared_texts import shared_texts
from rte_cli.experiment.tuning import Selection
from rte_cli.report import columns
from rte_cli.report.table import Table, markdown_sections
from rte_cli.runs.stored_config import leading_from

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class TuningReport:
    FILES: ClassVar = ("best.yaml", "tuning.csv", "tuning.json", "tuning.md")

    folder: Path
    tuning: Selection

    @cached_property
    def metrics(self) -> dict[str, Any]:
        """Gives the winner, its own accuracy and the nested estimate."""
        tuning = self.tuning
        own, nested = map(self._accuracy, (tuning.labels[tuning.best], tuning.nested))
        return {"best": tuning.best, "chosen": tuning.chosen, "own": own, "nested": nested}

    def to_frame(self) -> "DataFrame":
        return self.tables()[0].to_frame()

    def tables(self) -> list[Table]:
        chosen, best = Counter(self.tuning.chosen), self.tuning.best
        rows = [
            {"candidate": name, **self._accuracy(labels), "folds_won": chosen[name]}
            for name, labels in self.tuning.labels.items()
        ]
        rows.sort(key=lambda row: -row["accuracy"])
        shown = [columns.name("Candidate", "candidate"), *columns.ACCURACY]
        estimates = [
            {"estimate": f"{best}: its own, which is optimistic", **self.metrics["own"]},
            {"estimate": "nested: the figure to report", **self.metrics["nested"]},
        ]
        note = (
            "The nested estimate makes the choice again in each fold, without the pairs that it "
            f"then decides. The winner's config is {self.folder / 'best.yaml'}."
        )
        return [
            Table("Candidates", [*shown, columns.number("Folds won", "folds_won")], rows),
            Table(
                "The winner",
                [columns.name("Estimate", "estimate"), *columns.ACCURACY],
                estimates,
                note,
            ),
        ]

    def files(self) -> dict[str, str]:
        tables = self.tables()
        figures = msgspec.json.format(msgspec.json.encode(self.metrics)).decode() + "\n"
        texts = (
            to_yaml(leading_from(self.folder, self._best_config())),
            tables[0].to_csv(),
            figures,
            markdown_sections(tables),
        )
        return dict(zip(self.FILES, texts, strict=True))

    def _best_config(self) -> dict[str, Any]:
        config = self.tuning.candidates[self.tuning.best].config
        resolved = config.resolved(config.settings)
        resolved["data"]["train"] = list(map(absolute_name, resolved["data"]["train"]))
        return {key: value for key, value in resolved.items() if key not in ("cv", "ablate")}

    def _accuracy(self, labels: list[Label]) -> dict[str, Any]:
        pairs = self.tuning.candidates[self.tuning.best].train
        texts = shared_texts(pairs)
        found = accuracy(outcomes([pair.label for pair in pairs], labels), texts)
        found["texts"] = len(set(texts)) if texts else None
        found["accuracy_low"], found["accuracy_high"] = found.pop("interval")
        return found
