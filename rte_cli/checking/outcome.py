"""The outcome of checking one answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rte_cli.checking.cases import Finding
from rte_cli.core.labels import Label
from rte_cli.documents.claims import Claim

VERDICTS = SUPPORTED, CONTRADICTED, UNSUPPORTED, UNANSWERED = (
    "supported",
    "contradicted",
    "not supported",
    "unanswered",
)


def verdict(label: Label) -> str:
    others = {Label.CONTRADICTION: CONTRADICTED, Label.UNANSWERED: UNANSWERED}
    return SUPPORTED if label.entails else others.get(label, UNSUPPORTED)


@dataclass(frozen=True)
class Check:
    claims: Sequence[Finding]
    asides: Sequence[Claim] = ()  # the sentences that claim nothing

    @property
    def supported(self) -> float:
        """The share of the claims that are supported. It is 0 where there is none."""
        return sum(each.label.entails for each in self.claims) / (len(self.claims) or 1)

    def summary(self) -> str:
        counts = Counter(verdict(each.label) for each in self.claims)
        others = "".join(f", {counts[word]:,} {word}" for word in VERDICTS[1:] if counts[word])
        return f"{counts[SUPPORTED]:,} of {len(self.claims):,} claims supported{others}."

    def left_out(self) -> str:
        counts = Counter(each.aside for each in self.asides)
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in counts.items())
        return f"Left out, since they claim nothing: {kinds}." if counts else ""
