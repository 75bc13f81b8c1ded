"""A trained system, ready for new pairs."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rte_cli.config.language import check_language, in_language
from rte_cli.config.system import System
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import apply
from rte_cli.reasoning.verdict import SMT2
from rte_cli.runs.format import Explanation, Run
from rte_cli.runs.replay import current
from rte_cli.runs.stored_config import stored_config
from rte_cli.runs.tally import failures, tally, unchecked, unchecked_notes
from rte_cli.runs.writing import explanations

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Predictor:
    system: System
    task: Task
    insisted: bool = False  # whether the user named the language

    @classmethod
    def stored(
        cls, run: Run, engine: Engine, settings: Mapping[str, Any] | None = None
    ) -> "Predictor":
        """Gives the predictor of a stored run. It needs none of the run's corpora."""
        _ = run.model  # says so if the run was never trained
        config = stored_config(run, settings)
        system = in_language(config.system, run.manifest.language)
        system = current(run, system, engine)
        deciders = system.decision.deciders() if system.decision else ()
        for name in (name for each in deciders for name in each.features_weighed()):
            if not system.provides(name):
                raise RteError(
                    f"{run.folder} has a weight for '{name}', and its config gives no such "
                    "feature. Train it again."
                )
        return cls(system, run.manifest.labels, bool(config.settings.data.language))

    def explain(self, pairs: Sequence[Pair], engine: Engine, name: str) -> list[Explanation]:
        """Gives each pair's prediction, features and alignments.

        `name` is what a message calls the pairs. A gold label too coarse for the task becomes None.
        """
        if not pairs:
            return []
        check_language(self.system, name, pairs, self.insisted)
        pairs = [replace(p, label=p.label and self.task.collapse(p.label)) for p in pairs]
        explained = explanations("test", pairs, *apply(engine, self.system, pairs, self.task))
        if unanswered := failures(tally(explained)):
            log.warning(unanswered)
        for note in unchecked_notes(unchecked(explained)):
            log.warning(note)
        return explained

    def smt2(self, pair: Pair, engine: Engine) -> str:
        """Gives the theorem prover's problem for the pair, in SMT-LIB."""
        for name, group in self.system.groups.items():
            if "smt2" in type(group.aligner).model_fields:
                exporting = group.replace(aligner=group.aligner.replace(smt2=True))
                system = self.system.with_step(("groups", name), exporting)
                (found,) = explanations("test", [pair], *apply(engine, system, [pair], self.task))
                steps = (step for each in found.alignments for step in each.steps)
                return next(each.detail for each in steps if each.name == SMT2)
        raise RteError(
            "--smt2 needs a system with the aligner `logic`, such as the config logic or blue."
        )
