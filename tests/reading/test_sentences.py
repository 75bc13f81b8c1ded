from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.documents.sentences import sentence_spans, windows

TEXTS = st.lists(
    st.sampled_from(["Rain", "fell", "Dr", "雨", ". ", "。", " ", "\n", "?"]), max_size=80
)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met J. Smith on Sept. 9 at 3.30 p.m. sharp.", "They left!"],
        ['"Who won?" she asked.', '"Nobody won."', "It rained."],
        ["下雨了。", "「真的吗？」", "是的。"],
        [
            "Okafor et al. (2021) found approx. 30 cases of Lee vs. Park.",
            "Ann met Bob.",
            "Bob left.",
        ],
        ["It opened in 1962.[1]", "It runs on Node.Js and the U.S. Army uses it."],
        ["J.D. Edwards opens at 9 a.m. Monday in the U.S.", "It is big."],
        ["rain fell.", "snow fell."],
        ["A heading\n", "Its text"],
        ["Ask Dr.\r\n \r", "lee answers\u2029", "码头关闭\n", "船员回家"],
    ],
)
def test_sentences(sentences):
    text = "\n".join(sentences)
    assert [text[a:b] for a, b in sentence_spans(text)] == [each.strip() for each in sentences]


@given(TEXTS.map("".join), st.integers(8, 60))
def test_windows_fit_and_leave_nothing_out(text, room):
    spans = windows(text, len, room)
    assert all(end - start <= room for start, end in spans)
    covered = {i for span in spans for i in range(*span)}
    assert all(i in covered for i, character in enumerate(text) if not character.isspace())


@given(st.lists(st.integers(1, 9), min_size=2, max_size=40))
def test_neighbouring_sentences_are_read_together(lengths):
    text = " ".join("Snow " * (length - 1) + "Fell!" for length in lengths)
    spans = windows(text, lambda part: len(part.split()), 18)
    for (first, _), (_, last) in pairwise(sentence_spans(text)):
        assert any(start <= first and last <= end for start, end in spans)
