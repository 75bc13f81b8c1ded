"""What a chat completion says, and the probability of each class that follows from it."""

import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from math import exp, isfinite
from typing import Any, TypeVar

import msgspec

from rte_cli.metrics.classes import CLASSES, Class
from rte_cli.metrics.llm.answer import Answers

T = TypeVar("T")

_EDGES = re.compile(r"\A[\W_]+|[\W_]+\Z")
# Values of `finish_reason`. Servers add their own to those of OpenAI's API.
_AT_LIMIT = ("length", "model_length", "max_tokens")
_FAILED = ("error", "insufficient_system_resource", "abort", "aborted")
_BAD_GATEWAY = 502


class ReplyToken(msgspec.Struct, frozen=True):
    token: str | None = None
    logprob: float | None = None
    top_logprobs: list["ReplyToken | None"] | None = None


class _Part(msgspec.Struct, frozen=True):
    type: str
    text: str = ""


@dataclass(frozen=True)
class Reply:
    text: str
    refused: bool = False
    cut_short: bool = False
    tokens: tuple[ReplyToken, ...] = ()
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_cut: bool = False  # the server dropped a part of the prompt

    @classmethod
    def of(cls, body: bytes) -> "Reply":
        completion = _decoded(body)
        choice = _read(completion, dict[str, Any], "choices", 0)
        declined = _read(choice, str, "message", "refusal")
        parts = _read(choice, list[_Part], "message", "content")  # as some reasoning models do
        ending = _read(choice, str, "finish_reason")
        return cls(
            declined
            or _read(choice, str, "message", "content")
            or "".join(each.text for each in parts if each.type == "text"),
            bool(declined) or ending.startswith("content_filter"),
            ending in _AT_LIMIT,
            _read(choice, tuple[ReplyToken, ...], "logprobs", "content"),
            _read(completion, int, "usage", "prompt_tokens"),
            _read(completion, int, "usage", "completion_tokens"),
        )


def hidden_status(body: bytes) -> int | None:
    """Gives the status of a failure that a gateway has reported under the status 200."""
    completion = _decoded(body)
    choice = _read(completion, dict[str, Any], "choices", 0)
    error = choice.get("error") or _read(completion, dict[str, Any]).get("error")
    if (ending := choice.get("finish_reason")) not in _FAILED and (ending == "stop" or not error):
        return None
    code = _read(error, int, "code")
    return code if 400 <= code < 600 else _BAD_GATEWAY


def is_completion(body: bytes) -> bool:
    choices = _read(_decoded(body), dict[str, Any]).get("choices")
    return isinstance(choices, list) and not hidden_status(body)


def refusal(message: str) -> bytes:
    """Gives a completion that stands for a request which the server's filter has turned away."""
    return json.dumps({"choices": [{"message": {"refusal": message}}]}).encode()


def _decoded(body: bytes) -> Any:
    """Decodes JSON with Python's own decoder, which also takes a log-probability of -Infinity."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _read(value: Any, type: type[T], *path: str | int) -> T:
    """Reads a field of a reply. One that is missing, null or of the wrong type is empty."""
    try:
        for key in path:
            value = value[key]
        msgspec.json.encode(value)  # half of a surrogate pair could not be stored
        return msgspec.convert(value, type)
    except (LookupError, TypeError, UnicodeError, msgspec.ValidationError):
        return type()


def shares_at(reply: Reply, answer: Class, at: int, answers: Answers) -> dict[Class, float] | None:
    """Gives each class's probability at the answer's first token, if the server sent them.

    Each likely token counts for the one class whose words it begins: "Ent" and " ent" for
    entailment. The sums are scaled to add up to 1.
    """
    spelt = [each.token or "" for each in reply.tokens]
    if (offset := "".join(spelt).rfind(reply.text[at:].rstrip())) < 0:
        return None
    chosen = reply.tokens[bisect_right(list(accumulate(map(len, spelt))), offset)]
    if _begun(chosen.token, answers) != answer:
        return None
    logprobs = {
        each.token: each.logprob
        for each in (*(chosen.top_logprobs or ()), chosen)
        if each and each.logprob is not None and isfinite(each.logprob)
    }
    sums = dict.fromkeys(CLASSES, 0.0)
    for token, logprob in logprobs.items():
        if name := _begun(token, answers):
            sums[name] += exp(min(logprob, 0))
    total = sum(sums.values())
    return {name: each / total for name, each in sums.items()} if sums[answer] else None


def _begun(token: str | None, answers: Answers) -> Class | None:
    stem = _EDGES.sub("", token or "").casefold()
    begun = [n for n, words in answers.items() if any(w.casefold().startswith(stem) for w in words)]
    return begun[0] if stem and len(begun) == 1 else None
