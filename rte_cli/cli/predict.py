"""`rte predict`."""

import sys
from typing import Any

import click
import msgspec

from rte_cli.api import open_engine
from rte_cli.cli.corpus_options import reading_options
from rte_cli.cli.new_pairs import open_predictor, typed_pair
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
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading


@click.command()
@click.argument("run")
@click.argument("file", required=False)
@new_pair_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, as in predictions.jsonl.")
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
    train: tuple[str, ...],
    language: str | None,
    settings: dict[str, Any],
    jobs: int,
    reading: Reading,
) -> None:
    """Label the pairs of FILE, or one new pair. RUN is a run folder or a config.

    At a terminal each pair of FILE is shown under its label. A pipe gets one line a pair.
    """
    pairs = typed_pair(text, hypothesis, file, "FILE")
    corpus = load_corpus(file, reading) if file is not None else None
    with open_engine(jobs) as engine:
        predictor = open_predictor(run, engine, settings, language, train)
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
            print_json(msgspec.to_builtins(prediction))
        else:
            click.echo(
                f"{printable(prediction.id)}\t{prediction.label}\tscore {prediction.score:.3f}"
                f"\tconfidence {prediction.confidence:.2f}"
            )
            if corpus and sys.stdout.isatty():
                show_line("  Text: ", " ".join(each.pair.text.split()))
                show_line("  Hypothesis: ", " ".join(each.pair.hypothesis.split()))
