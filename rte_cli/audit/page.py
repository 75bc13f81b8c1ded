"""The tables and plots of an audit's page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from markupsafe import Markup

from rte_cli.audit.pool import Pool
from rte_cli.evaluation.statistics import LEVEL
from rte_cli.linguistics.tokens import written_words
from rte_cli.report import columns, svg
from rte_cli.report.table import Column, Record, Table

_MOST_ROWS = 100  # of a list
_LONGEST = 1000  # characters of a text
_MOST_IDS = 6


@dataclass(frozen=True)
class Page:
    findings: Record
    pool: Pool

    def corpus_table(self) -> Table:
        rows = self.findings["corpora"]
        labels = dict.fromkeys(label for row in rows for label in row["labels"])
        keys = {"Pairs": "pairs", "Texts": "texts", "No label": "unlabelled"}
        keys |= {"Pairs with a text of another": "shared_texts"} if rows[1:] else {}
        shown = [columns.name("Corpus", "name"), *(columns.number(*each) for each in keys.items())]
        shown += [columns.number(label, label) for label in labels]
        counts = [dict.fromkeys(labels, 0) | row["labels"] | row for row in rows]
        return Table("Corpora", shown, counts)

    def cue_table(self) -> Table:
        shown = [
            columns.name("Word", "word"),
            columns.name("Label", "label"),
            Column("Pairs", lambda row: f"{row['count']} of {row['pairs']}"),
            columns.number("Share", "share", "{:.0%}".format),
            columns.number("Usual", "expected", "{:.0%}".format),
            columns.number("Holm", "p_holm", columns.probability),
        ]
        note = (
            "A row counts the hypotheses with the word that have the label. Fisher's exact test is "
            f"corrected by Holm's method for {self.findings['tests_of_words']:,} tests."
        )
        return _shortened(Table("Words that give a label away", shown, self.findings["cues"], note))

    def length_plots(self) -> dict[str, Markup]:
        """Gives a plot for each measure, with each label's middle half and mean."""
        plots, y = {}, svg.ROW / 2
        for measure in dict.fromkeys(row["measure"] for row in self.findings["lengths"]):
            rows = [row for row in self.findings["lengths"] if row["measure"] == measure]
            x = svg.Axis([end for row in rows for end in (row["mean"], *row["quartiles"])], 6, 94)
            strips = []
            for row in rows:
                corrected = columns.probability(row["p_holm"])
                title = f"mean {row['mean']:.1f}, AUC {row['auc']:.2f}, Holm {corrected}"
                low, _, high = map(x, row["quartiles"])
                kind = "positive" + " significant" * (row["p_holm"] < LEVEL)
                marks = [
                    svg.line(low, y, high, y, "interval positive"),
                    svg.dot(x(row["mean"]), y, kind, title),
                ]
                name = Markup("<b>{}</b><br><small>{}</small>").format(row["label"], title)
                strips.append((name, svg.strip(x, title, marks)))
            plots[measure] = svg.named_strips(strips, svg.scale(x, measure, "{:g}"), measure)
        return plots

    def copy_table(self, key: str) -> Table:
        shown = [
            _prose("Ids", lambda row: _some(row["ids"])),
            *(
                [_prose("Corpora", lambda row: _distinct(row["corpora"]))]
                if key != "duplicates"
                else []
            ),
            _prose("Labels", lambda row: _distinct(row["labels"])),
            *self._text_columns(),
            *([_prose("The other pair", self._difference)] if key != "conflicts" else []),
        ]
        return _shortened(Table(key, shown, self.findings[key]))

    def suspect_table(self) -> Table:
        shown = [
            _prose("Id", lambda row: row["ids"][0]),
            *self._text_columns(),
            columns.name("Label", "label"),
            columns.name("Suggested", "suggested"),
            columns.number("Margin", "margin", "{:.2f}".format),
        ]
        return _shortened(Table("Doubtful labels", shown, self.findings["suspects"]))

    def rater_tables(self) -> list[Table]:
        raters = self.findings["agreement"]
        bands = [{"band": band, "pairs": count} for band, count in raters["by_agreement"].items()]
        by_band = [
            columns.name("Votes for the commonest label", "band"),
            columns.number("Pairs", "pairs"),
        ]
        by_two = [
            *(columns.name(key.capitalize(), key) for key in ("rater", "other")),
            columns.number("Pairs", "pairs"),
            columns.number("Agree %", "observed", columns.percent),
            columns.number("Cohen's kappa", "cohen_kappa", columns.coefficient),
        ]
        outvoted = [
            _prose("Id", lambda row: row["ids"][0]),
            *self._text_columns(),
            columns.name("Outvoted label", "label"),
            _prose("Votes", lambda row: ", ".join(f"{k} {n:g}" for k, n in row["votes"].items())),
        ]
        parts = ((by_band, bands), (by_two, raters["raters"]), (outvoted, raters["outvoted"]))
        return [_shortened(Table("", shown, rows)) for shown, rows in parts if rows]

    def _text_columns(self) -> list[Column]:
        return [
            _prose("Text", lambda row: self.pool.by_id[row["ids"][0]].text),
            _prose("Hypothesis", lambda row: self.pool.by_id[row["ids"][0]].hypothesis),
        ]

    def _difference(self, row: Record) -> str:
        """Gives what the second pair of a near copy has changed."""
        if row["kind"] == "exact":
            return "is the same"
        changes = []
        for member in ("text", "hypothesis"):
            ours, theirs = (
                written_words(getattr(self.pool.by_id[id], member)) for id in row["ids"]
            )
            for kind, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes():
                old, new = f"“{' '.join(ours[a:b])}”", f"“{' '.join(theirs[c:d])}”"
                said = {
                    "insert": f"adds {new}",
                    "delete": f"drops {old}",
                    "replace": f"has {new} for {old}",
                }
                changes += [f"{said[kind]} in the {member}"] if kind in said else []
        return "; ".join(changes)


def _prose(title: str, show: Callable[[Record], str]) -> Column:
    def cut(row: Record) -> str:
        return text if len(text := show(row)) <= _LONGEST else f"{text[:_LONGEST]}…"

    return Column(title, cut, numeric=False)


def _some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _MOST_IDS} more" if ids[_MOST_IDS:] else ""
    return ", ".join(ids[:_MOST_IDS]) + more


def _distinct(values: Sequence[Any]) -> str:
    return ", ".join(dict.fromkeys(value or "none" for value in values))


def _shortened(table: Table) -> Table:
    if len(table.rows) <= _MOST_ROWS:
        return table
    note = f"These are the first {_MOST_ROWS} of {len(table.rows):,} in audit.json. {table.note}"
    return replace(table, rows=table.rows[:_MOST_ROWS], note=note.strip())
