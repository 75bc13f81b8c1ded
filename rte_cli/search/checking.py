"""Whether sources support each of some claims."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rte_cli.core.decision import Prediction
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair
from rte_cli.engine.scheduler import Engine
from rte_cli.runs.predictor import Predictor
from rte_cli.search.claims import Claim
from rte_cli.search.passages import Passage, as_one_text
from rte_cli.search.retrieval import Retriever, expanding_sources

TOP = 5
SHORT = 2000  # characters: with a claim, about the 512 tokens that an NLI model reads at once
_TOGETHER = 4  # passages, which are then SHORT at most

Premise = tuple[int, ...]
"""The positions of passages that are given to the judge as one text."""


class Verdict(NamedTuple):
    claim: Claim
    label: Label
    confidence: float
    evidence: list[Passage]  # for a claim that is not supported, the passages nearest to it


class Sources:
    """One index over all the passages, and what is worth reading for a claim."""

    def __init__(self, passages: Sequence[Passage], predictor: Predictor, expand: bool) -> None:
        system = predictor.system
        self.passages = passages
        self._files: dict[str, list[int]] = defaultdict(list)
        self._first: dict[str, int] = {}  # a repeated passage is indexed once
        for at, passage in enumerate(passages):
            self._files[passage.file].append(at)
            self._first.setdefault(passage.text, at)
        self._indexed = list(self._first.values())
        related = expanding_sources(system) if expand else ()
        self._retriever = Retriever(list(self._first), system.language, related)
        everything = tuple(range(len(passages)))
        self.whole = everything if self._is_short(everything) else ()

    def nearest(self, claim: str) -> Premise:
        """The best passage, and those that have the words of the claim which it lacks."""
        return tuple(sorted(self._indexed[at] for at in self._retriever.covering(claim, _TOGETHER)))

    def premises(self, claim: str, top: int) -> list[Premise]:
        """The best passages alone, then together; and the very best in its context.

        Short sources are read whole. Their passages are read alone only to narrow the evidence.
        """
        if self.whole:
            nearest = self.nearest(claim)
            return [self.whole, *((at,) for at in nearest if len(nearest) > 1)]
        best = [self._indexed[at] for at in self._retriever.best(claim, top)] or [0]
        file = self._files[self.passages[best[0]].file]
        around = file if self._is_short(file) else [at for at in file if abs(at - best[0]) <= 1]
        together = [self.nearest(claim), sorted(best[:_TOGETHER]), around]
        return list(dict.fromkeys([*((at,) for at in best), *map(tuple, filter(None, together))]))

    def text(self, premise: Sequence[int]) -> str:
        return as_one_text(self.passages[at] for at in premise)

    def _is_short(self, premise: Sequence[int]) -> bool:
        return len(premise) <= SHORT and len(self.text(premise)) <= SHORT


def check_claims(
    claims: Sequence[Claim],
    passages: Sequence[Passage],
    predictor: Predictor,
    engine: Engine,
    top: int = TOP,
    expand: bool = True,
) -> list[Verdict]:
    sources = Sources(passages, predictor, expand)
    premises = [sources.premises(claim.text, top) for claim in claims]
    pairs = [
        Pair(f"{number}.{at}", sources.text(premise), claim.text)
        for number, (claim, own) in enumerate(zip(claims, premises, strict=True), 1)
        for at, premise in enumerate(own, 1)
    ]
    explained = predictor.explain(pairs, engine, "The text to check")
    predictions = filter(None, (each.prediction for each in explained))
    return [
        _verdict(claim, {premise: next(predictions) for premise in own}, sources)
        for claim, own in zip(claims, premises, strict=True)
    ]


def _verdict(claim: Claim, judged: Mapping[Premise, Prediction], sources: Sources) -> Verdict:
    """Short sources speak as a whole. In long ones, any premise that entails the claim is enough.

    If none does, the passages nearest to the claim speak, since models often take an unrelated
    text for a contradiction. But a premise that went unanswered might have entailed it.
    """
    nearest = sources.nearest(claim.text)
    supporting = sorted(
        (each for each in judged if judged[each].label.entails),
        key=lambda each: (len(each) > 1, each != nearest, len(each), -judged[each].confidence),
    )
    unanswered = [each for each in judged if judged[each].label is Label.UNANSWERED]
    preferred = (sources.whole, *supporting, *unanswered, nearest, *judged)
    verdict = next(judged[each] for each in preferred if each in judged)
    shown = supporting[0] if verdict.label.entails else nearest
    if shown == sources.whole or len(shown) > _TOGETHER:  # too much to point at
        shown = tuple(at for at in nearest if at in shown) or shown
    evidence = [sources.passages[at] for at in shown]
    return Verdict(claim, verdict.label, verdict.confidence, evidence)
