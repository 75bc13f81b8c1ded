"""Tables that say who won, from run files whose errors are known."""

import csv
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from rte_cli import api
from rte_cli.cli.main import main
from rte_cli.experiment.headings import corpus_headings, row_headings
from tests.experiments import write_config, write_pairs

GOLD = ["entailment", "non-entailment"] * 50
WRONG = {"base": range(40), "close": range(2, 14), "best": range(10), "third": range(20)}


@pytest.fixture
def files(lab):
    write_pairs("gold.jsonl", [(n, f"text {n}", f"claim {n}", g) for n, g in enumerate(GOLD)])
    for name, wrong in WRONG.items():
        lines = [f"{n} {GOLD[n ^ (n in wrong)]}\n" for n in range(100)]
        Path(f"{name}.txt").write_text("".join(lines))
    return [f"{name}.txt" for name in WRONG]


def test_every_two_systems_are_tested_and_those_as_good_as_the_best_are_bold(files):
    matrix = api.table(files, test="gold.jsonl", out="t")
    rows = list(csv.DictReader(Path("t/comparisons.csv").read_text().splitlines()))
    assert len({frozenset((row["system"], row["other"])) for row in rows}) == len(rows) == 6
    expected = []
    for row in rows:
        ours, theirs = (set(WRONG[row[key]]) for key in ("system", "other"))
        expected.append(mcnemar([[0, len(ours - theirs)], [len(theirs - ours), 0]]).pvalue)
        assert (row["test"], float(row["p_value"])) == ("gold.jsonl", pytest.approx(expected[-1]))
    assert list(matrix.comparisons().p_holm) == pytest.approx(
        multipletests(expected, method="holm")[1]
    )
    assert [row["system"] for row in matrix.rows if row["top"]] == ["close", "best"]
    assert (
        "| close | **88.00†** |\n| best | **90.00†** |\n| third | 80.00† |"
        in matrix.files()["table.md"]
    )


def test_the_measure_intervals_a_mean_and_names(files):
    corpora = ["--test", "All=gold.jsonl", "--test", "gold.jsonl@id=*0,*1"]
    config = write_config(".")
    options = ["--measure", "macro-f1", "--intervals", "--mean", "--out", "t"]
    done = CliRunner().invoke(main, ["table", f"Ours={config}", "best.txt@All", *corpora, *options])
    assert done.exit_code == 0, done.stderr
    title, _, header, _, ours, best = Path("t/table.md").read_text().splitlines()[:6]
    assert (title, header) == ("## Macro-F1", "| System | All | gold (sample) | Mean |")
    cells = pd.read_csv("t/table.csv")
    assert list(cells.value[:3]) == list(cells.macro_f1[:3])
    assert ours.endswith(f"| {100 * cells.value[:2].mean():.2f} |")
    assert f"90.00 ({100 * cells.value_low[2]:.1f}–" in best and best.endswith("| – | – |")


def test_the_lowest_wins_where_lower_is_better(files):
    frames = {
        name: pd.DataFrame({"id": range(100), "prediction": GOLD, "confidence": confidence})
        for name, confidence in (("unsure", 0.6), ("sure", 0.9))
    }
    gold = pd.read_json("gold.jsonl", lines=True)
    rows = api.table(frames, test={"Mine": gold}, measure="brier_score").rows
    assert [(row["column"], row["value"], row["top"]) for row in rows] == [
        ("Mine", pytest.approx(0.16), False),
        ("Mine", pytest.approx(0.01), True),
    ]


def test_a_measure_that_needs_votes_is_refused_without_them(files):
    with pytest.raises(api.RteError, match="needs the raters' votes"):
        api.table(files, test="gold.jsonl", measure="jensen_shannon_divergence")


def test_headings_are_short_and_distinct(files):
    for folder in ("a/data", "b/data"):
        Path(folder).mkdir(parents=True)
        shutil.copy("gold.jsonl", f"{folder}/test.jsonl")
    expected = {
        "sick/test": "sick/test",
        "sick/test@id=*01,*02": "sick/test (sample)",
        "fracas/test@premises=1": "fracas/test (premises 1)",
        f"{Path.cwd()}/gold.jsonl@genre=news": "gold (news)",
        "a/data/test.jsonl": "data test 1",
        "b/data/test.jsonl": "data test 2",
        "./a/data": "data",
    }
    assert corpus_headings(expected) == expected
    rows = {"x/run.txt": "x run", "y/run.txt": "y run", "hf:me/v1.5@main": "v1.5"}
    assert row_headings(rows) == rows
    with pytest.raises(api.RteError, match="Two corpora are called 'A'"):
        api.table(files, test=["A=gold.jsonl", "A=a/data/test.jsonl"])


@pytest.mark.parametrize("sizes", [[], [10]])
def test_its_plots_compile(lab, sizes):
    if not shutil.which("kpsewhich") or subprocess.call(["kpsewhich", "pgfplots.sty"]):
        pytest.skip("TeX with pgfplots is not installed")
    config = write_config(lab)
    rows = {r"50% & [more], \_{1}": config, "other": config}
    api.table(rows, on={"Mine, $1": "sample-en"}, sizes=sizes, out="t")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{pgfplots}"
        r"\begin{document}\input{t/plot-mine-1}\end{document}"
    )
    done = subprocess.run(["pdflatex", "-halt-on-error", "paper"], capture_output=True, text=True)
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout
