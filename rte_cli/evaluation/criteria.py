"""The measures by which a table can rank systems, each with an interval and a paired test."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError, suggest
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.votes import vote_columns
from rte_cli.decide.folds import fold_groups
from rte_cli.evaluation import jackknife
from rte_cli.evaluation.behaviour import originals
from rte_cli.evaluation.breakdowns import cell
from rte_cli.evaluation.calibration import calibration
from rte_cli.evaluation.contrast import contrast
from rte_cli.evaluation.disagreement import Shares, divergences
from rte_cli.evaluation.graded import Grading, roc_auc
from rte_cli.evaluation.measures import accuracy, by_label, matthews_correlation
from rte_cli.evaluation.ranking import average_precision, confidence_weighted_score
from rte_cli.evaluation.shared_texts import FEWEST_TEXTS, Texts, shared_texts
from rte_cli.evaluation.statistics import Interval


@dataclass(frozen=True)
class Scored:
    """A system's answers, with all that a measure may set them against."""

    predictions: Sequence[Prediction]
    pairs: Sequence[Pair]
    votes: Sequence[Shares]
    task: Task
    grading: Grading

    @cached_property
    def scored(self) -> list[Prediction]:
        return [each for each in self.predictions if each.gold]

    @cached_property
    def outcomes(self) -> list[bool]:
        return [each.label == each.gold for each in self.scored]

    @cached_property
    def texts(self) -> Texts:
        return shared_texts(self.pairs)

    def part(self, kept: Sequence[bool]) -> "Scored":
        lists = {key: getattr(self, key) for key in ("predictions", "pairs", "votes")}
        parts: dict[str, Any] = {key: list(compress(each, kept)) for key, each in lists.items()}
        return replace(self, **parts)


@dataclass(frozen=True)
class Criterion:
    key: str  # as in metrics.json
    title: str
    of: Callable[[Scored], float | None]
    percent: bool = True  # else it is written as a coefficient
    sign: int = 1  # -1 where lower is better
    least: float = 0.0
    option: str = ""  # the field of `Grading` that it needs


def _by_label(key: str, title: str) -> Criterion:
    return Criterion(key, title, lambda sample: by_label(sample.scored, sample.task)[key])


def _graded(key: str, title: str, option: str) -> Criterion:
    def of(sample: Scored) -> Any:
        alone = Grading(**{option: getattr(sample.grading, option)})
        (section,) = alone.measures(sample.predictions, sample.pairs).values()
        return section[key]

    ranks = option == "rank_within"
    return Criterion(key, title, of, ranks, least=0 if ranks else -1, option=option)


ACCURACY = Criterion("accuracy", "Accuracy", lambda s: accuracy(s.outcomes)["accuracy"])
CRITERIA = {
    each.key: each
    for each in (
        ACCURACY,
        _by_label("balanced_accuracy", "Balanced accuracy"),
        _by_label("macro_f1", "Macro-F1"),
        Criterion("roc_auc", "ROC-AUC", lambda s: roc_auc(s.scored)),
        Criterion("average_precision", "Average precision", lambda s: average_precision(s.scored)),
        Criterion(
            "confidence_weighted_score",
            "Confidence-weighted score",
            lambda s: confidence_weighted_score(s.scored),
        ),
        Criterion(
            "matthews_correlation",
            "Matthews correlation",
            lambda s: matthews_correlation(s.scored),
            percent=False,
            least=-1,
        ),
        Criterion(
            "brier_score",
            "Brier score",
            lambda s: calibration(s.scored)["brier_score"],
            percent=False,
            sign=-1,
        ),
        Criterion(
            "jensen_shannon_divergence",
            "Jensen-Shannon divergence",
            lambda s: divergences(s.predictions, s.votes, s.task)["jensen_shannon_divergence"],
            percent=False,
            sign=-1,
        ),
        _graded("map", "MAP", "rank_within"),
        _graded("mrr", "MRR", "rank_within"),
        _graded("spearman", "Spearman correlation", "correlate"),
        _graded("kendall", "Kendall correlation", "correlate"),
    )
}


def chosen_criteria(names: Sequence[str], grading: Grading) -> list[Criterion]:
    """Gives those named; by default those that `grading` asks for, or else accuracy."""
    keys = [name.lower().replace("-", "_").rpartition(".")[2] for name in names]
    for name, key in zip(names, keys, strict=True):
        if key not in CRITERIA:
            raise RteError(f"--measure {name}: there is no such measure. {suggest(key, CRITERIA)}")
        if (option := CRITERIA[key].option) and not getattr(grading, option):
            raise RteError(f"--measure {name} needs --{option.replace('_', '-')} COLUMN.")
    asked = [each for each in CRITERIA.values() if each.option and getattr(grading, each.option)]
    return [CRITERIA[key] for key in dict.fromkeys(keys)] or asked or [ACCURACY]


def check_votes(criteria: Sequence[Criterion], corpora: Iterable[Sequence[Pair]]) -> None:
    """Raises before any work if a measure needs votes, and none of the corpora has any."""
    if CRITERIA["jensen_shannon_divergence"] in criteria and not any(map(vote_columns, corpora)):
        raise RteError(
            "--measure jensen_shannon_divergence needs the raters' votes, as in a column `votes`."
        )


@dataclass(frozen=True)
class Estimate:
    """One system's figure. Accuracy has exact methods, and every other measure the jackknife."""

    criterion: Criterion
    sample: Scored

    @cached_property
    def value(self) -> float | None:
        return self.criterion.of(self.sample)

    def interval(self) -> Interval | None:
        if self.criterion is ACCURACY:
            ends = accuracy(self.sample.outcomes, self.sample.texts)["interval"]
            return ends and (ends[0], ends[1])
        if self.value is None or not self._left_out:
            return None
        low, high = jackknife.interval(self.value, self._left_out)
        return max(low, self.criterion.least), min(high, 1.0)

    def against(self, other: "Estimate") -> tuple[float, float]:
        """Gives its difference from another system on the same pairs, and the p-value of that."""
        if self.criterion is ACCURACY:
            tested = contrast(self.sample.outcomes, other.sample.outcomes, self.sample.texts)
            return tested["delta"], tested["p_value"]
        delta = (self.value or 0.0) - (other.value or 0.0)
        if not (self._left_out and other._left_out):
            return delta, 1.0
        return delta, jackknife.paired_test(delta, self._left_out, other._left_out)

    @cached_property
    def _left_out(self) -> list[float]:
        """Holds its value without each block, or nothing if one of those is undefined."""
        dealt = jackknife.blocks(self._units())
        parts = (self.sample.part([at != out for at in dealt]) for out in range(max(dealt) + 1))
        values = list(map(self.criterion.of, parts))
        defined = [value for value in values if value is not None]
        return defined if len(defined) == len(values) > 1 else []

    def _units(self) -> list[str]:
        """Gives equal names to pairs that are no independent evidence, as in cross-validation."""
        pairs = self.sample.pairs
        if self.criterion.option == "rank_within":
            return [cell(pair.meta, str(self.sample.grading.rank_within)) for pair in pairs]
        sources = originals(pairs)
        kin = [pairs[sources.get(at, at)] for at in range(len(pairs))]
        groups = fold_groups(kin, jackknife.BLOCKS)
        return groups if len(set(groups)) >= FEWEST_TEXTS else [pair.id for pair in pairs]
