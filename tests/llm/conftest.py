"""A server on this machine that speaks the API of chat completions, as each test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import log

import pytest
from click.testing import CliRunner

from rte_cli.cli.main import main
from tests.experiments import write_pairs

PAIRS = [
    (1, "Ann bought a poodle.", "Ann has a dog.", "entailment"),
    (2, "Bob sold his boat.", "Bob never sold anything.", "contradiction"),
    (3, "Cy went north.", "Cy perhaps likes snow.", "unknown"),
    (4, "Di ate a pear.", "Di ate fruit.", "entailment"),
]


class Mock(ThreadingHTTPServer):
    """`answer` gets a request's last message, and gives a body, or a status, headers and a body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.named = ["--set", f"metrics.llm.url={self.url}", "--set", "metrics.llm.model=tiny"]
        self.requests, self.keys, self.answer = [], set(), self.sensible

    def rejects(self, request):
        """A test may put a function here that gives an error for some requests."""

    def sensible(self, question):
        cues = {"never sold": "contradiction", "perhaps": "neutral"}
        return self.saying(next((v for k, v in cues.items() if k in question), "entailment"))

    @staticmethod
    def saying(text, likely=None, **message):
        tokens = [{"token": token, "logprob": log(p)} for token, p in (likely or {}).items()]
        choice = {
            "message": {"role": "assistant", "content": text} | message,
            "finish_reason": "stop",
            "logprobs": likely and {"content": [tokens[0] | {"top_logprobs": tokens}]},
        }
        return {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 2}}

    @staticmethod
    def ending(reason, text="", **choice):
        return {"choices": [{"message": {"content": text}, "finish_reason": reason} | choice]}

    def handle_error(self, *_):
        """A client that has timed out is gone when the reply is written."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path.endswith("/v1/chat/completions")
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.add(self.headers["Authorization"])
        reply = self.server.rejects(request) or self.server.answer(
            request["messages"][-1]["content"]
        )
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if isinstance(body, dict | list):
            body = json.dumps(body).encode()
        for piece in [body] if isinstance(body, bytes) else body:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(lab, monkeypatch):
    pytest.importorskip("openai")
    for variable in ("RTE_LLM_URL", "OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    write_pairs(lab / "pairs.jsonl", PAIRS)
    started = []

    def start():
        started.append(Mock())
        threading.Thread(target=started[-1].serve_forever, args=[0.01], daemon=True).start()
        return started[-1]

    yield start
    for each in started:
        each.shutdown()
        each.server_close()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def rte():
    def run(*words, status=0):
        done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return run


@pytest.fixture
def evaluate(rte, server):
    """Options of the metric are given as keywords."""

    def run(*words, status=0, out="run", **options):
        settings = [w for key, v in options.items() for w in ("--set", f"metrics.llm.{key}={v}")]
        arguments = ["llm", "--test", "pairs.jsonl", "--out", out, *server.named, *settings]
        return rte("evaluate", *arguments, *words, status=status)

    return run
