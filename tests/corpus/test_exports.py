"""Files as annotation tools and question-answering systems export them."""

import json

import pytest

from rte_cli.corpus.loading import load_corpus

PRODIGY = "\n".join(
    json.dumps(
        {"text": "A goat ate.", "hypothesis": hypothesis, "label": "ENTAILMENT", "answer": a}
    )
    for hypothesis, a in [("It fed.", "accept"), ("It fasted.", "reject"), ("Hm.", "ignore")]
)
MTURK = (
    "HITId,AssignmentStatus,Input.t,Input.h,Answer.label,Approve,Reject\n"
    "H1,Approved,A goat ate.,It fed.,yes\nH2,Submitted,A goat ate.,It fasted.,no,x\n"
)
COLUMNS = {"text": "Input.t", "hypothesis": "Input.h", "label": "Answer.label"}


def labels(corpus):
    return [pair.label for pair in corpus.pairs]


def test_a_rejected_label_is_refused_with_remedies_that_work(read, refusal, tmp_path):
    message = refusal("a.jsonl", PRODIGY)
    assert "line 2, pair 2: its 'answer' is 'reject'" in message
    assert "a.jsonl@answer=accept\n" in message and "--column label=answer" in message
    assert labels(load_corpus(f"{tmp_path}/a.jsonl@answer=accept")) == ["entailment"]
    meanings = {"accept": "entailment", "reject": "non-entailment", "ignore": "null"}
    corpus = read("a.jsonl", PRODIGY, columns={"label": "answer"}, label_map=meanings)
    assert labels(corpus) == ["entailment", "non-entailment", None]


def test_rejecting_another_label_is_not_said_to_deny_entailment(refusal):
    assert "--column" not in refusal("a.jsonl", PRODIGY.replace("ENTAILMENT", "NEUTRAL"))


def test_mturks_rows_may_lack_their_last_two_cells_and_no_others(read, refusal):
    assert labels(read("a.csv", MTURK, columns=COLUMNS)) == ["entailment", "non-entailment"]
    assert "this row 4" in refusal("a.csv", MTURK.replace(",yes", ""), columns=COLUMNS)


def test_work_that_the_requester_rejected_is_no_gold(refusal):
    message = refusal("a.csv", MTURK.replace("Approved", "Rejected"), columns=COLUMNS)
    assert "a.csv@AssignmentStatus=Submitted" in message


@pytest.mark.parametrize("header", ["query,context,said", "question,sentence,model_response"])
def test_a_question_beside_an_answer_is_not_taken_for_the_hypothesis(read, refusal, header):
    content, answer = f"{header}\nWho ate?,A goat ate.,A goat.\n", header.rpartition(",")[2]
    assert f"--column hypothesis={answer}" in refusal("a.csv", content)
    (pair,) = read("a.csv", content, columns={"hypothesis": answer}).pairs
    assert (pair.text, pair.hypothesis) == ("A goat ate.", "A goat.")


def test_nli_fevers_query_is_its_claim(read):
    (pair,) = read("a.csv", "cid,fid,query,context,label\n1,2,It fed.,It ate.,SUPPORTS\n").pairs
    assert (pair.hypothesis, pair.label) == ("It fed.", "entailment")
