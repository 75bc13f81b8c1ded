"""A source's prior, after Kouylekov and Magnini (2006): the share of its rules that are correct.

A rule is correct in a pair where the system uses it and then decides rightly.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rte_cli.config.language import in_language
from rte_cli.core.component import Component
from rte_cli.engine.scheduler import Engine
from rte_cli.engine.training import Trial, align_trials, decide_trials
from rte_cli.experiment.data import Experiment
from rte_cli.knowledge.base import Knowledge
from rte_cli.metrics.lexical import LexicalMetric

C = TypeVar("C", bound=Component)


class Usage(NamedTuple):
    """A row of the paper's Table 2."""

    source: str
    pairs: int
    accuracy: float
    rules: int
    correct: int
    prior: float | None  # none where no rule was used


def estimate_priors(
    experiment: Experiment, sources: Sequence[Knowledge], engine: Engine
) -> list[Usage]:
    """Trains and judges on the training pairs: with no rules, with each source, and with all."""
    if not any(isinstance(each, LexicalMetric) for _, each in experiment.system.walk()):
        message = "it has no `lexical` metric to use the rules. Choose another with --config."
        raise experiment.config.raw.error((), message)
    experiment.check_trainable()
    rows = [("no rules", []), *((each.label, [each]) for each in sources)]
    if len(sources) > 1:
        rows.append(("all", list(sources)))
    priors = []
    for name, chosen in rows:
        system = in_language(_knowing(experiment.system, chosen), experiment.system.language)
        whole = replace(experiment.trial(), system=system)
        on_itself = [replace(whole, test=whole.train)]
        trials = whole.in_folds(experiment.folds) if experiment.cv else on_itself
        priors.append(_usage(name, {each.label for each in chosen}, trials, engine))
    return priors


def _knowing(component: C, sources: Sequence[Knowledge]) -> C:
    if isinstance(component, LexicalMetric):
        return component.replace(knowledge=tuple(sources))
    return component.map_children(lambda _, child: _knowing(child, sources))


def _usage(name: str, labels: set[str], trials: Sequence[Trial], engine: Engine) -> Usage:
    outcomes = []  # for each labelled pair: whether it is right, and how many rules it used
    aligned = align_trials(engine, trials)
    for each, verdicts in zip(aligned, decide_trials(engine, aligned), strict=True):
        for at, (pair, decision) in enumerate(
            zip(each.trial.test, verdicts.decisions, strict=True)
        ):
            used = {
                (link.text.spans, link.hypothesis.spans)
                for alignment in each.test.alignments(at).values()
                for link in alignment.links
                if link.text and link.hypothesis and link.source in labels
            }
            if pair.label:
                outcomes.append((decision.label == pair.label, len(used)))
    rules = sum(count for _, count in outcomes)
    correct = sum(count for right, count in outcomes if right)
    accuracy = sum(right for right, _ in outcomes) / len(outcomes)
    return Usage(name, len(outcomes), accuracy, rules, correct, correct / rules if rules else None)
