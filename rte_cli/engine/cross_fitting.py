"""Honest features for the training pairs, where a step has been fitted on their labels.

Such a step looks better on the pairs that it learned from than on new ones, and a decider that
saw those outputs would trust it too much. So each training pair gets the outputs of a copy that
was fitted on the other folds.
"""

from collections.abc import Sequence

from rte_cli.config.system import System
from rte_cli.decide.folds import inner_folds
from rte_cli.engine.outputs import Outputs
from rte_cli.engine.scheduler import Engine, Fitting


def cross_fitted(
    engine: Engine, requests: Sequence[Fitting], in_sample: Sequence[Outputs]
) -> list[Outputs]:
    """Gives each request's outputs for its training pairs, with out-of-fold results put in."""
    inner = [
        (at, held, fitting)
        for at, (request, outputs) in enumerate(zip(requests, in_sample, strict=True))
        for held, fitting in _inner_fits(request, outputs.system)
    ]
    systems = engine.fit([fitting for *_, fitting in inner])
    held_out = [[requests[at].train[i] for i in held] for at, held, _ in inner]
    crossed = [
        Outputs(e.system, e.pairs, {a: list(r) for a, r in e.results.items()}) for e in in_sample
    ]
    parts = engine.analyse(list(zip(systems, held_out, strict=True)))
    for (at, held, _), part in zip(inner, parts, strict=True):
        for address, results in part.results.items():
            for position, result in zip(held, results, strict=True):
                crossed[at].results[address][position] = result
    return crossed


def _inner_fits(request: Fitting, fitted: System) -> list[tuple[list[int], Fitting]]:
    """Lists the inner folds. In each, the steps that read labels are fitted anew."""
    system, pairs = fitted, request.train
    for address, step in request.system.steps().items():
        if any(each.reads_labels() for _, each in step.walk()):
            system = system.with_step(address, step)
    if system is fitted or not system.decision_learns():
        return []
    return [
        (
            held,
            Fitting(
                system,
                [pairs[i] for i in train],
                [*request.test, *(pairs[i] for i in held)],
                request.seed,
            ),
        )
        for train, held in inner_folds(pairs, request.seed)
    ]
