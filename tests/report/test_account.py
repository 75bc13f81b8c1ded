"""Accounts of decisions, from systems that are trained on the samples."""

import re
from functools import cache

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from rte_cli.cli.main import main
from rte_cli.core.decision import Ground, Prediction
from rte_cli.core.labels import Label
from rte_cli.corpus.new_pairs import new_pairs
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.report.account import Narrator
from rte_cli.runs.format import Explanation, Run, StoredPair
from tests.experiments import ROOT
from tests.stored_runs import explained, write_run

SWAPPED = "Mary loves John.", "John loves Mary."
DENIED = "The team did not win the final.", "The team won the final."
STORED = sorted(ROOT.glob("tests/runs/format-*/*/predictions.jsonl"))


@cache
def trained(config, labels=2, sample="sample-en"):
    with open_engine(1) as engine:
        return Judge.named(config, {"labels": labels}, None, [f"{sample}/dev"]).predictor(engine)


def narrator(*system):
    return Narrator(trained(*system).system, trained(*system).task)


def account(pair, *system):
    with open_engine(1) as engine:
        (found,) = trained(*system).explain(new_pairs([pair]), engine, "The pair")
    return narrator(*system).account(found)


def told(found):
    return {each.title: " ".join(reason.text for reason in each.reasons) for each in found.sections}


def test_a_threshold_names_the_words_on_both_sides():
    found = account(("Ann bought a poodle.", "Ann bought a dog in Oslo."), "boli")
    assert found.decided_by == "a threshold"
    assert "No match is found in the text for “Oslo”." in told(found)["Against entailment"]
    towards = told(found)["Towards entailment"]
    assert "The text has “Ann” and “bought”." in towards and "“poodle” matches “dog”" in towards
    assert found.score.startswith("The score is lexical.score (the mean score of the links")


def test_a_veto_keeps_what_the_classifier_weighed():
    found = account(SWAPPED, "classic", 3)
    assert found.decided_by == "a veto" and "below the usual range" in found.score
    assert "swapped" in told(found)["Against entailment"]
    assert next(iter(told(found))) == "Why a veto settles it" and found.reason == ""
    assert "Towards entailment" in told(found)


def test_with_three_labels_it_says_why_not_the_third():
    pair = "The company opened a factory in Spain.", "Acme is the largest employer in Madrid."
    sections = told(account(pair, "classic", 3))
    assert next(iter(sections)) == "Against entailment"
    assert "Towards unknown rather than contradiction" in sections


def test_a_proof_is_told_by_its_steps():
    found = account(("Ann sold a tractor to Bo.", "Ann sold a tractor."), "natural-logic", 3)
    assert (found.decided_by, list(told(found))) == ("a proof", ["The proof"])


def test_a_plausible_result_is_scored_above_the_back_off():
    found = account(("Ann sold a tractor to Bo.", "Bo bought a tractor."), "slim", 3)
    assert found.decided_by == "a proof under assumptions"
    assert "above the usual range" in found.score


@pytest.mark.parametrize("config", ["blue", "classic"])
def test_what_rests_on_an_assumption_is_not_plainly_called_a_proof(config):
    sections = told(account(("Police said that Ann sold a cow.", "Ann sold a cow."), config))
    said = " ".join([*sections, *sections.values()])
    assert "The proof under assumptions" in said or "The prover assumes" in said
    assert "The proof" not in sections and "finds a proof" not in said


def test_a_refutation_that_is_not_heeded_is_not_called_nothing():
    found = account(DENIED, "slim", 3)
    assert any(each.startswith("The refutation under assumptions") for each in told(found))
    assert (
        found.reason.startswith("the prover finds a refutation") and "nothing" not in found.reason
    )


def test_a_word_of_the_text_is_not_called_missing_because_no_statement_covers_it():
    pair = "Ann met the chairman of Ferris Motors.", "Ann owns shares in Ferris Motors."
    with open_engine(1) as engine:
        (found,) = trained("rewrite").explain(new_pairs([pair]), engine, "The pair")
    ground = Ground("derived.unmatched", True, "non-entailment", "entailment", 1.0)
    weighed = Explanation(
        replace(found.pair, grounds=(ground,)), found.alignments, found.prediction
    )
    assert told(narrator("rewrite").account(weighed)) == {
        "Against entailment": "No match is found in the text for “shares”."
    }


def test_chinese_is_quoted_by_its_characters():
    found = account(("北京是中国的首都。", "北京不是中国的首都。"), "classic-zh", 2, "sample-zh")
    assert "“不”: only the hypothesis is negated" in told(found)["Against entailment"]


@pytest.mark.parametrize("years", [("2008", "2009"), ("1909", "2009"), ("一九八六", "一九八七")])
def test_a_year_is_quoted_whole(years):
    pair = tuple(f"这座大桥于{year}年建成，全长20公里。" for year in years)
    said = " ".join(told(account(pair, "classic-zh", 3, "sample-zh")).values())
    numbers = set(re.findall(r"[\d一九八六七]+", " ".join(re.findall("“(.*?)”", said))))
    assert years[1] in numbers and numbers <= {*years, "20"}


@pytest.mark.parametrize(
    ("value", "high", "sentence"),
    [
        (0.5, True, "A clause is negated on one side only."),
        (0, False, "No linked clause is negated on one side only."),
        (0.01, False, "The group “words” finds less conflict than is usual."),
    ],
)
def test_a_low_feature_is_called_absent_only_where_it_is_0(value, high, sentence):
    ground = Ground("words.negated", high, "entailment", "non-entailment", 0.3)
    pair = StoredPair("test", "1", "a", "b", None, {}, {"words.negated": value}, grounds=(ground,))
    explanation = Explanation(pair, [], Prediction("1", None, Label.ENTAILMENT, 0.9, 0.9))
    found = narrator("classic", 3).account(explanation)
    assert told(found)["Towards entailment"].startswith(sentence)


def test_the_card_tells_of_vetoes_and_folds():
    system = trained("classic", 3)
    card = " ".join(Narrator(system.system, system.task, 5).card())
    assert "A veto settles a pair as unknown where logic.unasserted (1 if" in card
    assert "Each of the 5 folds was decided with its own" in card


def test_without_its_config_a_run_is_told_by_its_links(tmp_path):
    run = write_run(tmp_path)
    assert told(Narrator.of(run).account(explained(run)[0])) == {
        "What matches": "“gave … up” matches “surrendered”: an idiom. "
        "“poodle” matches “dog”: poodle → dog (hypernym).",
        "What does not": "“won” opposes “lost”: win ≠ lose (antonym). "
        "No match is found in the text for “quickly”.",
    }


@pytest.mark.parametrize("path", STORED, ids=lambda path: "/".join(path.parts[-3:-1]))
def test_a_stored_run_is_explained_in_one_screen(path):
    arguments = ["explain", str(path.parent), "--pair", Run(path.parent).predictions[0].id]
    short, long = (
        CliRunner().invoke(main, arguments + more, catch_exceptions=False).stdout
        for more in ([], ["--verbose"])
    )
    assert "Decided by: " in short and re.search(r"\n  (-|\d\.\d\d ) ", short)
    assert "; for: " not in short
    assert len(short.splitlines()) <= 24
    assert "Features" in long and "Features" not in short
