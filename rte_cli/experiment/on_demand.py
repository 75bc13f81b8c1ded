"""A config or a run folder, made ready for new pairs."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rte_cli.config.language import in_language
from rte_cli.config.schema import Config, build_config
from rte_cli.config.system import System
from rte_cli.config.yaml_file import RawConfig, is_named_config
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Task
from rte_cli.corpus.catalogue import catalogue
from rte_cli.corpus.loading import at_hand
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import trained_system
from rte_cli.experiment.data import CorpusReader, prepare
from rte_cli.runs.format import Run
from rte_cli.runs.predictor import Predictor
from rte_cli.runs.stored_config import read_experiment, stored_config

log = logging.getLogger(__name__)

_PUBLIC = "rte3/dev"  # two-way


def is_config(name: str) -> bool:
    """Says whether the name is that of a config, and not of a run folder."""
    path = Path(name)
    return path.is_file() or (is_named_config(name) and not (path / "manifest.json").exists())


@dataclass(frozen=True)
class Judge:
    """A system that has been named. What it reads is known before it is trained or loaded."""

    system: System
    language: str
    origin: RawConfig | Run
    settings: Mapping[str, Any]
    data_chosen: bool = False

    @classmethod
    def named(
        cls,
        name: str,
        settings: Mapping[str, Any],
        language: str | None = None,
        train: Sequence[str] = (),
    ) -> "Judge":
        if is_config(name):
            raw = read_experiment(name).overridden(settings)
            config = build_config(raw := raw.with_options(train=train, language=language))
            chosen = bool(train) or any(key.startswith("data") for key in settings)
            code = config.settings.data.language or config.settings.language
            return cls(config.system, code, raw, settings, chosen)
        if language or train:
            raise RteError(f"--train and --language change a config, and {name} is none.")
        run = Run(Path(name))
        _ = run.model  # says so if the run was never trained
        return cls(stored_config(run, settings).system, run.manifest.language, run, settings)

    def predictor(self, engine: Engine) -> Predictor:
        if isinstance(self.origin, Run):
            return Predictor.stored(self.origin, engine, self.settings)
        return predictor_of(self.origin, engine, self.data_chosen)


def predictor_of(raw: RawConfig, engine: Engine, data_chosen: bool = False) -> Predictor:
    """Makes a config ready to predict.

    It is trained if it must be, or if the user chose the data.
    """
    config = build_config(raw)
    config.refuse_unused_settings()
    settings = config.settings
    insisted = bool(settings.data.language)
    if config.system.decision and not (config.system.needs_training() or data_chosen):
        language = settings.data.language or settings.language
        return Predictor(in_language(config.system, language), settings.labels, insisted)
    if not data_chosen:
        config = _with_data_at_hand(config)
    experiment = prepare(config, CorpusReader(), with_test=False)
    experiment.check_trainable()
    experiment.check_components()
    return Predictor(trained_system(engine, experiment.trial()), experiment.task, insisted)


def _with_data_at_hand(config: Config) -> Config:
    """Puts a public training set in the place of a licensed English one that is absent."""
    names, entries = config.settings.data.train, catalogue()
    absent = [name for name in names if name in entries and not at_hand(name)]
    if not absent or any(entries[name].language != "en" for name in absent):
        return config
    two_way = "" if config.settings.labels is Task.TWO_WAY else ", two-way"
    log.warning(
        f"{' and '.join(absent)} is not at hand, so {config.settings.name} is trained on "
        f"{_PUBLIC}{two_way}. --train names another corpus."
    )
    return build_config(config.raw.overridden({"data.train": _PUBLIC, "labels": 2}))
