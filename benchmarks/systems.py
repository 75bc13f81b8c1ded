"""What each system costs once its corpus is annotated, against annotating it."""

from benchmarks.harness import memory, ratio
from rte_cli.corpus.loading import at_hand

STRUCTURAL = ["multi-align", "tree-edit", "edits", "dependency-features", "dependency-fit"]
REASONING = ["slim", "commitments", "rewrite", "blue"]
ENGLISH = [
    *(("align", name, 1) for name in STRUCTURAL),
    *(("evaluate", name, 2) for name in REASONING),
    ("align", "natural-logic", 1),
]
LEARNED = [("evaluate", name, 4) for name in ("subsumption", "latent-alignment", "tree-kernel")]
# Against the time to annotate it, RTE3 is the harder corpus for the systems that are not learned.
LIMITS = {
    "rte3": ENGLISH,
    "rte5": LEARNED,
    "rite1-cs": [("evaluate", "labeled-alignment", 3)],
}


def strongest(lab):
    yield from _after_annotating(
        lab, {"rte3": [("evaluate", "classic", 1), ("evaluate", "logic", 2)]}
    )


def systems(lab):
    yield from _after_annotating(lab, LIMITS)


def _after_annotating(lab, limits_by_corpus):
    costs = []
    for corpus, limits in limits_by_corpus.items():
        if not at_hand(f"{corpus}/dev"):
            print(f"{corpus} is not at hand, so it is left out.")
            continue
        data = ["--train", f"{corpus}/dev", "--test", f"{corpus}/test", "--set", "labels=2"]
        lab.rte("resources", "fetch", *(config for _, config, _ in limits))
        annotating = lab.rte("preprocess", limits[0][1], *data, "--jobs", 1)
        for stage, config, most in limits:
            costs.append(lab.rte(stage, config, *data, "--jobs", 1, after=annotating))
            yield ratio(
                f"`{stage} {config}` on {corpus}, to annotating it", costs[-1], annotating, most
            )
    yield memory("Peak memory of these", costs, 2)
