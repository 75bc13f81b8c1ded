"""The neural systems' speed, against transformers over the same checkpoint."""

from functools import partial

from benchmarks.harness import Row, in_turn, memory, ratio
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.corpus.loading import at_hand, load_corpus

EVERY = {"nli-fast": 4, "nli": 10}  # the share of rte3/dev's pairs that is timed: one in so many
# The most that each arithmetic may take of the plain loop's time.
LIMITS = {"nli-fast": {"auto": 0.2, "int8": 0.2, "float32": 0.41}, "nli": {"auto": 0.2}}
LONG = 3500  # characters: more than one window
PIPELINE = """
import sys
from transformers import pipeline
folder, text, hypothesis = sys.argv[1:]
print(pipeline("text-classification", folder)({"text": text, "text_pair": hypothesis}))
"""


def neural(lab):
    pairs = load_corpus("rte3/dev").pairs
    text, hypothesis = pairs[0].text, pairs[0].hypothesis
    first = lab.sample("rte3/dev", len(pairs))
    for config, arithmetics in LIMITS.items():
        for arithmetic in arithmetics:
            lab.rte("predict", config, first, *_in(arithmetic))  # fetches and exports the model
        folder = build_config(read_config(config)).system.groups["nli"].aligner.metric.model.path()
        one, pipeline = in_turn(
            partial(lab.rte, "predict", config, "--text", text, "--hypothesis", hypothesis),
            partial(lab.python, "-c", PIPELINE, folder, text, hypothesis),
        )
        yield ratio(f"One `predict {config}`, to transformers' `pipeline`", one, pipeline, 0.35)
        yield from _throughput(lab, config, folder, first, one)
    long = " ".join(pair.text for pair in pairs)[:LONG]
    large = lab.rte("predict", "nli", "--text", long, "--hypothesis", hypothesis)
    yield memory("Peak memory of `predict nli` on a text that fills its windows", [large], 6)


def _throughput(lab, config, folder, first, one):
    """Yields ratios from which each side's time for one pair, its start-up, is left out."""
    file = lab.sample("rte3/dev", EVERY[config])
    plain, starting = (
        lab.python("-m", "benchmarks.plain_loop", folder, each) for each in (file, first)
    )
    count = len(file.read_bytes().splitlines())
    for arithmetic, most in LIMITS[config].items():
        ours = lab.rte("predict", config, file, *_in(arithmetic))
        chosen = "" if arithmetic == "auto" else f" in {arithmetic}"
        what = f"`predict {config}` on {count} pairs{chosen}, to the plain loop"
        yield ratio(what, ours - one, plain - starting, most)


def documents(lab):
    if not at_hand("wice/dev"):
        print("wice is not at hand, so it is left out.")
        return
    lab.rte("resources", "fetch", "faithfulness-fast")
    file = lab.sample("wice/dev", 35)
    chosen = lab.rte("predict", "faithfulness-fast", file)
    whole = lab.rte("predict", "nli-fast", file, *_in("float32"))
    what = "`predict faithfulness-fast` on 10 claims of `wice/dev`, to `nli-fast` in float32"
    yield ratio(what, chosen, whole, 0.2)


def fine_tuning(lab):
    tuned = lab.rte("train", "nli-tuned", "--train", "rte3/dev")
    yield Row("`train nli-tuned` on the 800 pairs of `rte3/dev`", f"{tuned.seconds:.0f} s")
    yield memory("Its peak memory", [tuned], 8)


def _in(arithmetic):
    return "--set", f"metrics.nli.precision={arithmetic}"
