"""`rte tune`."""

from typing import Any

import click

from rte_cli import api
from rte_cli.cli import options
from rte_cli.cli.show import show_tables


def _axes(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> Any:
    keys = [each.partition("=")[0].strip() for each in given]
    for key in (key for key in keys if keys.count(key) > 1):
        raise click.BadParameter(f"{key} is given twice. List all its values once: {key}=[A, B].")
    return options.parse_settings(ctx, param, given)


@click.command()
@click.argument("config")
@click.option(
    "--grid",
    multiple=True,
    metavar="KEY=[A, B]",
    callback=_axes,
    help="An axis, in place of the config's `ablate.grid`. Repeatable.",
)
@options.train_option
@options.comparison_options
def tune(config: str, **settings: Any) -> None:
    """Choose among a grid by cross-validation on the training data, in five folds by default.

    It writes the winner as best.yaml, and reads no test set.
    """
    show_tables(api.tune(config, **settings).tables())
