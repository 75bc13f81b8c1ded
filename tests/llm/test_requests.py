import json
import shutil
import threading
from pathlib import Path

import pytest

from rte_cli import api

FAST = {"retry-after-ms": "1"}


def labels(run="run"):
    return [each.label for each in api.load(run).predictions]


def test_a_run_with_its_tokens_and_its_explanation(evaluate, server, rte):
    done = evaluate("--set", "labels=3")
    assert labels() == ["entailment", "contradiction", "unknown", "entailment"]
    assert "4, which took 400 prompt and 8 completion tokens" in done.stderr
    counts = {"replies": 4, "prompt_tokens": 400, "completion_tokens": 8}
    assert api.load("run").metrics["language_model"] == counts
    shown = rte("explain", "run", "--pair", "2").stdout
    assert 'Text: "Bob sold his boat."' in shown and "reply: contradiction" in shown


def test_a_request_has_only_fields_that_the_api_knows(evaluate, server):
    from openai.types.chat.completion_create_params import CompletionCreateParamsBase

    evaluate(**{"temperature": "null", "parameters.seed": 7})
    (request, *_) = server.requests
    assert set(request) <= set(CompletionCreateParamsBase.__annotations__)
    assert (request["seed"], request["logprobs"], "temperature" in request) == (7, True, False)


def test_the_score_comes_from_log_probabilities(evaluate, server):
    server.answer = lambda _: server.saying("entailment", {"entailment": 0.6, "neutral": 0.2})
    evaluate()
    assert api.load("run").predictions[0].score == pytest.approx(0.75)


def test_requests_run_at_the_same_time(evaluate, server):
    all_there = threading.Barrier(4, timeout=60)
    server.answer = lambda question: [all_there.wait(), server.sensible(question)][1]
    evaluate(retries=0)
    assert len(server.requests) == 4


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again(evaluate, server, status):
    server.answer = lambda q: server.sensible(q) if len(server.requests) > 2 else (status, FAST, {})
    evaluate(concurrency=1)
    assert (len(server.requests), api.load("run").metrics["accuracy"]) == (6, 1)


def test_a_time_out_is_retried_and_then_reported(evaluate, server):
    over = threading.Event()
    server.answer = lambda _: over.wait(60)
    done = evaluate(timeout=0.2, retries=1, concurrency=1, status=1)
    over.set()
    assert "no reply in 0.2 seconds" in done.stderr and not Path("run/manifest.json").exists()


def test_no_pair_is_paid_for_twice(evaluate, server, serve, lab):
    server.answer = lambda q: server.sensible(q) if len(server.requests) < 3 else (429, FAST, {})
    assert "429" in evaluate(concurrency=1, retries=1, status=1).stderr
    assert len(server.requests) == 4
    elsewhere = serve()
    evaluate(*elsewhere.named)
    assert len(elsewhere.requests) == 2

    (lab / "cache/results.sqlite").unlink()  # as after a change of the code
    evaluate(*elsewhere.named, out="again")
    assert len(elsewhere.requests) == 2
    assert "up to date" in evaluate(timeout=7, concurrency=2).stderr
    evaluate(*elsewhere.named, "--set", "metrics.llm.model=other", out="other")
    assert len(elsewhere.requests) == 6


def test_a_reply_in_parts_is_read_without_its_thoughts(evaluate, server):
    parts = [{"type": "thinking", "text": "neutral\n"}, {"type": "text", "text": "entailment"}]
    server.answer = lambda _: server.saying(parts)
    evaluate()
    assert set(labels()) == {"entailment"}


def test_refusals_and_unreadable_replies_are_counted_and_are_no_verdicts(evaluate, server, rte):
    odd = {
        "Ann": server.saying(None, refusal="entailment"),
        "Bob": (400, {}, {"error": {"message": "Filtered", "code": "content_filter"}}),
        "Cy": server.saying("It depends."),
        "Di": {"choices": [], "usage": None},
    }
    server.answer = lambda question: next(v for name, v in odd.items() if name in question)
    assert "2 refused and 2 unreadable" in evaluate().stdout
    run = api.load("run")
    assert [pair.meta["decided by"] for pair in run.pairs] == ["refusal"] * 2 + ["unreadable"] * 2
    assert set(labels()) == {"unanswered"}
    assert (run.metrics["accuracy"], run.metrics["per_label"]["entailment"]["support"]) == (0, 2)
    evaluate("--set", "labels=3", out="three")
    assert api.load("three").metrics["two_way_accuracy"] == 0
    assert "50.00" not in rte("compare", "run", "three").stdout
    assert "unreadable: It depends." in rte("explain", "run", "--pair", "3").stdout
    assert "2 refused" in rte("predict", "run", "pairs.jsonl", *server.named).stderr
    assert len(server.requests) == 4


def test_an_unanswered_claim_is_not_called_unsupported(rte, server, lab):
    server.answer = lambda _: server.saying("Hm.")
    (lab / "claims.txt").write_text("Ann has a dog.")
    done = rte("check", "llm", "claims.txt", "pairs.jsonl", *server.named)
    assert done.stdout.endswith("0 of 1 claims supported, 1 unanswered.\n")


def test_calibration_learns_nothing_from_an_unanswered_pair(evaluate, server, lab):
    server.answer = lambda q: server.saying("Hm.") if "Eve" in q else server.sensible(q)
    more = {"id": 5, "text": "Eve ran.", "hypothesis": "Eve moved.", "label": "entailment"}
    (lab / "more.jsonl").write_text(f"{(lab / 'pairs.jsonl').read_text()}\n{json.dumps(more)}")
    evaluate("--train", "pairs.jsonl")
    evaluate("--train", "more.jsonl", out="more")
    assert api.load("more").model.states == api.load("run").model.states != {}


def test_a_member_with_no_answer_casts_no_vote(rte, server, lab, monkeypatch):
    monkeypatch.setenv("RTE_LLM_URL", server.url)
    server.answer = lambda q: server.saying("Hm." if server.requests[-1]["model"] == "a" else "yes")
    members = {name: {"extends": "llm", "metrics": {"llm": {"model": name}}} for name in "ab"}
    (lab / "both.yaml").write_text(json.dumps({"members": members, "decision": "vote"}))
    assert (
        "4 unreadable"
        in rte("evaluate", "both.yaml", "--test", "pairs.jsonl", "--out", "run").stdout
    )
    assert set(labels()) == {"entailment"}


def test_a_page_that_is_no_completion_is_an_error_and_is_not_kept(evaluate, server):
    server.answer = lambda _: b"<html>Log in</html>"
    assert "no chat completion" in evaluate(status=1).stderr
    server.answer = server.sensible
    evaluate()
    assert api.load("run").metrics["accuracy"] == 1


def test_examples_come_from_the_training_set_but_never_give_a_pair_away(evaluate, server):
    assert "--train" in evaluate(examples=3, status=1).stderr
    evaluate("--train", "pairs.jsonl", "--set", "labels=3", examples=3)
    chats = [[each["content"] for each in request["messages"]] for request in server.requests]
    assert sorted(map(len, chats)) == [6, 6, 6, 8]
    assert sorted(max(chats, key=len)[2::2]) == ["contradiction", "entailment", "neutral"]
    assert all(chat[-1] not in chat[:-1] for chat in chats)


def test_a_prompt_of_ones_own_travels_with_the_run(evaluate, server, rte, lab):
    (lab / "mine.txt").write_text("Folgt $hypothesis aus $text?")
    server.answer = lambda _: server.saying("Ja.")
    evaluate(prompt="mine.txt", answers="{entailment: ja, neutral: nein}")
    (lab / "mine.txt").unlink()
    shutil.move("run", "moved")
    done = rte("predict", "moved", "--text", "A", "--hypothesis", "B", *server.named)
    assert "\tentailment" in done.stdout
    assert server.requests[-1]["messages"] == [{"role": "user", "content": 'Folgt "B" aus "A"?'}]
