"""The neural metric against transformers over the same checkpoint, and against its own float32."""

import json
from dataclasses import replace
from functools import partial

from benchmarks.harness import Row, in_turn, memory, ratio
from rte_cli import api
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.loading import at_hand, load_corpus
from rte_cli.corpus.writing import as_jsonl

EVERY = {"nli-fast": 4, "nli": 10}  # the share of rte3/dev's pairs that is timed: one in so many
TESTED = {"nli-fast": (1, 2, 3, 4, 5), "nli": (3,)}  # RTE's sets
LONG = 3500  # characters: more than one window
TEXT, HYPOTHESIS = "Acme bought its rival Zenith in 1998.", "Zenith was acquired by Acme."
PIPELINE = """
import sys
from transformers import pipeline
folder, text, hypothesis = sys.argv[1:]
print(pipeline("text-classification", folder)({"text": text, "text_pair": hypothesis}))
"""


def neural(lab):
    corpus = load_corpus("rte3/dev")
    for config, every in EVERY.items():
        one = partial(lab.rte, "predict", config, "--text", TEXT, "--hypothesis", HYPOTHESIS)
        one()  # fetches and exports the model
        metric = build_config(read_config(config)).system.groups["nli"].aligner.metric
        folder = metric.model.path()
        yield from _throughput(lab, config, folder, replace(corpus, pairs=corpus.pairs[::every]))
        costs = in_turn(one, partial(lab.python, "-c", PIPELINE, folder, TEXT, HYPOTHESIS))
        yield ratio(f"One `predict {config}`, to transformers' `pipeline`", *costs, 0.35)
    text = " ".join(pair.text for pair in corpus.pairs)[:LONG]
    large = lab.rte("predict", "nli", "--text", text, "--hypothesis", corpus.pairs[0].hypothesis)
    yield memory("Peak memory of `predict nli` on a text that fills its windows", [large], 6)


def _throughput(lab, config, folder, corpus):
    file, count = lab.folder / "pairs.jsonl", len(corpus.pairs)
    file.write_bytes(as_jsonl(corpus))
    plain = lab.python("-m", "benchmarks.plain_loop", folder, file, lab.folder / "plain")
    ours = lab.rte("predict", config, file, "--json", "--set", "labels=3")
    yield ratio(f"`predict {config}` on {count} pairs, to the plain loop", ours, plain, 0.2)

    expected = (lab.folder / "plain").read_text().replace("neutral", "unknown").split()
    lines = (ours.cache.parent / "log").read_text().splitlines()
    found = [json.loads(line)["label"] for line in lines if line.startswith("{")]
    yield _agreement("Three-way labels that differ", expected, found)


def precision(lab):
    for config, sets in TESTED.items():
        tests = [name for number in sets if at_hand(name := f"rte{number}/test")]
        exact = _evaluated(lab, config, tests, "float32")
        for arithmetic in ("bfloat16", "int8"):
            rounded = _evaluated(lab, config, tests, arithmetic)
            labels = ([p.label for each in runs for p in each] for runs in (exact, rounded))
            yield _agreement(f"`{config}` in {arithmetic}: labels that differ", *labels)
            changes = [_accuracy(a) - _accuracy(b) for a, b in zip(rounded, exact, strict=True)]
            measured = ", ".join(f"{change:+.2f}" for change in changes)
            what = f"Points of accuracy gained on {', '.join(tests)}".replace("/test", "")
            yield Row(what, measured, "within 0.3", max(map(abs, changes)) <= 0.3)


def fine_tuning(lab):
    tuned = lab.rte("train", "nli-tuned", "--train", "rte3/dev")
    yield Row("`train nli-tuned` on 800 pairs", f"{tuned.seconds:.0f} s")
    yield memory("Its peak memory", [tuned], 8)


def _evaluated(lab, config, tests, arithmetic):
    """Each set's predictions. They use the user's cache, so an interrupted benchmark resumes."""
    options = {"train": "rte3/dev", "settings": {"metrics.nli.precision": arithmetic}}
    folder = lab.folder / config / arithmetic
    return [api.run(config, test=test, out=folder / test, **options).predictions for test in tests]


def _agreement(what, expected, found):
    changed = sum(a != b for a, b in zip(expected, found, strict=True))
    return Row(what, f"{changed} of {len(found):,}", "at most 0.5%", changed <= 0.005 * len(found))


def _accuracy(predictions):
    return 100 * sum(each.label == each.gold for each in predictions) / len(predictions)
