"""From the remarks of several features to reasons."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.report.explanation import is_in_both
from rte_cli.report.reasons import Testimony as Said
from rte_cli.report.reasons import gathered
from rte_cli.report.wording import Bearing, Remark
from rte_cli.runs.format import StoredPair

FOR, AGAINST = "For", "Against"
CLAUSES = {
    Bearing.MATCHED: "has {same}",
    Bearing.LACKING: "lacks {weak}",
    Bearing.OPPOSED: "{opposed}",
}
WORDS = ["“Ann”", "“won”", "“1986”", "“Oslo”"]


def said(feature, weight, bearing, *words):
    listed = bearing is not Bearing.OPPOSED
    remarks = [
        Remark(
            CLAUSES[bearing], WORDS[at], bearing, "hypothesis", ((at, at + 1),), is_listed=listed
        )
        for at in words
    ]
    sides = (FOR, AGAINST) if bearing is Bearing.MATCHED else (AGAINST, FOR)
    return Said(*sides, feature, remarks, weight, Remark(f"{feature} counts"))


def reasons(*testimonies):
    return {e.title: [(r.weight, r.text) for r in e.reasons] for e in gathered(testimonies)}


def test_features_that_list_words_share_a_reason_and_add_their_weights():
    found = reasons(said("a", 0.5, Bearing.MATCHED, 2), said("b", 0.25, Bearing.MATCHED, 0, 2))
    assert found == {FOR: [(0.75, "Has “Ann” and “1986”.")]}


def test_the_weightier_feature_has_the_word_but_an_opposition_is_always_told():
    found = reasons(
        said("a", 0.5, Bearing.MATCHED, 1, 2),
        said("b", 0.3, Bearing.LACKING, 2),
        said("c", 0.1, Bearing.OPPOSED, 1),
    )
    assert found == {FOR: [(0.5, "Has “1986”.")], AGAINST: [(0.3, "B counts."), (0.1, "“won”.")]}


@given(
    st.lists(
        st.tuples(st.integers(1, 99), st.sampled_from(list(CLAUSES)), st.sets(st.integers(0, 3)))
    )
)
def test_no_word_is_named_twice_and_no_weight_is_lost(features):
    given = [
        said(f"f{at}", w / 100, bearing, *words) for at, (w, bearing, words) in enumerate(features)
    ]
    found = reasons(*given)
    whole = " ".join(text for own in found.values() for _, text in own)
    assert all(whole.count(word) <= 1 for word in WORDS)
    for title, own in found.items():
        weights = [each.weight for each in given if each.title == title]
        assert sum(weight for weight, _ in own) == pytest.approx(sum(weights))


@pytest.mark.parametrize(
    ("text", "word", "found"),
    [
        ("Cars, and a CAR.", "car", True),
        ("Cars are scarce.", "car", False),
        ("In 19860.", "1986", False),
        ("于1986年建成", "1986", True),
        ("他买了书", "了书", True),
    ],
)
def test_a_word_is_in_both_sentences_only_if_it_stands_whole(text, word, found):
    pair = StoredPair("test", "1", text, word, None)
    assert is_in_both(pair, "hypothesis", [(0, len(word))]) == found
