"""Run files, written in the layout of a challenge."""

import csv
import io
import re
from collections.abc import Sequence

from rte_cli.core.decision import Prediction
from rte_cli.core.escaping import as_text
from rte_cli.core.labels import Label, Task
from rte_cli.evaluation.challenges import CHALLENGES, Challenge
from rte_cli.evaluation.ranking import ranked

_ESCAPED = re.compile(r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029]")


def format_run(predictions: Sequence[Prediction], task: Task, challenge: str | None) -> str:
    """With no challenge, a tab-separated table of `id`, `label`, `confidence` and `score`."""
    if challenge is None:
        rows = [(written_id(p.id), p.label, p.confidence, p.score) for p in predictions]
        table = io.StringIO()
        writer = csv.writer(table, delimiter="\t", lineterminator="\n")
        writer.writerows([("id", "label", "confidence", "score"), *rows])
        return table.getvalue()
    rules = CHALLENGES[challenge]
    predictions = [each for each in predictions if each.label is not Label.UNANSWERED]
    lines = []
    if rules.layout == "ranked":
        lines, predictions = ["ranked: yes"], ranked(predictions)
    for each in predictions:
        confidence = f" {each.confidence}" if rules.layout == "confidence" else ""
        lines.append(f"{written_id(each.id)} {_spelling(each.label, task, rules)}{confidence}")
    return "".join(f"{line}\n" for line in lines)


def written_id(id: str) -> str:
    """On one line, in one cell, and no formula. Two ids are never written alike."""
    if id[:1].isalnum() and not _ESCAPED.search(id):
        return id
    escaped = _ESCAPED.sub(lambda match: ascii(match[0])[1:-1], id)
    return f"'{escaped}" if escaped.startswith("'") else as_text(escaped)


def _spelling(label: Label, task: Task, rules: Challenge) -> str:
    """Three-way labels are spelt out, since a NO with no UNKNOWN beside it would be two-way."""
    if task is Task.TWO_WAY:
        return rules.yes if label.entails else rules.no
    return label.upper()[0] if task is Task.RITE else label.upper()
