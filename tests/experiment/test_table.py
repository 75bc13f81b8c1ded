import csv
import re
import shutil
import subprocess
from pathlib import Path
from statistics import fmean, stdev
from urllib.parse import unquote

import pytest
from click.testing import CliRunner
from statsmodels.stats.multitest import multipletests

from rte_cli import api
from rte_cli.cli.main import main
from tests import toys
from tests.experiments import contents, write_config, write_pairs
from tests.stored_runs import explained

ON = {"on": "sample-en"}


@pytest.fixture
def systems(lab):
    back = {"type": "toy_cut", "feature": "back.score"}
    return [write_config(lab, "forth.yaml"), write_config(lab, "back.yaml", decision=back)]


def corpus(name, size=60, shift=0):
    """The hypothesis is contained in the text exactly where it is entailed."""
    Path(name).mkdir()
    for split in ("dev", "test"):
        pairs = [
            (str(n), f"{split}{n} cats sat" + " down" * (n % 2), f"{split}{n} {word}", label)
            for n in range(shift, shift + size)
            for word, label in [[("cats", "entailment"), ("dogs", "non-entailment")][n % 3 == 0]]
        ]
        write_pairs(f"{name}/{split}.jsonl", pairs)
    return name


def test_each_cell_is_the_run_that_evaluate_gives(systems):
    corpus("mine")
    arguments = ["table", *map(str, systems), "--on", "sample-en", "mine", "--out", "t"]
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    rows = list(csv.DictReader(Path("t/table.csv").read_text().splitlines()))
    assert [(row["system"], row["column"]) for row in rows] == [
        (system, column) for system in ("forth", "back") for column in ("sample-en", "mine")
    ]
    for row in rows:
        alone = api.run(f"{row['system']}.yaml", train=row["train"], test=row["test"])
        assert api.load(Path("t", row["run"])).predictions == alone.predictions
        assert float(row["accuracy"]) == alone.metrics["accuracy"]
    links = re.findall(r'<a href="([^"]+)"', Path("t/report.html").read_text())
    assert len(links) == 4 and all(Path("t", unquote(link)).is_file() for link in links)
    assert "100.00" in done.stdout


def test_the_best_is_bold_and_a_real_difference_is_marked(systems, lab):
    constant = write_config(lab, "constant.yaml", without=["group:lexical"])
    matrix = api.table([*systems, constant], on=["sample-en", corpus("mine")], out="t")
    frame = matrix.to_frame().dropna(subset="p_value")
    assert list(frame.p_holm) == pytest.approx(multipletests(frame.p_value, method="holm")[1])
    markdown = Path("t/table.md").read_text()
    assert re.search(r"forth .* \*\*100.00\*\* \|", markdown)
    assert re.search(r"constant .* 66.67† \|", markdown)
    assert "mine (constant): every pair gets the label entailment" in markdown
    assert r"\textbf{100.00}" in Path("t/table.tex").read_text()


def test_a_repeated_table_does_no_work_and_keeps_notes(systems):
    api.table(systems, **ON, out="t")
    before = contents("t")
    Path("t/table.md").write_text("My notes")
    toys.work.clear()
    api.table(systems, **ON, out="t")
    assert not toys.work
    assert before.items() <= contents("t").items() and b"My notes" in contents("t").values()
    with pytest.raises(api.RteError, match=r"holds report\.html"):
        api.table(systems, **ON, out=api.run(systems[0]).folder)


def test_a_cell_that_cannot_run_says_why_and_the_rest_go_on(systems, lab):
    metrics = {"same": {"type": "lexical", "knowledge": ["lin"]}}
    english = write_config(lab, "english.yaml", metrics=metrics)
    frame = api.table([systems[0], english], on=["sample-zh", "rte5"]).to_frame()
    assert list(frame.accuracy.notna()) == [True, False, False, False]
    assert "NIST" in frame.note[1] and "not known to the knowledge 'lin'" in frame.note[2]


def test_bad_input_is_found_for_all_cells_before_any_work(systems):
    toys.work.clear()
    with pytest.raises(api.RteError, match=r"(?s)first\.csv.*second\.csv"):
        api.table(systems, test=["sample-en/test", "first.csv", "second.csv"])
    with pytest.raises(api.RteError, match="no such column"):
        api.table(systems, **ON, by="genre")
    assert not toys.work and not Path("runs").exists()


def test_transfer_sets_each_training_set_against_each_test_set(systems):
    frame = api.table(systems[:1], on=[corpus("a"), corpus("b", shift=1)], transfer=True).to_frame()
    found = [
        (Path(row.train).parent.name, Path(row.test).parent.name) for row in frame.itertuples()
    ]
    assert found == [("a", "a"), ("a", "b"), ("b", "a"), ("b", "b")]


def test_seeds_give_a_mean_and_a_deviation(lab):
    config = write_config(lab, data={"sample": 6})
    (row,) = api.table([config], **ON, seeds=4, out="t").rows
    each = [api.load(folder).metrics["accuracy"] for folder in Path("t/runs").iterdir()]
    assert len(each) == 4 and stdev(each) > 0 and row["p_value"] is None
    assert (row["accuracy"], row["accuracy_sd"]) == pytest.approx((fmean(each), stdev(each)))


def test_a_learning_curve_trains_on_nested_samples(systems):
    rows = api.table(systems[:1], **ON, sizes=[20, 4, 1000], out="t").rows
    trained = [explained(api.load(Path("t", row["run"])), "train") for row in rows]
    small, middle, whole = ({each.pair.id for each in pairs} for pairs in trained)
    assert small < middle < whole and [row["training_pairs"] for row in rows] == [4, 20, 42]
    assert "Learning curves" in Path("t/report.html").read_text()


def test_a_breakdown_has_a_row_for_each_tag(systems):
    Path("tags.csv").write_text(
        "text,hypothesis,label,Genre\n"
        "a cat sat,a cat sat,entailment,crowd:up\nrain fell,snow,entailment,crowd:down\n"
    )
    matrix = api.table(systems, test="tags.csv", by="genre", out="t")
    expected = {"crowd": 0.5, "down": 0, "up": 1}
    assert {row["part"]: row["accuracy"]["forth"] for row in matrix.tables()[1].rows} == expected
    stored = api.load(Path("t", matrix.rows[0]["run"])).metrics["breakdowns"]["genre"]
    assert {tag: part["accuracy"] for tag, part in stored.items()} == expected


def test_a_row_may_be_someone_elses_run_file(systems):
    theirs = api.run(systems[1], out="theirs")
    on = ["sample-en", corpus("mine")]
    with pytest.raises(api.RteError, match="Say which corpus"):
        api.table([systems[0], "theirs/run.txt"], on=on)
    rows = api.table([systems[0], "Lee=theirs/run.txt@sample-en"], on=on).rows
    assert [(row["system"], row["accuracy"]) for row in rows[2:]] == [
        ("Lee", theirs.metrics["accuracy"]),
        ("Lee", None),
    ]
    assert rows[2]["p_value"] is not None


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="TeX is not installed")
def test_its_latex_compiles(systems, lab):
    constant = write_config(lab, "constant.yaml", without=["group:lexical"])
    rows = [f"50% & <more>_{{1}}={systems[0]}", constant]
    api.table(rows, on=["sample-en", corpus("mine")], transfer=True, seeds=2, by="task", out="t")
    Path("paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{t/table}\end{document}"
    )
    done = subprocess.run(["pdflatex", "-halt-on-error", "paper"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_pairs_that_share_texts_are_tested_by_text_as_in_an_ablation(systems, lab):
    pairs = [
        (f"{n}{word}", f"w{n} cats sat", f"w{n} {word}", label)
        for n in range(10)
        for word, label in [("cats", "yes"), ("dogs", "no"), ("mice", "no")]
    ]
    data = {"train": f"{corpus('mine')}/dev.jsonl", "test": write_pairs("shared.jsonl", pairs)}
    constant = write_config(lab, "constant.yaml", without=["group:lexical"])
    matrix = api.table([systems[0], constant], **data)
    assert (matrix.rows[1]["texts"], matrix.rows[1]["p_value"]) == (10, 2 / 2**10)
    assert "permutation test" in matrix.files()["table.md"]
    run = api.run(systems[0], "ablate", **data, settings={"ablate.without": ["group:lexical"]})
    assert list(run.ablation().p_value) == [1, 2 / 2**10]
    assert "by text" in (run.folder / "ablation.md").read_text()


def test_corpora_whose_paths_end_alike_get_a_column_each(systems, lab):
    tests = []
    for name in "ab":
        Path(name).mkdir()
        tests.append(lab / corpus(f"{name}/data") / "test.jsonl")
    assert len(api.table(systems, test=tests).tables()[0].columns) == 3


def test_a_damaged_cell_is_written_again(systems):
    (row,) = api.table(systems[:1], **ON, out="t").rows
    Path("t", row["run"], "manifest.json").write_text("")
    assert api.table(systems[:1], **ON, out="t").rows == [row]


@pytest.mark.parametrize("split", ["validation", "val", "Train", "train-00000-of-00001"])
def test_a_training_split_is_known_by_any_of_its_names(systems, split):
    Path(corpus("mine"), "dev.jsonl").rename(f"mine/{split}.jsonl")
    for cv, test in ((None, "test"), (3, "None")):
        (row,) = api.table(systems[:1], on="mine", cv=cv).rows
        assert (Path(row["train"]).stem, Path(str(row["test"])).stem) == (split, test)


def test_cross_validation_needs_no_test_split_and_never_takes_one(systems):
    Path(corpus("mine"), "test.jsonl").rename("mine/train.jsonl")
    assert api.table(systems[:1], on="mine", cv=3).rows[0]["train"].endswith("train.jsonl")
    Path(corpus("other"), "dev.jsonl").unlink()
    for name in ("other", "rte4"):
        with pytest.raises(api.RteError, match="--cv touches no test set"):
            api.table(systems[:1], on=name, cv=3)


def test_two_splits_of_one_kind_are_not_chosen_between(systems):
    Path(corpus("mine"), "dev.jsonl").rename("mine/validation_matched.jsonl")
    shutil.copy("mine/validation_matched.jsonl", "mine/validation_mismatched.jsonl")
    with pytest.raises(api.RteError, match="may be its dev split"):
        api.table(systems[:1], on="mine")


def test_a_table_of_run_files_alone_takes_its_settings(lab):
    gold = [("1", "a", "b", "entailment"), ("2", "c", "d", "unknown"), ("3", "e", "f", "c")]
    test = write_pairs("gold.jsonl", gold)
    Path("theirs.csv").write_text("id,answer\n1,0\n2,contradiction\n3,unanswered\n")
    given = {"test": test, "columns": {"prediction": "answer"}}
    settings = {"data.label_map.0": "entailment"}
    assert api.table(["theirs.csv"], **given, settings=settings).rows[0]["accuracy"] == 2 / 3
    matrix = api.table(["theirs.csv"], **given, settings=settings | {"labels": 3})
    assert matrix.rows[0]["accuracy"] == 1 / 3
    assert "three-way" in matrix.files()["table.md"]
    assert "1 pairs are unanswered" in matrix.files()["table.md"]
    with pytest.raises(api.RteError, match="--set seed changes a config"):
        api.table(["theirs.csv"], **given, settings={"seed": 3})


def test_a_run_folder_keeps_its_cautions(systems):
    run = api.run(systems[0], train="sample-en/dev", test="sample-en/dev", out="leaky")
    matrix = api.table(["leaky"], test="sample-en/dev")
    assert matrix.rows[0]["leaked"] == run.metrics["leaked"] == 42
    assert "42 test pairs also occur in training" in matrix.files()["table.tex"]


def test_a_caution_names_the_column_that_it_is_true_of(systems):
    matrix = api.table(systems[:1], train="sample-en/dev", test="sample-en/dev", sizes=[20])
    (note,) = [each for each in matrix.notes() if "20 test pairs also occur" in each]
    assert ", 20 pairs (" in note


def test_a_folder_does_not_hide_the_config_of_its_name(systems):
    stored = api.run(systems[1], out="overlap")
    Path("forth").mkdir()
    rows = ["overlap", "forth", "a=./overlap", "b=overlap@sample-en", stored.folder]
    cells = api.table(rows[:4], **ON).cells
    assert [bool(cell.studies) for cell in cells] == [True, True, False, False]
    assert api.table(rows[4:], **ON).rows[0]["accuracy"] == stored.metrics["accuracy"]
