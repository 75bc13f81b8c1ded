import json
from math import log
from pathlib import Path

import pytest

from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus
from rte_cli.evaluation.answer_key import AnswerKey

YES, NO, UNKNOWN = Label.ENTAILMENT, Label.NON_ENTAILMENT, Label.UNKNOWN
CONTRADICTION = Label.CONTRADICTION
PAIRS = (
    Pair("7", "Eve sold her boat.", "Eve had a boat.", YES),
    Pair("8", "The well is dry.", "The well has water.", CONTRADICTION),
)
NUMBERS = {"0": "entailment", "1": "unknown", "2": "contradiction"}


def sample(at, choices, shares, target, **more):
    """A line as the harness saves it, with its numbers as strings."""
    requests = [{"arg_0": "A prompt", "arg_1": f" {choice}"} for choice in choices]
    return {
        "doc_id": at,
        "doc": {"premise": PAIRS[at].text, "hypothesis": PAIRS[at].hypothesis, "label": 0},
        "target": str(target),
        "arguments": {f"gen_args_{n}": request for n, request in enumerate(requests)},
        "filtered_resps": [[str(log(share / 50)), "False"] for share in shares],
        "filter": "none",
    } | more


@pytest.fixture
def read(tmp_path):
    def read(*samples, **label_map):
        path = tmp_path / "samples.jsonl"
        path.write_text("".join(f"{json.dumps(each)}\n" for each in samples))
        return AnswerKey.of([Corpus("toy", Path(), PAIRS)]).read(path, label_map)

    return read


@pytest.mark.parametrize(
    ("choices", "targets", "expected"),
    [
        pytest.param("True False", (0, 1), [YES, NO], id="rte"),
        pytest.param("False True", (1, 0), [NO, YES], id="wnli"),
        pytest.param("True Neither False", (0, 2), [YES, UNKNOWN], id="mnli"),
        pytest.param("True Neither False", ("True", "False"), [YES, UNKNOWN], id="anli"),
        pytest.param("True False Neither", (0, 1), [YES, CONTRADICTION], id="cb"),
    ],
)
def test_a_choice_is_known_by_its_word(read, choices, targets, expected):
    choices = choices.split()
    first, second = ([6, 3, 1][: len(choices)], [3, 6, 1][: len(choices)])
    run = read(
        sample(1, choices, second, targets[1]), sample(0, choices, first, targets[0]), **NUMBERS
    )
    assert [each.label for each in run] == expected


def test_the_likelihoods_give_score_and_confidence(read):
    choices = ["True", "Neither", "False"]
    run = read(sample(0, choices, [2, 7, 1], 0), sample(1, choices, [1, 1, 8], 2))
    assert (run[0].score, run[0].confidence) == pytest.approx((0.2, 0.7))


def test_choices_that_are_no_labels_go_by_their_mapped_numbers(read):
    choices = ["Right? Yes, so.", "Right? Also, so.", "Right? No, so."]
    lines = sample(0, choices, [2, 7, 1], 0), sample(1, choices, [1, 1, 8], 2)
    assert [each.label for each in read(*lines, **NUMBERS)] == [UNKNOWN, CONTRADICTION]
    with pytest.raises(RteError, match="--label-map"):
        read(*lines)
    with pytest.raises(RteError, match="the gold label of pair 8 is unknown here"):
        read(*lines, **NUMBERS | {"1": "contradiction", "2": "unknown"})


def test_the_requests_with_no_context_are_no_choices(read):
    lines = [sample(n, ["True", "False"] * 2, [2, 1, 1, 9], n, acc_mutual_info=1) for n in (0, 1)]
    assert [each.label for each in read(*lines)] == [YES, YES]


def test_a_generated_text_is_a_label_or_unanswered(read):
    lines = (
        sample(n, [], [], n, filtered_resps=[reply])
        for n, reply in enumerate([" Entailment.\n", "[invalid]"])
    )
    assert [each.label for each in read(*lines)] == [YES, Label.UNANSWERED]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"filter": "strict"}, "the filters none and strict"),
        ({"filtered_resps": [["-1.5", "True"]]}, "output_type"),
        ({"filtered_resps": [["nan", "True"], ["-1", "True"]]}, "a log-likelihood for each"),
        ({"filtered_resps": ["It depends"]}, "unknown label 'It depends'"),
        ({"doc": None}, "no sample of lm-evaluation-harness"),
    ],
)
def test_faults_name_their_line(read, change, message):
    first, second = (sample(n, ["True", "False"], [2, 1], n) for n in (0, 1))
    with pytest.raises(RteError, match=f"line 2: .*{message}"):
        read(first, second | change)
