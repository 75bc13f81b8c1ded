"""Recall and comparisons saved by `rte search`, with the texts of RTE1-3 as the collection.

As in Roth, Sammons and Vydiswaran (2009), the statements are hypotheses of the IE and IR tasks:
here those of the test sets that their own text entails.
"""

from benchmarks.harness import Row
from rte_cli.config.yaml_file import read_config
from rte_cli.core.pair import Pair
from rte_cli.corpus.loading import load_corpus
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import predictor_of
from rte_cli.search.finding import TOP
from rte_cli.search.retrieval import Retriever, expanding_sources

JUDGE = "boli"
LEAST_SAVING = 50


def search(lab):
    """It times nothing, so it works in this process and on the usual cache."""
    dev, test = (
        [pair for number in (1, 2, 3) for pair in load_corpus(f"rte{number}/{split}").pairs]
        for split in ("dev", "test")
    )
    texts = list(dict.fromkeys(pair.text for pair in dev + test))
    wanted = [pair for pair in test if pair.label.entails and pair.meta["task"] in ("IE", "IR")]

    def recall(what, found):
        count = sum(pair.text in each for pair, each in zip(wanted, found, strict=True))
        return Row(f"Recall {what}", f"{count / len(wanted):.1%} ({count} / {len(wanted)})")

    def entailing(candidates):
        pairs = [
            Pair(str(at), text, pair.hypothesis)
            for at, pair in enumerate(wanted)
            for text in candidates[at]
        ]
        found = [[] for _ in wanted]
        for each in predictor.explain(pairs, engine, "RTE1-3"):
            if each.prediction.label.entails:
                found[int(each.pair.id)].append(each.pair.text)
        return found

    with open_engine() as engine:
        predictor = predictor_of(read_config(JUDGE), engine)
        for name, sources in ("unexpanded", ()), ("expanded", expanding_sources(predictor.system)):
            retriever = Retriever(texts, "en", sources)
            ranked = [[texts[at] for at in retriever.best(p.hypothesis, TOP)] for p in wanted]
            for top in (1, 5, TOP):
                yield recall(f"in the top {top}, {name}", [each[:top] for each in ranked])
        hits = entailing(ranked)
        yield recall(f"once `{JUDGE}` has judged the top {TOP}", hits)
        yield recall(f"were `{JUDGE}` to judge every text", entailing([[p.text] for p in wanted]))
    yield Row("Texts found for a statement", f"{sum(map(len, hits)) / len(wanted):.1f}")
    every, made = len(texts) * len(wanted), sum(map(len, ranked))
    yield Row(
        f"Comparisons with all {len(texts):,} texts, to those made",
        f"{every / made:.0f} ({every:,} / {made:,})",
        f"at least {LEAST_SAVING}",
        every / made >= LEAST_SAVING,
    )
