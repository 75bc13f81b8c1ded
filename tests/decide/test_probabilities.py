import json
from pathlib import Path

import pytest

from rte_cli import api
from rte_cli.core.labels import Label, Task
from rte_cli.corpus.loading import load_corpus
from rte_cli.evaluation.answer_key import AnswerKey, collapsed
from tests.experiments import write_config, write_pairs

LOGISTIC = {"type": "classifier", "parameters": {"C": 1}}
DECIDERS = {
    "classifier": LOGISTIC,
    "contradicted": LOGISTIC | {"contradicted": LOGISTIC},
    "two steps": {"type": "two_step", "related": LOGISTIC, "entailed": LOGISTIC},
    "veto": LOGISTIC | {"require": ["lexical.score"]},
}
HYPOTHESES = {"entailment": "cats sat", "unknown": "dogs ran", "contradiction": "cats ran"}


@pytest.fixture
def data(lab):
    rows = [
        (n, f"{'big ' * (n % 4)}cats sat {n}", HYPOTHESES[label], label)
        for n, label in enumerate(list(HYPOTHESES) * 6)
    ]
    return {"train": write_pairs("a.jsonl", rows[:12]), "test": write_pairs("b.jsonl", rows[12:])}


@pytest.mark.parametrize("name", DECIDERS)
def test_they_add_up_and_agree_with_the_confidence(lab, data, name):
    run = api.run(write_config(lab, decision=DECIDERS[name], labels=3), **data)
    for line in (run.folder / "predictions.jsonl").read_text().splitlines():
        prediction = json.loads(line)
        shares = prediction["probabilities"]
        assert list(shares) == list(HYPOTHESES)
        assert sum(shares.values()) == pytest.approx(1, abs=1e-9)
        assert shares[prediction["label"]] == pytest.approx(prediction["confidence"], abs=2e-6)
    assert list(run.to_frame().p_unknown) == [p.probabilities["unknown"] for p in run.predictions]


def test_a_threshold_has_none(lab, data):
    run = api.run(write_config(lab), **data)
    assert "probabilities" not in (run.folder / "predictions.jsonl").read_text()


def test_they_are_read_back_and_pooled(lab, data):
    run = api.run(write_config(lab, decision=LOGISTIC, labels=3), **data)
    key = AnswerKey.of([load_corpus(data["test"])])
    assert key.read(run.folder / "predictions.jsonl", {}) == run.predictions
    Path("bare.jsonl").write_text(
        "\n".join(
            json.dumps({"id": p.id, "probabilities": p.probabilities}) for p in run.predictions
        )
    )
    bare = key.read(Path("bare.jsonl"), {})
    assert [(p.label, p.probabilities) for p in bare] == [
        (p.label, p.probabilities) for p in run.predictions
    ]
    for fine, coarse in zip(bare, collapsed(bare, Task.TWO_WAY), strict=True):
        rest = 1 - fine.probabilities[Label.ENTAILMENT]
        assert coarse.probabilities[Label.NON_ENTAILMENT] == pytest.approx(rest)
