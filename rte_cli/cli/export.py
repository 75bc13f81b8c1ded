"""`rte export`."""

from pathlib import Path

import click

from rte_cli import api
from rte_cli.cli.terminal import say


@click.command()
@click.argument("run", type=click.Path(path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--metric", metavar="NAME", help="Which model, where the run has several.")
def export(run: Path, folder: Path, metric: str | None) -> None:
    """Write the fine-tuned model of RUN into FOLDER, in Hugging Face's layout."""
    api.load(run).export(folder, metric)
    say(f"The model is in {folder}.")
