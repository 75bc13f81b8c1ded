from collections import Counter
from pathlib import Path

import pytest
import yaml

from rte_cli import api
from rte_cli.features.column import NumericColumn
from tests.experiments import CONFIG, write_config
from tests.stored_runs import explained

FEATURES = {"forth": "lexical.score", "back": "back.score", "count": "lexical.unmatched"}


@pytest.fixture
def ensemble(lab):
    for name, feature in FEATURES.items():
        write_config(lab, f"{name}.yaml", decision={"type": "toy_cut", "feature": feature})
    config = {"data": CONFIG["data"], "members": [f"{name}.yaml" for name in FEATURES]}
    config |= {"decision": "vote", "ablate": {"without": [["member:back", "count"]]}}
    Path("all.yaml").write_text(yaml.safe_dump(config))
    return "all.yaml"


def labels(run):
    return [each.label for each in run.predictions]


def test_a_vote_is_the_majority_and_a_member_can_be_ablated(ensemble):
    alone = [labels(api.run(f"{name}.yaml")) for name in FEATURES]
    run = api.run(ensemble, "ablate")
    assert labels(run) == [Counter(each).most_common(1)[0][0] for each in zip(*alone, strict=True)]
    assert run.variants[1].labels == alone[0] != labels(run)
    assert [each.group for each in explained(run)[0].alignments] == list(FEATURES)


def test_a_stack_learns_from_decisions_on_held_out_pairs(ensemble):
    run = api.run(ensemble, settings={"decision": "classifier"})
    held_out = api.run("back.yaml", cv=5).predictions
    seen = [pair.features["back.confidence"] for pair in run.pairs if pair.split == "train"]
    assert seen == [each.confidence for each in held_out]


def test_a_stored_ensemble_needs_none_of_its_members_files(ensemble):
    changes = {"decision": "classifier", "members": {"a": "forth", "b": {"extends": "back"}}}
    changes |= {"members.b.decision.feature": "back.matched", "ablate": None}
    frame = api.run(ensemble, settings=changes, out="run").to_frame()
    assert frame["b.score"].max() > 1
    for name in FEATURES:
        Path(f"{name}.yaml").unlink()
    found = api.load("run").predict(frame[["text", "hypothesis"]])
    assert [each.score for each in found] == list(frame.score)
    assert api.run("run/config.yaml", out="run").predictions == api.load("run").predictions


@pytest.mark.parametrize(
    ("members", "mention"),
    [
        (["all.yaml"], "circle"),
        (["absent"], r"members\.0.*no file"),
        (["back", "back"], "two members"),
    ],
)
def test_faulty_members_are_named(ensemble, members, mention):
    Path(ensemble).write_text(yaml.safe_dump({"members": members, "decision": "vote"}))
    with pytest.raises(api.RteError, match=mention):
        api.run(ensemble)


def test_a_numeric_column_is_a_feature(lab):
    rows = ["a;b;entailment;0,9", "c;d;unknown;-2e-1"]
    Path("scored.csv").write_text("\n".join(["text;hypothesis;label;Theirs", *rows]))
    config = write_config(
        lab,
        features={"other": {"type": "column", "column": "theirs"}},
        decision={"type": "threshold", "feature": "other.value"},
    )
    run = api.run(config, train="scored.csv", test="scored.csv")
    assert [each.score for each in run.predictions] == [0.9, -0.2]
    with pytest.raises(api.RteError, match=r"Pair 1: .* no value in a column 'theirs'"):
        api.run(config, train="scored.csv")
    with pytest.raises(api.RteError, match="has '1,234'"):
        NumericColumn(column="n").of_meta({"n": "1,234"})


@pytest.mark.parametrize(
    ("key", "value", "mention"),
    [
        ("annotator", "toy_split", "each member has its own"),
        ("members.0.seed", 1, "members share this"),
        ("members.0.metrics.sames", "toy_rare", "nothing in the config uses 'sames'"),
    ],
)
def test_a_setting_that_would_change_nothing_is_refused(ensemble, key, value, mention):
    with pytest.raises(api.RteError, match=mention):
        api.run(ensemble, settings={key: value})
