"""A study: an experiment, its variants, and what identifies them in a run folder."""

import logging
import platform
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rte_cli import __version__
from rte_cli.config.ablation import Change, fitting_ablation, variants
from rte_cli.config.schema import Ablation, Config, build_config
from rte_cli.config.yaml_file import RawConfig
from rte_cli.core.code import library_version, reached_from
from rte_cli.core.component import resources_of
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest, file_digest
from rte_cli.corpus.selection import absolute_name
from rte_cli.evaluation.breakdowns import check_columns
from rte_cli.experiment.data import CorpusReader, Experiment, prepare
from rte_cli.resources.address import Address
from rte_cli.resources.checkpoints import checkpoints_of
from rte_cli.resources.folders import PACKAGE, from_here
from rte_cli.runs.format import STAGES, CorpusRecord, Manifest, Run
from rte_cli.runs.replay import behaviour
from rte_cli.runs.stored_config import plugins_of, settings_digest, stored_config, to_store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Study:
    stage: str
    experiment: Experiment
    variants: list[tuple[Change, Experiment]]
    resolved: dict[str, Any]

    def reaches(self, stage: str) -> bool:
        return STAGES.index(self.stage) >= STAGES.index(stage)

    @property
    def settings(self) -> str:
        return settings_digest(self.resolved, self.experiment.config)

    @property
    def corpora(self) -> list[CorpusRecord]:
        count = len(self.experiment.train_corpora)
        return [
            CorpusRecord(from_here(c.name), split, len(c.pairs), c.fingerprint, c.challenge)
            for i, c in enumerate(self.experiment.corpora)
            for split in ["train" if i < count else "test"]
        ]

    @property
    def variant_corpora(self) -> dict[str, str]:
        own = {corpus.fingerprint for corpus in self.experiment.corpora}
        read = (corpus for _, each in self.variants for corpus in each.corpora)
        return {c.name: c.fingerprint for c in read if c.fingerprint not in own}

    def default_folder(self) -> Path:
        experiment = self.experiment
        shown = experiment.test_corpus or next(iter(experiment.train_corpora))
        corpus = Path(shown.name).stem if Path(shown.name).is_file() else shown.short_name
        words = [self.resolved["name"], corpus, f"cv{experiment.cv}" if experiment.cv else ""]
        readable = re.sub(r"\W+", "-", " ".join(words))[:60].strip("-")
        identity = digest(self.settings, [(c.split, c.fingerprint) for c in self.corpora])
        return Path("runs", f"{readable}-{identity[:8]}")

    def continues(self, run: Run) -> bool:
        """Tells whether a run is this experiment, or was trained for it with no test set."""
        stored = run.manifest
        mine, theirs = (
            [(c.split, c.fingerprint) for c in each] for each in (self.corpora, stored.corpora)
        )
        untested = [corpus for corpus in mine if corpus[0] == "train"]
        grids = [list(each.values()) for each in (self.variant_corpora, stored.variant_corpora)]
        same_grid = not all(grids) or grids[0] == grids[1]
        if theirs not in (mine, untested) or not same_grid:
            return False
        if stored.settings == self.settings:
            return True
        try:  # a later version may spell the same config with more options, or other names
            config = stored_config(run)
        except RteError:
            return False
        return settings_digest(to_store(config, config.settings), config) == self.settings

    def manifest(self) -> Manifest:
        """Gives the run's manifest. It fetches any missing resource, to take its fingerprint."""
        experiment, settings = self.experiment, self.experiment.config.settings
        experiments = [experiment, *(each for _, each in self.variants)]
        active = [component for each in experiments for component in each.system.active()]
        resources = resources_of(active)
        modules = {name for c in active for name in reached_from(type(c).__module__)}
        versions = {name: library_version(name) for name in sorted(modules) if "." not in name}
        code = file_digest(PACKAGE)
        corpora = [[corpus.fingerprint for corpus in each.corpora] for each in experiments]
        learners = {each.fingerprint: each for each in active if each.learns()}.values()
        corpora.append([digest(c.pretrained(()), c.auxiliary_pairs(())) for c in learners])
        annotators = experiment.system.annotators() or [experiment.system.annotator]
        return Manifest(
            name=settings.name,
            stage=STAGES[STAGES.index(self.stage)],
            seed=settings.seed,
            annotator=" + ".join(dict.fromkeys(each.name for each in annotators)),
            language=experiment.system.language,
            labels=settings.labels,
            cv=settings.cv,
            corpora=self.corpora,
            settings=self.settings,
            variant_corpora=self.variant_corpora,
            code=code,
            components=behaviour(experiment.system),
            plugins=plugins_of(experiment.config),
            fingerprint=digest(code, self.resolved, corpora, [each.fingerprint for each in active]),
            resources={
                n: r.fingerprint() for n, r in resources.items() if not isinstance(r, Address)
            },
            models=[each.citation() for each in checkpoints_of(active)],
            versions={"rte": __version__, "python": platform.python_version()}
            | {name: version for name, version in versions.items() if version},
        )


def open_study(raw: RawConfig, stage: str, reader: CorpusReader, test_asked: bool = False) -> Study:
    """Checks all that can be checked before any work."""
    config = build_config(raw)
    config.refuse_unused_settings()
    ablation, dropped = fitting_ablation(config)
    if stage == "train" and not test_asked:
        experiment = _prepare_for_training(config, reader)
    else:
        experiment = prepare(config, reader)
    if experiment.unfit:
        log.warning(f"{config.settings.name} runs untrained. {experiment.unfit}")
    others = []
    if stage == "ablate":
        for name in dropped:
            log.warning(f"The variant '{name}' does not apply to this config, and is left out.")
        others = [(change, prepare(each, reader)) for change, each in variants(config, ablation)]
        if not others:
            raise raw.error((), "it has nothing to ablate. Add `ablate: {without: [...]}`.")
    study = Study(stage, experiment, others, _resolved(experiment, ablation))
    for each in (experiment, *(each for _, each in others)):
        if not each.corpora:
            raise raw.error(("data",), "there is no corpus. Give --train or --test.")
        if study.reaches("train") or (study.reaches("align") and each.system.members):
            each.check_trainable()
        each.check_components()
        if study.reaches("evaluate") and not each.scored:
            raise raw.error(("data",), "there is no test set. Give --test, or use --cv 5.")
    if study.reaches("evaluate"):
        check_columns(config.settings.by, [pair.meta for pair in experiment.scored])
        experiment.grading.check(experiment.scored)
    return study


def _prepare_for_training(config: Config, reader: CorpusReader) -> Experiment:
    """Prepares the experiment with its test set if that can be read, and otherwise without it."""
    alone = prepare(config, reader, with_test=False)
    try:
        both = prepare(config, reader)
        if both.system.language == alone.system.language:
            return both
    except RteError as error:
        log.info(f"Training without the config's test set. {error}")
    return alone


def _resolved(experiment: Experiment, ablation: Ablation) -> dict[str, Any]:
    settings, language = experiment.config.settings, experiment.system.language
    data = {
        "train": [absolute_name(corpus.name) for corpus in experiment.train_corpora],
        "test": experiment.test_corpus and absolute_name(experiment.test_corpus.name),
        "language": language if experiment.overrules_language else None,
    }
    changes = {
        "data": settings.data.model_copy(update=data),
        "language": language,
        "ablate": ablation,
    }
    return to_store(experiment.config, settings.model_copy(update=changes))
