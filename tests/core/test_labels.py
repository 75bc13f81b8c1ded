import pytest

from rte_cli.core.labels import Label, Task


@pytest.mark.parametrize(
    ("label", "two_way", "three_way", "rite"),
    [
        ("entailment", "entailment", "entailment", None),
        ("non-entailment", "non-entailment", None, None),
        ("unknown", "non-entailment", "unknown", None),
        ("contradiction", "non-entailment", "contradiction", "contradiction"),
        ("forward", "entailment", "entailment", "forward"),
        ("bidirectional", "entailment", "entailment", "bidirectional"),
        ("reverse", "non-entailment", "unknown", "reverse"),
        ("independent", "non-entailment", "unknown", "independent"),
    ],
)
def test_collapse(label, two_way, three_way, rite):
    assert [task.collapse(Label(label)) for task in Task] == [two_way, three_way, rite]
