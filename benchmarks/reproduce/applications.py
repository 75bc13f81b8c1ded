"""The systems that check answers, rank them and score translations. None of them is trained."""

import ast
import re
from dataclasses import replace

from benchmarks.pages import ROOT, table
from rte_cli import api
from rte_cli.core.errors import Unavailable
from rte_cli.corpus.loading import at_hand, load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.writing import as_jsonl
from rte_cli.report.columns import percent

SETS = {
    "WiCE": "wice/test",
    "SummEdits": "summedits/test",
    "CLIFF": "cliff/test",
    "BEGIN": "begin/test",
}
# Its summaries are long, so only the base model reads them, and only a fifth.
FAITHBENCH = {"FaithBench": "faithbench/test@id=*0,*5"}
FAST, LARGE = "faithfulness-fast", "faithfulness"


def neural_faithfulness_fast():
    return _faithfulness(FAST, SETS | FAITHBENCH)


def neural_faithfulness():
    return _faithfulness(LARGE, SETS)


def _faithfulness(config, sets):
    rows = []
    for name, corpus in sets.items():
        if at_hand(corpus):
            found = api.run(config, test=corpus).metrics
            recalls = (found["per_label"][e]["recall"] for e in ("non-entailment", "entailment"))
            figures = found["balanced_accuracy"], found["roc_auc"], *recalls
            rows.append([name, f"`{corpus}`", found["pairs"], *map(percent, figures)])
    if not rows:
        raise Unavailable("None of its corpora is at hand.")
    header = ["set", "CORPUS", "pairs", "balanced accuracy", "ROC-AUC", "caught", "passed"]
    return f"`rte evaluate {config} --test CORPUS`\n\n{table(header, rows)}"


def neural_error_spans():
    """Compares the words that are pointed at with those that CLIFF's raters marked."""
    pairs = [each for each in _corpus("cliff/test").pairs if each.meta.get("error_spans")]
    marked = [_words(ast.literal_eval(each.meta["error_spans"])) for each in pairs]
    checks = (api.check(FAST, each.hypothesis, each.text) for each in pairs)
    pointed = [
        _words(claim.claim[start:end] for claim in each.claims for start, end in claim.unsupported)
        for each in checks
    ]
    rows = []
    for name, chosen in (
        (f"`{FAST}`", pointed),
        ("every word", [_words([e.hypothesis]) for e in pairs]),
    ):
        right = sum(len(a & b) for a, b in zip(chosen, marked, strict=True))
        given, wanted = sum(map(len, chosen)), sum(map(len, marked))
        figures = right / given, right / wanted, 2 * right / (given + wanted)
        rows.append([name, len(pairs), *map(percent, figures)])
    return table(["words pointed at", "summaries", "precision", "recall", "F1"], rows)


def neural_answer_ranking():
    """Only the questions that have an answer count, so the others are not run."""
    corpus = _corpus("wikiqa/test", Reading(label_map={"1": "entailment", "0": "non-entailment"}))
    answered = {each.meta["QuestionID"] for each in corpus.pairs if each.label.entails}
    pairs = [each for each in corpus.pairs if each.meta["QuestionID"] in answered]
    file = ROOT / "runs/wikiqa-answered.jsonl"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(as_jsonl(replace(corpus, pairs=pairs)))
    found = api.run("answer-ranking", test=file, rank_within="QuestionID").metrics["ranking"]
    row = found["groups"], percent(found["map"]), percent(found["mrr"])
    command = "rte evaluate answer-ranking --test wikiqa/test --rank-within QuestionID"
    return f"`{command}`\n\n{table(['questions with an answer', 'MAP', 'MRR'], [row])}"


def neural_translation():
    _corpus("ted-mqm/test")
    found = api.run("translation", test="ted-mqm/test", correlate="mqm").metrics["correlation"]
    row = f"{found['pairs']:,}", f"{found['spearman']:.3f}", f"{found['kendall']:.3f}"
    command = "rte evaluate translation --test ted-mqm/test --correlate mqm"
    return f"`{command}`\n\n{table(['translations', 'Spearman', 'Kendall'], [row])}"


def _corpus(name, reading=None):
    if not at_hand(name):
        raise Unavailable(f"{name} is not at hand.")
    return load_corpus(name, reading)


def _words(texts):
    return {word for text in texts for word in re.findall(r"\w+", text.lower())}


ALL = (
    neural_faithfulness_fast,
    neural_faithfulness,
    neural_error_spans,
    neural_answer_ranking,
    neural_translation,
)
