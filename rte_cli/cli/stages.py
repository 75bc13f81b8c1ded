"""`rte preprocess`, `align`, `train`, `evaluate` and `ablate`, which differ in where they stop."""

from typing import Any

import click

from rte_cli.cli.main import COMMANDS
from rte_cli.cli.options import (
    by_option,
    cv_option,
    grading_options,
    jobs_option,
    language_option,
    out_option,
    scheduler_option,
    set_option,
    test_option,
    together,
    train_option,
)
from rte_cli.cli.terminal import say

_OPTIONS = together(
    click.argument("config"),
    train_option,
    test_option,
    language_option,
    set_option,
    out_option,
    click.option("--force", is_flag=True, help="Replace another experiment in the run folder."),
    jobs_option,
    scheduler_option,
)
_EPILOG = (
    "CONFIG is a path, the name of a shipped config or hf:MODEL, and CORPUS a path or a name "
    "such as rte3/dev. Earlier stages run first where they are missing or stale."
)


def _command(stage: str, scored: bool = False) -> click.Command:
    def command(config: str, **options: Any) -> None:
        from rte_cli.api import run
        from rte_cli.cli.show import show_run, show_tables
        from rte_cli.report.links import link_score_table

        result = run(config, stage, **options)
        if scored:
            show_run(result)
        elif stage == "train":
            say(result.model.summary.description)
        elif stage == "align" and result.link_scores:
            show_tables([link_score_table(result)])
        say(f"Run folder: {result.folder}")

    decorated = _OPTIONS(cv_option(by_option(grading_options(command))) if scored else command)
    return click.command(stage, help=COMMANDS[stage][1], epilog=_EPILOG)(decorated)


preprocess = _command("preprocess")
align = _command("align")
train = _command("train")
evaluate = _command("evaluate", scored=True)
ablate = _command("ablate", scored=True)
