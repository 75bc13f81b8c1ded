import random

import pytest
from click.testing import CliRunner

from rte_cli import api
from rte_cli.cli.main import main
from rte_cli.core.fingerprint import digest
from rte_cli.features.base import Feature
from tests.experiments import write_config, write_pairs


class Noise(Feature):
    """A number that has nothing to do with the label."""

    name = "toy_noise"
    salt: int = 0

    def feature_names(self):
        return ("value",)

    def extract(self, problem):
        return {"value": int(digest(self.salt, problem.text.text)[:4], 16)}


def test_the_winner_is_the_best_under_cross_validation_and_no_test_set_is_read(lab):
    config = write_config(lab, data={"train": "sample-en/dev", "test": "absent.xml"})
    features = ["back.matched", "lexical.score", "back.score"]
    tuned = api.tune(config, grid={"decision.feature": features}, out="tuned")
    each = [api.run(config, cv=5, settings={"decision.feature": name}) for name in features]
    best = max(each, key=lambda run: run.metrics["accuracy"])
    assert sorted(tuned.to_frame().accuracy) == sorted(run.metrics["accuracy"] for run in each)
    assert api.run("tuned/best.yaml", cv=5).predictions == best.predictions


def test_the_nested_estimate_is_not_flattered_by_the_choice(lab):
    draw = random.Random(0)
    pairs = [(str(n), f"t{n}", f"h{n}", draw.choice(["entailment", "unknown"])) for n in range(100)]
    config = write_config(
        lab,
        data={"train": str(write_pairs("noise.jsonl", pairs))},
        groups={},
        features={"noise": {"type": "toy_noise"}},
        decision={"type": "threshold", "feature": "noise.value"},
        ablate={"grid": {"features.noise.salt": list(range(12))}},
    )
    found = api.tune(config).metrics
    low, high = found["nested"]["accuracy_low"], found["nested"]["accuracy_high"]
    assert low < 0.5 < high and found["own"]["accuracy"] > found["nested"]["accuracy"] + 0.03


@pytest.mark.parametrize(
    ("grid", "mention"),
    [(None, "--grid"), ({"data.train": ["sample-en/test"]}, "changes the pairs")],
)
def test_a_grid_that_offers_no_choice_is_refused(lab, grid, mention):
    with pytest.raises(api.RteError, match=mention):
        api.tune(write_config(lab), grid=grid)


def test_an_axis_that_is_given_twice_is_refused(lab):
    grid = ["--grid", "decision.feature=back.score", "--grid", "decision.feature=[lexical.score]"]
    done = CliRunner().invoke(main, ["tune", str(write_config(lab)), *grid])
    assert (done.exit_code, "decision.feature is given twice" in done.stderr) == (2, True)
