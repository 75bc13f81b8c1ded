"""The engine against plain scripts that do the same work, and against itself at other sizes."""

import json
import random
import re
import time
from dataclasses import replace
from functools import partial
from itertools import count, islice
from urllib.request import ProxyHandler, Request, build_opener

import msgspec
import psutil

from benchmarks.harness import Row, in_turn, memory, ratio
from benchmarks.scale import CHARACTERS
from rte_cli.core.pair import texts_of
from rte_cli.corpus.loading import load_corpus
from rte_cli.resources.spacy_models import MODELS, SpacyModel

# It keeps torch out, as the toolkit does: spaCy would otherwise import it for nothing.
BARE_SPACY = """
import json, sys
sys.modules["torch"] = None
import spacy
for doc in spacy.load(sys.argv[1]).pipe(json.load(open(sys.argv[2])), batch_size=128):
    pass
"""
NLTK_MAXENT = """
import sys
from xml.etree import ElementTree
from nltk.classify import MaxentClassifier, accuracy
from nltk.classify.rte_classify import rte_featurize
from nltk.corpus.reader.rte import RTEPair
train, test = (
    rte_featurize(map(RTEPair, ElementTree.parse(path).iter("pair"))) for path in sys.argv[1:]
)
print(accuracy(MaxentClassifier.train(train, "GIS", trace=0), test))
"""
PAIR = ("Ann bought a poodle.", "Ann has a dog.")


def engine(lab):
    dev, test = load_corpus("rte3/dev"), load_corpus("rte3/test")
    texts = lab.folder / "texts.json"
    texts.write_text(json.dumps(texts_of(dev.pairs + test.pairs)))
    lab.rte("resources", "fetch", "boli", "classic")
    model = SpacyModel(MODELS["en"]).path()

    bare, cold = in_turn(
        lambda: lab.python("-c", BARE_SPACY, model, texts),
        lambda: lab.rte("preprocess", "boli", all_cores=True),
    )
    yield ratio("`preprocess boli` from cold, to a bare batched spaCy script", cold, bare, 0.7)

    one, every = in_turn(
        lambda: lab.rte("evaluate", "classic", "--out", "run", "--jobs", 1),
        lambda: lab.rte("evaluate", "classic", "--out", "run", all_cores=True),
    )
    yield ratio("`evaluate classic` from cold, to the same with `--jobs 1`", every, one, 0.6)
    files = [{path.name: path.read_bytes() for path in _run(c).glob("[!.]*")} for c in (one, every)]
    differing = sum(content != files[1].get(name) for name, content in files[0].items())
    yield Row(
        "Files of these two runs that differ",
        f"{differing} of {len(files[0])}",
        "none",
        not differing,
    )

    nltk, warm, ablation = in_turn(
        lambda: lab.python("-c", NLTK_MAXENT, dev.path, test.path),
        lambda: lab.rte("evaluate", "boli", "--out", "run", after=cold, all_cores=True),
        lambda: lab.rte("ablate", "boli", after=cold, all_cores=True),
    )
    yield ratio("`evaluate boli`, to NLTK's `rte_classify` features with MaxEnt", warm, nltk, 0.5)
    yield ratio("`ablate boli` (ten variants), to `evaluate boli`", ablation, warm, 3)
    yield memory("Peak memory of these", [cold, one, every, warm, ablation], 1.5)


def start_up(lab):
    pair = lab.folder / "pair.json"
    pair.write_text(json.dumps(PAIR))
    parse = partial(lab.python, "-c", BARE_SPACY, SpacyModel(MODELS["en"]).path(), pair)
    for config in ("boli", "classic"):
        run = _run(lab.rte("train", config, "--train", "sample-en/dev", "--out", "run"))
        predict = partial(lab.rte, "predict", run, "--text", PAIR[0], "--hypothesis", PAIR[1])
        one, parsing = in_turn(predict, parse)
        what = f"One `predict` with a run of `{config}`, to a bare script that parses the pair"
        yield ratio(what, one, parsing, 1.3)
        served = replace(one, seconds=_seconds_a_request(lab, run))
        yield ratio("One pair from `serve` with that run, to that `predict`", served, one, 0.1)

    imports, helping = in_turn(
        lambda: lab.python("-c", "import click, rich.console"), lambda: lab.rte("--help"), rounds=9
    )
    yield ratio("`rte --help`, to importing click and rich", helping, imports, 3)


def _seconds_a_request(lab, run):
    """Returns the mean over pairs that the server has not seen, each in a request of its own."""
    pairs = load_corpus("sample-en/test").pairs
    with lab.running("serve", run, "--port", 0) as server:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        cpu_times = psutil.Process(server.pid).cpu_times
        clock = (lambda: sum(cpu_times()[:2])) if lab.cpu else time.perf_counter
        direct, start = build_opener(ProxyHandler({})), clock()
        for pair in pairs:
            body = json.dumps({"pairs": [{"text": pair.text, "hypothesis": pair.hypothesis}]})
            kind = {"Content-Type": "application/json"}
            direct.open(Request(f"{address}predict", body.encode(), kind)).read()
        return (clock() - start) / len(pairs)


def _run(cost):
    return cost.cache.parent / "run"


def tables(lab):
    systems, corpora = ["boli", "overlap", "lea", "tree-edit", "hypothesis-only"], ["rte1", "rte3"]
    lab.rte("resources", "fetch", *systems)
    each = [
        lab.rte("evaluate", system, "--train", f"{c}/dev", "--test", f"{c}/test", all_cores=True)
        for system in systems
        for c in corpora
    ]
    one_by_one = replace(each[0], seconds=sum(cost.seconds for cost in each))
    command = ["table", *systems, "--on", *corpora, "--out", lab.folder / "table"]
    whole = lab.rte(*command, all_cores=True)
    yield ratio("Five systems on two corpora, to their ten commands", whole, one_by_one, 0.5)
    again = lab.rte(*command, after=whole, all_cores=True)
    yield ratio("The same table again, to the first time", again, whole, 0.1)


def scale(lab):
    small, large = (
        lab.rte("evaluate", "boli", *_copies(lab, size, size), all_cores=True)
        for size in (800, 4_000)
    )
    yield ratio("`evaluate boli` from cold on 4,000 + 4,000 pairs, to a fifth", large, small, 6)
    yield memory("Its peak memory", [large], 1.5)

    small, large = (
        lab.rte("evaluate", "overlap", *CHARACTERS, *_copies(lab, 10 * size, size), "--jobs", 1)
        for size in (1_000, 10_000)
    )
    what = "`evaluate overlap` by characters on 100,000 + 10,000 pairs and one job, to a tenth"
    yield ratio(what, large, small, 12)
    yield memory("Its peak memory", [large], 2)
    (page,) = large.cache.parent.glob("runs/*/report.html")
    megabytes = page.stat().st_size / 1e6
    yield Row("The size of its report", f"{megabytes:.1f} MB", "under 20 MB", megabytes < 20)

    pairs = load_corpus("rte3/dev").pairs
    words = " ".join(pair.text for pair in random.Random(0).sample(pairs, 300)).split()[:5000]
    long = lab.folder / "long.jsonl"
    long.write_text(json.dumps({"text": " ".join(words), "hypothesis": " ".join(words[2000:2030])}))
    exact = "groups.lexical.aligner={type: exact, distance: tree}"
    seconds = lab.rte("align", "lea", "--set", "data={}", "--test", long, "--set", exact).seconds
    what = "A 5,000-word text from cold through the exact aligner"
    yield Row(what, f"{seconds:.1f} s", "under 10 s", seconds < 10)


def _copies(lab, training, testing):
    """The options for corpora of these sizes, made of copies of RTE3.

    Each copy has a number of its own in every text, so that the cache is of no help.
    """
    for option, split, size in ("--train", "dev", training), ("--test", "test", testing):
        pairs, path = load_corpus(f"rte3/{split}").pairs, lab.folder / f"{split}-{size}.jsonl"
        numbered = ((copy, pair) for copy in count(1) for pair in pairs)
        rows = (
            {
                "text": f"{n}: {pair.text}",
                "hypothesis": f"{n}: {pair.hypothesis}",
                "label": pair.label,
            }
            for n, pair in islice(numbered, size)
        )
        path.write_bytes(msgspec.json.Encoder().encode_lines(rows))
        yield from (option, path)
