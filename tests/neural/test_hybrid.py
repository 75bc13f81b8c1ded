"""The order of the hybrids' rules, over a stand-in model that gives one class whatever it reads."""

import pytest

from rte_cli import api
from rte_cli.experiment.on_demand import Judge
from rte_cli.metrics.classes import CLASSES

E, U, C = "entailment", "unknown", "contradiction"
LABELS = dict(zip(CLASSES, (E, U, C), strict=True))
MODEL = None  # the model's own label stands

CASES = [
    ("If it rains, the match is cancelled. It rains.", "The match is cancelled.", E, "proof"),
    ("Ann failed to open the door.", "Ann opened the door.", C, "refutation"),
    ("Ann did not see a dog.", "Ann did not see the poodle.", E, "plausible"),
    ("A man is singing.", "The man is not singing.", C, "implausible"),
    ("Bob came in. He sat down.", "Bob sat down.", E, "plausible"),
    ("Ann sang.", "Ann sang or danced.", MODEL, "back-off"),
    ("Mary loves John.", "John loves Mary.", MODEL, "back-off"),
    # The first sentence alone runs the wrong way, and the proof comes before that veto.
    ("Every poodle barked. Every dog is a poodle.", "Every dog barked.", E, "proof"),
]


@pytest.fixture(scope="module")
def always(tiny):
    """Loads the hybrid over a model whose last output, which always wins, has this meaning."""

    def load(name, labels=3):
        order = [*(each for each in CLASSES if each != name), name]
        settings = {"metrics.nli.model": str(tiny), "metrics.nli.labels": order, "labels": labels}
        return api.load("hybrid", settings=settings)

    return load


@pytest.mark.parametrize("believed", CLASSES)
def test_the_provers_overrule_the_model_only_by_the_listed_rules(always, believed):
    hybrid = always(believed)
    found = [hybrid.explain(*case[:2]) for case in CASES]
    assert [(each.prediction.label, each.pair.meta["decided by"]) for each in found] == [
        (label or LABELS[believed], rule) for *_, label, rule in CASES
    ]


@pytest.mark.parametrize(("believed", "label"), [(E, U), ("neutral", U), (C, C)])
def test_a_doubt_vetoes_an_entailment_and_leaves_a_contradiction(always, believed, label):
    (found,) = always(believed).predict([("No poodle barked.", "No dog barked.")])
    assert found.label == label


def test_with_two_labels_a_refutation_and_a_doubt_are_no_entailment(always):
    pairs = [CASES[1][:2], ("No poodle barked.", "No dog barked.")]
    assert [each.label for each in always(E, 2).predict(pairs)] == ["non-entailment"] * 2


def test_the_two_hybrids_have_the_same_rules_and_need_no_training():
    large, fast = (Judge.named(name, {}).system for name in ("hybrid", "hybrid-fast"))
    assert large.decision.spec() == fast.decision.spec()
    assert not large.needs_training()
