"""Training systems on some pairs and deciding others."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from rte_cli.config.system import System
from rte_cli.core.code import code_digest
from rte_cli.core.decision import Decision, Summary
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Label, Task
from rte_cli.core.pair import Pair
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.folds import INNER_FOLDS, Fold, fold_groups, in_order, inner_folds
from rte_cli.engine.batch import encode_json, verify
from rte_cli.engine.chunks import characters
from rte_cli.engine.cross_fitting import cross_fitted
from rte_cli.engine.ensemble import as_results
from rte_cli.engine.outputs import Outputs
from rte_cli.engine.scheduler import Engine, Fitting
from rte_cli.engine.workers import Work


@dataclass(frozen=True)
class Trial:
    system: System
    train: Sequence[Pair]
    test: Sequence[Pair]
    task: Task
    seed: int
    keep: bool = False  # whether the trained decider is wanted too
    withheld: Sequence[Pair] = ()  # not decided, but like `test` never learned from

    def in_folds(self, folds: Sequence[Fold]) -> list["Trial"]:
        """Gives a trial for each fold of the training pairs. The test pairs are withheld."""
        unseen = [*self.test, *self.withheld]
        parts = ([[self.train[at] for at in part] for part in fold] for fold in folds)
        return [
            Trial(self.system, train, held, self.task, self.seed, withheld=unseen)
            for train, held in parts
        ]

    def analyses_training(self) -> bool:
        """Tells whether the training pairs' features are stored, or learned from."""
        return self.keep or bool(self.system.members) or self.system.decision_learns()


class Decided(msgspec.Struct):
    decisions: list[Decision]
    states: dict[str, Any]
    summary: Summary


@dataclass(frozen=True)
class Aligned:
    """A trial whose steps are fitted and have run."""

    trial: Trial
    system: System
    train: Outputs
    test: Outputs

    def trained(self, decided: Decided) -> System:
        assert self.system.decision
        return self.system.replace(decision=self.system.decision.with_states(decided.states))


def align_trials(engine: Engine, trials: Sequence[Trial]) -> list[Aligned]:
    requests = [Fitting(t.system, t.train, [*t.test, *t.withheld], t.seed) for t in trials]
    systems = engine.fit(requests)
    trials = [t if t.analyses_training() else dataclasses.replace(t, train=()) for t in trials]
    outputs = engine.analyse(
        [(s, pairs) for t, s in zip(trials, systems, strict=True) for pairs in (t.train, t.test)]
    )
    train = cross_fitted(engine, requests, outputs[::2])
    aligned = [Aligned(*each) for each in zip(trials, systems, train, outputs[1::2], strict=True)]
    return [_with_members(engine, each) if each.system.members else each for each in aligned]


def _with_members(engine: Engine, aligned: Aligned) -> Aligned:
    """Trains an ensemble's members, and adds their decisions to the outputs.

    A training pair gets each member's decision from a copy that was trained without it.
    """
    trial, trained = aligned.trial, {}
    everything = list(range(len(trial.train)))
    splits = inner_folds(trial.train, trial.seed) or [(everything, everything)]
    for name, member in trial.system.members.items():
        own = dataclasses.replace(trial, system=member, keep=True)
        whole, *folds = align_trials(engine, [own, *own.in_folds(splits)])
        decided, *by_fold = decide_trials(engine, [whole, *folds])
        held_out = in_order(splits, [each.decisions for each in by_fold])
        aligned.train.results["members", name] = as_results(held_out)
        aligned.test.results["members", name] = as_results(decided.decisions)
        trained[name] = whole.trained(decided)
    return Aligned(trial, aligned.system.replace(members=trained), aligned.train, aligned.test)


def decisions_of(engine: Engine, trials: Sequence[Trial]) -> list[list[Decision]]:
    """Trains the system of each trial, and gives its decisions on the test pairs."""
    return [each.decisions for each in decide_trials(engine, align_trials(engine, trials))]


def trained_system(engine: Engine, trial: Trial) -> System:
    """Gives the trial's system with all that it learns from the training pairs."""
    (aligned,) = align_trials(engine, [dataclasses.replace(trial, keep=True)])
    return aligned.trained(*decide_trials(engine, [aligned]))


def apply(
    engine: Engine, trained: System, pairs: Sequence[Pair], task: Task
) -> tuple[Outputs, list[Decision]]:
    """Gives a trained system's outputs and decisions for some pairs."""
    assert trained.decision
    (outputs,) = engine.analyse([(trained, pairs)])
    for name, member in trained.members.items():
        outputs.results["members", name] = as_results(apply(engine, member, pairs, task)[1])
    return outputs, _decisions(trained.decision, outputs.evidence(), task)


def decide_trials(engine: Engine, trials: Sequence[Aligned]) -> list[Decided]:
    groups: dict[int, list[str]] = {}
    keys, jobs = [], []
    for each in trials:
        trial, decision = each.trial, each.system.decision
        assert decision
        if id(trial.train) not in groups:
            groups[id(trial.train)] = list(map(digest, fold_groups(trial.train, INNER_FOLDS)))
        job = _Job(each, groups[id(trial.train)], decision.fingerprint)
        gold = [pair.label for pair in trial.train]
        step = digest(code_digest(__name__), decision.fingerprint, trial.task, trial.seed)
        inputs = (each.train.results.values(), each.test.results.values())
        meta = (each.train.meta_rows(), each.test.meta_rows())
        pairs = [trial.train, trial.test] if each.system.groups_read() else []
        shape = (list(each.train.results), each.system.ignored, meta, pairs, trial.keep)
        directions = each.system.directions()
        keys.append((step, digest(*map(list, inputs), shape, directions, gold, job.texts)))
        jobs.append(job)
    sizes = [characters([*each.trial.train, *each.trial.test]) for each in trials]
    deciders = [each.system.decision for each in trials if each.system.decision]
    threaded = any(part.threaded for decider in deciders for _, part in decider.walk())
    threaded |= any(part.unstored for each in trials for _, part in each.system.walk())
    results = engine.memoised("Training", keys, Work(_decide, jobs, sizes, threaded))
    return [msgspec.json.decode(result, type=Decided) for result in results]


def _decisions(decision: Decider, rows: Sequence[Row], task: Task) -> list[Decision]:
    """Gives the decisions, rounded so that a run's files are the same on every platform."""
    return [
        replace(
            each,
            score=round(each.score, 6) + 0.0,
            confidence=round(each.confidence, 6),
            probabilities=_rounded(each, task),
        )
        for each in decision.decide(rows, task)
    ]


def _rounded(decision: Decision, task: Task) -> dict[Label, float]:
    """Gives a probability for each of the task's labels, rounded so that they still add up to 1."""
    if not decision.probabilities:
        return {}
    shares = {label: round(decision.probabilities.get(label, 0.0), 6) for label in task.labels}
    rival = max((each for each in shares if each != decision.label), key=shares.__getitem__)
    shares[rival] = max(0.0, round(shares[rival] + 1 - sum(shares.values()), 6))
    return shares


@dataclass(frozen=True)
class _Job:
    aligned: Aligned
    texts: list[str]
    fingerprint: str  # of the decider


def _decide(job: _Job) -> bytes:
    trial, decision = job.aligned.trial, job.aligned.system.decision
    assert decision
    verify(decision, job.fingerprint)
    rows = job.aligned.train.evidence()
    both = zip(rows, trial.train, job.texts, strict=True)
    if labelled := [(row, pair.label, text) for row, pair, text in both if pair.label]:
        features, labels, texts = zip(*labelled, strict=True)
        directions = job.aligned.system.directions()
        examples = Examples(features, labels, texts, trial.task, trial.seed, directions)
        decision = decision.with_states(
            msgspec.json.decode(encode_json(decision.train(examples).states()))
        )
    decisions = _decisions(decision, job.aligned.test.evidence(), trial.task)
    if not trial.keep:
        return encode_json(Decided(decisions, {}, Summary()))
    summary = decision.summary()
    if len(given := {each.label for each in decisions}) < 2:
        given |= {each.label for each in _decisions(decision, rows, trial.task)}
    if labelled and len(given) == 1:
        summary = replace(summary, only_label=given.pop())
    return encode_json(Decided(decisions, decision.states(), summary))
