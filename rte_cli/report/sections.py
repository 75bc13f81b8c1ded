"""The sections of an account, cut so that they fit one screen."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rte_cli.reasoning.verdict import FORMULA
from rte_cli.runs.format import StoredAlignment

_LINES = 15  # for all the sections, with their titles
_WIDTH = 100  # characters in a line
_REASONS = 4  # in one section
_STEPS_BESIDE = 6  # lines of steps, where there are other sections too
OUTCOMES = {
    "proved": "The proof",
    "refuted": "The refutation",
    "plausible": "The proof under assumptions",
    "implausible": "The refutation under assumptions",
}


class Reason(Struct, frozen=True, omit_defaults=True):
    text: str
    weight: float = 0.0  # the sum of its features' terms in a linear model
    features: list[str] = []


class AccountSection(Struct, frozen=True, omit_defaults=True):
    title: str
    reasons: list[Reason]
    steps_of: str = ""  # the group whose steps these are, if they are all of them


def fitted(
    sections: Sequence[AccountSection],
    stepped: Sequence[StoredAlignment],
    features: Mapping[str, float],
) -> list[AccountSection]:
    """Adds the steps of some groups. The longest sections lose their last, lightest reasons."""
    steps = [_steps(each, features, _STEPS_BESIDE if sections else _LINES - 2) for each in stepped]
    room = _LINES - len(sections) - sum(1 + _height(each.reasons) for each in steps)
    kept = [each.reasons[:_REASONS] for each in sections]
    while sum(map(_height, kept)) > room and any(len(each) > 1 for each in kept):
        max(reversed(kept), key=len).pop()
    return [replace(each, reasons=own) for each, own in zip(sections, kept, strict=True)] + steps


def _steps(alignment: StoredAlignment, features: Mapping[str, float], room: int) -> AccountSection:
    """Gives the last steps that fit, since they lead to the conclusion."""
    group = alignment.group
    is_prover = f"{group}.proved" in features
    titles = (title for key, title in OUTCOMES.items() if features.get(f"{group}.{key}"))
    title = next(titles, "The search for a proof" if is_prover else "The steps")
    if is_prover and sum(name.endswith(".proved") for name in features) > 1:
        title += f" in the group {group}"
    steps = [each for each in alignment.steps if each.name != FORMULA]
    lines = [Reason(step.line) for step in steps[-room:]]
    while len(lines) > 2 and _height(lines) > room:
        del lines[0]
    if len(lines) < len(steps):
        return AccountSection(f"{title} (the last {len(lines)} of {len(steps)} steps)", lines)
    return AccountSection(title, lines, group if steps == list(alignment.steps) else "")


def _height(reasons: Iterable[Reason]) -> int:
    return sum(ceil(len(line) / _WIDTH) or 1 for each in reasons for line in each.text.splitlines())
