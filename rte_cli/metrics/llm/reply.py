"""What a chat completion says, and the probability of each class that follows from it."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import exp
from typing import Any, TypeVar

import msgspec

from rte_cli.metrics.classes import CLASSES, Class

T = TypeVar("T")

Answers = Mapping[Class, Sequence[str]]
"""For each class the word that the prompt asks for, and then others that mean the same."""

_THOUGHT = re.compile(r"\A.*</think>|\A\s*<think>.*", re.DOTALL)
_EDGES = re.compile(r"\A[\W_]+|[\W_]+\Z")
_DRESSING = r"""[ \t*_`"'“”#>-]*"""  # quotation marks and Markdown
_LEAD_IN = (  # the start of a line, "Answer:" or "The correct word here is"
    rf"(?:^(?:the word)?|\b(?:answer|label){_DRESSING}(?::|is:?)|\bthe correct [\w ]{{1,40}} is:?)"
)


class Token(msgspec.Struct, frozen=True):
    token: str
    logprob: float
    top_logprobs: list["Token"] = []


class _Part(msgspec.Struct, frozen=True):
    type: str
    text: str = ""


@dataclass(frozen=True)
class Reply:
    text: str
    refused: bool
    cut_short: bool
    tokens: list[Token]
    prompt_tokens: int
    completion_tokens: int

    @classmethod
    def of(cls, body: bytes) -> "Reply":
        """Servers leave fields out or null, so one that is not as the API says counts as absent."""
        completion = msgspec.json.decode(body)

        def read(type: type[T], *path: str | int) -> T:
            try:
                value = completion
                for key in path:
                    value = value[key]
                return msgspec.convert(value, type)
            except (LookupError, TypeError, msgspec.ValidationError):
                return type()

        declined = read(str, "choices", 0, "message", "refusal")
        parts = read(list[_Part], "choices", 0, "message", "content")  # as some reasoning models do
        ending = read(str, "choices", 0, "finish_reason")
        return cls(
            declined
            or read(str, "choices", 0, "message", "content")
            or "".join(each.text for each in parts if each.type == "text"),
            bool(declined) or ending == "content_filter",
            ending == "length",
            read(list[Token], "choices", 0, "logprobs", "content"),
            read(int, "usage", "prompt_tokens"),
            read(int, "usage", "completion_tokens"),
        )


def is_completion(body: bytes) -> bool:
    """A gateway may report its provider's failure under the status 200. That is no reply."""
    try:
        found = msgspec.json.decode(body, type=dict)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return False
    return bool(choices := found.get("choices")) or (choices == [] and not found.get("error"))


def refusal(message: str) -> bytes:
    """A completion that stands for a request which the server's filter has turned away."""
    completion: Any = {"choices": [{"message": {"refusal": message}}]}
    return msgspec.json.encode(completion)


def stated_answer(text: str, answers: Answers) -> tuple[Class, int] | None:
    """The class that a reply gives, and where its word starts.

    "Neutral.", "**Entailment** - she owns it" and "... so the answer is: neutral" give one.
    "I see no contradiction", "entailment or neutral" and "No, I cannot help" do not. What a model
    thinks aloud between <think> tags is not its answer.
    """
    start = thought.end() if (thought := _THOUGHT.match(text)) else 0
    said = text[start:]
    bare = _EDGES.sub("", said)
    for name, words in answers.items():
        if bare.casefold() in map(str.casefold, words):
            return name, start + said.index(bare)
    asked = {words[0].casefold(): name for name, words in answers.items()}
    word = "|".join(map(re.escape, asked))
    found = re.finditer(
        rf"{_LEAD_IN}{_DRESSING}({word}){_DRESSING}"
        rf"(?=$|[.!(}}—–。]|(?<= - )|is the correct|[,;](?!\W*(?:or )?(?:{word})))",
        said,
        re.IGNORECASE | re.MULTILINE,
    )
    stated = {asked[each[1].casefold()]: start + each.start(1) for each in found}
    return stated.popitem() if len(stated) == 1 else None


def shares_at(reply: Reply, answer: Class, at: int, answers: Answers) -> dict[Class, float] | None:
    """From the log-probabilities of the token at which the answer starts, if the server gave them.

    Each likely token counts for the one class whose words it begins: "Ent" and " ent" for
    entailment. The sums are scaled to add up to 1.
    """
    spelt = [each.token for each in reply.tokens]
    if (offset := "".join(spelt).rfind(reply.text[at:].rstrip())) < 0:
        return None
    chosen = reply.tokens[bisect_right(list(accumulate(map(len, spelt))), offset)]
    if _begun(chosen.token, answers) != answer:
        return None
    sums = dict.fromkeys(CLASSES, 0.0)
    for token, logprob in {e.token: e.logprob for e in (*chosen.top_logprobs, chosen)}.items():
        if name := _begun(token, answers):
            sums[name] += exp(min(logprob, 0))
    total = sum(sums.values())
    return {name: each / total for name, each in sums.items()} if total else None


def _begun(token: str, answers: Answers) -> Class | None:
    stem = _EDGES.sub("", token).casefold()
    begun = [n for n, words in answers.items() if any(w.casefold().startswith(stem) for w in words)]
    return begun[0] if stem and len(begun) == 1 else None
