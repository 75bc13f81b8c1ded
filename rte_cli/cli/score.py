"""`rte score`."""

from functools import partial
from pathlib import Path

import click

from rte_cli.cli.corpus_options import reading_options
from rte_cli.cli.options import by_option, grading_options
from rte_cli.cli.show import show_metrics
from rte_cli.cli.terminal import print_json
from rte_cli.core.labels import Task
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.evaluation.graded import Grading
from rte_cli.evaluation.run_columns import RUN_FIELDS
from rte_cli.report.lineup import line_up

run_reading_options = partial(reading_options, run_fields=RUN_FIELDS)
labels_option = click.option(
    "--labels",
    type=click.Choice([task.value for task in Task]),
    callback=lambda context, option, value: value and Task(value),
    help="The task to score. By default, the finest that the gold labels and the runs share.",
)


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.argument("runfile", type=click.Path(path_type=Path))
@labels_option
@by_option
@grading_options
@click.option("--json", "as_json", is_flag=True, help="Print one object, as in metrics.json.")
@run_reading_options
def score(
    corpora: tuple[str, ...],
    runfile: Path,
    labels: Task | None,
    by: tuple[str, ...],
    rank_within: str | None,
    correlate: str | None,
    as_json: bool,
    reading: Reading,
    columns: dict[str, str],
) -> None:
    """Score anyone's run file against a corpus.

    RUNFILE has a line `id label [confidence]` for each pair, in any challenge's spelling. It may
    also have one label or probability a line, or be a table with a column `prediction`, a sample
    log of lm-evaluation-harness, a predictions.jsonl or a run folder. For a column of another name,
    give --column prediction=NAME. Name several corpora for a run that was cross-validated on them
    together.
    """
    loaded = [load_corpus(name, reading.of_any_size()) for name in corpora]
    grading = Grading(rank_within, correlate)
    lineup = line_up([runfile], loaded, reading.label_map, columns, labels, grading)
    (print_json if as_json else show_metrics)(lineup.metrics(lineup.systems[0], by))
