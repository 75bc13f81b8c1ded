"""Posts a request through the official client, which also retries and backs off."""

import asyncio
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.metrics.llm.dialect import Request
from rte_cli.metrics.llm.reply import hidden_status, is_completion, refusal
from rte_cli.resources.address import Address

Post = Callable[[Request], bytes]

KEY = "OPENAI_API_KEY"
_SHORTEST_SECRET = 8  # a shorter key is a stand-in such as "none", and may well occur in a reply
_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")  # codes of errors
_REJECTED = (400, 403, 413, 422, 451)  # statuses that find fault with what a request holds
_LONGEST_MESSAGE = 400
# Each server nests its message in some of these.
_TO_MESSAGE: tuple[Any, ...] = (0, "choices", 0, "error", "finish_reason", "message")


class Rejected(Exception):
    """The server would not take a request, whether for its pair or for one of its fields."""


def failure(address: Address, problem: str) -> RteError:
    return RteError(
        f"The server at {address} {problem} The replies so far are kept: run the command again "
        "to go on."
    )


@contextmanager
def connected(address: Address, timeout: float, retries: int) -> Iterator[Post]:
    """Gives a function that any thread may call. The key is read here, and kept nowhere else.

    Errors are raised with no cause, since the client's own hold the request's headers.
    """
    import openai
    from anyio.from_thread import start_blocking_portal

    client = openai.AsyncOpenAI(
        base_url=address.url(),
        api_key=_key() or "none",
        timeout=timeout,
        max_retries=retries,
        http_client=_http_client(address, timeout),
    )

    async def post(request: Request) -> bytes:
        others = {name: v for name, v in request.items() if name not in ("model", "messages")}
        try:
            response = await client.chat.completions.with_raw_response.create(
                model=request["model"], messages=request["messages"], extra_body=others
            )
        except openai.APIStatusError as error:
            if error.code in _FILTERED:
                return refusal(_words_of(error, address))
            if error.status_code in _REJECTED:
                raise Rejected(f"{error.status_code}: {_words_of(error, address)}") from None
            raise failure(address, _describe(error, address)) from None
        except openai.APITimeoutError:
            problem = f"gave no reply in {timeout:g} seconds. Raise metrics.llm.timeout."
            raise failure(address, problem) from None
        except openai.APIConnectionError as error:
            problem = f"cannot be reached ({error.__cause__}). Check that it is running."
            raise failure(address, problem) from None
        body = bytes(response.content)
        if len(key := _key()) >= _SHORTEST_SECRET:
            body = body.replace(key.encode(), b"[key]")
        if not is_completion(body):
            start = body[:200].decode(errors="replace")
            raise failure(address, f"sent no chat completion, but '{start}'. Check the address.")
        return body

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield lambda request: portal.call(post, request)


def _http_client(address: Address, timeout: float) -> Any:
    """Gives an HTTP client that follows no redirect, and uses no proxy for this machine.

    Either would send the pairs to an address that the user has not named. It is asynchronous
    because only then can a reply be given up as a whole. The library's own time-out starts anew
    with each byte.
    """
    import openai

    limits = openai.DEFAULT_CONNECTION_LIMITS
    http = import_module(type(limits).__module__)  # httpx or httpx2, by the client's version

    class Client(openai.DefaultAsyncHttpxClient):
        async def send(self, request: Any, **options: Any) -> Any:
            try:
                async with asyncio.timeout(timeout):
                    response = await super().send(request, **options)
                    body = await response.aread()
            except TimeoutError as error:
                raise http.ReadTimeout("", request=request) from error
            if response.is_success:
                response.status_code = hidden_status(body) or response.status_code
            return response

    try:  # a client that is given its transport reads no proxy from the environment
        direct = {"transport": http.AsyncHTTPTransport(limits=limits)} if address.is_local() else {}
        return Client(follow_redirects=False, **direct)
    except (ImportError, ValueError, http.InvalidURL):
        raise RteError(
            "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used. Unset it, or write "
            "it with http://, https:// or socks5://. The last needs `pip install socksio`."
        ) from None


def _key() -> str:
    key = os.environ.get(KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise RteError(f"{KEY} holds a character that no key has. Set it again.")
    return key


def _words_of(error: Any, address: Address) -> str:
    """Gives the server's message, without the key and the address, since a run may store it."""
    said = error.body
    for step in _TO_MESSAGE:
        if isinstance(said, dict | list):
            with suppress(LookupError, TypeError):
                said = said[step]
    words = address.hidden_in(str(said))
    if key := _key():
        words = re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", words)
    return words[:_LONGEST_MESSAGE].rstrip(".")


def _describe(error: Any, address: Address) -> str:
    """Describes a server's error. The words of a 401 are left out, since they may quote the key."""
    status = error.status_code
    if status == 401:
        return f"does not accept the key (401). Put the right one in {KEY}."
    if status < 400:
        return f"redirects to another address ({status}). Name the one that it moved to."
    remedy = {
        404: "Check the model's name, and that the address ends in /v1.",
        429: "Lower metrics.llm.concurrency, or check your quota.",
    }.get(status, "Check the options under metrics.llm." if status < 500 else "Try again later.")
    return f"answered {status}: {_words_of(error, address)}. {remedy}"
