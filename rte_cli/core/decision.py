"""What a decider says of a pair, and of itself."""

from msgspec import Struct

from rte_cli.core.labels import Label

# Why a language model left a pair unanswered: names of features, steps and deciding rules.
FAILURES = REFUSAL, UNREADABLE, TRUNCATED = "refusal", "unreadable", "truncated"
# The like for a record that is empty or too long, and for an answer that only frames or refuses.
UNCHECKED, NO_CLAIM = "unchecked", "no_claim"


class Ground(Struct, frozen=True, array_like=True):
    """A feature that speaks for `label` rather than `rival`, by being high or by being low."""

    feature: str
    high: bool
    label: str
    rival: str
    weight: float = 0.0  # its term in a linear model's margin between the two


class Decision(Struct, frozen=True):
    label: Label
    score: float  # graded, and higher for more entailed
    confidence: float  # in the label, from 0 to 1
    reason: str = ""
    rule: str = ""  # the filter or first stage that settled it, if one did
    grounds: tuple[Ground, ...] = ()  # the weightiest first
    probabilities: dict[Label, float] = {}  # of each label, where the decider has them


class Prediction(Struct, frozen=True, omit_defaults=True):
    id: str
    gold: Label | None
    label: Label
    score: float
    confidence: float
    probabilities: dict[Label, float] = {}


def in_two_steps(
    label: Label, share: float, rest: Decision, yes: Label, no: Label
) -> dict[Label, float]:
    """Gives `share` to one label, and parts what remains by a second, two-way decision."""
    agreed = rest.confidence if rest.label.entails else 1 - rest.confidence
    return {label: share, yes: (1 - share) * agreed, no: (1 - share) * (1 - agreed)}


class Summary(Struct, frozen=True, omit_defaults=True):
    """What a fitted decider can show of itself."""

    description: str = ""
    feature: str = ""  # the one that thresholds cut
    thresholds: list[float] = []
    curve: list[tuple[float, float]] = []  # (threshold, two-way training accuracy)
    weights: dict[str, float] = {}
    weight_kind: str = ""  # what the weights are, as an axis title
    only_label: Label | None = None  # where it gave every pair that it has met the same one
