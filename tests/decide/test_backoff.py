import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples

YES, NO = Label.ENTAILMENT, Label.NON_ENTAILMENT
SPEC = {
    "type": "back_off",
    "proved": "proved",
    "refuted": "refuted",
    "otherwise": {"type": "threshold", "feature": "bag"},
}


@pytest.mark.parametrize(
    ("task", "refuted", "low"),
    [(Task.TWO_WAY, NO, NO), (Task.THREE_WAY, Label.CONTRADICTION, Label.UNKNOWN)],
)
def test_the_first_stage_overrides_the_second_in_label_and_rank(task, refuted, low):
    rows = [{"proved": 1}, {"bag": 0.9}, {"bag": 0.1}, {"refuted": 1, "bag": 1}]
    labels = [YES, YES, low, refuted]
    decider = Decider.model_validate(SPEC).trained(Examples(rows, labels, list("abcd"), task))
    found = decider.judge(rows, task)
    assert [each.label for each in found] == labels
    assert [each.rule for each in found] == ["proof", "back-off", "back-off", "refutation"]
    assert found[0].score > found[1].score > found[2].score > found[3].score
    assert found[0].confidence == pytest.approx(2 / 3)
