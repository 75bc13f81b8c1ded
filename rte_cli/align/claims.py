"""An answer's claims, each judged against the few sentences of the text that bear on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

import msgspec
from pydantic import Field

from rte_cli.align.base import BatchAligner
from rte_cli.checking.cases import Case, unchecked
from rte_cli.checking.evidence import Source
from rte_cli.checking.scoring import Scoring
from rte_cli.checking.statements import Restater, Statement
from rte_cli.checking.words import BOTH_WAYS
from rte_cli.core.alignment import Alignment, Link, Match, Problem, Step
from rte_cli.core.decision import FAILURES, NO_CLAIM, UNCHECKED
from rte_cli.core.description import CONFLICT, SUPPORT, Description
from rte_cli.core.document import Annotation, Document
from rte_cli.core.errors import TooLong
from rte_cli.core.labels import Label
from rte_cli.corpus.limits import MAX_DOCUMENT, misfit
from rte_cli.documents.claims import Claim, claims_of
from rte_cli.documents.locating import Locator
from rte_cli.documents.reading import read_text
from rte_cli.documents.structure import LONGEST_SENTENCE, Sentence
from rte_cli.knowledge.base import Knowledge
from rte_cli.metrics.base import Metric
from rte_cli.views.base import Annotator
from rte_cli.views.passages import Passage, stretch


@dataclass(frozen=True)
class Judged:
    case: Case
    score: float = 0.0
    contradiction: float = 0.0
    failure: str = ""
    reason: str = "the text has none of its words"
    tokens: Counter[str] = field(default_factory=Counter)  # that a language model used

    @property
    def strength(self) -> float:
        """Gives its link's score: above 0 for support, below for a contradiction, and else 0."""
        if self.score > 1 / 2:
            return self.score
        return -self.contradiction if self.contradiction > 1 / 2 else 0.0

    @property
    def account(self) -> str:
        statement, gaps = self.case.statement, self.case.gaps
        parts = [f"read as “{statement.text}”"] * (statement.text != statement.claim.text)
        lacking = ", ".join(f"“{statement.claim.text[start:end]}”" for start, end in gaps.spans)
        return "; ".join([*parts, self.reason, *[f"the text lacks {lacking}"] * bool(gaps.names)])

    @property
    def features(self) -> dict[str, float]:
        """Gives the features that a pair would have if this were its only claim."""
        flags = {name: float(name == self.failure) for name in (UNCHECKED, NO_CLAIM, *FAILURES)}
        return {"score": self.score, "contradiction": self.contradiction} | flags


class Claims(BatchAligner):
    """Splits the hypothesis into claims, and has the metric judge each against its own evidence.

    A claim's score is the metric's probability of entailment, corrected by `scoring` for the words
    that the text lacks. The pair's is that of its weakest claim. It is for the view `passage`.
    """

    name = "claims"
    reads_documents = True
    descriptions = {
        "score": Description(
            "the support for the weakest claim, from 0 to 1",
            high="{reworded}",
            low="{opposed}\nno match is found in the text for {unmatched}",
            direction=SUPPORT,
        ),
        "mean": Description("the mean support for the claims", direction=SUPPORT),
        "contradiction": Description(
            "the metric's highest probability that a claim is contradicted", direction=CONFLICT
        ),
        UNCHECKED: "1 if the text or the hypothesis is empty or too long",
        NO_CLAIM: "1 if the hypothesis claims nothing, as a refusal does",
        **{
            name: f"1 if the language model's answer for a claim failed: {name}"
            for name in FAILURES
        },
    }

    metric: Metric = Field(description="Given as the group's `metric`: any that compares passages.")
    hypothesis: Literal["answer", "sentence", "question"] = Field(
        default="answer",
        description="An `answer` has claims, a `sentence` is one, and a `question` becomes one.",
    )
    sentences: int = Field(default=6, ge=1, description="The most to choose as a claim's evidence.")
    characters: int = Field(
        default=900, ge=1, description="The room for those and their neighbours."
    )
    clauses: bool = Field(default=False, description="Also judge each clause of a claim apart.")
    annotator: Annotator | None = Field(
        default="spacy",  # type: ignore[assignment]
        description="Parses claims and questions, and never the text. null outside English.",
    )
    knowledge: tuple[Knowledge, ...] = Field(
        default=BOTH_WAYS,  # type: ignore[arg-type]
        description="Sources of related words, by which evidence is found too.",
    )
    scoring: Scoring = Field(
        default_factory=Scoring,
        description="How the model's verdict is corrected for the words that the text lacks.",
    )

    def batch(self, problems: Sequence[Problem]) -> list[Alignment]:
        faults = [misfit(p.text.text, p.hypothesis.text, MAX_DOCUMENT) for p in problems]
        claims = [
            [] if fault else self._claims(p) for p, fault in zip(problems, faults, strict=True)
        ]
        cases = [
            self._cases_of(problem, own) for problem, own in zip(problems, claims, strict=True)
        ]
        judged = iter(self.judge([case for own in cases for case in own]))
        return [
            _unjudged(UNCHECKED, [Step(UNCHECKED, fault[0])])
            if fault
            else _alignment(problem, own, [next(judged) for _ in some])
            for problem, fault, own, some in zip(problems, faults, claims, cases, strict=True)
        ]

    def source(self, sentences: Sequence[Sentence]) -> Source:
        return Source(sentences, self.language, self.knowledge)

    def cases(self, claims: Sequence[Claim], source: Source, question: str = "") -> list[Case]:
        stated = self._restater.statements(claims, source, question)
        return [Case(each, source, self.sentences, self.characters) for each in stated]

    def judge(self, cases: Sequence[Case]) -> list[Judged]:
        """Gives each case's score. A claim that is too long for the metric fails alone."""
        try:
            problems = [_posed(*reading) for case in cases for reading in case.readings]
            matches = iter(
                edges.get((0, 0), Match(0, "no match")) for edges in self.metric.batch(problems)
            )
        except TooLong:
            if len(cases) == 1:
                return [
                    Judged(cases[0], failure=UNCHECKED, reason="a claim is too long for the model")
                ]
            return [*self.judge(cases[: len(cases) // 2]), *self.judge(cases[len(cases) // 2 :])]
        return [self._judged(case, [next(matches) for _ in case.readings]) for case in cases]

    def _judged(self, case: Case, matches: Sequence[Match]) -> Judged:
        if case.is_too_long:
            return Judged(
                case, failure=UNCHECKED, reason=f"a claim has over {LONGEST_SENTENCE:,} characters"
            )
        if not matches:
            return Judged(case)
        tokens = sum(
            (Counter(each.attributes.get("tokens", {})) for each in matches), Counter[str]()
        )
        if failed := next((each for each in matches if each.attributes.get("failure")), None):
            return Judged(
                case, failure=failed.attributes["failure"], reason=failed.reason, tokens=tokens
            )
        whole = matches[0]
        opposed = whole.attributes.get("contradiction", max(-whole.score, 0.0))
        entailment = [each.attributes.get("entailment", each.score) for each in matches]
        score = self.scoring.score(entailment, opposed, case.gaps)
        return Judged(case, score, opposed, "", whole.reason, tokens)

    def _claims(self, problem: Problem) -> list[Claim]:
        text = problem.hypothesis.text
        if self.hypothesis == "answer":
            return claims_of(read_text(text, self.language), self.language)
        return [Claim(line := " ".join(text.split()), Sentence(line, 1, text.count("\n") + 1))]

    def _cases_of(self, problem: Problem, claims: Sequence[Claim]) -> list[Case]:
        if not claims:
            return []
        source = self._source_of(problem.text.text)
        if self.hypothesis == "answer":
            return self.cases(claims, source, problem.question)
        text = claims[0].text
        stated = self._restater.open_statement(text) if self.hypothesis == "question" else text
        return [Case(Statement(claims[0], stated), source, self.sentences, self.characters)]

    @cached_property
    def _source_of(self) -> Any:
        """Gives a reader of sources that remembers the last few, since answers share texts."""
        return lru_cache(8)(lambda text: self.source(read_text(text, self.language)))

    @cached_property
    def _restater(self) -> Restater:
        annotator = self.annotator

        @lru_cache(2**10)
        def parse(text: str) -> Document:
            assert annotator
            (found,) = annotator.annotate([text])
            return Document(text, found.tokens, found.entities)

        return Restater(self.language, parse if annotator else None, self.clauses)


def _posed(premise: str, hypothesis: str) -> Problem:
    """Gives two texts as the problem of comparing them whole."""
    text, claim = (Document(e, Annotation.unparsed(e).tokens) for e in (premise, hypothesis))
    return Problem(
        text, claim, Passage().build(text).constituents, Passage().build(claim).constituents
    )


def _unjudged(why: str, steps: Sequence[Step]) -> Alignment:
    return Alignment(0.0, (), tuple(steps), {why: 1.0})


def _alignment(problem: Problem, claims: Sequence[Claim], judged: Sequence[Judged]) -> Alignment:
    asides = unchecked(claims, [each.case for each in judged])
    steps = [Step("claims nothing", f"{each.aside}: {each.text}") for each in asides]
    if not judged:
        return _unjudged(NO_CLAIM, steps)
    steps += [Step(each.failure, each.reason) for each in judged if each.failure]
    steps += [
        Step("left open", f"“{each.case.statement.claim.text}”: {each.account}")
        for each in judged
        if not (each.failure or each.strength)
    ]
    rows, scores = [each.features for each in judged], [each.score for each in judged]
    features = {name: max(row[name] for row in rows) for name in rows[0]}
    features |= {"score": min(scores), "mean": sum(scores) / len(scores)}
    return Alignment(min(scores), tuple(_links(problem, judged)), tuple(steps), features)


def _links(problem: Problem, judged: Sequence[Judged]) -> Iterator[Link]:
    """Gives a link from each claim to its evidence. It holds the finding, still with no label."""
    in_text, in_answer = Locator(problem.text.text), Locator(problem.hypothesis.text)
    for each in judged:
        statement = each.case.statement
        claim = stretch("passage", problem.hypothesis, [in_answer.span(statement.claim.sentence)])
        evidence = stretch("passage", problem.text, map(in_text.span, each.case.evidence.chosen))
        finding = msgspec.to_builtins(each.case.finding(Label.UNANSWERED, 0.0, each.score))
        attributes = {"finding": finding, "features": each.features}
        attributes |= {"tokens": dict(each.tokens)} if each.tokens else {}
        yield Link(evidence, claim, each.strength, each.account, "claims", attributes)
