import numpy as np
import pytest

from rte_cli.core.labels import Label, Task
from rte_cli.decide.grounds import contests
from rte_cli.decide.linear import Linear

THREE = list(Task.THREE_WAY.labels)


@pytest.mark.parametrize(
    ("margins", "questions"),
    [
        ([3, 1, 2], [(0, 2, "entailment", "non-entailment")]),
        ([2, 1, 3], [(2, 0, "non-entailment", "entailment"), (2, 1, "contradiction", "unknown")]),
    ],
)
def test_three_labels_make_two_questions(margins, questions):
    assert contests(THREE, margins) == questions


def test_a_term_is_the_difference_between_two_labels():
    weights = [[1.0, 0.0], [0.0, 0.0], [0.5, 2.0]]
    model = Linear(THREE, [1.0, 0.0], [1.0, 1.0], 0, weights, [0.0] * 3)
    (grounds,) = model.grounds(np.array([[0.0, 1.0]]), ["overlap", "negated"])
    assert [(g.feature, g.high, g.label, g.rival, g.weight) for g in grounds] == [
        ("negated", True, Label.NON_ENTAILMENT, Label.ENTAILMENT, 2.0),
        ("overlap", False, Label.NON_ENTAILMENT, Label.ENTAILMENT, 0.5),
        ("negated", True, Label.CONTRADICTION, Label.UNKNOWN, 2.0),
        ("overlap", False, Label.UNKNOWN, Label.CONTRADICTION, 0.5),
    ]
