"""The ways in which a request can give in to a server that does not take all of it."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations
from typing import Any

Request = dict[str, Any]
"""The body of a POST to /chat/completions."""


class Concession(StrEnum):
    NO_SCHEMA = "without a constraint on the answer"
    NO_LOGPROBS = "without log-probabilities"
    # Ollama ignores this name and Mistral rejects it, but OpenAI's reasoning models insist on it.
    NEWER_LIMIT = "with max_completion_tokens for max_tokens"
    NO_SYSTEM = "with the instructions in the user's turn"


Dialect = tuple[Concession, ...]


def dialects() -> Iterator[Dialect]:
    """Gives every set of concessions, the smallest first."""
    for size in range(len(Concession) + 1):
        yield from combinations(Concession, size)


def in_dialect(request: Request, dialect: Dialect) -> Request:
    dropped = ["response_format"] if Concession.NO_SCHEMA in dialect else []
    dropped += ["logprobs", "top_logprobs"] if Concession.NO_LOGPROBS in dialect else []
    sent = {name: value for name, value in request.items() if name not in dropped}
    if Concession.NEWER_LIMIT not in dialect and "max_completion_tokens" in sent:
        sent.setdefault("max_tokens", sent.pop("max_completion_tokens"))
    if Concession.NO_SYSTEM in dialect and sent["messages"][0]["role"] == "system":
        system, first, *others = sent["messages"]
        joined = first | {"content": f"{system['content']}\n\n{first['content']}"}
        sent["messages"] = [joined, *others]
    return sent
