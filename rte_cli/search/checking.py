"""Checks one answer against some files, with any system as the judge."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rte_cli.align.claims import Claims
from rte_cli.checking.cases import Case, Finding, unchecked
from rte_cli.checking.outcome import Check
from rte_cli.config.language import check_language
from rte_cli.config.system import System
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair
from rte_cli.documents.blocks import Kind
from rte_cli.documents.claims import claims_of
from rte_cli.documents.reading import read_file, read_files, read_text
from rte_cli.engine.scheduler import Engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.runs.format import Explanation
from rte_cli.runs.predictor import Predictor
from rte_cli.search.retrieval import expanding_sources


def claims_group(system: System) -> tuple[str, Claims] | None:
    """Gives the group that judges the hypothesis claim by claim, if the decision rests on one."""
    read = system.decision.features_read() if system.decision else ()
    for name, group in system.groups.items():
        is_read = read and all(each.startswith(f"{name}.") for each in read)
        if is_read and isinstance(group.aligner, Claims) and group.aligner.hypothesis == "answer":
            return name, group.aligner
    return None


def check_answer(
    answer: str | Path,
    sources: Sequence[str | Path],
    judge: Judge,
    engine: Engine,
    question: str = "",
    top: int | None = None,
    expand: bool = True,
    leaving_out: Path | None = None,
) -> Check:
    """Gives a finding for each claim. A string is a text, and a path a file or a folder.

    A system that knows no claims is given each one's evidence and statement as a pair.
    """
    written = (
        read_file(answer, judge.language)
        if isinstance(answer, Path)
        else read_text(answer, judge.language)
    )
    claims = claims_of(written, judge.language)
    if isinstance(answer, Path) and all(
        e.aside and e.sentence.kind is Kind.HEADING for e in claims
    ):
        raise RteError(f"There is no sentence in {answer}. Write the claims there as text.")
    sentences = [
        s for each in sources if isinstance(each, str) for s in read_text(each, judge.language)
    ]
    if paths := [each for each in sources if isinstance(each, Path)]:
        others = [each for each in (answer, leaving_out) if isinstance(each, Path)]
        sentences += read_files(paths, judge.language, others)
    predictor = judge.predictor(engine)
    system, own = predictor.system, claims_group(predictor.system)
    aligner = own[1] if own else _preparing(system, bool(question))
    aligner = aligner.replace(
        sentences=top or aligner.sentences, knowledge=aligner.knowledge * expand
    )
    cases = aligner.cases(claims, aligner.source(sentences), question)
    asides = unchecked(claims, cases)
    if not own:
        return Check(_by_pairs(cases, predictor, engine), asides)
    pairs = [Pair("", *case.readings[0]) for case in cases if case.readings]
    if pairs:
        check_language(system, "The text to check", pairs, predictor.insisted)
    judged = aligner.judge(cases)
    drafts = [(e.case.finding(Label.UNANSWERED, 0.0, e.score), e.features) for e in judged]
    return Check(_labelled(drafts, own[0], predictor), asides)


def check_of(explained: Explanation, predictor: Predictor) -> Check | None:
    """Gives the claims of a pair that has been decided, if its system judges claims."""
    if not (own := claims_group(predictor.system)):
        return None
    links = (k.attributes for e in explained.alignments if e.group == own[0] for k in e.links)
    drafts = [(msgspec.convert(each["finding"], Finding), each["features"]) for each in links]
    return Check(_labelled(drafts, own[0], predictor))


def prediction_record(explained: Explanation, predictor: Predictor) -> dict[str, Any]:
    """Gives the pair's line of predictions.jsonl, with its claims where the system judges those."""
    check = check_of(explained, predictor)
    claims = {"supported": check.supported, "claims": check.claims} if check else {}
    return {**msgspec.to_builtins(explained.prediction), **msgspec.to_builtins(claims)}


def _labelled(
    drafts: Sequence[tuple[Finding, dict[str, Any]]], group: str, predictor: Predictor
) -> list[Finding]:
    """Labels each claim as the system's decision would label a pair that had no other."""
    assert predictor.system.decision
    rows = [{f"{group}.{name}": value for name, value in each.items()} for _, each in drafts]
    decisions = predictor.system.decision.decide(rows, predictor.task)
    return [
        replace(
            draft,
            label=decision.label,
            confidence=round(decision.confidence, 6),
            unsupported=[] if decision.label.entails else draft.unsupported,
        )
        for (draft, _), decision in zip(drafts, decisions, strict=True)
    ]


def _preparing(system: System, has_question: bool) -> Claims:
    """Gives an aligner that only chooses evidence. It parses where the system does, or must."""
    parses = system.language == "en" and (has_question or system.parses())
    return Claims.model_construct(
        language=system.language,
        annotator=system.annotator if parses else None,
        knowledge=tuple(expanding_sources(system)),
        metric=None,
    )


def _by_pairs(cases: Sequence[Case], predictor: Predictor, engine: Engine) -> list[Finding]:
    """Gives the system's verdicts, but no support from a clause that the evidence denies."""
    pairs = [Pair(str(at), *case.readings[0]) for at, case in enumerate(cases) if case.readings]
    explained = predictor.explain(pairs, engine, "The text to check")
    judged = {int(each.pair.id): each.prediction for each in explained}
    left_open = predictor.task.collapse(Label.INDEPENDENT) or Label.UNKNOWN
    findings = []
    for at, case in enumerate(cases):
        if case.is_too_long:
            findings.append(case.finding(Label.UNANSWERED, 0.0, 0.0))
        elif (given := judged.get(at)) and not (given.label.entails and case.gaps.is_denied):
            findings.append(case.finding(given.label, given.confidence, given.score))
        else:
            findings.append(case.finding(left_open, 1.0, 0.0))
    return findings
