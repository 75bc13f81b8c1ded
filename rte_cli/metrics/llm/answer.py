"""The final answer in a model's reply, where that is beyond doubt.

Each form that counts is anchored at the start or the end of the reply. Nothing is searched for
in between, since a label in the middle of a sentence may be a guess that the model took back.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from rte_cli.metrics.classes import Class

Answers = Mapping[Class, Sequence[str]]
"""For each class the word that the prompt asks for, and then others that mean the same."""

_THINKING = r"[\w:]{0,12}(?:think|thought|reasoning|scratchpad)\w{0,12}"
_THOUGHT_OPENS = re.compile(rf"[<\[◁]\|?{_THINKING}\|?[>\]▷]|<\|channel\|?>", re.IGNORECASE)
_THOUGHT_CLOSES = re.compile(
    rf"[<\[◁]/{_THINKING}[>\]▷]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>", re.IGNORECASE
)
_DRESS = r"""[\s*_`"'“”「」#$\\()\[\]]{0,12}"""  # quotation marks, Markdown and LaTeX
_END = rf"{_DRESS}[.!。]?{_DRESS}\Z"
_ANSWER = (
    r"(?:(?:final|correct)[ _])?"
    r"(?:answer|label|word|verdict|relation(?:ship)?|class(?:ification)?|prediction|conclusion)"
)
_LEAD_IN = (  # "Final answer:" or "So the label is"
    rf"{_DRESS}(?:(?:so|thus|hence|therefore),? )?(?:the |my )?{_ANSWER}{_DRESS}(?::|is:?){_DRESS}"
)
_NEGATION = r"\b(?:no|not|non|none|never|neither|false|unlikely|cannot|\w+n['’]t)\b"
_SECOND_THOUGHTS = (
    r"\?|\b(?:wait|actually|however|at first|sorry|I (?:cannot|can['’]t)|let(?: me|['’]s)"
    r"|not (?:apply|hold|really|the case))\b|(?:\A|[.!\n])\W{0,9}(?:but|or|no(?! \w)|hm+)\b"
)
_FEWEST_WORDS = 3  # of a reason: "Entailment: 0.1" and "Entailment: rejected" give none


def stated_answer(text: str, answers: Answers, finished: bool = True) -> tuple[Class, int] | None:
    """Gives the class that a reply states, and where its word starts.

    What the model thinks aloud between tags such as <think> is left out. A reply that was not
    `finished` counts only if it holds nothing but the answer.
    """
    start = max((tag.end() for tag in _THOUGHT_CLOSES.finditer(text)), default=0)
    said = text[start:].rstrip()
    if _THOUGHT_OPENS.search(said):
        return None
    classes = {word.casefold(): name for name, words in answers.items() for word in words}
    word = f"({_any_of(list(classes))})"
    found = [*re.finditer(rf"\A{_DRESS}{word}{_END}", said, re.IGNORECASE), *_fields(said, answers)]
    if finished and not found:
        found = [*_marked(said), *_closing(said, word), *_opening(said, answers)]
    stated = {classes.get(each[1].casefold()): start + each.start(1) for each in found}
    if len(stated) != 1:
        return None
    name, at = stated.popitem()
    return (name, at) if name else None


def _fields(said: str, answers: Answers) -> list[re.Match[str]]:
    """Finds a JSON reply's field such as `label`, and any label in its other fields."""
    try:
        keys = msgspec.json.decode(said.strip().strip("`").removeprefix("json"), type=dict)
    except (msgspec.DecodeError, RecursionError):
        return []
    if not any(_has(rf"\A{_ANSWER}\Z", key) for key in keys):
        return []
    asked = _any_of([words[0] for words in answers.values()])
    field = rf'(?:[{{,]\s*"{_ANSWER}"\s*:\s*"|"\s*:\s*"(?=(?:{asked})"))([^"]*)"'
    return list(re.finditer(field, said, re.IGNORECASE))


def _marked(said: str) -> list[re.Match[str]]:
    r"""Finds the contents of <answer> and \boxed{}, if one of them ends the reply."""
    marks = list(
        re.finditer(
            rf"(?:<answer>|\\boxed\{{(?:\\[a-z]+\{{)?){_DRESS}([^<{{}}]{{1,60}}?)\.?{_DRESS}"
            r"(?:</answer>|\}+)",
            said,
            re.IGNORECASE,
        )
    )
    if not marks:
        return []
    before, after = said[: marks[-1].start()], said[marks[-1].end() :]
    if _has(rf"{_NEGATION}|\b(?:if|or)\b", re.split(r"[.!?,:\n]", before)[-1]):
        return []
    return marks if re.match(_END, after) else []


def _closing(said: str, word: str) -> Iterator[re.Match[str]]:
    """Finds a last sentence such as "Answer: neutral" or "So the label is neutral"."""
    yield from re.finditer(rf"(?:\A|\n|[.!] ){_LEAD_IN}{word}{_END}", said, re.IGNORECASE)


def _opening(said: str, answers: Answers) -> Iterator[re.Match[str]]:
    """Finds a label that opens the reply, unless what follows denies it or turns to another.

    "Contradiction: she does not own it" gives a reason. "Entailment: it does not follow" does not.
    """
    for name, (asked, *_) in answers.items():
        opening = re.match(
            rf"(?:{_LEAD_IN}|{_DRESS}(?:<answer>\s*)?)({re.escape(asked)}){_DRESS}"
            r"(?:[:.,;(\n—–]| - |</answer>)(.*)",
            said,
            re.IGNORECASE | re.DOTALL,
        )
        if not opening:
            continue
        reason = opening[2]
        others = _any_of([words[0] for other, words in answers.items() if other != name])
        doubt = rf"\b(?:{others})\b|{_SECOND_THOUGHTS}"
        if name == "entailment" or _has(re.escape(asked), reason):
            doubt += rf"|{_NEGATION}|\b(?:but|wrong|incorrect)\b"
        elif name == "contradiction":
            doubt += rf"|\A\W*{_NEGATION}"
        if len(re.findall(r"[^\W\d]+", reason)) >= _FEWEST_WORDS and not _has(doubt, reason):
            yield opening


def _any_of(words: Sequence[str]) -> str:
    return "|".join(map(re.escape, words))


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))
