import json

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.knowledge.base import Knowledge
from rte_cli.rules.repository import all_rules
from tests.experiments import write_config, write_pairs

RULES = """poodle, dog
oak, tree, 0.5
hot, cold, contradiction
c#, language
=sum, -ish
"a ""b"", c", 猫
"""


@pytest.fixture
def rte(lab):
    (lab / "mine.csv").write_text(RULES, encoding="utf-8")
    (lab / "idle.csv").write_text("moon, satellite\n")
    pairs = [
        (1, "poodle barks", "dog barks", "entailment"),
        (2, "poodle under oak", "dog under tree", "entailment"),
        (3, "cats sleep", "cats sleep", "entailment"),
        (4, "oak falls", "tree falls", "non-entailment"),
        (5, "colour fades", "color stays", "non-entailment"),
        (6, "birds sing", "birds fly", "non-entailment"),
    ]
    config = write_config(
        lab,
        data={"train": str(write_pairs(lab / "train.jsonl", pairs))},
        metrics={"same": {"type": "lexical", "knowledge": [{"type": "rules", "file": "mine.csv"}]}},
        groups={"lexical": {"views": ["words"], "metric": "same", "aligner": "tree_edit"}},
        ablate=None,
    )
    return lambda *words: CliRunner().invoke(
        main, ["rules", *words, "--config", str(config)], catch_exceptions=False
    )


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def rules_of(file):
    source = Knowledge.model_validate({"type": "rules", "file": file})
    return {(each.left, each.right): each.score for each in all_rules(source)}


def test_lookup(rte):
    (found,) = rows(rte("lookup", "Hot", "--json"))
    assert (found["right"], found["score"]) == ("cold", -0.9)
    assert "poodle" in rte("lookup", "poodle").stdout
    assert "no rule for 'cold'" in rte("lookup", "cold").stderr


def test_a_prior_is_the_share_of_uses_in_pairs_decided_rightly(rte):
    table = rows(rte("priors", "--source", "mine.csv", "--source", "idle.csv", "--json"))
    assert [(r["source"], r["rules"], r["correct"], r["prior"]) for r in table] == [
        ("no rules", 0, 0, None),
        ("mine.csv", 4, 3, 0.75),
        ("idle.csv", 0, 0, None),
        ("all", 4, 3, 0.75),
    ]
    assert table[1]["accuracy"] == 5 / 6
    assert "6 pairs held out in 2 folds" in rte("priors", "--cv", "2").stdout


def test_what_is_exported_reads_back(rte, lab):
    rte("export", "--out", "out.tsv")
    assert rules_of("out.tsv") == rules_of("mine.csv")
    assert rules_of("out.tsv")["=sum", "-ish"] == 0.9
    assert "\t=" not in (lab / "out.tsv").read_text(encoding="utf-8")


def test_priors_replace_scores_and_keep_their_sign(rte):
    rte("export", "--priors", "--out", "out.tsv")
    found = rules_of("out.tsv")
    assert (found["oak", "tree"], found["hot", "cold"]) == (0.75, -0.75)


def test_a_source_that_only_judges_needs_a_corpus(rte):
    assert "--corpus" in rte("export", "--source", "spelling").stderr
    lenient = "knowledge.spelling={threshold: 0.8}"
    found = rte("export", "--source", "spelling", "--set", lenient, "--corpus", "train.jsonl")
    assert found.stdout.splitlines()[1:] == ["spelling\tcolour\tis spelt like\tcolor\t0.8"]


def test_a_failed_export_leaves_the_file_as_it_was(rte, lab):
    assert "wordnet.synonym" in rte("export", "--source", "wordnt", "--out", "mine.csv").stderr
    rte("export", "--out", "idle.csv", "--source", "idle.csv")
    assert rules_of("idle.csv") == {("moon", "satellite"): 0.9}
    assert (lab / "mine.csv").read_text(encoding="utf-8") == RULES
