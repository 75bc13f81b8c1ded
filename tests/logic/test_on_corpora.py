"""The precision of proofs, and the agreement of the two provers, on sets that were developed on."""

import pytest

from rte_cli import api

CERTAIN = ("proof", "refutation")
SETS = {"phenomena-en/test": "", "fracas/test": "challenge", "cad/dev": "challenge"}


def certain(config, corpus, folder):
    rows = api.run(config, test=corpus, out=folder / config).to_frame().set_index("id")
    return rows[rows["decided by"].isin(CERTAIN)]


@pytest.mark.parametrize("corpus", SETS)
def test_proofs_are_right_and_never_contradict_natural_logic(
    corpus, request, tmp_path, monkeypatch
):
    if SETS[corpus]:
        monkeypatch.setenv("RTE_CORPORA", str(request.getfixturevalue("test_data") / SETS[corpus]))
    solver, edits = (certain(each, corpus, tmp_path) for each in ("logic", "natural-logic"))
    labelled = solver.dropna(subset="gold")
    assert len(labelled) > 20 and (labelled.label == labelled.gold).mean() >= 0.95
    both = solver.index.intersection(edits.index)
    assert len(both) > 10 and [i for i in both if solver.label[i] != edits.label[i]] == []
