"""Chat completions through the official client, which also retries and backs off."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from threading import Lock
from typing import Any

from rte_cli.core.component import Resource
from rte_cli.core.errors import RteError, Unavailable, missing_extra
from rte_cli.metrics.llm.reply import Reply, is_completion, refusal
from rte_cli.resources.address import Address
from rte_cli.resources.replies import replies

log = logging.getLogger(__name__)

Request = dict[str, Any]
"""The body of a POST to /chat/completions."""

KEY = "OPENAI_API_KEY"
_SHORTEST_SECRET = 8  # a shorter key is a stand-in such as "none", and may well occur in a reply
_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")  # codes of errors
_GO_ON = "The replies so far are kept: run the command again to go on."


@dataclass(frozen=True)
class ServedModel(Resource):
    """All that is known of it is its name."""

    name: str

    def __str__(self) -> str:
        return self.name

    def check(self) -> None:
        if not find_spec("openai"):
            raise missing_extra("A language model", "llm")
        if not self.name:
            raise Unavailable(
                "The config needs a server and its model. Give them with --set metrics.llm.url=URL "
                "--set metrics.llm.model=NAME. The pairs' texts will be sent there."
            )

    def fingerprint(self) -> str:
        return self.name


@dataclass
class Server:
    """The key is read from the environment of the process that asks, and is kept nowhere else."""

    address: Address
    timeout: float
    retries: int
    concurrency: int
    _takes_logprobs: bool = True
    _paid: list[Reply] = field(default_factory=list)
    _client: Any = field(default=None, repr=False)
    _opening: Lock = field(default_factory=Lock)

    def ask(self, requests: Sequence[Request]) -> list[Reply]:
        try:
            bodies = replies("chat completions", requests, self._send, self.concurrency)
        finally:
            self._close()
        return list(map(Reply.of, bodies))

    def _send(self, request: Request) -> bytes:
        """Errors are raised with no cause, since the client's own hold the request's headers."""
        import openai

        try:
            body = self._post(request)
        except openai.APIStatusError as error:
            if error.code not in _FILTERED:
                raise self._failure(_describe(error, request)) from None
            body = refusal(error.message)
        except openai.APITimeoutError:
            problem = f"gave no reply in {self.timeout:g} seconds. Raise metrics.llm.timeout."
            raise self._failure(problem) from None
        except openai.APIConnectionError as error:
            problem = f"cannot be reached ({error.__cause__}). Check that it is running."
            raise self._failure(problem) from None
        if len(key := _key()) >= _SHORTEST_SECRET:
            body = body.replace(key.encode(), b"[key]")
        if not is_completion(body):
            start = body[:200].decode(errors="replace")
            raise self._failure(f"sent no chat completion, but '{start}'. Check the address.")
        self._paid.append(Reply.of(body))
        return body

    def _post(self, request: Request) -> bytes:
        """Some models reject a request for log-probabilities. They are asked again without."""
        import openai

        if not self._takes_logprobs:
            request = {name: value for name, value in request.items() if "logprobs" not in name}
        others = {name: v for name, v in request.items() if name not in ("model", "messages")}
        try:
            response = self._open().chat.completions.with_raw_response.create(
                model=request["model"], messages=request["messages"], extra_body=others
            )
        except openai.APIStatusError as error:
            if "logprobs" not in request or "logprobs" not in error.message.lower():
                raise
            self._takes_logprobs = False
            return self._post(request)
        return bytes(response.content)

    def _open(self) -> Any:
        """A redirect is not followed, since it leads to an address that the user has not named."""
        import openai

        with self._opening:
            self._client = self._client or openai.OpenAI(
                base_url=self.address.url(),
                api_key=_key() or "none",
                timeout=self.timeout,
                max_retries=self.retries,
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            )
        return self._client

    def _close(self) -> None:
        if self._client:
            self._client.close()
        if paid := self._paid:
            log.info(
                f"New replies from {self.address}: {len(paid):,}, which took "
                f"{sum(each.prompt_tokens for each in paid):,} prompt and "
                f"{sum(each.completion_tokens for each in paid):,} completion tokens."
            )
        self._client, self._paid = None, []

    def _failure(self, problem: str) -> RteError:
        if key := _key():
            problem = re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", problem)
        return RteError(f"The server at {self.address} {problem} {_GO_ON}")


def _key() -> str:
    key = os.environ.get(KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise RteError(f"{KEY} holds a character that no key has. Set it again.")
    return key


def _describe(error: Any, request: Request) -> str:
    """The words of a 401 are left out, since they often quote a part of the key."""
    status = error.status_code
    if status == 401:
        return f"does not accept the key (401). Put the right one in {KEY}."
    if status < 400:
        return f"redirects to another address ({status}). Name the one that it moved to."
    asked = " ".join(request["messages"][-1]["content"].split())[:80]
    remedy = {
        400: f"Check the options under metrics.llm, and the length of the pair in '{asked}…'.",
        404: "Check the model's name, and that the address ends in /v1.",
        429: "Lower metrics.llm.concurrency, or check your quota.",
    }.get(status, "Check the options under metrics.llm." if status < 500 else "Try again later.")
    said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
    return f"answered {status}: {str(said).rstrip('.')}. {remedy}"
