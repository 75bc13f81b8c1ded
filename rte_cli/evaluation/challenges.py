"""What each challenge measured, and how its run files were laid out."""

from typing import Literal

from msgspec import Struct


class Challenge(Struct, frozen=True):
    measures: tuple[str, ...]  # keys of metrics.json, the one that ranked the systems first
    yes: str
    no: str
    layout: Literal["confidence", "ranked", "plain"]


_TAC = Challenge(("accuracy", "two_way_accuracy"), "ENTAILMENT", "NO ENTAILMENT", "plain")
_PASCAL = Challenge(("accuracy", "average_precision"), "YES", "NO", "ranked")

CHALLENGES = {
    "rte1": Challenge(("accuracy", "confidence_weighted_score"), "TRUE", "FALSE", "confidence"),
    "rte2": _PASCAL,
    "rte3": _PASCAL,
    "rte4": _TAC,
    "rte5": _TAC,
    "rite1": Challenge(("accuracy",), "Y", "N", "confidence"),
    "rite2": Challenge(("macro_f1",), "Y", "N", "confidence"),
}
