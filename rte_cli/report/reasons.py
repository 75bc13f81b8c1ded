"""Gathers what the features say of a pair into reasons, with one statement about each word.

Several groups link the same words, and may disagree: one finds "guilty" opposed to "innocent", and
another finds their vectors alike. An opposition is always told. Of other remarks on a word, that
of the weightiest feature is. Features that say the same share one reason, and add their weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rte_cli.report.sections import AccountSection, Reason
from rte_cli.report.wording import Bearing, Remark, sentences

_SENTENCES = 3  # in one reason


@dataclass(frozen=True)
class Testimony:
    """What one feature has to say on one side of a question."""

    title: str  # of that side: "Towards entailment"
    rival: str  # that of the other side, if there is one
    feature: str
    remarks: Sequence[Remark]
    weight: float = 0.0
    bare: Remark | None = None  # what is said if none of the remarks may be
    group: str = ""  # that the feature is read off


@dataclass
class _Draft:
    testimonies: list[Testimony] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def reasons(self) -> list[Reason]:
        """Gives one reason with the summed weight, or if there is none, one for each sentence."""
        weight, said = sum(each.weight for each in self.testimonies), sentences(self.remarks)
        features = [each.feature for each in self.testimonies]
        if weight:
            return [Reason(" ".join(said[:_SENTENCES]), round(weight, 3), features)]
        return [Reason(sentence, 0.0, features) for sentence in said]


def gathered(testimonies: Sequence[Testimony]) -> list[AccountSection]:
    """Gives a section for each title that has something to say, weightiest reason first."""
    ranked = sorted(testimonies, key=lambda each: (bool(each.weight), -each.weight))
    told = [
        remark for each in ranked for remark in each.remarks if remark.bearing is Bearing.OPPOSED
    ]
    drafts: dict[str, list[_Draft]] = {each.title: [] for each in testimonies}
    for testimony in ranked:
        opposite = [old for each in drafts.get(testimony.rival, ()) for old in each.remarks]
        remarks = [
            remark
            for remark in testimony.remarks
            if not (_contradicts(remark, told) or any(_repeats(remark, old) for old in opposite))
        ]
        told += remarks
        _add(testimony, remarks, drafts[testimony.title])
    sections = []
    for title, own in drafts.items():
        reasons = [reason for draft in own for reason in draft.reasons()]
        if reasons:
            sections.append(
                AccountSection(title, sorted(reasons, key=lambda reason: -reason.weight))
            )
    return sections


def _contradicts(remark: Remark, told: Sequence[Remark]) -> bool:
    return any(e.bearing is not remark.bearing and e.shares_a_word_with(remark) for e in told)


def _add(testimony: Testimony, remarks: Sequence[Remark], drafts: list[_Draft]) -> None:
    """Joins the first reason that says the same, or that has a list which this would lengthen.

    A feature that has no words left to name joins a reason of its group, if that names some.
    """
    if not remarks:
        for draft in drafts if testimony.group else ():
            is_own = any(each.group == testimony.group for each in draft.testimonies)
            if is_own and any(each.bearing for each in draft.remarks):
                draft.testimonies.append(testimony)
                return
        if not testimony.bare:
            return
        remarks = [testimony.bare]
    alike = [d for d in drafts if any(_is_alike(new, old) for new in remarks for old in d.remarks)]
    draft = alike[0] if alike else _Draft()
    if not alike:
        drafts.append(draft)
    draft.testimonies.append(testimony)
    for remark in remarks:
        if not any(_repeats(remark, old) for each in drafts for old in each.remarks):
            # A list stays in one reason.
            holders = (d for d in drafts if any(_is_alike(remark, old) for old in d.remarks))
            next(holders, draft).remarks.append(remark)


def _is_alike(remark: Remark, other: Remark) -> bool:
    return _repeats(remark, other) or (remark.is_listed and remark.clause == other.clause)


def _repeats(remark: Remark, other: Remark) -> bool:
    is_equal = (remark.clause, remark.filling) == (other.clause, other.filling)
    has_one_cause = (
        remark.bearing is other.bearing is Bearing.OPPOSED and remark.cause == other.cause
    )
    return is_equal or (has_one_cause and bool(remark.cause)) or remark.shares_a_word_with(other)
