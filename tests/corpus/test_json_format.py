import json

import pytest

from rte_cli.corpus.languages import normalise_language
from rte_cli.corpus.limits import MAX_HYPOTHESIS, MAX_TEXT

ROWS = [
    {"idx": 0, "premise": "It rained.\u2028Hard.", "hypothesis": "Rain fell.", "label": True},
    {"idx": 1, "premise": "It rained.", "hypothesis": "It snowed.", "label": -1, "votes": ["a"]},
]


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def row(**fields):
    return {"text": "It rained.", "hypothesis": "Rain fell."} | fields


@pytest.mark.parametrize(
    "content",
    [lines(*ROWS), "\ufeff" + lines(*ROWS).replace("\n", "\r\n\r\n"), json.dumps(ROWS, indent=1)],
)
def test_lines_or_an_array(read, content):
    first, second = read("pairs", content).pairs
    assert (first.id, first.text, first.label) == ("0", ROWS[0]["premise"], "entailment")
    assert (second.label, second.meta) == (None, {"votes": '["a"]'})


def test_pairs_without_ids_are_numbered_around_the_others(read):
    corpus = read("a.jsonl", lines(row(), row(), row(id=2)))
    assert [pair.id for pair in corpus.pairs] == ["1", "2+", "2"]


def test_multinli_may_repeat_a_pair_id(read):
    twice = row(pairID="9e", promptID="9")
    corpus = read("a.jsonl", lines(twice, twice))
    assert [(pair.id, pair.meta["pairID"]) for pair in corpus.pairs] == [("1", "9e"), ("2", "9e")]


def test_mixed_languages_stay_with_their_pairs(read):
    corpus = read("a.jsonl", lines(row(language="EN"), row(language="de")))
    assert corpus.language is None
    assert [pair.meta["language"] for pair in corpus.pairs] == ["en", "de"]


def test_language_codes():
    codes = ["EN", "en_GB", "zh", "zh-CN", "zh-TW", "zh-Hans-HK", "ZH_HANT", "Japanese"]
    expected = ["en", "en", "zh-hans", "zh-hans", "zh-hant", "zh-hans", "zh-hant", "ja"]
    assert list(map(normalise_language, codes)) == expected


def test_a_text_at_the_limit_is_read(read):
    assert len(read("a.jsonl", lines(row(text="a" * MAX_TEXT))).pairs[0].text) == MAX_TEXT


REFUSED = {
    "broken JSON": '{"text": "It rai',
    "not a JSON object": '"a"',
    "'text' is repeated": '{"text": "a", "text": "b"}',
    "line 1 has the same id": lines(row(id=1)),
    "no text among its fields (q, a)": lines({"q": "a", "a": "b"}),
    "the text is empty": lines(row(text=None)),
    "a list or an object": lines(row(text=[["a"]])),
    "not valid Unicode": json.dumps(row(text="\ud83d")),
    "pair x: the text has 100,001": lines(row(id="x", text="a" * (MAX_TEXT + 1))),
    "the hypothesis has 10,001": lines(row(hypothesis="a" * (MAX_HYPOTHESIS + 1))),
    "nesting is deeper": '{"a":' * 101 + "1" + "}" * 101,
    "limit of 100": "[" * 100_000,
    "outside its text": lines(row(gold_links=[{"text": [0, 99], "hypothesis": [0, 1]}])),
    "cannot read gold_links": lines(row(gold_links="0-1")),
}


@pytest.mark.parametrize("mention", REFUSED)
def test_refusals_give_the_line(refusal, mention):
    message = refusal("a.jsonl", lines(row(id=1)) + "\n" + REFUSED[mention])
    assert "line 3" in message and mention in message
