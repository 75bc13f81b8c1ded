"""`rte check`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from rte_cli.checking.cases import Finding
from rte_cli.checking.outcome import CONTRADICTED, SUPPORTED, verdict
from rte_cli.cli.new_pairs import fail_under_option, require_share
from rte_cli.cli.options import single_option
from rte_cli.cli.search import judging_options
from rte_cli.cli.terminal import print_json
from rte_cli.core.errors import RteError
from rte_cli.core.escaping import printable
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.report.check_page import check_page
from rte_cli.search.checking import check_answer


@click.command()
@click.argument("run")
@click.argument("claims", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@single_option("--question", help="The question that CLAIMS answers.")
@judging_options(None, "The most sentences to choose as a claim's evidence.")
@click.option("--json", "as_json", is_flag=True, help="Print one object a claim.")
@single_option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a page of the claims beside their evidence.",
)
@fail_under_option
def check(
    run: str,
    claims: Path,
    sources: tuple[Path, ...],
    question: str | None,
    top: int | None,
    no_expand: bool,
    as_json: bool,
    html: Path | None,
    fail_under: float | None,
    jobs: int | None,
    **changes: Any,
) -> None:
    """Say whether files or folders, the SOURCES, support each claim of the file CLAIMS.

    RUN is a run folder or a config, such as faithfulness. The files may be text, Markdown, HTML or
    PDF.
    """
    if html and html.resolve() in {each.resolve() for each in (claims, *sources)}:
        raise RteError(f"--html would overwrite {html}, which is being checked. Name another file.")
    judge, name = Judge.named(run, **changes), click.format_filename(claims)
    with open_engine(jobs) as engine:
        outcome = check_answer(
            claims, sources, judge, engine, question or "", top, not no_expand, leaving_out=html
        )
    for finding in outcome.claims:
        if as_json:
            print_json(msgspec.to_builtins(finding))
        else:
            _show(finding, name)
    for line in filter(None, [outcome.left_out(), outcome.summary()]):
        click.echo(line, err=as_json)
    if html:
        page = check_page(outcome, name, run, question or "")
        html.parent.mkdir(parents=True, exist_ok=True)
        html.write_text(page, encoding="utf-8", errors="replace")
    require_share(outcome.supported, fail_under, "claims")


def _show(finding: Finding, name: str) -> None:
    word, claim = verdict(finding.label), finding.claim
    lines = [f"{name}:{finding.line}: {word} {finding.confidence:.2f}: {claim}"]
    if finding.statement != claim:
        lines.append(f"    read as: {finding.statement}")
    if (words := [claim[start:end] for start, end in finding.unsupported]) and words != [claim]:
        lines.append(f"    unsupported: {' | '.join(words)}")
    role = "" if word in (SUPPORTED, CONTRADICTED) else "nearest: "
    lines += [f"    {role}{each.place}: {each.in_context}" for each in finding.evidence]
    click.echo("\n".join(map(printable, lines)))
