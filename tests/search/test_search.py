import json

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from rte_cli.knowledge.base import Knowledge
from rte_cli.search.retrieval import Retriever
from tests import toys
from tests.experiments import write_config, write_pairs

FILLER = [f"Crate {number} stood on a shelf." for number in range(100)]


@pytest.fixture
def search(lab):
    pairs = [
        (1, "red cats sleep", "red cats sleep", "entailment"),
        (2, "red cats sleep", "red cats fly", "contradiction"),
        (3, "red cats sleep", "red dogs fly", "unknown"),
    ]
    config = write_config(lab, data={"train": str(write_pairs(lab / "train.jsonl", pairs))})
    lines = [*FILLER, "Old mills grind.", "Old mills burn.", "", "Old mills grind."]
    (lab / "notes.txt").write_text("\n".join(lines))
    return lambda *words: CliRunner().invoke(
        main, ["search", str(config), *words, "--no-expand"], catch_exceptions=False
    )


def test_only_the_best_candidates_are_judged_and_each_place_is_given(search):
    search("A crate", "notes.txt", "--top", "1")
    before = toys.work["annotate"]
    result = search("Old mills grind", "notes.txt", "--top", "3", "--json")
    hits = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(hit["file"], hit["line"]) for hit in hits] == [("notes.txt", 101), ("notes.txt", 104)]
    assert toys.work["annotate"] - before <= 4
    assert "Judged 2 of 102 passages" in result.stderr


def test_contradictions_need_a_three_way_system(search):
    asked = "Old mills grind", "notes.txt", "--contradict"
    refused = search(*asked)
    assert refused.exit_code == 1 and "two-way" in refused.stderr
    (line,) = search(*asked, "--set", "labels=3").stdout.splitlines()
    assert line.startswith("notes.txt:102: contradiction") and line.endswith("Old mills burn.")


def test_a_sentence_that_two_passages_share_is_found_once(search, lab):
    for at in range(12, 22):
        (lab / "long.txt").write_text(" ".join([*FILLER[:at], "Old mills grind.", *FILLER[at:40]]))
        assert len(search("Old mills grind", "long.txt").stdout.splitlines()) == 1


def test_no_text_is_an_error(search, lab):
    (lab / "blank.txt").write_text("\n \n")
    assert "no text in blank.txt" in search("Mills grind", "blank.txt").stderr


def best(statement, text, language="en", sources=()):
    return Retriever([*FILLER, text], language, sources).best(statement, 1) == [len(FILLER)]


def test_a_passage_with_nothing_in_common_is_no_candidate(search):
    result = search("Ships sail", "notes.txt")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Judged 0 of 102 passages" in result.stderr


def test_inflections_match():
    assert best("A mouse buys", "Mice bought it.")


def test_chinese_matches_in_either_script():
    assert best("图书馆关门", "這家圖書館昨天關門了。", "zh-hans")


def test_a_rule_leads_from_the_statement_back_to_what_entails_it(tmp_path):
    (tmp_path / "rules.csv").write_text("myocardial infarction, heart attack\n")
    source = Knowledge.model_validate({"type": "rules", "file": tmp_path / "rules.csv"})
    asked = "He had heart attacks", "A myocardial infarction followed."
    assert best(*asked, sources=[source]) and not best(*asked)


def test_wordnet_expands_the_statement():
    source = Knowledge.model_validate("wordnet.synonym")
    assert best("They purchased automobiles", "We bought a car.", sources=[source])
