"""The neural metric against a plain loop over the same checkpoint, and its memory."""

import json
from dataclasses import replace
from importlib.util import find_spec

from benchmarks.harness import Row, memory, ratio
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.writing import as_jsonl

LONG = 3500  # characters: more than one window


def neural(lab):
    if not find_spec("transformers"):
        print("The neural extra is not installed, so it is left out.")
        return
    lab.rte("resources", "fetch", "nli", "nli-fast")
    corpus = load_corpus("rte3/dev")
    pairs, file = corpus.pairs[::4], lab.folder / "pairs.jsonl"
    file.write_bytes(as_jsonl(replace(corpus, pairs=pairs)))
    model = build_config(read_config("nli-fast")).system.groups["nli"].aligner.metric.model

    plain = lab.python("-m", "benchmarks.plain_loop", model.path(), file, lab.folder / "plain")
    ours = lab.rte("predict", "nli-fast", file, "--json", "--set", "labels=3")
    yield ratio(f"`predict nli-fast` on {len(pairs)} pairs, to the plain loop", ours, plain, 0.5)

    expected = (lab.folder / "plain").read_text().replace("neutral", "unknown").split()
    lines = (ours.cache.parent / "log").read_text().splitlines()
    found = [json.loads(line)["label"] for line in lines if line.startswith("{")]
    changed = sum(a != b for a, b in zip(expected, found, strict=True))
    yield Row("Three-way decisions that differ", f"{changed} of {len(pairs)}", "none", not changed)

    text = " ".join(pair.text for pair in pairs)[:LONG]
    large = lab.rte("predict", "nli", "--text", text, "--hypothesis", pairs[0].hypothesis)
    yield memory("Peak memory of `predict nli` on a text that fills its windows", [large], 6)

    # On the machine where the prediction takes 35 s, the target is twenty minutes of two cores.
    tuned = lab.rte("train", "nli-tuned", "--train", "rte3/dev")
    yield ratio("`train nli-tuned` on 800 pairs, to that `predict nli-fast`", tuned, ours, 68)
    yield memory("Its peak memory", [tuned], 8)
