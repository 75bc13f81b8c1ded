"""The neural systems' speed, against transformers over the same checkpoint."""

from functools import partial

from benchmarks.harness import Row, in_turn, memory, ratio
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.loading import at_hand, load_corpus

LONG = 3500  # characters: more than one window
PIPELINE = """
import sys
from transformers import pipeline
folder, text, hypothesis = sys.argv[1:]
print(pipeline("text-classification", folder)({"text": text, "text_pair": hypothesis}))
"""


def neural(lab):
    yield from _against_transformers(
        lab, "nli-fast", 4, {"auto": 0.2, "int8": 0.2, "float32": 0.41}
    )


def neural_large(lab):
    yield from _against_transformers(lab, "nli", 10, {"auto": 0.2})
    pairs = load_corpus("rte3/dev").pairs
    text = " ".join(pair.text for pair in pairs)[:LONG]
    cost = lab.rte("predict", "nli", "--text", text, "--hypothesis", pairs[0].hypothesis)
    yield memory("Peak memory of `predict nli` on a text that fills its windows", [cost], 6)


def _against_transformers(lab, config, every, limits):
    """`limits` has, for each arithmetic, the most that it may take of the plain loop's time."""
    pairs = load_corpus("rte3/dev").pairs
    first, many = (lab.sample("rte3/dev", step) for step in (len(pairs), every))
    predict = partial(lab.rte, "predict", config)
    for arithmetic in limits:
        predict(first, *_in(arithmetic))  # fetches and exports the model
    folder = build_config(read_config(config)).system.groups["nli"].aligner.metric.model.path()
    one, pipeline = in_turn(
        partial(predict, first),
        partial(lab.python, "-c", PIPELINE, folder, pairs[0].text, pairs[0].hypothesis),
    )
    yield ratio(f"One `predict {config}`, to transformers' `pipeline`", one, pipeline, 0.35)

    plain_loop = partial(lab.python, "-m", "benchmarks.plain_loop", folder)
    plain = plain_loop(many) - plain_loop(first)
    for arithmetic, most in limits.items():
        chosen = "" if arithmetic == "auto" else f" in {arithmetic}"
        what = f"`predict {config}` on {len(pairs[::every])} pairs{chosen}, to the plain loop"
        yield ratio(what, predict(many, *_in(arithmetic)) - one, plain, most)


def documents(lab):
    if not at_hand("wice/dev"):
        print("wice is not at hand, so it is left out.")
        return
    lab.rte("resources", "fetch", "faithfulness-fast")
    file = lab.sample("wice/dev", 14)
    chosen = lab.rte("predict", "faithfulness-fast", file)
    whole = lab.rte("predict", "nli-fast", file, *_in("float32"))
    what = "`predict faithfulness-fast` on 25 claims of `wice/dev`, to `nli-fast` in float32"
    yield ratio(what, chosen, whole, 0.2)


def fine_tuning(lab):
    tuned = lab.rte("train", "nli-tuned", "--train", "rte3/dev")
    yield Row("`train nli-tuned` on the 800 pairs of `rte3/dev`", f"{tuned.seconds:.0f} s")
    yield memory("Its peak memory", [tuned], 8)


def _in(arithmetic):
    return "--set", f"metrics.nli.precision={arithmetic}"
