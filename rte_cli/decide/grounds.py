"""The features that weigh most when a decider prefers one label to another."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from rte_cli.core.decision import Ground
from rte_cli.core.labels import Label

_GROUNDS = 4  # features kept on each side
_LEAST_TERM = 0.05  # that is worth naming, unless all are small
_LEAST_SHARE = 0.25  # of the largest, in that case


class Contest(NamedTuple):
    """Two of a model's labels by their positions, the likelier first, and what to call them."""

    winner: int
    loser: int
    label: str
    rival: str


def contests(labels: Sequence[Label], margins: Sequence[float]) -> list[Contest]:
    """The best label against the next.

    Three labels make two questions: whether the pair is entailed, and if not, whether it is a
    contradiction or unknown.
    """
    ranked = sorted(range(len(labels)), key=lambda at: -margins[at])
    if len(labels) != 3 or Label.ENTAILMENT not in labels:
        return [Contest(ranked[0], at, labels[ranked[0]], labels[at]) for at in ranked[1:2]]
    yes = labels.index(Label.ENTAILMENT)
    first, second = (at for at in ranked if at != yes)
    if ranked[0] == yes:
        return [Contest(yes, first, Label.ENTAILMENT, Label.NON_ENTAILMENT)]
    return [
        Contest(first, yes, Label.NON_ENTAILMENT, Label.ENTAILMENT),
        Contest(first, second, labels[first], labels[second]),
    ]


def weightiest(contest: Contest, names: Sequence[str], values: Any, terms: Any) -> list[Ground]:
    """Those for the winner, then those for the loser. A scaled value above 0 is high."""
    order = np.argsort(-np.abs(terms), kind="stable")
    least = min(_LEAST_TERM, _LEAST_SHARE * np.abs(terms).max(initial=0))
    sides = (1, contest.label, contest.rival), (-1, contest.rival, contest.label)
    return [
        Ground(names[at], bool(values[at] > 0), label, rival, float(f"{abs(terms[at]):.3g}"))
        for sign, label, rival in sides
        for at in order[sign * terms[order] > least][:_GROUNDS]
    ]


def entailment_ground(feature: str, high: bool, entails: bool) -> Ground:
    """One feature that settles by itself whether a pair is entailed."""
    labels = Label.ENTAILMENT, Label.NON_ENTAILMENT
    return Ground(feature, high, labels[not entails], labels[entails])


def answering(grounds: Iterable[Ground], yes: str, no: str) -> tuple[Ground, ...]:
    """The grounds of a two-way decider that was asked another question than entailment."""
    names: dict[str, str] = {Label.ENTAILMENT: yes, Label.NON_ENTAILMENT: no}
    return tuple(
        replace(each, label=names.get(each.label, each.label), rival=names.get(each.rival, ""))
        for each in grounds
    )
