"""The three classes whose probabilities a neural or a language model gives, whatever the task."""

from typing import Literal, get_args

Class = Literal["entailment", "neutral", "contradiction"]
CLASSES: tuple[Class, ...] = get_args(Class)
