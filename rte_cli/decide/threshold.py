"""Thresholds on one feature, swept over every cut point of the training set."""

from collections.abc import Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from rte_cli.core.decision import Decision, Summary
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.grounds import entailment_ground

Floats = NDArray[np.float64]

_CURVE_POINTS = 200
_TWO_BANDS = [Label.NON_ENTAILMENT, Label.ENTAILMENT]
_GIVEN_SLOPE = 8.0  # of the confidence, for a feature from 0 to 1: 0.98 at half that range away


class Threshold(Decider):
    """Entailment above a threshold; three-way, a second one parts unknown from contradiction.

    The thresholds get the most training pairs right, and lie halfway between two training values.
    Whether contradiction is the lowest band or the middle one is learned with them. Two-way, the
    threshold may instead be given, or learned for a wanted recall or precision.
    """

    name = "threshold"

    feature: str = Field(description="The feature to cut, higher for more entailed.")
    threshold: float | None = Field(default=None, description="One to use, with no training.")
    recall: float | None = Field(
        default=None, gt=0, le=1, description="Learn the threshold that finds this share of `of`."
    )
    precision: float | None = Field(
        default=None, gt=0, le=1, description="Or the one at which this share of `of` is right."
    )
    of: Literal["entailment", "non-entailment"] = Field(
        default="entailment", description="The label whose recall or precision is wanted."
    )

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if self.recall and self.precision:
            raise ValueError("give `recall` or `precision`, not both.")
        return self

    @property
    def tasks(self) -> tuple[Task, ...]:  # type: ignore[override]
        is_set = self.recall or self.precision or self.threshold is not None
        return (Task.TWO_WAY,) if is_set else (Task.TWO_WAY, Task.THREE_WAY)

    def works_untrained(self) -> bool:
        return self.threshold is not None and not (self.recall or self.precision)

    def features_read(self) -> tuple[str, ...]:
        return (self.feature,)

    def learn(self, examples: Examples) -> Any:
        if self.works_untrained():
            return None
        values, gold = self._values(examples.rows), np.array(examples.labels)
        cuts, below = _cut_points(values, gold)
        entailed = below[Label.ENTAILMENT]
        right = np.searchsorted(np.sort(values), cuts) - entailed + (entailed[-1] - entailed)
        if examples.task is Task.TWO_WAY:
            bands, chosen = (
                _TWO_BANDS,
                [self._wanted_cut(below) if self.recall or self.precision else _middle_best(right)],
            )
        else:
            bands, chosen = _two_cuts(below)
        thresholds = cuts[chosen]
        correct = np.array(bands)[np.searchsorted(thresholds, values)] == gold
        shown = np.linspace(0, len(cuts) - 1, _CURVE_POINTS).astype(int)
        return {
            "thresholds": thresholds.tolist(),
            "bands": bands,
            "slope": _slope(_margins(values, thresholds), correct),
            "curve": [
                [float(cuts[i]), float(right[i] / len(values))] for i in np.union1d(shown, chosen)
            ],
        }

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        values, thresholds = self._values(rows), np.array(self._settled["thresholds"])
        confidences = 1 / (1 + np.exp(-self._settled["slope"] * _margins(values, thresholds)))
        return [
            self._decision(value, confidence, band)
            for value, confidence, band in zip(
                values.tolist(),
                confidences.tolist(),
                np.searchsorted(thresholds, values).tolist(),
                strict=True,
            )
        ]

    def title(self) -> str:
        return "a threshold"

    def score_meaning(self) -> str:
        return f"{{{self.feature}}}"

    def summary(self) -> Summary:
        bands, thresholds = self._settled["bands"], self._settled["thresholds"]
        steps = "".join(f" ≤ {t:.3f} < {b}" for t, b in zip(thresholds, bands[1:], strict=True))
        return Summary(
            f"By {self.feature}: {bands[0]}{steps}",
            self.feature,
            thresholds,
            [(cut, accuracy) for cut, accuracy in self._settled["curve"]],
        )

    @property
    def _settled(self) -> Any:
        """Gives its learned state, or a like one for a threshold that the config gives."""
        given = {"thresholds": [self.threshold], "bands": _TWO_BANDS, "slope": _GIVEN_SLOPE}
        return self.state or given | {"curve": []}

    def _wanted_cut(self, below: dict[Label, Floats]) -> int:
        """Gives the cut that reaches the wanted figure and is best by the other one."""
        yes, no = below[Label.ENTAILMENT], below[Label.NON_ENTAILMENT]
        hits, misses = (yes[-1] - yes, no[-1] - no) if Label(self.of).entails else (no, yes)
        recall, precision = hits / max(hits.max(), 1), hits / np.maximum(hits + misses, 1)
        name = "recall" if self.recall else "precision"
        aimed, other = (recall, precision) if self.recall else (precision, recall)
        if not (reaching := np.flatnonzero(aimed >= getattr(self, name))).size:
            raise RteError(
                f"No threshold gives {self.of} a {name} of {getattr(self, name)} on the training "
                f"pairs. The highest is {aimed.max():.3f}: ask for no more."
            )
        return int(max(reaching, key=lambda cut: (other[cut], aimed[cut])))

    def _values(self, rows: Sequence[Row]) -> Floats:
        return np.array([row.get(self.feature, 0.0) for row in rows], dtype=float)

    def _decision(self, value: float, confidence: float, band: int) -> Decision:
        thresholds, label = self._settled["thresholds"], Label(self._settled["bands"][band])
        bounds = [f"above {cut:.3f}" for cut in thresholds[:band][-1:]]
        bounds += [f"not above {cut:.3f}" for cut in thresholds[band:][:1]]
        reason = f"{self.feature} is {value:.3f}, {' and '.join(bounds)}"
        if len(thresholds) > 1:
            reason += f": the band that training gave to {label}"
        ground = entailment_ground(self.feature, label.entails, label.entails)
        return Decision(label, value, confidence, reason, grounds=(ground,))


def _cut_points(values: Floats, gold: NDArray[Any]) -> tuple[Floats, dict[Label, Floats]]:
    """Gives every distinct cut of the values, and how many of each label lie below each."""
    distinct, positions = np.unique(values, return_inverse=True)
    edge = (distinct[-1] - distinct[0]) / 100 or 0.5
    cuts = np.r_[distinct[0] - edge, (distinct[:-1] + distinct[1:]) / 2, distinct[-1] + edge]
    below = {
        label: np.r_[0, np.bincount(positions, gold == label, len(distinct)).cumsum()]
        for label in Label
    }
    return cuts, below


def _middle_best(counts: NDArray[Any]) -> int:
    best = np.flatnonzero(counts == counts.max())
    return int(best[len(best) // 2])


def _two_cuts(below: dict[Label, Floats]) -> tuple[list[Label], list[int]]:
    """Gives the order of the three labels, and the two cuts, that get most pairs right.

    The right answers are (low - middle) below the first cut, plus (middle - top) below the second.
    So a running maximum of the first term gives the best pair of cuts in one pass.
    """
    options = []
    for low, middle in (Label.CONTRADICTION, Label.UNKNOWN), (Label.UNKNOWN, Label.CONTRADICTION):
        first = below[low] - below[middle]
        total = np.maximum.accumulate(first) + below[middle] - below[Label.ENTAILMENT]
        upper = _middle_best(total)
        cuts = [_middle_best(first[: upper + 1]), upper]
        options.append((total[upper], [low, middle, Label.ENTAILMENT], cuts))
    return max(options, key=lambda option: option[0])[1:]


def _margins(values: Floats, thresholds: Floats) -> Floats:
    margins: Floats = np.abs(values[:, None] - thresholds).min(axis=1)
    return margins


def _slope(margins: Floats, correct: NDArray[np.bool_]) -> float:
    """Gives the likeliest k in P(right) = sigmoid(k * distance from the nearest threshold)."""
    slopes = np.geomspace(0.01, 5, 100) / margins.mean()
    signed = np.where(correct, margins, -margins)
    return float(min(slopes, key=lambda slope: np.logaddexp(0, -slope * signed).sum()))
