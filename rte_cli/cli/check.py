"""`rte check`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from rte_cli.api import open_engine
from rte_cli.cli.new_pairs import open_predictor
from rte_cli.cli.search import judging_options
from rte_cli.cli.terminal import print_json
from rte_cli.core.errors import RteError
from rte_cli.core.escaping import printable
from rte_cli.core.labels import Label
from rte_cli.core.pair import Pair
from rte_cli.corpus.limits import check_pair
from rte_cli.search.checking import TOP, Verdict, check_claims
from rte_cli.search.claims import claims_in
from rte_cli.search.passages import read_passages, read_text

_WORDS = _SUPPORTED, _CONTRADICTED, _UNSUPPORTED, _UNANSWERED = (
    "supported",
    "contradicted",
    "not supported",
    "unanswered",
)


@click.command()
@click.argument("run")
@click.argument("claims", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@judging_options(TOP)
@click.option("--json", "as_json", is_flag=True, help="Print one object a claim.")
def check(
    run: str,
    claims: Path,
    sources: tuple[Path, ...],
    top: int,
    no_expand: bool,
    as_json: bool,
    jobs: int | None,
    **changes: Any,
) -> None:
    """Say whether text files or folders, the SOURCES, support each sentence of the file CLAIMS.

    RUN is a run folder or a config.
    """
    summary = read_text(claims)
    passages = read_passages(sources, leaving_out=claims)
    with open_engine(jobs) as engine:
        predictor = open_predictor(run, engine, **changes)
        if not (found := list(claims_in(summary, predictor.system.language))):
            raise RteError(f"There is no sentence in {claims}. Write the claims there as text.")
        for line, text in found:
            check_pair(Pair("", passages[0].text, text), f"{claims}, line {line}")
        verdicts = check_claims(found, passages, predictor, engine, top, not no_expand)
    for verdict in verdicts:
        if as_json:
            print_json(_record(verdict))
        else:
            _show(verdict, click.format_filename(claims))
    counts = Counter(map(_word, verdicts))
    others = "".join(f", {counts[word]:,} {word}" for word in _WORDS[1:] if counts[word])
    click.echo(f"{counts[_SUPPORTED]:,} of {len(found):,} claims supported{others}.", err=as_json)


def _word(verdict: Verdict) -> str:
    others = {Label.CONTRADICTION: _CONTRADICTED, Label.UNANSWERED: _UNANSWERED}
    return _SUPPORTED if verdict.label.entails else others.get(verdict.label, _UNSUPPORTED)


def _record(verdict: Verdict) -> dict[str, Any]:
    return {
        "claim": verdict.claim.text,
        "line": verdict.claim.line,
        "label": verdict.label,
        "confidence": verdict.confidence,
        "evidence": [
            {"file": click.format_filename(file), "line": line, "end_line": end_line, "text": text}
            for file, line, end_line, text, _ in verdict.evidence
        ],
    }


def _show(verdict: Verdict, name: str) -> None:
    word, (line, text) = _word(verdict), verdict.claim
    click.echo(printable(f"{name}:{line}: {word} {verdict.confidence:.2f}: {text}"))
    role = "" if word in (_SUPPORTED, _CONTRADICTED) else "nearest: "
    for each in verdict.evidence:
        click.echo(
            printable(f"    {role}{click.format_filename(each.file)}:{each.line}: {each.text}")
        )
