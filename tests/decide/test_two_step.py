import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples

E, N, U, C = Label.ENTAILMENT, Label.NON_ENTAILMENT, Label.UNKNOWN, Label.CONTRADICTION
SPEC = {
    "type": "two_step",
    "related": {"type": "threshold", "feature": "topic"},
    "entailed": {"type": "threshold", "feature": "accord"},
}
ROWS = [{"topic": t, "accord": a} for t, a in [(1, 1), (1, 0), (0, 1), (0, 0)]]


@pytest.mark.parametrize(
    ("labels", "task"),
    [
        ([E, C, U, U], Task.THREE_WAY),
        ([E, E, U, U], Task.THREE_WAY),
        ([U, U, U, U], Task.THREE_WAY),
        ([E, N, E, N], Task.TWO_WAY),
    ],
)
def test_each_step_learns_its_own_question_and_comes_back_from_its_state(labels, task):
    decider = Decider.model_validate(SPEC)
    states = decider.trained(Examples(ROWS, labels, "abcd", task)).states()
    loaded = decider.with_states(states)
    assert [each.label for each in loaded.judge(ROWS, task)] == labels
    assert "accord" in loaded.summary().description


def test_entailment_scores_highest():
    examples = Examples(ROWS, [E, C, U, U], "abcd", Task.THREE_WAY)
    first, *rest = Decider.model_validate(SPEC).trained(examples).judge(ROWS, Task.THREE_WAY)
    assert all(first.score > each.score for each in rest)
