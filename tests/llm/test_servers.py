"""Servers that depart from OpenAI's API, each in a way that a real one does."""

import json
import re
import threading

import pytest

from rte_cli import api
from rte_cli.core.fingerprint import digest
from rte_cli.metrics.llm.dialect import Concession, in_dialect
from rte_cli.resources.cache import Cache
from tests.experiments import write_pairs

FAST = {"retry-after-ms": "1"}


def outcomes(run="run"):
    """For each pair, why it is unanswered, or else its label."""
    stored = api.load(run)
    both = zip(stored.pairs, stored.predictions, strict=True)
    return [pair.meta.get("decided by", prediction.label) for pair, prediction in both]


def has_system(request):
    return request["messages"][0]["role"] == "system"


def test_the_answer_is_constrained_to_the_words_that_are_asked_for(evaluate, server):
    server.answer = lambda _: server.saying('{"label": "ja"}')
    evaluate(answers="{entailment: [ja, jawohl], neutral: nein}")
    schema = server.requests[0]["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["label"]["enum"] == ["ja", "nein"]
    assert set(outcomes()) == {"entailment"}
    evaluate(constrained="false", out="free")
    assert "response_format" not in server.requests[-1]


def test_the_limit_has_the_name_that_most_servers_heed(evaluate, server):
    evaluate(max_tokens=50)
    assert server.requests[0]["max_tokens"] == 50
    assert "max_completion_tokens" not in server.requests[0]


@pytest.mark.parametrize("concurrency", [1, 4])
@pytest.mark.parametrize(
    ("status", "body", "unwanted"),
    [
        (400, [{"error": {"message": "Logprobs is not enabled"}}], {"logprobs"}),
        (400, {"error": {"message": "This type is unavailable"}}, {"response_format"}),
        (400, {"error": {"message": "Use the newer name"}}, {"max_tokens"}),
        (422, {"message": {"detail": []}}, {"logprobs", "max_completion_tokens"}),
        (400, b"Bad request", {"system", "logprobs", "response_format"}),
    ],
)
def test_a_request_gives_up_only_what_the_server_rejects(
    evaluate, server, status, body, unwanted, concurrency
):
    def parts(request):
        return {*request, request["messages"][0]["role"]}

    server.rejects = lambda request: (status, {}, body) if parts(request) & unwanted else None
    evaluate(concurrency=concurrency)
    assert api.load("run").metrics["accuracy"] == 1
    last = server.requests[-1]
    assert {"system", "logprobs", "response_format"} - parts(last) <= unwanted
    assert 1024 in (last.get("max_tokens"), last.get("max_completion_tokens"))
    assert "Suppose that the text is true" in last["messages"][0]["content"]


def test_a_limit_among_the_parameters_wins():
    request = {"max_completion_tokens": 1024, "max_tokens": 5}
    assert in_dialect(request, (Concession.NO_SCHEMA,)) == {"max_tokens": 5}


def test_a_server_that_rejects_every_pair_stops_the_run(evaluate, server):
    server.answer = lambda _: (400, {}, [{"error": {"message": "No such temperature"}}])
    assert "answered 400: No such temperature. Check" in evaluate(status=1).stderr


def test_a_server_that_begins_to_reject_every_pair_stops_the_run(evaluate, server):
    broke = 400, {}, {"error": {"message": "Your balance is too low"}}
    server.answer = lambda q: server.sensible(q) if len(server.requests) < 3 else broke
    assert "balance" in evaluate(concurrency=1, status=1).stderr


@pytest.mark.parametrize(
    "rejection",
    [
        (400, {}, {"error": {"message": "Too many tokens for max_tokens and the system prompt"}}),
        (403, {}, {"error": {"message": "Flagged", "code": 403}}),
        (413, {}, b"<html>Too large</html>"),
        (200, {}, {"error": {"message": "Flagged", "code": 403}}),
    ],
)
def test_one_rejected_pair_is_unanswered_and_the_run_goes_on(evaluate, server, rte, rejection):
    server.answer = lambda q: rejection if "Bob" in q else server.sensible(q)
    assert "turned away: 1." in evaluate(concurrency=1).stderr
    assert outcomes() == ["entailment", "refusal", "non-entailment", "entailment"]
    assert all(has_system(each) and "logprobs" in each for each in server.requests)
    assert "The server answered 4" in rte("explain", "run", "--pair", "2").stdout

    server.answer = server.sensible  # as when it is started again with a longer window
    server.requests.clear()
    rte("cache", "clear")
    evaluate("--force")
    assert (len(server.requests), api.load("run").metrics["accuracy"]) == (1, 1)


@pytest.mark.parametrize(
    ("text", "tokens", "window", "expected"),
    [
        ("word " * 3000, 4000, 1500, "truncated"),
        ("他买了一条狗" * 2000, 8000, 1500, "truncated"),
        ("word " * 1700, 2300, 2048, "truncated"),
        ("word " * 1700, 2048, 8192, "entailment"),
        ("word " * 1700, 1900, 2048, "entailment"),
        ("word " * 1700, 0, 0, "entailment"),
    ],
    ids=["far over", "no spaces", "just over", "round count", "fits", "not counted"],
)
def test_a_prompt_that_the_server_cut_is_unanswered(
    evaluate, server, lab, text, tokens, window, expected
):
    write_pairs(lab / "pairs.jsonl", [(1, text, "It is long.", "entailment")])

    def answer(question):
        count = tokens + len(question) - len(server.requests[0]["messages"][-1]["content"])
        return server.saying("entailment") | {"usage": {"prompt_tokens": min(count, window)}}

    server.answer = answer
    done = evaluate("--language", "zh" if "狗" in text else "en")
    assert outcomes() == [expected]
    assert ("1 that the server cut" in done.stdout) == (expected == "truncated")


FAILURES = [
    {"choices": [], "error": {"message": "overloaded"}},
    {"choices": [{"message": {"content": "entailment"}, "finish_reason": "error"}]},
    {"choices": [{"message": {}, "finish_reason": "insufficient_system_resource"}]},
    {"choices": [{"message": {}, "error": {"code": 429, "message": "overloaded"}}]},
]


@pytest.mark.parametrize("body", FAILURES)
def test_a_failure_under_the_status_200_is_retried_and_never_kept(evaluate, server, body):
    server.answer = lambda _: (200, FAST, body)
    done = evaluate(status=1, retries=1, concurrency=1)
    assert len(server.requests) == 2
    assert re.search(r"answered \d+: (overloaded|error|insufficient_system_resource)", done.stderr)
    server.answer = lambda q: server.sensible(q) if len(server.requests) > 3 else (200, FAST, body)
    evaluate(concurrency=1)
    assert api.load("run").metrics["accuracy"] == 1


@pytest.mark.parametrize("body", FAILURES[1:])
def test_a_failure_that_was_stored_earlier_is_asked_anew(evaluate, server, lab, rte, body):
    evaluate(concurrency=1)
    request = server.requests[0]
    request["max_completion_tokens"] = request.pop("max_tokens")
    Cache(lab / "cache/replies").put(
        {("chat completions", digest(request)): json.dumps(body).encode()}
    )
    rte("cache", "clear")
    evaluate("--force")
    assert (len(server.requests), api.load("run").metrics["accuracy"]) == (5, 1)


def test_reasoning_that_the_limit_cut_off_is_no_answer(evaluate, server):
    server.answer = lambda _: server.ending("length", "She has a poodle. The answer is entailment.")
    evaluate()
    assert set(outcomes()) == {"unreadable"}


def test_the_time_out_ends_a_reply_that_trickles(evaluate, server):
    over = threading.Event()

    def trickle(question):
        for _ in range(1000):
            if not over.wait(0.02):
                yield b" "
        yield json.dumps(server.sensible(question)).encode()

    server.answer = trickle
    done = evaluate(timeout=0.5, retries=1, concurrency=1, status=1)
    over.set()
    assert "no reply in 0.5 seconds" in done.stderr and len(server.requests) == 2


def test_a_run_from_before_the_constraint_asks_as_it_did_and_pays_nothing_twice(
    evaluate, rte, server, lab
):
    evaluate("--train", "pairs.jsonl", constrained=False)
    config, manifest = lab / "run/config.yaml", lab / "run/manifest.json"
    config.write_text(re.sub(r" *constrained: false\n", "", config.read_text()))
    assert "constrained" not in config.read_text()
    older = json.loads(manifest.read_text()) | {"components": "of an older release", "files": {}}
    manifest.write_text(json.dumps(older))
    server.requests.clear()
    rte("predict", "run", "--text", "Eve ran.", "--hypothesis", "Eve moved.", *server.named[:2])
    assert ["response_format" in request for request in server.requests] == [False]
