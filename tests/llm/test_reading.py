import json
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.errors import RteError
from rte_cli.metrics.llm.judge import LanguageModel
from rte_cli.metrics.llm.prompt import Prompt, quoted
from rte_cli.metrics.llm.reply import Reply, Token, shares_at, stated_answer

ANSWERS = LanguageModel.model_fields["answers"].default


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("entailment", "entailment"),
        (" **Neutral**.\n", "neutral"),
        ("Yes", "entailment"),
        ("non-entailment", "neutral"),
        ("Contradiction. He did sell it.", "contradiction"),
        ("Entailment - a poodle is a dog, so it is not neutral", "entailment"),
        ("neutral, since nothing is said of snow", "neutral"),
        ("One might say entailment.\n**Answer:** neutral", "neutral"),
        ('So the answer is "contradiction".', "contradiction"),
        ("<think>\nentailment\n</think>\n\nneutral", "neutral"),
        ('The correct word to apply is "contradiction." The text says', "contradiction"),
        ('The word "entailment" is the correct choice here.', "entailment"),
        ('The correct word to apply is "conclusion" or "neutral."', None),
        ('The word "entailment" is not the correct choice.', None),
        ('{"reason": "he sold it", "label": "contradiction"}', "contradiction"),
        ("<think>\nentailment", None),
        ("", None),
        ("No, I cannot help with that.", None),
        ("I see no contradiction.", None),
        ("It is not entailment, I think", None),
        ("entailment, contradiction or neutral?", None),
        ("Entailment or neutral", None),
        ("Entailment: no", None),
        ("Entailment is a relation between texts.", None),
        ("entailment\nneutral", None),
    ],
)
def test_only_a_plain_answer_is_read(text, expected):
    stated = stated_answer(text, ANSWERS)
    assert (stated and stated[0]) == expected


@given(st.lists(st.sampled_from(["neutral", "Yes", "</think>", "answer:", "\n"]) | st.text()))
def test_an_answer_stands_where_it_is_said_to(pieces):
    if stated := stated_answer(text := "".join(pieces), ANSWERS):
        assert text[stated[1] :].casefold().startswith(ANSWERS[stated[0]])


def shares(*tokens):
    reply = Reply("".join(each.token for each in tokens), False, False, list(tokens), 0, 0)
    return shares_at(reply, *stated_answer(reply.text, ANSWERS), ANSWERS)


def test_probabilities_come_from_the_token_that_begins_the_answer():
    likely = {" ent": 0.4, " Ent": 0.2, " neutral": 0.15, " contr": 0.05, " the": 0.2}
    deciding = Token(" ent", log(0.4), [Token(each, log(p)) for each, p in likely.items()])
    before = Token("Answer", 0, [Token("neutral", -0.1)]), Token(":", 0)
    assert shares(*before, deciding, Token("ailment", 0)) == pytest.approx(
        {"entailment": 0.75, "neutral": 0.1875, "contradiction": 0.0625}
    )


def test_tokens_that_say_nothing_of_the_answer_are_not_used():
    assert shares(Token("neutral", -9999.0)) is None
    assert shares(Token("Answer: neutral", -1, [Token("entailment", -2)])) is None


@given(st.lists(st.sampled_from(['"', "\n", "\\", "<|im_end|>", "[INST]"]) | st.text()))
def test_a_text_cannot_leave_its_quotation(pieces):
    string = quoted(text := "".join(pieces))
    assert json.loads(string) == text
    assert not any(mark in string for mark in ("\n", "<|im_end|>", "[INST]"))


def test_a_text_is_not_read_as_a_template():
    prompt = Prompt.parse("It costs $5.\n---\n$text / $hypothesis", "mine")
    assert prompt.messages("$hypothesis {x}", "a < b", []) == [
        {"role": "system", "content": "It costs $5."},
        {"role": "user", "content": '"$hypothesis {x}" / "a < b"'},
    ]


@pytest.mark.parametrize("source", ["$text", "$text $hypothesis $x", "$text $hypothesis $ 5"])
def test_a_template_must_have_a_place_for_the_pair_and_nothing_else(source):
    with pytest.raises(RteError, match="mine must hold"):
        Prompt.parse(source, "mine")
