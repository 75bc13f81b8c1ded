import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples

E, U, C = Task.THREE_WAY.labels
RULES = [
    {"when": "a.refuted", "then": "contradiction"},
    {"when": "a.proved", "unless": "a.widened", "then": "entailment"},
    {"when": ["b.plausible", "a.plausible"], "then": "entailment"},
    {"when": "b.doubt", "then": "unknown"},
]


@pytest.mark.parametrize("met", [[], [E, E], [U, U], [C, C]])
@pytest.mark.parametrize(
    ("veto", "row", "label"),
    [
        ({"forbid": ["p.refuted"]}, {"p.refuted": 1}, C),
        ({"forbid": ["p.implausible"]}, {"p.implausible": 1}, C),
        ({"forbid": ["p.hedged"]}, {"p.hedged": 1}, U),
        ({"require": ["p.refuted"]}, {"p.refuted": 0}, U),
        ({"rules": [{"when": "p.clash", "then": "contradiction"}]}, {"p.clash": 1}, C),
    ],
)
def test_a_veto_keeps_its_label_whatever_it_met_in_training(veto, row, label, met):
    passing = {"p.refuted": 1} if "require" in veto else {}
    rows = [{"x": x} | passing for x in (0.9, 0.5, 0.1)] + [{"x": 0.9} | row] * len(met)
    examples = Examples(rows, [E, U, C, *met], list(map(str, range(len(rows)))), Task.THREE_WAY)
    decider = Decider.model_validate({"type": "threshold", "feature": "x"} | veto).train(examples)
    (found,) = decider.decide([{"x": 0.9} | row], Task.THREE_WAY)
    assert found.label is label
    assert found.confidence == pytest.approx((met.count(label) + 1) / (len(met) + 2))


@pytest.mark.parametrize(
    ("holding", "label", "rule"),
    [
        ("a.refuted a.proved", C, "refutation"),
        ("a.proved b.doubt", E, "proof"),
        ("a.proved a.widened", U, "back-off"),
        ("a.plausible", U, "back-off"),
        ("a.plausible b.plausible b.doubt", E, "plausible"),
        ("b.plausible b.doubt", U, "filter b.doubt"),
    ],
)
def test_the_first_rule_that_applies_counts_and_none_needs_training(holding, label, rule):
    decider = Decider.model_validate({"type": "back_off", "rules": RULES})
    assert not decider.needs_training()
    for task in (Task.THREE_WAY, Task.TWO_WAY):
        (found,) = decider.decide([dict.fromkeys(holding.split(), 1)], task)
        assert (found.label, found.rule) == (task.collapse(label), rule)


def test_a_rule_against_a_proof_is_not_called_one():
    rules = [{"when": "a.proved", "then": "unknown"}]
    decider = Decider.model_validate({"type": "back_off", "rules": rules})
    (found,) = decider.decide([{"a.proved": 1}], Task.TWO_WAY)
    assert (found.label, found.rule) == (Label.NON_ENTAILMENT, "filter a.proved")


def test_removing_a_feature_removes_its_rules_and_its_exceptions():
    decider = Decider.model_validate({"type": "back_off", "rules": RULES})
    kept = decider.keeping_filters(lambda name: name not in ("a.widened", "a.plausible"))
    assert [(*rule.when, *rule.unless) for rule in kept.rules] == [
        ("a.refuted",),
        ("a.proved",),
        ("b.doubt",),
    ]


def test_two_rules_on_one_feature_keep_their_own_labels_in_training():
    rules = [
        {"when": ["clash", "named"], "then": "contradiction"},
        {"when": "clash", "then": "unknown"},
    ]
    rows = [{"x": 0.9}, {"x": 0.1}, {"clash": 1, "named": 1}, {"clash": 1}]
    examples = Examples(rows, [E, U, C, C], list("abcd"), Task.THREE_WAY)
    decider = Decider.model_validate({"type": "threshold", "feature": "x", "rules": rules})
    found = decider.train(examples).decide(rows[2:], Task.THREE_WAY)
    assert [each.label for each in found] == [C, U]
    assert [each.confidence for each in found] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize(("believed", "confidence"), [(0.9, 0.9), (0.1, 2 / 3)])
@pytest.mark.parametrize("finding", ["p.proved", "p.plausible"])
def test_an_untrained_rule_is_surer_where_the_model_agrees(finding, believed, confidence):
    rules = [{"when": finding, "then": "entailment"}]
    decider = Decider.model_validate({"type": "top_class", "group": "m", "rules": rules})
    row = {finding: 1, "m.entailment": believed, "m.neutral": 1 - believed}
    (found,) = decider.decide([row], Task.TWO_WAY)
    assert found.confidence == found.probabilities[E] == pytest.approx(confidence)
    assert sum(found.probabilities.values()) == pytest.approx(1)
