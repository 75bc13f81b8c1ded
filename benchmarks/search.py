"""Recall and comparisons saved by `rte search`, with the texts of RTE1-3 as the collection.

    python benchmarks/search.py [CONFIG] [dev]

As in Roth, Sammons and Vydiswaran (2009), the statements are hypotheses of the IE and IR tasks:
here those of the test sets that their own text entails. `dev` takes those of the dev sets.
"""

import json
import sys

from rte_cli.api import open_engine
from rte_cli.core.pair import Pair
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.experiment.predictor import Predictor
from rte_cli.experiment.source import read_source
from rte_cli.search.finding import TOP
from rte_cli.search.retrieval import Retriever, expanding_sources


def measure(config="boli", split="test"):
    """Recall is the share of statements whose own text is retrieved, or also judged to entail."""
    corpora = {
        (number, part): load_corpus(f"rte{number}/{part}", Reading()).pairs
        for number in (1, 2, 3)
        for part in ("dev", "test")
    }
    texts = list(dict.fromkeys(pair.text for pairs in corpora.values() for pair in pairs))
    wanted = [
        pair
        for number in (1, 2, 3)
        for pair in corpora[number, split]
        if pair.label.entails and pair.meta["task"] in ("IE", "IR")
    ]
    figures = {"texts": len(texts), "statements": len(wanted), "top": TOP}
    with open_engine() as engine:
        predictor = Predictor.of_config(read_source(config), engine)
        for name, sources in ("unexpanded", ()), ("expanded", expanding_sources(predictor.system)):
            retriever = Retriever(texts, "en", sources)
            ranked = [[texts[at] for at in retriever.best(p.hypothesis, TOP)] for p in wanted]
            for top in (1, 5, TOP):
                found = sum(p.text in each[:top] for p, each in zip(wanted, ranked, strict=True))
                figures[f"recall_at_{top}_{name}"] = found / len(wanted)
        pairs = [
            Pair(str(at), text, pair.hypothesis)
            for at, pair in enumerate(wanted)
            for text in ranked[at]
        ]
        verdicts = predictor.explain(pairs, engine, "RTE1-3")
    hits = [each.pair for each in verdicts if each.prediction.label.entails]
    return figures | {
        "recall_judged": sum(hit.text == wanted[int(hit.id)].text for hit in hits) / len(wanted),
        "hits_per_statement": len(hits) / len(wanted),
        "comparisons": len(pairs),
        "saving": len(texts) * len(wanted) / len(pairs),
    }


if __name__ == "__main__":
    print(json.dumps(measure(*sys.argv[1:]), indent=2))
