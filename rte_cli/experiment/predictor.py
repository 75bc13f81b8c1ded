"""A trained system, ready for new pairs."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rte_cli.core.fingerprint import file_digest
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.experiment.config import build_config
from rte_cli.experiment.engine import Engine
from rte_cli.experiment.experiment import Library, in_language, prepare
from rte_cli.experiment.records import explanations
from rte_cli.experiment.run import Explanation, Run
from rte_cli.experiment.scripts import check_script
from rte_cli.experiment.source import Source, read_source
from rte_cli.experiment.system import System
from rte_cli.experiment.trials import align_trials, decide_trials, judge

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Predictor:
    system: System
    task: Task

    @classmethod
    def stored(cls, run: Run) -> "Predictor":
        """Needs none of the run's corpora."""
        states = run.model.states
        path = run.folder / "config.yaml"
        config = build_config(read_source(path))
        if file_digest(path) != run.manifest.files[path.name]:
            log.warning(f"{path} has been edited since the model in that folder was trained.")
        system = in_language(config.system, run.manifest.language).with_states(states)
        if system.code() != run.manifest.components:
            log.warning(
                f"The code or libraries of {run.folder}'s components have changed since it was "
                "trained, so its predictions may differ. Train it again to be sure."
            )
        for resource in (r for each in system.active() for r in each.own_resources()):
            if run.manifest.resources.get(str(resource)) != resource.fingerprint():
                log.warning(
                    f"{resource} is not the one that {run.folder} was trained with, so its "
                    "predictions may differ. Train it again to be sure."
                )
        return cls(system, run.manifest.labels)

    @classmethod
    def of_config(cls, source: Source, engine: Engine) -> "Predictor":
        """Untrained where the system works so; else trained on the config's training set."""
        config = build_config(source)
        settings, decision = config.settings, config.system.decision
        learns = any(each.learns() for each in config.system.active())
        if decision and decision.works_untrained() and not learns:
            language = settings.data.language or settings.language
            return cls(in_language(config.system, language), settings.labels)
        experiment = prepare(config, Library(), with_test=False)
        experiment.check_trainable()
        (aligned,) = align_trials(engine, [experiment.trial(keep=True)])
        (verdicts,) = decide_trials(engine, [aligned])
        assert aligned.system.decision
        trained = aligned.system.decision.with_states(verdicts.states)
        return cls(aligned.system.replace(decision=trained), settings.labels)

    def explain(self, pairs: Sequence[Pair], engine: Engine, name: str) -> list[Explanation]:
        """`name` is what a message calls the pairs. Gold too coarse for the task becomes None."""
        assert self.system.decision
        if not pairs:
            return []
        check_script(self.system, name, pairs)
        pairs = [replace(p, label=p.label and self.task.collapse(p.label)) for p in pairs]
        (analysis,) = engine.analyse([(self.system, pairs)])
        decisions = judge(self.system.decision, analysis.rows(), self.task)
        return explanations("test", pairs, analysis, decisions)
