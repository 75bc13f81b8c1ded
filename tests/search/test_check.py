import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.cli.main import main
from rte_cli.search import checking
from rte_cli.search.claims import claims_in
from rte_cli.search.passages import as_one_text, passages
from tests.experiments import write_config, write_pairs

FILLER = [f"Crate {number} stood on a shelf." for number in range(100)]


@pytest.fixture
def check(lab):
    """The judge accepts a claim where the text has all its words."""
    pairs = [
        (1, "red cats sleep all day long", "red cats sleep all day long", "entailment"),
        (2, "red cats sleep all day long", "red cats sleep all day outdoors", "non-entailment"),
    ]
    config = write_config(lab, data={"train": str(write_pairs(lab / "train.jsonl", pairs))})

    def run(claims, *words, command="check"):
        (lab / "claims.txt").write_text(claims)
        arguments = [command, str(config), "claims.txt", *words, "--no-expand"]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def found(result):
    return [
        (each["label"], [(place["file"], place["line"]) for place in each["evidence"]])
        for each in map(json.loads, result.stdout.splitlines())
    ]


@pytest.mark.parametrize("filler", [3, 100], ids=["short", "long"])
def test_a_claim_may_rest_on_one_paragraph_or_on_two(check, lab, filler):
    lines = ["Old mills grind corn daily.", *FILLER[:filler], "Millers sell flour cheaply."]
    (lab / "source.txt").write_text("\n".join(lines))
    claims = "Old mills grind\n\nOld mills grind millers sell flour\n\nMills burn\n\nShips sail"
    result = check(claims, "source.txt", "--json")
    first, last = ("source.txt", 1), ("source.txt", filler + 2)
    assert found(result) == [
        ("entailment", [first]),
        ("entailment", [first, last]),
        ("non-entailment", [first]),
        ("non-entailment", []),
    ]
    assert "2 of 4 claims supported, 2 not supported." in result.stderr


def test_passages_that_repeat_one_half_of_a_claim_do_not_hide_the_other(check, lab):
    (lab / "a.txt").write_text("\n".join(f"Old mills grind corn {n} times." for n in range(9)))
    (lab / "b.txt").write_text("\n".join([*(f"Boats sail {n} {FILLER[n]}" for n in range(90))]))
    ((label, places),) = found(check("Old mills grind corn sail", "a.txt", "b.txt", "--json"))
    assert (label, [file for file, _ in places]) == ("entailment", ["a.txt", "b.txt"])


def test_all_claims_share_one_index(check, lab, monkeypatch):
    built, retriever = [], checking.Retriever
    monkeypatch.setattr(checking, "Retriever", lambda *a: built.append(a) or retriever(*a))
    (lab / "source.txt").write_text("\n".join(FILLER))
    lines = check("Crate 7 stood\n\nCrate 9 stood", "source.txt").stdout.splitlines()
    assert len(built) == 1
    assert lines[2].startswith("claims.txt:3: supported")
    assert lines[3:] == ["    source.txt:10: Crate 9 stood on a shelf.", "2 of 2 claims supported."]


def test_claims_in_the_folder_of_sources_do_not_support_themselves(check, lab):
    (lab / "notes").mkdir()
    (lab / "notes/source.txt").write_text("Boats sail.")
    (lab / "notes/link.txt").symlink_to(lab / "claims.txt")
    assert found(check("Mills grind.", "notes", "--json")) == [("non-entailment", [])]


def test_nor_do_they_where_the_shell_names_them_among_the_sources(check, lab):
    (lab / "source.txt").write_text("Boats sail.")
    result = check("Mills grind.", "claims.txt", "source.txt", "--json")
    assert found(result) == [("non-entailment", [])]
    assert "no text in claims.txt, apart from" in check("Mills grind.", "claims.txt").stderr


def test_no_claim_is_an_error(check, lab):
    (lab / "source.txt").write_text("Boats sail.")
    assert "no sentence in claims.txt" in check("# Summary\n", "source.txt").stderr


def test_search_points_here_when_its_statement_is_a_file(check):
    result = check("Mills grind.", "train.jsonl", command="search")
    assert result.exit_code == 2 and "rte check" in result.stderr


def test_each_sentence_is_a_claim_with_its_line():
    summary = (
        "# Summary\n\nDr. Lee met Mrs. Park in May. The two of them founded Acme Inc. in\n"
        "Rome. It grew.\n\n1. Sales rose 2.5%.\n- Costs fell\n---\n他走了。她来了。"
    )
    assert list(claims_in(summary, "en")) == [
        (3, "Dr. Lee met Mrs. Park in May."),
        (3, "The two of them founded Acme Inc. in Rome."),
        (4, "It grew."),
        (6, "Sales rose 2.5%."),
        (7, "Costs fell"),
        (9, "他走了。"),
        (9, "她来了。"),
    ]


def test_claims_may_stand_one_a_line_with_no_full_stops():
    lines = [
        "Acme bought its rival Zenith for two million dollars last spring",
        "Prof. Lee makes bicycles in Lisbon and sells them all over Europe",
        "The founder left",
    ]
    assert list(claims_in("\n".join(lines), "en")) == list(enumerate(lines, 1))


def test_markdown_headings_code_and_bullets_are_no_claims():
    summary = (
        "Acme\n====\n\n```sh\nmake all\n\nmake test\n```\n+ Sales rose\n(a) Costs fell\nb) Ann left"
    )
    expected = [(9, "Sales rose"), (10, "Costs fell"), (11, "Ann left")]
    assert list(claims_in(summary, "en")) == expected


@given(st.lists(st.text("abc ", min_size=1, max_size=300).map("Word{}end.".format), min_size=1))
def test_passages_read_together_give_back_their_paragraph(sentences):
    text = " ".join(" ".join(sentences).split())
    assert as_one_text(list(passages(text, "file"))).split() == text.split()
