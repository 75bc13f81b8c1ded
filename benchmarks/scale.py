"""Large corpora: scoring, comparing, shared texts and tuning, each against a like command."""

import json
import random

from benchmarks.harness import Row, ratio

LABELS = ("entailment", "neutral", "contradiction")
WORDS = [f"{a}{b}{c}" for a in "bdfgklmprv" for b in ("al", "en", "ir", "oz") for c in "aeiouy"]
CHARACTERS = ("--set", "views=[characters]", "--set", "groups.words.views=[characters]")  # no parse
RBF_SVM = """
import sys
import numpy as np
from rte_cli.core.labels import Task
from rte_cli.decide.base import Examples
from rte_cli.decide.classifier import Classifier
size, chance, task = int(sys.argv[1]), np.random.default_rng(0), Task.TWO_WAY
classes = chance.integers(2, size=size)
table = chance.normal(classes[:, None] / 2, size=(size, 10)).tolist()
rows, labels = [dict(zip("abcdefghij", row)) for row in table], [task.labels[c] for c in classes]
examples = Examples(rows, labels, list(map(str, range(size))), task)
Classifier(model="svm_rbf").train(examples).decide(rows[:1000], task)
"""


def large_corpora(lab):
    for part in (_scoring, _comparing, _sharing, _tuning):
        yield from part(lab)


def _scoring(lab):
    corpus = write_corpus(lab.folder / "scored.jsonl", 500_000)
    run = write_run(lab.folder / "run.txt", 500_000)
    stats, score = lab.rte("corpus", "stats", corpus), lab.rte("score", corpus, run)
    yield ratio("`score` on 500,000 pairs, to `corpus stats`", score, stats, 2)


def _comparing(lab):
    corpus = write_corpus(lab.folder / "compared.jsonl", 50_000, texts=17_000)
    runs = [write_run(lab.folder / f"run-{seed}.txt", 50_000, seed) for seed in (0, 1)]
    score = lab.rte("score", corpus, runs[0])
    compare = lab.rte("compare", *runs, "--corpus", corpus)
    yield ratio("`compare` of two runs on 50,000 pairs, to `score` of one", compare, score, 2)
    lines = len(compare.lines)
    yield Row("The lines that it prints", str(lines), "under 100", lines < 100)


def _sharing(lab):
    """A classification task that is recast as entailment has a hypothesis for each class."""

    def evaluate(**shared):
        train, test = (
            write_corpus(lab.folder / f"part-{seed}.jsonl", 4_000, seed=seed, **shared)
            for seed in (0, 1)
        )
        data = ("--train", train, "--test", test)
        return lab.rte("evaluate", "overlap", *CHARACTERS, *data, "--jobs", 1)

    distinct = evaluate()
    for member in ("hypotheses", "texts"):
        what = f"`evaluate` on 4,000 + 4,000 pairs with 20 {member}, to all distinct"
        yield ratio(what, evaluate(**{member: 20}), distinct, 1.3)


def _tuning(lab):
    small, large = (lab.python("-c", RBF_SVM, size) for size in (5_000, 20_000))
    yield ratio("Tuning and fitting an RBF SVM on 20,000 pairs, to 5,000", large, small, 4)


def write_corpus(path, size, texts=None, hypotheses=None, seed=0):
    """Made-up pairs, in which an entailed hypothesis tends to take more words from its text.

    `texts` and `hypotheses` are how many distinct ones there are, if not one for each pair.
    """
    chance, made_texts, made_hypotheses = random.Random(seed), {}, {}
    with path.open("w") as file:
        for number in range(size):
            label = chance.choice(LABELS)
            text = chance.choices(WORDS, k=12)
            if texts:
                text = made_texts.setdefault(number % texts, text)
            kept = chance.randint(2, 5) if label == "entailment" else chance.randint(0, 4)
            hypothesis = chance.sample(text, kept) + chance.choices(WORDS, k=6 - kept)
            if hypotheses:
                hypothesis = made_hypotheses.setdefault(number % hypotheses, hypothesis)
            row = {
                "id": f"p{number}",
                "text": f"The {' '.join(text)} and the rest.",
                "hypothesis": f"The {' '.join(hypothesis)}.",
                "label": label,
            }
            print(json.dumps(row), file=file)
    return path


def write_run(path, size, seed=0):
    """Random answers, as `id label confidence`."""
    chance = random.Random(seed)
    lines = (f"p{n} {chance.choice(LABELS)} {chance.random():.4f}\n" for n in range(size))
    path.write_text("".join(lines))
    return path
