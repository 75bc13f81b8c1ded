from rte_cli.cli import show
from rte_cli.cli.show_explanation import show_explanation
from rte_cli.report.account import Narrator
from rte_cli.runs.format import Explanation, StoredPair
from tests.stored_runs import explained, variant, write_run


def words(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def test_a_run_shows_its_headline_tables_and_ablation(tmp_path, capsys):
    name = "[bold]" + "long." * 30
    variants = [variant("full", "full", None, "YNNN"), variant(name, "grid", "full", "YYNN")]
    show.show_run(write_run(tmp_path, variants=variants, extra={"leaked": 1}))
    lines = words(capsys.readouterr().out)
    assert "Accuracy 75.00% 3/4, 95% CI 30.1–95.4, 1 leaked" in lines
    assert "QA 2 50.00 9.5–90.5 50.00 0.000" in lines
    assert f"{name} 100.00 51.0–100.0 +25.00 1 0 1.0000 1.0000" in lines


def test_a_verbose_explanation_gives_decision_links_steps_and_features_in_order(tmp_path, capsys):
    show_explanation(explained(write_run(tmp_path))[1], Narrator(), verbose=True)
    expected = [
        "Decision: non-entailment (score 0.25, confidence 0.75)",
        "Gold: entailment (the decision is wrong)",
        "Reason: The cut",
        "poodle dog +0.80 poodle → dog (hypernym)",
        "gave … up surrendered +0.90 an idiom",
        "won lost -1.00 win ≠ lose (antonym)",
        "Unmatched in the hypothesis: quickly",
        "1. substitute: poodle by dog",
        "2. insert: quickly",
        "words.score 0.25",
    ]
    assert [line for line in words(capsys.readouterr().out) if line in expected] == expected


def test_texts_are_verbatim_but_cannot_drive_the_terminal(capsys):
    text = "[bold]A[/] :smile:\ttab  " + "and on " * 40
    pair = StoredPair("test", "1", text, "\x1b[2J", None)
    show_explanation(Explanation(pair, [], None), Narrator())
    assert capsys.readouterr().out.splitlines()[:2] == [f"Text: {text}", r"Hypothesis: \x1b[2J"]
