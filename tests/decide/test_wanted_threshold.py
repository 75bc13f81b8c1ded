import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Examples
from rte_cli.decide.threshold import Threshold

YES, NO = Task.TWO_WAY.labels


def decided(scored, **options):
    rows, gold = [{"x": value} for value, _ in scored], [label for _, label in scored]
    decider = Threshold(feature="x", **options).train(
        Examples(rows, gold, [""] * len(rows), Task.TWO_WAY)
    )
    return [each.label for each in decider.decide(rows, Task.TWO_WAY)]


def test_a_given_threshold_needs_no_training_and_is_kept():
    assert not Threshold(feature="x", threshold=0.8).needs_training()
    assert decided([(0.1, NO), (0.7, YES), (0.9, YES)], threshold=0.8) == [NO, NO, YES]


@given(
    st.lists(st.tuples(st.integers(0, 5), st.sampled_from([YES, NO]))),
    st.sampled_from([YES, NO]),
    st.sampled_from([("recall", "precision"), ("precision", "recall")]),
    st.sampled_from([0.5, 0.8, 1.0]),
)
def test_a_wanted_figure_is_reached_at_the_least_cost_to_the_other(middle, label, names, wanted):
    scored, (aimed, other) = [(-1, NO), *middle, (6, YES)], names

    def figures(labels):
        hits = sum(given == gold == label for given, (_, gold) in zip(labels, scored, strict=True))
        support = sum(gold == label for _, gold in scored)
        return {"recall": hits / support, "precision": hits / (labels.count(label) or 1)}

    found = figures(decided(scored, of=label.value, **{aimed: wanted}))
    every = [figures([YES if v > cut else NO for v, _ in scored]) for cut in range(-2, 7)]
    assert found[aimed] >= wanted
    assert found[other] == max(each[other] for each in every if each[aimed] >= wanted)


def test_a_precision_that_no_threshold_gives_is_refused():
    with pytest.raises(RteError, match=r"highest is 0\.500"):
        decided([(0, Label.ENTAILMENT), (1, NO)], precision=0.9)
