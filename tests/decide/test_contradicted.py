import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples

E, N, C, U = Label.ENTAILMENT, Label.NON_ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN
SPEC = {
    "type": "classifier",
    "features": ["proved"],
    "parameters": {"C": 100},
    "contradicted": {"type": "classifier", "features": ["opposed"], "parameters": {"C": 100}},
}
ROWS = [{"proved": p, "opposed": o} for p, o in [(1, 1), (1, 0), (0, 1), (0, 0)]]


def decisions(labels, task):
    """By the decider as it comes back from its stored state."""
    decider = Decider.model_validate(SPEC)
    states = decider.train(Examples(ROWS, labels, "abcd", task)).states()
    return decider.with_states(states).decide(ROWS, task)


@pytest.mark.parametrize(
    ("labels", "task"),
    [
        ([E, E, C, U], Task.THREE_WAY),
        ([E, E, U, U], Task.THREE_WAY),
        ([E, E, C, C], Task.THREE_WAY),
        ([E, E, E, E], Task.THREE_WAY),
        ([E, E, N, N], Task.TWO_WAY),
    ],
)
def test_each_step_learns_its_own_question(labels, task):
    assert [each.label for each in decisions(labels, task)] == labels


def test_the_second_step_lowers_the_confidence_and_leaves_the_two_way_score():
    three, two = decisions([E, E, C, U], Task.THREE_WAY), decisions([E, E, N, N], Task.TWO_WAY)
    assert [each.score for each in three] == [each.score for each in two]
    assert (three[0].label, three[0].confidence) == (two[0].label, two[0].confidence)
    assert 0.5 < three[2].confidence < two[2].confidence
