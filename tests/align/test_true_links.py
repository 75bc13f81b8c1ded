"""The reason that a link gives is true of the two spans that it joins."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rte_cli.core.alignment import SAME_WORD, Match
from rte_cli.core.errors import RteError
from rte_cli.report.explanation import quote
from tests.proofs import align

PEOPLE = [
    "Victor Amadi",
    "Amadi",
    "Mr. Amadi",
    "Ann Lee",
    "the United Nations",
    "the UN",
    "a farmer",
]
VERBS = ["sold", "bought", "called off", "cancelled", "did not buy"]
THINGS = ["nearly 500 cars", "500 cars", "200 cars", "five cars", "5 cars", "the New York match"]
GROUPS = [
    ("classic", "words"),
    ("classic", "statements"),
    ("classic", "logic"),
    ("slim", "proof"),
    ("dependency-fit", "fit"),
    ("lea", "lexical"),
    ("multi-align", "words"),
    ("subsumption", "subsumption"),
    ("latent-alignment", "graphs"),
]
FORMS = {"bought": "buy", "called": "call"}

sentences = st.builds(
    "{} {} {}.".format, st.sampled_from(PEOPLE), st.sampled_from(VERBS), st.sampled_from(THINGS)
)


def check(text, hypothesis, config, group):
    for link in align(text, hypothesis, config, group).links:
        if not (link.text and link.hypothesis):
            continue
        ends = [quote(text, link.text.spans), quote(hypothesis, link.hypothesis.spans)]
        said = link.reason.partition(";")[0]
        if said.startswith(SAME_WORD):
            assert len({FORMS.get(end, end.lower()) for end in ends}) == 1, (ends, said)
        if part := re.match("part of “(.*?)”", said):
            assert ends[1] in part[1] and part[1] in hypothesis, (ends, said)
        if link.source.startswith(("entity.", "quantity.")):
            assert all(end in said for end in ends), (ends, said)


@pytest.mark.parametrize(("config", "group"), GROUPS)
@settings(max_examples=8, deadline=None, derandomize=True)
@given(sentences, sentences)
def test_a_links_reason_is_true_of_its_ends(config, group, text, hypothesis):
    check(text, hypothesis, config, group)


def test_the_words_of_a_name_are_linked_each_to_its_own():
    text, hypothesis = "Nearly 500 people met Victor Amadi.", "Victor Amadi met nearly 500 people."
    for link in align(text, hypothesis, "classic", "words").links:
        ends = quote(text, link.text.spans), quote(hypothesis, link.hypothesis.spans)
        assert ends[0].lower() == ends[1].lower()


def test_a_reversed_group_says_which_sentence_lacks_a_word():
    reverse = {"groups.words.reverse": True}
    links = align("Ann sings loudly.", "Ann sings.", "overlap", "words", reverse).links
    assert [e.reason for e in links if not e.hypothesis] == ["nothing in the hypothesis matches"]


@pytest.mark.parametrize("score", [3, -1.5, float("nan")])
def test_a_score_outside_the_range_is_an_error(score):
    with pytest.raises(RteError, match=r"'a guess' has the score .* between -1"):
        Match(score, "a guess")
