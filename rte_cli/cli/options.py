"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def parse_settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> Any:
    from rte_cli.config.yaml_file import parse_setting

    settings: dict[str, Any] = {}
    for key, value in map(parse_setting, given):
        settings.pop(key, None)  # a repeated key takes effect where it comes last
        settings[key] = value
    return settings


def single_option(*names: str, **settings: Any) -> Callable[[F], F]:
    """Makes an option that is refused when given twice. Click would silently keep the last."""

    def only_one(ctx: click.Context, param: click.Parameter, given: tuple[Any, ...]) -> Any:
        if len(set(given)) > 1:
            raise click.BadParameter(f"it is given {len(given)} times. Give it once.")
        return given[0] if given else None

    return click.option(*names, multiple=True, callback=only_one, **settings)


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=parse_settings,
    help="Change the config, as in annotator=stanza. Repeatable.",
)
language_option = single_option(
    "--language", metavar="CODE", help="The language of the pairs: en, zh-hans, ja..."
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes to work in. By default, as many as cores, memory and work allow.",
)
new_pair_options = together(
    single_option("--text", help="The text of a new pair."),
    single_option("--hypothesis", help="Its hypothesis."),
)
train_option = click.option(
    "--train", multiple=True, metavar="CORPUS", help="Train on this. Repeatable."
)
test_option = single_option("--test", metavar="CORPUS", help="Test on this.")
out_option = single_option(
    "--out", metavar="DIR", help="The folder. By default a new one under runs/."
)
by_option = click.option(
    "--by", multiple=True, metavar="COLUMN", help="Break the results down by this. Repeatable."
)
grading_options = together(
    single_option(
        "--rank-within", metavar="COLUMN", help="Give MAP and MRR of the pairs that share this."
    ),
    single_option("--correlate", metavar="COLUMN", help="Correlate the scores with these ratings."),
)
cv_option = single_option(
    "--cv",
    type=click.IntRange(min=2),
    metavar="K",
    help="Cross-validate on the training data in K folds, and touch no test set.",
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
comparison_options = together(  # of the commands that write a folder of tables
    cv_option,
    language_option,
    set_option,
    out_option,
    jobs_option,
    scheduler_option,
)
