"""Whether today's code still treats a run's pairs as the code that trained it did.

A stored model has learned what its features meant at the time. Where code, a word list or a
lexicon has since changed them, it is trained again from the run's own training pairs.
"""

import logging
from collections.abc import Sequence
from functools import partial
from math import isclose
from typing import Any, TypeVar

import msgspec

from rte_cli.config.system import System
from rte_cli.core.code import code_digest
from rte_cli.core.component import Component
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.engine.batch import encode_json
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import Trial, apply, trained_system
from rte_cli.resources import artifacts
from rte_cli.runs.format import Probe, Run

log = logging.getLogger(__name__)

T = TypeVar("T")

PROBES = 100  # pairs
_TIPPED = 0.03  # the share of them whose scores a model's rounding may move by more than its error


def behaviour(system: System) -> str:
    """Gives a digest of an untrained system and the engine.

    While it is unchanged, no replay is needed.
    """
    engine = [code_digest(each.__module__) for each in (Trial, Component)]
    return digest(engine, [each.fingerprint for each in system.active()])


def probes(engine: Engine, trained: System, task: Task, train: Sequence[Pair]) -> list[Probe]:
    return _replayed(engine, trained, task, _spread(train))


def as_stored(run: Run, system: System) -> System:
    """Gives the system with the run's states, and the files that they name put into the cache."""
    for name in artifacts.named_in(encode_json(run.model.states)):
        artifacts.keep(run.checked(name))
    return system.with_states(run.model.states)


def current(run: Run, system: System, engine: Engine) -> System:
    """Gives the system with the run's states, or with new ones if the code has outgrown those."""
    stored = as_stored(run, system)
    if (now := behaviour(system)) == run.manifest.components:
        return stored
    step, item = f"replay {now}", digest(run.manifest.files)
    if not (states := engine.cache.get(step, [item]).get(item)) or not artifacts.all_kept(states):
        try:
            same = _behaves_as_stored(run, stored, engine)
            states = encode_json(None if same else _trained_again(run, system, engine))
        except RteError as error:
            raise RteError(
                f"The code or data behind {run.folder} has changed since it was trained, and its "
                f"model can be neither confirmed nor trained again. {error}"
            ) from error
        engine.cache.put({(step, item): states})
    if (renewed := msgspec.json.decode(states)) is None:
        return stored
    log.warning(
        f"The components of {run.folder} no longer give the results that it was trained on, so it "
        "is trained again from its own training pairs. The folder is unchanged."
    )
    return system.with_states(renewed)


def _behaves_as_stored(run: Run, system: System, engine: Engine) -> bool:
    if any(each.is_unfitted() for each in system.active()):
        return False
    if not run.model.states:
        return not system.needs_labels()
    expected = run.model.probes or _probes_of_format_1(run)
    names = {name for probe in expected for name in probe.features}
    if not expected or not all(map(system.provides, names)):
        return False
    stored = {(pair.split, pair.id): pair for pair in run.pairs}
    pairs = [stored[probe.split, probe.id].as_pair() for probe in expected]
    try:
        found = _replayed(engine, system, run.manifest.labels, pairs)
    except (LookupError, TypeError, ValueError, AttributeError):  # a state of an earlier shape
        return False
    error = max(each.rounding_error for each in system.active())
    close = partial(isclose, rel_tol=Component.rounding_error, abs_tol=error)
    # A model in 16 or 8 bits tips some counts and thresholds, so only its decisions are compared.
    rounded = error > Component.rounding_error and expected[0].score is not None
    moved = sum(
        not (then.score is None or close(then.score, now.score or 0.0))
        or not (
            rounded or all(close(then.features.get(n, 0), now.features.get(n, 0)) for n in names)
        )
        for then, now in zip(expected, found, strict=True)
    )
    return moved <= (_TIPPED * len(pairs) if rounded else 0)


def _probes_of_format_1(run: Run) -> list[Probe]:
    """Makes probes from the stored pairs of a run of format 1.

    Scores under cross-validation are left out, since they are those of the folds' models.
    """
    scored = run.reached("evaluate") and not run.manifest.cv
    scores = {("test", each.id): each.score for each in run.predictions} if scored else {}
    pairs = _spread(run.pairs)
    return [Probe(p.id, p.features, scores.get((p.split, p.id)), p.split) for p in pairs]


def _trained_again(run: Run, system: System, engine: Engine) -> dict[str, Any]:
    train, test = (
        [p.as_pair() for p in run.pairs if p.split == each] for each in ("train", "test")
    )
    if len({pair.label for pair in train} - {None}) < 2:
        raise RteError("It holds no labelled training pairs. Train a new run.")
    trial = Trial(system, train, (), run.manifest.labels, run.manifest.seed, withheld=test)
    return trained_system(engine, trial).states()


def _replayed(engine: Engine, system: System, task: Task, pairs: Sequence[Pair]) -> list[Probe]:
    outputs, decisions = apply(engine, system, pairs, task)
    found = zip(pairs, outputs.rows(), decisions, strict=True)
    return [Probe(pair.id, row, decision.score) for pair, row, decision in found]


def _spread(items: Sequence[T]) -> list[T]:
    count = min(PROBES, len(items))
    return [items[at * len(items) // count] for at in range(count)]
