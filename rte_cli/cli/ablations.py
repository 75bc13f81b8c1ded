"""`rte ablations`."""

from typing import Any

import click

from rte_cli import api
from rte_cli.cli import options
from rte_cli.cli.show import show_figures, show_line, show_tables


@click.command()
@click.argument("configs", metavar="CONFIG...", nargs=-1, required=True)
@options.train_option
@options.single_option("--test", metavar="CORPUS", help="Test on this.")
@options.comparison_options
def ablations(configs: tuple[str, ...], **settings: Any) -> None:
    """Ablate several systems, and sum them up in one table and one page.

    Each run goes where `rte ablate` puts it. A system whose data is not at hand is skipped.
    """
    overview = api.ablations(configs, **settings)
    show_tables([overview.table()])
    show_figures([], overview.notes())
    show_line(rest=f"Report: {overview.folder / 'report.html'}")
