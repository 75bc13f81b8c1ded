"""`rte runs`."""

from pathlib import Path

import click

from rte_cli.cli.show import show_tables
from rte_cli.cli.terminal import err, print_json
from rte_cli.core.escaping import printable
from rte_cli.report.listing import runs_table


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--json", "as_json", is_flag=True, help="Print one object a run.")
def runs(folder: Path | None, as_json: bool) -> None:
    """List the runs stored under FOLDER, which is runs/ by default."""
    folder = folder or Path("runs")
    table = runs_table(folder)
    if not table.rows:
        advice = f"There are no runs under {folder.absolute()}. `rte evaluate boli` makes one."
        err.print(printable(advice), soft_wrap=True)
    elif as_json:
        for row in table.rows:
            print_json(row)
    else:
        show_tables([table])
