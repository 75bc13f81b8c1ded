"""Run folders written by hand, so that reports are tested without the engine."""

import msgspec

from rte_cli.core.decision import Prediction, Summary
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.evaluation.measures import measure
from rte_cli.runs.format import (
    CorpusRecord,
    Manifest,
    Run,
    StoredAlignment,
    StoredLink,
    StoredModel,
    StoredPair,
    StoredStep,
    Variant,
)
from rte_cli.runs.stored_pairs import StoredPairs

YES, NO = Label.ENTAILMENT, Label.NON_ENTAILMENT
TEXT = "🐩 The poodle gave the ball up and won."
HYPOTHESIS = "A dog surrendered the ball and lost quickly."
CURVE = Summary("A threshold", "words.score", [0.5], [(0.1, 0.5), (0.5, 0.7), (0.9, 0.5)])


def spans(text, *words):
    return [(text.index(word), text.index(word) + len(word)) for word in words]


LINKS = [
    StoredLink(0.8, spans(TEXT, "poodle"), spans(HYPOTHESIS, "dog"), "poodle → dog", "hypernym"),
    StoredLink(0.9, spans(TEXT, "gave", "up"), spans(HYPOTHESIS, "surrendered"), "an idiom"),
    StoredLink(-1.0, spans(TEXT, "won"), spans(HYPOTHESIS, "lost"), "win ≠ lose", "antonym"),
    StoredLink(0.0, [], spans(HYPOTHESIS, "quickly")),
]
STEPS = [StoredStep("substitute", "poodle by dog"), StoredStep("insert", "quickly")]


def labels(letters):
    """Y and N, or ? for no label."""
    return [{"Y": YES, "N": NO, "?": None}[letter] for letter in letters]


def variant(name, kind, baseline, predicted, gold="YYNN"):
    return Variant(name, kind, baseline, labels(gold), labels(predicted))


def write_run(
    folder,
    gold="YYNN",
    predicted="YNNN",
    *,
    texts=(),
    links=LINKS,
    variants=(),
    summary=CURVE,
    extra=(),
    columns=(),
    by=None,
    **settings,
):
    """Pairs are numbered from 1, and their tasks are IE and QA in turn.

    `columns` add to `meta`, and each gets a breakdown unless `by` names some.
    """
    split = "train" if settings.get("cv") else "test"
    pairs, predictions = [], []
    for index, (truth, label) in enumerate(zip(labels(gold), labels(predicted), strict=True)):
        id, score = str(index + 1), 0.75 if label is YES else 0.25
        text, hypothesis = dict(texts).get(id, (TEXT, HYPOTHESIS))
        meta = {"task": ("IE", "QA")[index % 2]}
        meta |= {name: cells[index] for name, cells in dict(columns).items()}
        pairs.append(
            StoredPair(split, id, text, hypothesis, truth, meta, {"words.score": score}, "The cut")
        )
        predictions.append(Prediction(id, truth, label, score, 0.75))
    defaults = {
        "name": "toy",
        "stage": "ablate" if variants else "evaluate",
        "seed": 0,
        "annotator": "spacy",
        "language": "en",
        "labels": Task.TWO_WAY,
        "corpora": [
            CorpusRecord("toy/dev", "train", len(pairs), "a"),
            CorpusRecord("toy/test", "test", len(pairs), "b"),
        ],
    }
    read = [Pair(p.id, p.text, p.hypothesis, p.gold, p.meta) for p in pairs]
    metrics = measure(
        predictions, Task.TWO_WAY, pairs=read, by=list(dict(columns)) if by is None else by
    )
    files = {
        "manifest.json": [Manifest(**defaults | settings)],
        "pairs.jsonl": pairs,
        "alignments.jsonl": [
            StoredAlignment(split, p.id, "words", 0.5, links, STEPS) for p in pairs
        ],
        "model.json": [StoredModel({}, summary)],
        "predictions.jsonl": predictions,
        "metrics.json": [metrics | dict(extra)],
        "variants.jsonl": variants,
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, records in files.items():
        (folder / name).write_bytes(msgspec.json.Encoder().encode_lines(records))
    return Run(folder)


def explained(run, split="test"):
    return list(StoredPairs(run, split).values())
