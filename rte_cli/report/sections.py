"""The sections of an account, cut so that they fit one screen."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from msgspec import Struct

from rte_cli.core.semantics import SetRelation
from rte_cli.reasoning.verdict import FORMULA, SMT2
from rte_cli.runs.format import StoredAlignment

_LINES = 15  # for all the sections, with their titles
_WIDTH = 100  # characters in a line
_SENTENCES = 4  # in one section
_STEPS_BESIDE = 6  # lines of steps, where there are other sections too
OUTCOMES = {
    "proved": "The proof",
    "refuted": "The refutation",
    "plausible": "The proof under assumptions",
    "implausible": "The refutation under assumptions",
}
_RELATIONS = {
    SetRelation.EQUIVALENCE: "means the same",
    SetRelation.FORWARD: "entails",
    SetRelation.REVERSE: "is entailed by",
    SetRelation.NEGATION: "negates",
    SetRelation.ALTERNATION: "excludes",
    SetRelation.COVER: "one or both hold",
    SetRelation.INDEPENDENCE: "nothing follows",
}


class Section(Struct, frozen=True):
    title: str
    sentences: list[str]


def fitted(
    sections: Sequence[Section], stepped: Sequence[StoredAlignment], features: Mapping[str, float]
) -> list[Section]:
    """Then the steps of some groups. The longest sections lose their last, lightest sentences."""
    steps = [_steps(each, features, _STEPS_BESIDE if sections else _LINES - 2) for each in stepped]
    room = _LINES - len(sections) - sum(1 + _height(each.sentences) for each in steps)
    kept = [each.sentences[:_SENTENCES] for each in sections]
    while sum(map(_height, kept)) > room and any(len(each) > 1 for each in kept):
        max(reversed(kept), key=len).pop()
    return [Section(each.title, said) for each, said in zip(sections, kept, strict=True)] + steps


def _steps(alignment: StoredAlignment, features: Mapping[str, float], room: int) -> Section:
    """The last that fit, since they lead to the conclusion."""
    group = alignment.group
    is_prover = f"{group}.proved" in features
    titles = (title for key, title in OUTCOMES.items() if features.get(f"{group}.{key}"))
    title = next(titles, "The search for a proof" if is_prover else "The steps")
    if is_prover and sum(name.endswith(".proved") for name in features) > 1:
        title += f" in the group {group}"
    steps = [each for each in alignment.steps if each.name not in (FORMULA, SMT2)]
    lines = [f"{step.name}: {step.detail}" for step in steps[-room:]]
    while len(lines) > 2 and _height(lines) > room:
        del lines[0]
    if len(lines) < len(steps):
        title += f" (the last {len(lines)} of {len(steps)} steps)"
    return Section(title, lines + (_key(lines) if is_prover else []))


def _key(lines: Sequence[str]) -> list[str]:
    """To the symbols of natural logic that they use, if any."""
    words = set(re.split(r"[ ,;]", " ".join(lines)))
    used = [f"{each.symbol} {said}" for each, said in _RELATIONS.items() if each.symbol in words]
    return [f"Key: {', '.join(used)}."] if used else []


def _height(sentences: Iterable[str]) -> int:
    return sum(ceil(len(line) / _WIDTH) or 1 for each in sentences for line in each.splitlines())
