"""What the commands that judge new pairs share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from rte_cli.api import new_pairs
from rte_cli.config.yaml_file import is_named_config
from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.engine.scheduler import Engine
from rte_cli.experiment.on_demand import predictor_of
from rte_cli.runs.format import Run
from rte_cli.runs.predictor import Predictor
from rte_cli.runs.stored_config import read_experiment


def typed_pair(
    text: str | None, hypothesis: str | None, other: str | None, name: str
) -> list[Pair]:
    """The pair of --text and --hypothesis; none where `other`, called `name`, is given instead."""
    if (text is None) != (hypothesis is None) or (text is None) == (other is None):
        raise click.UsageError(f"Give either {name}, or both --text and --hypothesis.")
    return [] if text is None or hypothesis is None else new_pairs([(text, hypothesis)])


def open_predictor(
    name: str,
    engine: Engine,
    settings: dict[str, Any],
    language: str | None,
    train: Sequence[str] = (),
) -> Predictor:
    """From a run folder, or else from a config."""
    path = Path(name)
    if path.is_file() or (is_named_config(name) and not (path / "manifest.json").exists()):
        raw = (
            read_experiment(name).overridden(settings).with_options(train=train, language=language)
        )
        return predictor_of(raw, engine, bool(train) or any(k.startswith("data") for k in settings))
    if language or train:
        raise RteError(f"--train and --language change a config, and {name} is none.")
    return Predictor.stored(Run(path), engine, settings)
