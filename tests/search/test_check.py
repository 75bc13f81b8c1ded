import json

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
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


def test_the_verdicts_are_shown_and_counted_and_can_fail_a_build(check, lab):
    (lab / "source.txt").write_text("\n\n".join(["# Store", *FILLER]))
    claims = "Sure!\n\nCrate 9 stood on a shelf.\nCrate 9 stood in Rome."
    result = check(
        claims, "source.txt", "--top", "1", "--fail-under", "0.6", "--html", "out/a.html"
    )
    assert [
        line.partition(" 0.")[0].partition(" 1.")[0] for line in result.stdout.splitlines()
    ] == [
        "claims.txt:3: supported",
        "    source.txt:21: Store: Crate 9 stood on a shelf.",
        "claims.txt:4: not supported",
        "    unsupported: Rome",
        "    nearest: source.txt:21: Store: Crate 9 stood on a shelf.",
        "Left out, since they claim nothing: preamble",
        "1 of 2 claims supported, 1 not supported.",
    ]
    assert result.exit_code == 4 and "<mark>Rome</mark>" in (lab / "out/a.html").read_text("utf-8")
    assert check(claims, "source.txt", "--fail-under", "0.5").exit_code == 0
    assert "would overwrite" in check(claims, "source.txt", "--html", "source.txt").stderr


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
    assert "no sentence in claims.txt" in check("# Summary\n## Notes", "source.txt").stderr


def test_search_points_here_when_its_statement_is_a_file(check):
    result = check("Mills grind.", "train.jsonl", command="search")
    assert result.exit_code == 2 and "rte check" in result.stderr


def test_no_judge_finds_support_in_a_clause_that_is_denied(check, lab):
    (lab / "source.txt").write_text("Ann rejected the rumour that old mills grind corn.")
    result = check("Old mills grind corn\n\nAnn rejected the rumour", "source.txt", "--json")
    assert [label for label, _ in found(result)] == ["non-entailment", "entailment"]
