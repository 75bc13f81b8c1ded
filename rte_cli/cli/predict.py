"""`rte predict`."""

import sys
from typing import Any

import click

from rte_cli.checking.outcome import Check, verdict
from rte_cli.cli.corpus_options import reading_options
from rte_cli.cli.new_pairs import fail_under_option, require_share, typed_pair
from rte_cli.cli.options import (
    jobs_option,
    language_option,
    new_pair_options,
    set_option,
    train_option,
)
from rte_cli.cli.show import show_line
from rte_cli.cli.terminal import print_json
from rte_cli.config.language import depends_on_language
from rte_cli.core.errors import RteError
from rte_cli.core.escaping import printable
from rte_cli.corpus.limits import check_pair
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.on_demand import Judge
from rte_cli.runs.format import StoredPair
from rte_cli.search.checking import check_of, prediction_record


@click.command()
@click.argument("run")
@click.argument("file", required=False)
@new_pair_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, as in predictions.jsonl.")
@fail_under_option
@train_option
@language_option
@set_option
@jobs_option
@reading_options
def predict(
    run: str,
    file: str | None,
    text: str | None,
    hypothesis: str | None,
    as_json: bool,
    fail_under: float | None,
    train: tuple[str, ...],
    language: str | None,
    settings: dict[str, Any],
    jobs: int,
    reading: Reading,
) -> None:
    """Label the pairs of FILE, or one new pair. RUN is a run folder or a config.

    At a terminal each pair of FILE is shown under its label. A pipe gets one line a pair.
    """
    pairs = typed_pair(text, hypothesis, file, "FILE", any_size=True)
    judge = Judge.named(run, settings, language, train)
    any_size = judge.system.reads_documents()
    for pair in pairs:
        check_pair(pair, "The input, pair 1", any_size)
    corpus = load_corpus(file, reading.of_any_size(any_size)) if file is not None else None
    with open_engine(jobs) as engine:
        predictor = judge.predictor(engine)
        system = predictor.system
        if (
            corpus
            and depends_on_language(system)
            and corpus.language not in (None, system.language)
        ):
            raise RteError(
                f"{file} is in '{corpus.language}', and {run} is for '{system.language}'. Train a "
                "run in that language."
            )
        found = predictor.explain(corpus.pairs if corpus else pairs, engine, file or "The input")
    for each in found:
        if not (prediction := each.prediction):
            continue
        if as_json:
            print_json(prediction_record(each, predictor))
        else:
            check = check_of(each, predictor)
            click.echo(
                f"{printable(prediction.id)}\t{prediction.label}\tscore {prediction.score:.3f}"
                f"\tconfidence {prediction.confidence:.2f}"
                + (f"\t{check.summary()}" if check and check.claims else "")
            )
            if corpus and sys.stdout.isatty():
                _show(each.pair, check)
    entailed = sum(bool(each.prediction and each.prediction.label.entails) for each in found)
    require_share(entailed / len(found), fail_under, "pairs")


def _show(pair: StoredPair, check: Check | None) -> None:
    """Prints the pair. Of a document it prints only the claims that are not supported."""
    if check:
        for finding in (each for each in check.claims if not each.label.entails):
            show_line(f"  {verdict(finding.label).capitalize()}: ", finding.claim)
    else:
        show_line("  Text: ", " ".join(pair.text.split()))
        show_line("  Hypothesis: ", " ".join(pair.hypothesis.split()))
