"""Choosing among the cells of a grid by cross-validation, and what the choice is worth."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rte_cli.config.ablation import fitting_ablation, variants
from rte_cli.config.schema import Ablation, build_config
from rte_cli.config.yaml_file import RawConfig
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Label
from rte_cli.core.progress import track
from rte_cli.decide.folds import INNER_FOLDS, in_order, inner_folds
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import Trial, decisions_of
from rte_cli.experiment.data import CorpusReader, Experiment, prepare

Candidates = dict[str, Experiment]


@dataclass(frozen=True)
class Selection:
    candidates: Candidates
    labels: dict[str, list[Label]]  # each candidate's, for the training pairs when held out
    best: str
    chosen: list[str]  # in each fold, on its training part alone
    nested: list[Label]  # the labels of those choices


def candidates(raw: RawConfig) -> Candidates:
    config = build_config(raw if raw.data.get("cv") else raw.set("cv", INNER_FOLDS, "--cv"))
    config.refuse_unused_settings()
    if not (grid := fitting_ablation(config)[0].grid):
        example = "--grid 'decision.model=[logistic, svm_rbf]'"
        raise raw.error((), f"it has no `ablate.grid` to choose from. Give one, as in {example}.")
    for key in grid:
        if key.partition(".")[0] in ("data", "labels", "cv", "seed"):
            message = f"'{key}' changes the pairs or the folds, so the cells cannot be compared."
            raise raw.error(("ablate", "grid"), message)
    reader = CorpusReader()
    cells = variants(config, Ablation(grid=grid))
    prepared = {change.name: prepare(each, reader, with_test=False) for change, each in cells}
    for each in prepared.values():
        each.check_trainable()
        each.check_components()
    return prepared


def tuning_folder(prepared: Candidates) -> Path:
    first = next(iter(prepared.values()))
    configs = [each.config.resolved(each.config.settings) for each in prepared.values()]
    name = re.sub(r"\W+", "-", first.config.settings.name)[:40]
    return Path("runs", f"tune-{name}-{digest(configs, first.train)[:8]}")


def choose(prepared: Candidates, engine: Engine) -> Selection:
    """Chooses the best candidate, and estimates its accuracy by nested cross-validation.

    The best candidate's own figure is optimistic, since it was chosen for being high. The nested
    estimate is not: in each fold the choice is made again, by inner folds of the training part, and
    only then is the held-out part decided. The first of equals wins.
    """
    first = next(iter(prepared.values()))  # all have the same pairs and folds
    labels, right = {}, {}
    with track("Tuning", len(prepared), "candidates") as advance:
        for name, experiment in prepared.items():
            own = engine.afresh()
            outer = experiment.fold_trials()
            labels[name] = _labels(own, outer)
            right[name] = [_right(inner, _labels(own, inner)) for inner in map(_inner, outer)]
            advance(1)
    chosen = [max(prepared, key=lambda name: right[name][at]) for at in range(len(first.folds))]
    return Selection(
        prepared,
        {name: in_order(first.folds, each) for name, each in labels.items()},
        max(prepared, key=lambda name: _right(first.fold_trials(), labels[name])),
        chosen,
        in_order(first.folds, [labels[name][at] for at, name in enumerate(chosen)]),
    )


def _inner(trial: Trial) -> list[Trial]:
    return trial.in_folds(inner_folds(trial.train, trial.seed))


def _labels(engine: Engine, trials: Sequence[Trial]) -> list[list[Label]]:
    return [[each.label for each in decisions] for decisions in decisions_of(engine, trials)]


def _right(trials: Sequence[Trial], labels: Sequence[Sequence[Label]]) -> int:
    both = zip(trials, labels, strict=True)
    return sum(
        p.label == label for t, given in both for p, label in zip(t.test, given, strict=True)
    )
