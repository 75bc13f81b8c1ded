"""The verdict of a prompted language model."""

import random
from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, JsonValue, StringConstraints, field_validator

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.component import Resource, Training
from rte_cli.core.decision import REFUSAL, TRUNCATED, UNREADABLE
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair, content
from rte_cli.metrics.base import BatchMetric, Edges
from rte_cli.metrics.classes import CLASSES, Class
from rte_cli.metrics.llm.answer import stated_answer
from rte_cli.metrics.llm.dialect import Request
from rte_cli.metrics.llm.prompt import Prompt
from rte_cli.metrics.llm.reply import Reply, shares_at
from rte_cli.metrics.llm.server import ServedModel, Server
from rte_cli.resources.address import Address
from rte_cli.resources.packaged import PackagedFile
from rte_cli.resources.user_file import QuotedFile

Words = Annotated[
    tuple[Annotated[str, StringConstraints(pattern=r"^\w(.*\w)?$")], ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(min_length=1),
]

_PROMPT = PackagedFile("the shipped prompt", Path(__file__).with_name("prompt.txt"))
_ANSWERS: dict[Class, Words] = {
    "entailment": ("entailment", "entails", "entailed", "yes"),
    "neutral": ("neutral", "unknown", "no", "non-entailment", "not entailment", "not_entailment"),
    "contradiction": ("contradiction", "contradicts"),
}


class LanguageModel(BatchMetric):
    """A prompted language model: the probability of entailment less that of contradiction.

    A match's attributes are the three probabilities, the `messages` sent, the `reply`, its
    `tokens`, and as `failure` why there is no answer, if there is none. Then all three are 0.
    """

    name = "llm"
    threaded = True  # so that `concurrency` bounds the requests of the whole command
    operational = ("url", "timeout", "retries", "concurrency")

    url: Address = Field(  # type: ignore[assignment]
        default=None,
        description="The server, ending in /v1. Give it with --set, or as RTE_LLM_URL.",
    )
    model: str = Field(
        default="", coerce_numbers_to_str=True, description="The model's name on that server."
    )
    prompt: QuotedFile | None = Field(
        default=None, description="A template with $text and $hypothesis, for the shipped one."
    )
    answers: dict[Class, Words] = Field(
        default=_ANSWERS,
        description="For each class the word that the prompt asks for, then others to accept.",
    )
    constrained: bool = Field(
        default=True, description="Have the server allow only the words that are asked for."
    )
    examples: int = Field(default=0, ge=0, description="How many training pairs to show first.")
    temperature: float | None = Field(default=0.0, ge=0, description="null leaves it out.")
    max_tokens: int | None = Field(
        default=1024, ge=1, description="The longest reply, reasoning included."
    )
    logprobs: int = Field(
        default=5, ge=0, le=20, description="How many likely tokens to ask for; 0 for none."
    )
    parameters: dict[str, JsonValue] = Field(
        default={}, description="Further fields of the request, such as `seed`."
    )
    timeout: float = Field(default=120.0, gt=0, description="Seconds to wait for a whole reply.")
    retries: int = Field(default=5, ge=0, description="After a time-out, a 429 or a 5xx.")
    concurrency: int = Field(default=8, ge=1, le=256, description="Requests at a time.")

    @field_validator("answers")
    @classmethod
    def _tell_classes_apart(cls, answers: dict[Class, Words]) -> dict[Class, Words]:
        if not {"entailment", "neutral"} <= answers.keys():
            raise ValueError("give words for entailment and neutral; contradiction may go without.")
        words = [word.casefold() for each in answers.values() for word in each]
        if len(set(words)) < len(words):
            raise ValueError("a word is given twice. Keep it for one class.")
        return answers

    def resources(self) -> Sequence[Resource]:
        return [ServedModel(self.model), *([] if self.prompt else [_PROMPT])]

    def own_files(self) -> list[str]:
        return [str(self.prompt)] if self.prompt else []

    def learns(self) -> bool:
        return self.examples > 0

    def reads_labels(self) -> bool:
        """Says no, to avoid paying for cross-fitting. No pair is shown as its own example."""
        return False

    def fit(self, training: Training) -> Any:
        """Draws the examples at random, as evenly among the labels as it can, and shuffles them."""
        pairs = [pair for pair in training.pairs if pair.label]
        if len(pairs) < self.examples:
            raise RteError(
                f"metrics.{self.label}.examples is {self.examples}, and there are {len(pairs)} "
                "labelled training pairs. Give a training set with --train, or ask for fewer."
            )
        chance = random.Random(training.seed)
        chance.shuffle(pairs)
        by_label = ([pair for pair in pairs if pair.label is label] for label in Label)
        chosen = [pair for turn in zip_longest(*by_label) for pair in turn if pair][: self.examples]
        chance.shuffle(chosen)
        return [[pair.text, pair.hypothesis, self._word(pair.label)] for pair in chosen]

    def batch(self, problems: Sequence[Problem]) -> list[Edges]:
        requests = {
            (at, i, j): self._request(each.text.surface(source), each.hypothesis.surface(target))
            for at, each in enumerate(problems)
            for j, target in enumerate(each.targets)
            for i, source in enumerate(each.sources)
        }
        replies = self._server.ask(list(requests.values()))
        edges: list[Edges] = [{} for _ in problems]
        for (at, i, j), reply in zip(requests, replies, strict=True):
            edges[at][i, j] = self._match(requests[at, i, j], reply)
        return edges

    @cached_property
    def _server(self) -> Server:
        control = self._request("The sun is shining.", "It is day.")
        return Server(self.url, self.timeout, self.retries, self.concurrency, control)

    @cached_property
    def _prompt(self) -> Prompt:
        source = self.prompt.read_text() if self.prompt else _PROMPT.path.read_text("utf-8")
        return Prompt.parse(source, str(self.prompt or _PROMPT))

    def _word(self, label: Label | None) -> str:
        if label is Label.CONTRADICTION and "contradiction" in self.answers:
            return self.answers["contradiction"][0]
        return self.answers["entailment" if label and label.entails else "neutral"][0]

    def _request(self, text: str, hypothesis: str) -> Request:
        asked = content(Pair("", text, hypothesis))
        examples = [each for each in self.state or () if content(Pair("", *each[:2])) != asked]
        settings: Request = {
            "temperature": self.temperature,
            "max_completion_tokens": self.max_tokens,
            "response_format": _one_of(self.answers) if self.constrained else None,
        }
        if self.logprobs:
            settings |= {"logprobs": True, "top_logprobs": self.logprobs}
        given = {name: v for name, v in (settings | self.parameters).items() if v is not None}
        messages = self._prompt.messages(text, hypothesis, examples)
        return given | {"model": self.model, "messages": messages}

    def _match(self, request: Request, reply: Reply) -> Match:
        shares, failure = dict.fromkeys(CLASSES, 0.0), ""
        if reply.refused:
            failure, reason = REFUSAL, "the model refused to answer"
        elif reply.prompt_cut:
            failure = TRUNCATED
            reason = f"the server read only {reply.prompt_tokens:,} tokens of the prompt"
        elif not (stated := stated_answer(reply.text, self.answers, not reply.cut_short)):
            failure, reason = UNREADABLE, "the reply gives no single answer"
            reason += ", and was cut short by max_tokens" if reply.cut_short else ""
        elif weighed := shares_at(reply, *stated, self.answers):
            shares = weighed
            reason = ", ".join(f"{name} {shares[name]:.2f}" for name in self.answers)
        else:
            shares[stated[0]] = 1.0
            reason = f"{stated[0]}, by the answer alone"
        attributes: dict[str, Any] = {
            "messages": request["messages"],
            "reply": reply.text,
            "tokens": {"prompt": reply.prompt_tokens, "completion": reply.completion_tokens},
            "failure": failure,
        }
        attributes.update(shares.items())
        score = shares["entailment"] - shares["contradiction"]
        return Match(score, reason, self.label, attributes, origin=self.name)


def _one_of(answers: dict[Class, Words]) -> dict[str, Any]:
    """Gives the `response_format` that allows only replies such as {"label": "neutral"}."""
    schema = {
        "type": "object",
        "properties": {"label": {"type": "string", "enum": [w[0] for w in answers.values()]}},
        "required": ["label"],
        "additionalProperties": False,
    }
    named = {"name": "verdict", "strict": True, "schema": schema}
    return {"type": "json_schema", "json_schema": named}
