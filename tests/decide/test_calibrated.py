import numpy as np
import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Examples
from rte_cli.decide.calibrated import Calibrated
from rte_cli.metrics.classes import CLASSES

E, N, U, C = Label.ENTAILMENT, Label.NON_ENTAILMENT, Label.UNKNOWN, Label.CONTRADICTION
SURE = dict(zip("enc", 0.05 + 0.85 * np.eye(3), strict=True))


def row(shares, group="nli"):
    return {f"{group}.{name}": share for name, share in zip(CLASSES, shares, strict=True)}


def trained(rows, labels, task=Task.TWO_WAY, **options):
    examples = Examples(rows, labels, list(map(str, range(len(rows)))), task)
    return Calibrated(group="nli", **options).trained(examples)


def labels(decider, rows, task=Task.TWO_WAY):
    return [each.label for each in decider.judge(rows, task)]


def test_untrained_it_takes_the_top_class():
    rows = [row(each) for each in [(0.4, 0.3, 0.3), (0.4, 0.6, 0), (0.3, 0.3, 0.4)]]
    assert labels(Calibrated(group="nli"), rows) == [E, N, N]
    assert labels(Calibrated(group="nli"), rows, Task.THREE_WAY) == [E, U, C]


@pytest.mark.parametrize(
    ("classes", "label"),
    [
        ("en", "forward"),
        ("ne", "reverse"),
        ("ee", "bidirectional"),
        ("cn", "contradiction"),
        ("nc", "contradiction"),
        ("cc", "contradiction"),
        ("nn", "independent"),
    ],
)
def test_two_directions_give_a_rite_label(classes, label):
    both = row(SURE[classes[0]]) | row(SURE[classes[1]], "back")
    assert labels(Calibrated(group="nli", reverse="back"), [both], Task.RITE) == [label]


def test_it_recovers_a_known_temperature_and_bias():
    draw = np.random.default_rng(0)
    true = draw.normal(0, 2, 4000)
    gold = [E if each else N for each in draw.random(4000) < 1 / (1 + np.exp(-true))]
    rows = [row((p, 1 - p, 0)) for p in 1 / (1 + np.exp(-(2 * true - 2)))]
    state = trained(rows, gold).state
    assert state["sharpness"] == pytest.approx(0.5, abs=0.05)
    assert state["weights"][0][0] - state["weights"][0][1] == pytest.approx(1, abs=0.15)


def test_a_few_odd_pairs_or_a_skew_do_not_overturn_the_model():
    rows = [row(SURE["e"]), row(SURE["n"])]
    assert labels(trained(rows, [N, E]), rows) == [E, N]
    unsure = [row((0.5, 0.5, 0))] * 100
    (decision,) = trained(unsure, [E] * 90 + [N] * 10).judge(unsure[:1], Task.TWO_WAY)
    assert decision.score == pytest.approx(0.5, abs=0.001)


def test_a_class_that_training_lacks_can_still_be_given():
    rows = [row(SURE["e"]), row(SURE["n"])] * 10
    decider = trained(rows, [E, U] * 10, Task.THREE_WAY)
    assert labels(decider, [row(SURE["c"])], Task.THREE_WAY) == [C]


def test_other_features_settle_what_the_model_leaves_open():
    rows = [row((0.55, 0.45, 0)) | {"names.unmatched": i % 2, "names.score": 1} for i in range(60)]
    decider = trained(rows, [E, N] * 30, features=["names.*"])
    assert labels(decider, rows[:2]) == [E, N]
    assert decider.summary().weights["names.unmatched"] < 0
    assert not decider.works_untrained()
