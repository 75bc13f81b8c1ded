import json
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.core.errors import RteError
from rte_cli.metrics.llm.answer import stated_answer
from rte_cli.metrics.llm.judge import LanguageModel
from rte_cli.metrics.llm.prompt import Prompt, quoted
from rte_cli.metrics.llm.reply import Reply, ReplyToken, shares_at

ANSWERS = LanguageModel.model_fields["answers"].default


ANSWERED = {
    "entailment": [
        "entailment",
        "Yes",
        "Entailment - a poodle is a dog",
        "She has a poodle. So the answer is entailment.",
        '```json\n{"Answer": "Entailment"}\n```',
        "**Final answer:**\n$$\\boxed{\\text{entailment}}$$",
    ],
    "neutral": [
        " **Neutral**.\n",
        "non-entailment",
        "neutral, since the text does not mention snow",
        "One might say entailment.\n**Answer:** neutral",
        "<think>\nentailment\n</think>\n\nneutral",
        "[THINK]The answer is entailment.[/THINK]neutral",
        "<thought>Answer: entailment</thought> Neutral",
        "Answer: entailment. No.</think>neutral",
        "<|channel|>analysis<|message|>entailment<|end|><|channel|>final<|message|>neutral",
        "Neutral: no snow is mentioned.",
        "Neutral: not enough is said about it.",
        "Label: neutral\nReason: snow is never mentioned.",
        '{"reason": "not {\\"label\\": \\"entailment\\"}", "label": "neutral"}',
    ],
    "contradiction": [
        "Contradiction. He did sell it.",
        "Answer: entailment\nWait, he sold it.\nAnswer: contradiction",
        "Contradiction: he no longer has it.",
        'So the answer is "contradiction".',
        "The relation is *contradiction*",
        '{"reason": "he sold it", "label": "contradiction"}',
        "He does not have it. <answer>contradiction</answer>",
        "<answer> contradiction </answer> He sold it.",
        "He sold it, which gives \\boxed{contradiction}.",
    ],
    None: [
        "",
        "I first thought that the answer is entailment, though really it is neutral.",
        "Were the answer entailment, he would have one.",
        "The answer is entailment. Or so I thought.",
        "Entailment: it seems so, but he sold it",
        "The wrong answer is entailment.",
        "It is false that the answer is entailment.",
        "The answer is entailment?",
        "<think>\nAnswer: entailment",
        "[THINK]Answer: entailment",
        "<thought>Hm.</thought><thought>Answer: entailment",
        "No, I cannot help with that.",
        "I see no contradiction.",
        "entailment, contradiction or neutral?",
        "Entailment or neutral",
        "Entailment?",
        "~~entailment~~",
        "Entailment: no",
        "Entailment: 0.02",
        "Entailment: this doesn't follow from the text",
        "Entailment: perhaps. But really it is neutral.",
        "Contradiction: none that I can see",
        "Contradiction: there is no contradiction here",
        "## Contradiction\nThis does not apply here.",
        "Entailment is a relation between texts.",
        "entailment\nneutral",
        "Ruled out:\n- entailment",
        '{"entailment": "no"}',
        '{"wrong_label": "entailment"}',
        '{"label": "entailment", "final_answer": "neutral"}',
        '{"label": "entailment", "final_answer": "unsure"}',
        "\\boxed{entailment} or rather \\boxed{neutral}",
        "\\boxed{entailment} was my first guess. The text leaves it open.",
        "<answer>entailment</answer> Correction: it is neutral",
        "Neutral: no, it does follow.",
        '{"draft": {"label": "entailment"}, "result": "open"}',
        '{"label": "entailment", "revised": "neutral"}',
        "It is not \\boxed{entailment}.",
        "I should write <answer>entailment</answer> only where it follows.",
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, name) for name, texts in ANSWERED.items() for text in texts]
)
def test_only_an_answer_beyond_doubt_is_read(text, expected):
    stated = stated_answer(text, ANSWERS)
    assert (stated and stated[0]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("neutral", "neutral"),
        ('{"label": "neutral"}\n\n\n', "neutral"),
        ("She has a poodle. The answer is entailment.", None),
        ("Entailment: the first thing to check is", None),
        ("My first guess: \\boxed{entailment}", None),
    ],
)
def test_a_reply_that_was_cut_off_counts_only_if_it_is_nothing_but_the_answer(text, expected):
    stated = stated_answer(text, ANSWERS, finished=False)
    assert (stated and stated[0]) == expected


@given(st.text(), st.sampled_from(["<think>{}</think>", "[THINK]{}[/THINK]", "{}</thought>"]))
def test_no_thought_changes_the_answer(thought, tags):
    text = tags.format(f"{thought}\nAnswer: entailment") + "neutral"
    assert stated_answer(text, ANSWERS) == ("neutral", len(text) - len("neutral"))


@given(st.lists(st.sampled_from(["neutral", "Yes", "</think>", "answer:", "\n"]) | st.text()))
def test_an_answer_stands_where_it_is_said_to(pieces):
    if stated := stated_answer(text := "".join(pieces), ANSWERS):
        assert text[stated[1] :].casefold().startswith(ANSWERS[stated[0]])


def shares(*tokens):
    reply = Reply("".join(each.token for each in tokens), tokens=tokens)
    return shares_at(reply, *stated_answer(reply.text, ANSWERS), ANSWERS)


def test_probabilities_come_from_the_token_that_begins_the_answer():
    likely = {" ent": 0.4, " Ent": 0.2, " neutral": 0.15, " contr": 0.05, " the": 0.2}
    deciding = ReplyToken(
        " ent", log(0.4), [ReplyToken(each, log(p)) for each, p in likely.items()]
    )
    before = ReplyToken("Answer", 0, [ReplyToken("neutral", -0.1)]), ReplyToken(":", 0)
    assert shares(*before, deciding, ReplyToken("ailment", 0)) == pytest.approx(
        {"entailment": 0.75, "neutral": 0.1875, "contradiction": 0.0625}
    )


def test_probabilities_come_from_within_a_constrained_answer():
    deciding = ReplyToken("neutral", log(0.3), [ReplyToken("ent", log(0.1))])
    found = shares(ReplyToken('{"label":', 0), ReplyToken(' "', 0), deciding, ReplyToken('"}', 0))
    assert found == pytest.approx({"entailment": 0.25, "neutral": 0.75, "contradiction": 0})


@pytest.mark.parametrize(
    "odd",
    [None, {"token": None}, {"token": "ent"}]
    + [{"token": "ent", "logprob": each} for each in (None, float("-inf"), float("nan"))],
)
def test_one_missing_log_probability_does_not_discard_the_others(odd):
    likely = [odd, {"token": "contr", "logprob": log(0.3)}]
    tokens = [
        {"token": "neutral", "logprob": log(0.7), "top_logprobs": likely},
        {"token": ".", "logprob": None, "top_logprobs": None},
    ]
    choice = {"message": {"content": "neutral."}, "logprobs": {"content": tokens}}
    reply = Reply.of(json.dumps({"choices": [choice]}).encode())
    assert shares_at(reply, "neutral", 0, ANSWERS)["neutral"] == pytest.approx(0.7)


def test_tokens_that_say_nothing_of_the_answer_are_not_used():
    assert shares(ReplyToken("neutral", -9999.0)) is None
    assert shares(ReplyToken("Answer: neutral", -1, [ReplyToken("entailment", -2)])) is None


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
