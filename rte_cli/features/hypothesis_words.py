"""What the hypothesis gives away on its own."""

from math import log

from rte_cli.core.alignment import Problem
from rte_cli.core.description import Description
from rte_cli.features.base import Feature


class HypothesisWords(Feature):
    """The hypothesis's words and its length. It never looks at the text."""

    name = "hypothesis_words"
    needs = ("words",)
    descriptions = {
        "log_length": "log(1 + the number of the hypothesis's words)",
        "word.*": Description(
            "1 if the hypothesis has the word “{name}”",
            high="the hypothesis has the word “{name}”",
            zero="the hypothesis lacks the word “{name}”",
        ),
    }

    def extract(self, problem: Problem) -> dict[str, float]:
        words = problem.hypothesis.views["words"].constituents
        return {"log_length": log(1 + len(words))} | {f"word.{word.value}": 1.0 for word in words}
