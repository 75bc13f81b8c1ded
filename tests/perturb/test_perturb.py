"""The perturbations, on the parses of the English model."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair, skeleton
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.writing import as_frame
from rte_cli.engine.scheduler import open_engine
from rte_cli.perturb.corpus import perturb
from tests.experiments import write_pairs

YES = Label.ENTAILMENT


def perturbed(*pairs, **options):
    numbered = [Pair(str(id), *pair) for id, pair in enumerate(pairs, 1)]
    with open_engine() as engine:
        return perturb(Corpus("mine", Path("mine"), tuple(numbered)), engine, **options)


def changed(kind, hypothesis, text=None):
    pairs = perturbed((text or hypothesis, hypothesis, YES), language="en").pairs
    return next((pair for pair in pairs if pair.meta["perturbation"] == kind), None)


def rte(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("kind", "hypothesis", "expected"),
    [
        ("negation", "The company bought a factory.", "The company did not buy a factory."),
        ("negation", "Mary lives in Paris.", "Mary does not live in Paris."),
        ("negation", "The wall was built in 1961.", "The wall was not built in 1961."),
        ("negation", "An old man is cooking.", "No old man is cooking."),
        ("role-swap", "The police arrested a thief.", "A thief arrested the police."),
        ("role-swap", "John hired the lawyer.", "The lawyer hired John."),
        ("role-swap", "The dog was chased by a cat.", "A cat was chased by the dog."),
    ],
)
def test_a_clause_is_changed_grammatically(kind, hypothesis, expected):
    pair = changed(kind, hypothesis)
    assert (pair.text, pair.hypothesis, pair.label) == (hypothesis, expected, "non-entailment")


@pytest.mark.parametrize(
    ("kind", "hypothesis", "text"),
    [
        ("negation", "Mary may live in Paris.", None),
        ("negation", "Some delegates finished the report.", None),
        ("negation", "Mary sang and danced.", None),
        ("negation", "Mary did not sing.", None),
        ("role-swap", "John married Mary.", None),
        ("role-swap", "The dogs chase the cat.", None),
        ("role-swap", "John helped Mary.", "John and Mary helped each other."),
        ("role-swap", "John helped Mary.", "John helped Mary, and Mary helped John."),
        ("number-change", "At most three men left.", None),
        ("number-change", "More than 20 men left.", None),
        ("number-change", "The bridge was built before 1990.", None),
        ("number-change", "The men joined the January 30 march.", None),
        ("number-change", "The men read page 3.", None),
        ("name-change", "John Smith did not attend.", "Nobody attended, not even John Smith."),
        ("name-change", "John Smith attended.", "Everybody attended."),
        ("renaming", "Henry Ford was rich.", "Henry Ford set up the Ford Foundation."),
        ("renaming", "Karl Marx wrote books.", "Karl Marx wrote the books of Marxism."),
    ],
)
def test_what_might_keep_or_change_the_label_is_left_alone(kind, hypothesis, text):
    assert changed(kind, hypothesis, text) is None


def test_a_new_number_is_larger_and_not_in_the_text():
    text = "Seven men, eight women, nine boys, ten girls and eleven dogs saw four ships."
    assert changed("number-change", "The men saw four ships.", text).hypothesis == (
        "The men saw twelve ships."
    )
    year = changed("number-change", "He was king in 1990.", "He was king from 1950, and in 1990.")
    assert int(year.hypothesis[-5:-1]) < 1950


def test_a_name_changes_on_one_side_or_on_both():
    text, hypothesis = "Mary Smith won, and Mrs. Smith wept.", "Mary Smith won."
    one = changed("name-change", hypothesis, text)
    assert one.text == text
    assert not {"Mary", "Smith"} & set(one.hypothesis.split())
    both = changed("renaming", hypothesis, text)
    assert (both.text, both.label) == (text.replace("Smith", both.hypothesis.split()[1]), YES)
    assert "Smith" not in both.text


@pytest.mark.parametrize(
    ("other", "negated", "swapped"),
    [
        (Label.NON_ENTAILMENT, "non-entailment", "non-entailment"),
        (Label.UNKNOWN, "contradiction", "unknown"),
        (Label.REVERSE, "contradiction", "independent"),
    ],
)
def test_labels_are_of_the_corpus_task(other, negated, swapped):
    said = "John hired the lawyer."
    entailed = Label.FORWARD if other is Label.REVERSE else YES
    frame = as_frame(
        perturbed((said, said, entailed), (said, "John hired the best lawyer.", other))
    )
    labels = dict(zip(frame["id"], frame["label"], strict=True))
    assert (labels["1-negation"], labels["1-role-swap"]) == (negated, swapped)
    assert set(frame[frame["original_id"] == "2"]["label"]) == {other}
    assert ("2-unrelated-sentence" in labels) == (other is not Label.REVERSE)


def test_the_seed_and_the_pair_alone_decide():
    first, second = (("Mary Smith won 20 races.", f"Mary Smith {h}.", YES) for h in ("won", "ran"))
    alone = perturbed(first).pairs
    assert perturbed(first, second).pairs[: len(alone)] == alone
    assert perturbed(first, seed=1).pairs != alone


def test_chinese_gets_the_kinds_that_need_no_parser():
    result = rte("corpus", "perturb", "sample-zh/test")
    rows = {row["id"]: row for row in map(json.loads, result.stdout.splitlines())}
    kinds = {row["perturbation"] for row in rows.values()}
    assert kinds == {"original", "typography", "unrelated-sentence"}
    for row in rows.values():
        original = rows[row["original_id"]]
        assert skeleton(row["text"]).startswith(skeleton(original["text"]))
        assert skeleton(row["hypothesis"]) == skeleton(original["hypothesis"])
        assert row["label"] == original["label"]
    assert (
        "has only these" in rte("corpus", "perturb", "sample-zh/test", "--kind", "negation").stderr
    )


def test_a_system_is_evaluated_on_the_result(lab):
    Path("changed.jsonl").write_text(rte("corpus", "perturb", "sample-en/dev").stdout, "utf-8")
    options = ("--train", "sample-en/test", "--test", "changed.jsonl", "--out", "run")
    shown = rte("evaluate", "overlap", *options).stdout
    metrics = json.loads(Path("run/metrics.json").read_bytes())
    assert metrics["texts"] == 42
    assert metrics["perturbations"]["role-swap"]["failure_rate"] == 1  # the words are the same
    example = metrics["perturbations"]["role-swap"]["examples"][0]["id"]
    for report in (
        shown,
        *(Path(f"run/report.{end}").read_text("utf-8") for end in ("md", "html")),
    ):
        assert example in report.partition("Examples of failures")[2]
    scored = json.loads(rte("score", "changed.jsonl", "run/run.txt", "--json").stdout)
    assert scored["perturbations"] == metrics["perturbations"]
    assert "perturbed already" in rte("corpus", "perturb", "changed.jsonl").stderr


def test_bad_input_is_named(lab):
    assert "Did you mean" in rte("corpus", "perturb", "sample-en/dev", "--kind", "negate").stderr
    write_pairs("bare.jsonl", [("1", "Ann won.", "Ann ran.", None)])
    assert "no gold labels" in rte("corpus", "perturb", "bare.jsonl").stderr
