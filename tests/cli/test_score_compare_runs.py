import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from tests.stored_runs import HYPOTHESIS, TEXT, write_run


def rte(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stderr if code else result.stdout


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A three-way corpus, two two-way runs on it, and a three-way run file."""
    monkeypatch.chdir(tmp_path)
    gold = ["entailment", "entailment", "unknown", "contradiction"]
    rows = [f"{id}\t{TEXT}\t{HYPOTHESIS}\t{label}\n" for id, label in enumerate(gold, 1)]
    Path("toy.tsv").write_text("id\ttext\thypothesis\tlabel\n" + "".join(rows), encoding="utf-8")
    Path("three.txt").write_text("4 UNKNOWN\n3 UNKNOWN\n2 ENTAILMENT\n1 ENTAILMENT\n")
    write_run(Path("runs/a"), predicted="YNNN", extra={"leaked": 1})
    write_run(Path("runs/b"), predicted="NYYN")


@pytest.mark.parametrize("run", ["runs/a", "runs/a/predictions.jsonl"])
def test_a_run_scores_as_it_did(run):
    found = json.loads(rte("score", "toy.tsv", run, "--json"))
    own = json.loads(Path("runs/a/metrics.json").read_text())
    for key in ("accuracy", "pairs", "macro_f1", "average_precision", "confusion"):
        assert found[key] == own[key]


def test_the_task_may_be_coarser_but_not_finer():
    assert "75.00%  3/4" in rte("score", "toy.tsv", "three.txt")
    assert "100.00%  4/4" in rte("score", "toy.tsv", "three.txt", "--labels", "2")
    assert "finer than" in rte("score", "toy.tsv", "runs/a", "--labels", "3", code=1)


def test_folders_and_files_are_compared_on_the_task_that_they_share():
    found = json.loads(rte("compare", "runs/a", "runs/b", "three.txt", "--json"))
    figures = [(s["correct"], s["won"], s["lost"], s["leaked"]) for s in found["systems"]]
    assert figures == [(3, 0, 0, 1), (2, 1, 2, None), (4, 1, 0, None)]
    assert [row["id"] for row in found["disagreements"]] == ["1", "2", "3"]
    keys = ("task", "baseline_accuracy", "accuracy", "both", "won", "lost", "neither")
    assert [[row[key] for key in keys] for row in found["tasks"] if row["run"] == 2] == [
        ["IE", 1, 0, 0, 0, 2, 0],
        ["QA", 0.5, 1, 1, 1, 0, 0],
    ]


def test_a_run_does_not_differ_from_itself():
    output = rte("compare", "three.txt", "three.txt", "--corpus", "toy.tsv")
    assert "1.0000  1.0000" in output
    assert "disagree: 0" in output


def test_formats():
    def compare(*options):
        return rte("compare", "runs/a", "runs/b", "--format", *options)

    assert [row["delta"] for row in csv.DictReader(compare("csv").splitlines())] == ["0.0", "-0.25"]
    assert compare("csv", "--table", "disagreements").count(HYPOTHESIS) == 3
    assert compare("markdown").count("\n| --") == 3
    assert compare("latex").count(r"\toprule") == 1


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"texts": {"2": ("Another text.", HYPOTHESIS)}}, "is not in runs/a"),
        ({"gold": "YYN", "predicted": "YYN"}, "missing 1 of the 4"),
        ({"gold": "YYNNN", "predicted": "YYYYY"}, "is repeated"),
        ({"gold": "NYNN"}, "gold label of pair 1"),
        ({"stage": "train"}, "stopped after `train`"),
    ],
)
def test_runs_on_other_pairs_are_refused(other, message):
    write_run(Path("c"), **other)
    assert message in rte("compare", "runs/a", "c", code=1).replace("\\", "/")


def test_a_column_is_named_for_the_run_files_that_have_it():
    rows = "".join(f"{id},{gold},yes\n" for id, gold in enumerate(("yes", "yes", "no", "no"), 1))
    Path("log.csv").write_text(f"id,label,answer\n{rows}")
    assert "--column prediction=NAME" in rte("score", "toy.tsv", "log.csv", code=1)
    named = ("--column", "prediction=answer")
    assert "50.00%  2/4" in rte("score", "toy.tsv", "log.csv", *named)
    found = json.loads(rte("compare", "runs/a", "log.csv", "three.txt", *named, "--json"))
    assert [each["correct"] for each in found["systems"]] == [3, 2, 4]


def test_unanswered_pairs_are_shown():
    Path("mute.txt").write_text("unanswered\nyes\nno\nno\n")
    assert "1 unanswered" in rte("score", "toy.tsv", "mute.txt")
    assert "Unanswered" in rte("compare", "runs/a", "mute.txt", "--format", "markdown")


def test_what_is_lacking_is_named():
    assert "--corpus" in rte("compare", "three.txt", "three.txt", code=1)
    assert "no run" in rte("compare", "runs/a", "absent", code=1)
    write_run(Path("c"), "????")
    assert "no gold labels" in rte("compare", "c", "c", code=1)


def test_runs_are_listed_despite_a_damaged_one():
    write_run(Path("runs/deep/c"), stage="align", cv=5)
    write_run(Path("runs/.staging"))
    (write_run(Path("runs/d")).folder / "metrics.json").write_text("{")
    rows = map(json.loads, rte("runs", "--json").splitlines())
    assert [(Path(row["run"]).name, row["test"], row["accuracy"]) for row in rows] == [
        ("a", "toy/test", 0.75),
        ("b", "toy/test", 0.5),
        ("c", "5-fold CV", None),
    ]
    assert "Leaked" in rte("runs")


def test_the_runs_of_the_excitement_platform(test_data):
    files = [test_data / f"runs/eop-edit-distance{x}.rte3-test.txt" for x in ("", "-wordnet")]
    corpus = test_data / "originals/RTE3-TEST-GOLD.xml"
    first, second = json.loads(rte("compare", *files, "--corpus", corpus, "--json"))["systems"]
    assert (first["correct"], second["correct"], second["won"], second["lost"]) == (
        499,
        505,
        18,
        12,
    )
    assert round(second["p_value"], 4) == 0.3616


def write_tagged(count):
    """Four pairs share a text. One run is always right, and the other misses the first 3 texts."""
    genres = ("paper:up", "paper:down", "crowd:up", "")
    rows = [f"{n},Text {n // 4},H {n},yes,{genres[n % 4]},note {n}\n" for n in range(count)]
    Path("tagged.csv").write_text("id,text,hypothesis,label,genre,note\n" + "".join(rows))
    Path("all.txt").write_text("YES\n" * count)
    Path("most.txt").write_text("NO\n" * 12 + "YES\n" * (count - 12))


def test_score_and_compare_break_down_by_tags():
    write_tagged(40)
    sizes = {"crowd": 10, "down": 10, "paper": 20, "up": 20, "(none)": 10}
    scored = json.loads(rte("score", "tagged.csv", "most.txt", "--by", "genre", "--json"))
    assert {tag: row["pairs"] for tag, row in scored["breakdowns"]["genre"].items()} == sizes
    compare = ("compare", "all.txt", "most.txt", "--corpus", "tagged.csv", "--by")
    rows = json.loads(rte(*compare, "genre", "--json"))["breakdowns"]["genre"]
    assert {row["part"]: row["pairs"] for row in rows} == sizes
    assert "\npaper,2,20,1.0,0.7," in rte(*compare, "genre", "--format", "csv")
    assert "Did you mean 'genre'" in rte(*compare, "genr", code=1)


def test_a_column_of_unique_values_is_cut_short():
    write_tagged(200)
    for command in (["score", "tagged.csv"], ["compare", "--corpus", "tagged.csv", "all.txt"]):
        shown = rte(*command, "most.txt", "--by", "note")
        assert (shown.count("\nnote "), "of 200 values" in shown) == (20, True)


def test_pairs_that_share_texts_are_tested_by_text():
    write_tagged(40)
    assert "by resampling 10 texts" in rte("score", "tagged.csv", "most.txt")
    compare = ("compare", "all.txt", "most.txt", "--corpus", "tagged.csv")
    assert json.loads(rte(*compare, "--json"))["systems"][1]["p_value"] == 2 / 2**3
    assert "permutation test" in rte(*compare)


@pytest.mark.parametrize("form", ["terminal", "markdown"])
def test_many_disagreements_are_counted_and_listed_only_on_request(form):
    rows = "".join(f"{n}\tText {n}.\tClaim {n}.\tyes\n" for n in range(600))
    Path("many.tsv").write_text("id\ttext\thypothesis\tlabel\n" + rows)
    for label in ("yes", "no"):
        Path(f"{label}.txt").write_text(f"{label}\n" * 600)
    command = ["compare", "yes.txt", "no.txt", "--corpus", "many.tsv"]
    summary = rte(*command, "--format", form)
    assert "disagree: 600" in summary
    assert summary.count("Claim") == 20
    assert "first 20 of 600 rows" in summary
    assert rte(*command, "--format", form, "--table", "disagreements").count("Claim") == 600
    assert len(json.loads(rte(*command, "--json"))["disagreements"]) == 600
