"""`rte ablations`."""

from typing import Any

import click

from rte_cli import api
from rte_cli.cli import options
from rte_cli.cli.show import show_figures, show_tables
from rte_cli.cli.terminal import say


@click.command()
@click.argument("configs", metavar="CONFIG...", nargs=-1, required=True)
@options.train_option
@options.test_option
@options.comparison_options
def ablations(configs: tuple[str, ...], **settings: Any) -> None:
    """Ablate several systems, and sum them up in one table and one page.

    Each run goes where `rte ablate` puts it. A system whose data is not at hand is skipped.
    """
    overview = api.ablations(configs, **settings)
    show_tables([overview.table()])
    show_figures([], overview.notes())
    say(f"Report: {overview.folder / 'report.html'}")
