"""metrics.json as a person reads it: the headline, the cautions and the tables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rte_cli.report import columns
from rte_cli.report.columns import TASKS
from rte_cli.report.diagnosis import agreement_tables, breakdown_tables, failure_tables
from rte_cli.report.table import Table
from rte_cli.runs.format import Manifest
from rte_cli.runs.tally import cost, failures, unchecked_notes

Metrics = Mapping[str, Any]

_MEASURES = {
    "two_way_accuracy": "Two-way accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "macro_f1": "Macro-F1",
    "roc_auc": "ROC-AUC",
    "average_precision": "Average precision",
    "confidence_weighted_score": "Confidence-weighted score",
}
GRADED = {  # where each stands in metrics.json, its name, and how it is written
    ("ranking", "map"): ("MAP", columns.percent),
    ("ranking", "mrr"): ("MRR", columns.percent),
    ("correlation", "spearman"): ("Spearman", columns.coefficient),
    ("correlation", "kendall"): ("Kendall", columns.coefficient),
    ("votes", "jensen_shannon_divergence"): ("Jensen-Shannon divergence", columns.coefficient),
}
_COEFFICIENTS = {
    "matthews_correlation": "Matthews correlation",
    "expected_calibration_error": "Expected calibration error",
    "brier_score": "Brier score",
}


class Figure(NamedTuple):
    name: str
    value: str
    remarks: list[str]


def corpora(manifest: Manifest, split: str) -> str:
    return " + ".join(each.name for each in manifest.corpora if each.split == split)


def tested_on(manifest: Manifest) -> str:
    return f"{manifest.cv}-fold CV" if manifest.cv else corpora(manifest, "test")


def setting(manifest: Manifest) -> str:
    """Says what was trained and tested on what."""
    train, test = corpora(manifest, "train"), corpora(manifest, "test")
    if manifest.cv:
        data = f"{manifest.cv}-fold cross-validation on {train}"
    else:
        data = f"Trained on {train}, tested on {test}" if train else f"Tested on {test}"
    models = f", with {' and '.join(manifest.models)}" if manifest.models else ""
    return f"{data} ({TASKS[manifest.labels]}, {manifest.language}, {manifest.annotator}){models}"


def headline(metrics: Metrics) -> list[Figure]:
    """Gives the main figures, accuracy first. With no gold labels, only correlations remain."""
    if metrics["accuracy"] is None:
        return _graded(metrics)

    def figure(name: str, key: str, *remarks: str) -> Figure:
        official = [f"official in {metrics['challenge'].upper()}"] if key in officials else []
        return Figure(name, f"{columns.percent(metrics[key])}%", [*remarks, *official])

    officials = metrics["official"]
    by_text = f" by resampling {metrics['texts']} texts" if metrics.get("texts") else ""
    remarks = [
        f"{metrics['correct']}/{metrics['pairs']}",
        f"95% CI {columns.span(*metrics['interval'])}{by_text}",
        *([f"{metrics['leaked']} leaked"] if metrics.get("leaked") else []),
        *([f"{metrics['unanswered']} unanswered"] if metrics.get("unanswered") else []),
        *([f"can only say {metrics['only_label']}"] if metrics.get("only_label") else []),
    ]
    return [
        figure("Accuracy", "accuracy", *remarks),
        figure("Majority baseline", "majority_baseline", f"always {metrics['majority_label']}"),
        *_graded(metrics),
        *(figure(name, key) for key, name in _MEASURES.items() if metrics.get(key) is not None),
        *(
            Figure(name, columns.coefficient(metrics[key]), [])
            for key, name in _COEFFICIENTS.items()
            if metrics.get(key) is not None
        ),
    ]


def _graded(metrics: Metrics) -> list[Figure]:
    over = {
        "ranking": "over the {groups} values of {column} that have an entailment",
        "correlation": "with {column}, over {pairs} pairs",
        "votes": "in bits, from the votes on {pairs} pairs; {uniform_divergence:.3f} by guessing",
    }
    return [
        Figure(name, columns.DASH if value is None else write(value), [remark])
        for (section, key), (name, write) in GRADED.items()
        if section in metrics
        for value, remark in [(metrics[section][key], over[section].format_map(metrics[section]))]
    ]


def cautions(metrics: Metrics) -> list[str]:
    """Lists what a reader must know before quoting the accuracy."""
    counted = {
        "leaked": "Test pairs that also occur in training (leaked), and may flatter the accuracy",
        "unlabelled": "Pairs with no gold label, which are predicted but not scored",
        "unlabelled_training": "Training pairs with no gold label, which are not learnt from",
        "other_language": "Pairs that seem to be in another language, and are read as the rest are",
        "only_label": "The learned decision can give only one label, whatever the pair",
    }
    notes = [f"{text}: {metrics[key]}." for key, text in counted.items() if metrics.get(key)]
    if ids := metrics.get("leaked_ids"):
        shown = ", ".join(map(ascii, ids[:5])) + (", …" if ids[5:] else "")
        notes[0] += f" Their ids are {shown}. `rte corpus audit` finds near copies too."
    usage = metrics.get("language_model", {})
    notes += unchecked_notes(metrics.get("unchecked", {}))
    return [*notes, *filter(None, [failures(usage), cost(usage)])]


def tables(metrics: Metrics) -> list[Table]:
    if metrics["accuracy"] is None:
        return []
    diagnosis = [*breakdown_tables(metrics), *agreement_tables(metrics), *failure_tables(metrics)]
    return [label_table(metrics), confusion_table(metrics), *diagnosis]


def label_table(metrics: Metrics) -> Table:
    shown = [
        columns.name("Label", "label"),
        columns.number("Precision %", "precision", columns.percent),
        columns.number("Recall %", "recall", columns.percent),
        columns.number("F1 %", "f1", columns.percent),
        columns.number("Pairs", "support"),
    ]
    rows = [{"label": label, **row} for label, row in metrics["per_label"].items()]
    return Table("By label", shown, rows)


def confusion_table(metrics: Metrics) -> Table:
    matrix = metrics["confusion"]
    shown = [columns.name("Gold", "gold"), *(columns.number(label, label) for label in matrix)]
    rows = [{"gold": gold, **row} for gold, row in matrix.items()]
    return Table("Confusion matrix (predictions in columns)", shown, rows)
