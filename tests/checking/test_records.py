"""A log of records under `rte predict`, `rte evaluate` and the Python interface."""

import json

import numpy
import pandas
import pytest

from rte_cli import api
from rte_cli.core.errors import RteError
from tests.checking.conftest import objects, read

CONTEXT = ["It rained.", "The tower is in Paris. The tower is old."]


def write_log(lab, *records):
    (lab / "log.jsonl").write_text("\n".join(map(json.dumps, records)))


@pytest.mark.parametrize(
    "names",
    [
        ("user_input", "retrieved_contexts", "response"),
        ("input", "retrieval_context", "actual_output"),
        ("question", "contexts", "answer"),
    ],
)
def test_the_question_decides_what_yes_means(rte, lab, names):
    questions = ["Is the tower in Paris?", "Is the tower in Rome?"]
    write_log(lab, *(dict(zip(names, (q, CONTEXT, "Yes."), strict=True)) for q in questions))
    paris, rome = objects(rte("predict", "toy.yaml", "log.jsonl", "--json"))
    assert (paris["label"], paris["supported"]) == ("entailment", 1)
    assert (rome["label"], rome["claims"][0]["statement"]) == (
        "non-entailment",
        "The tower is in Rome.",
    )


def test_a_list_of_passages_may_be_objects_or_a_spreadsheets_cell(rte, lab):
    record = {"asked": "Where?", "contexts": CONTEXT, "answer": "Paris"}
    pandas.DataFrame([record]).to_csv(lab / "log.csv", index=False)
    write_log(lab, record | {"contexts": [{"page_content": each} for each in CONTEXT]})
    pandas.DataFrame([record | {"contexts": numpy.array(CONTEXT)}]).to_csv(lab / "array.csv")
    for file in ("log.csv", "array.csv", "log.jsonl"):
        (pair,) = objects(
            rte("corpus", "convert", file, "--to", "jsonl", "--column", "question=asked")
        )
        assert (pair["text"].split(), pair["question"]) == (" ".join(CONTEXT).split(), "Where?")


def test_a_record_that_cannot_be_checked_is_marked_and_the_rest_go_on(rte, lab):
    write_log(
        lab,
        {
            "id": "fine",
            "contexts": ["Rain fell. " * 10_000, *CONTEXT],
            "answer": "The tower is old.",
        },
        {"id": "empty", "contexts": [], "answer": "The tower is old."},
        {"id": "absent", "answer": "The tower is old."},
        {"id": "long", "contexts": CONTEXT, "answer": "The tower is old. " * 600},
        {"id": "claim", "contexts": CONTEXT, "answer": "The tower is endless."},
        {"id": "refusal", "contexts": CONTEXT, "answer": "I don't know."},
    )
    result = rte("predict", "toy.yaml", "log.jsonl", "--json", "--fail-under", "0.2", "--jobs", "1")
    labels = ["entailment", *["unanswered"] * 4, "non-entailment"]
    assert [each["label"] for each in objects(result)] == labels
    assert [each["supported"] for each in objects(result)] == [1, 0, 0, 0, 0, 0]
    assert "Pair empty is not checked: the text is empty" in result.stderr
    assert "Pair long is not checked: the hypothesis has 10,799" in result.stderr
    assert max(len(premise) for premise, _ in read) < 2000
    assert result.exit_code == 4
    assert rte("predict", "toy.yaml", "log.jsonl", "--fail-under", "0.16").exit_code == 0
    assert "no text among its fields" in rte("predict", "overlap", "log.jsonl").stderr


def test_predict_gives_the_claims_that_check_gives(rte, lab):
    answer, source = "Sure!\n\nThe tower is old.\nThe tower is in Rome.", "\n\n".join(CONTEXT)
    (lab / "answer.md").write_text(answer)
    (lab / "source.md").write_text(source)
    (pair,) = objects(
        rte("predict", "toy.yaml", "--text", source, "--hypothesis", answer, "--json")
    )
    checked = rte("check", "toy.yaml", "answer.md", "source.md", "--json").stdout
    assert pair["claims"] == [json.loads(e.replace("source.md", "")) for e in checked.splitlines()]
    assert (pair["supported"], pair["claims"][1]["unsupported"]) == (0.5, [[16, 20]])


def test_it_is_an_ordinary_system(rte, lab):
    rows = [("The tower is old.", "entailment"), ("The tower is not old.", "contradiction")]
    rows += [("The tower is red.", "unknown"), ("", "unknown")]
    write_log(lab, *({"contexts": CONTEXT, "answer": a, "label": label} for a, label in rows))
    shown = rte("evaluate", "toy.yaml", "--test", "log.jsonl", "--set", "labels=3", "--out", "run")
    assert "3/4" in shown.stdout and "Pair 4 is not checked" in shown.stdout
    assert "opposes “The tower is not old.”" in rte("explain", "run", "--pair", "2").stdout
    assert rte("table", "toy.yaml", "run", "--test", "log.jsonl").exit_code == 0
    assert api.load("run").predict([(CONTEXT, "It rained.")])[0].label == "entailment"


def test_python_loads_a_config_that_needs_no_training_and_checks(rte, lab):
    assert api.load("toy.yaml").predict([(CONTEXT, "It snowed.")])[0].label == "non-entailment"
    with pytest.raises(RteError, match="needs training"):
        api.load("boli")
    (lab / "source.md").write_text("The tower is red.")
    found = api.check(
        "toy.yaml",
        "No. The tower is red.",
        [*CONTEXT, lab / "source.md"],
        question="Is the tower old?",
    )
    assert [each.label.entails for each in found.claims] == [False, True]
    assert found.supported == 0.5
