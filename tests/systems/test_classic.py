"""The rules of `classic`, whose labels must not depend on the training set."""

import pytest

from rte_cli import api

SETTLED = [
    ("Ann bought a poodle.", "Ann has bought a dog.", "entailment"),
    ("If it rains, the match is cancelled. It rains.", "The match is cancelled.", "entailment"),
    ("Ann bought a poodle.", "Ann did not buy a dog.", "contradiction"),
    ("Ann ate the cake with a fork.", "Ann ate the cake without a fork.", "contradiction"),
    ("Acme hired 30 workers in Leeds.", "Acme hired 12 workers in Leeds.", "contradiction"),
    ("No poodle barked.", "No dog barked.", "unknown"),
    ("John might be at home.", "John is at home.", "unknown"),
    ("Ann believes that the shop is closed.", "The shop is closed.", "unknown"),
    ("If it rains, the match is cancelled.", "The match is cancelled.", "unknown"),
    ("Mary loves John.", "John loves Mary.", "unknown"),
]


@pytest.mark.parametrize("labels", [2, 3])
def test_a_refutation_is_a_contradiction_and_a_doubt_is_unknown(tmp_path, labels):
    settings = {"labels": labels}
    run = api.run("classic", "train", train="sample-en/dev", settings=settings, out=tmp_path / "r")
    found = run.predict([(text, hypothesis) for text, hypothesis, _ in SETTLED])
    assert [each.label for each in found] == [
        label if labels == 3 or label == "entailment" else "non-entailment" for *_, label in SETTLED
    ]
    assert not any(0 <= each.score <= 1 for each in found)  # as the classifier would give
