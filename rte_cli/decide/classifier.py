"""A scikit-learn classifier, tuned by cross-validation on the training set.

A run holds no pickle, so that loading it executes nothing and it outlives an upgrade of
scikit-learn. A linear model is stored as its coefficients. Any other is stored as its training
features and chosen parameters, and is fitted from them once on each machine, into the cache.
"""

import pickle
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import product
from typing import Any, Literal, Self

import msgspec
import numpy as np
from pydantic import Field, field_validator

from rte_cli.core.code import code_digest
from rte_cli.core.decision import Decision, Summary, in_two_steps
from rte_cli.core.description import Direction
from rte_cli.core.errors import Unsuitable
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Label, Task
from rte_cli.core.options import Misnamed
from rte_cli.core.progress import Advance, track
from rte_cli.decide.base import Decider, Examples, Row
from rte_cli.decide.estimators import ESTIMATORS, Cells
from rte_cli.decide.fitting import Learner, one_thread
from rte_cli.decide.folds import INNER_FOLDS, folds, most_folds, stratified_sample
from rte_cli.decide.grounds import answering
from rte_cli.decide.linear import Floats, Linear
from rte_cli.resources.cache import Cache
from rte_cli.resources.folders import cache_folder

_LEAST_OF_A_KIND = 20  # training pairs
_SHOWN = 40  # weights in a summary
_QUICK = 2_000  # pairs: work on no more than these is not worth a progress bar
_BATCH = 2_000  # pairs that are classified at once


class Classifier(Decider):
    """A classifier over any features. Its score is the probability of entailment."""

    name = "classifier"

    model: str = Field(default="logistic", description=f"One of {', '.join(ESTIMATORS)}.")
    features: tuple[str, ...] = Field(
        default=("*",), min_length=1, description="The features to use; `*` matches anything."
    )
    rarest: int = Field(
        default=1, ge=1, description="Leave out a feature that fewer training pairs have than this."
    )
    parameters: dict[str, Any] = Field(
        default={}, description="The estimator's parameters: a value, or a list of values to try."
    )
    by: str | None = Field(
        default=None,
        description="Features that mark kinds of pair, such as `task.*`. Each kind with at least "
        f"{_LEAST_OF_A_KIND} training pairs gets corrections to the weights that all share.",
    )
    folds: int = Field(default=INNER_FOLDS, ge=2, description="Folds for tuning.")
    tuning_pairs: int = Field(
        default=5_500,
        ge=10,
        description="A model that is not linear is tuned on a stratified sample of at most this "
        "many pairs, and then fitted on all.",
    )
    scaling: Literal["standard", "range"] = Field(
        default="standard",
        description="To unit variance, or into [-1, 1], which does not blow up rare features. "
        "A sparse matrix always gets `range`.",
    )
    directed: bool = Field(
        default=True,
        description="Keep each weight to the direction that its feature declares. This holds for "
        "`logistic` and `svm_linear` with no parameter but `C`.",
    )

    contradicted: Decider | None = Field(
        default=None,
        description="With three labels, the classifier then only says whether a pair is entailed, "
        "and this decider says yes to contradiction among the rest. Contradictions are rare and "
        "look like entailments, so one model of all three labels seldom answers with them.",
    )

    @field_validator("model")
    @classmethod
    def _known_model(cls, model: str) -> str:
        if model not in ESTIMATORS:
            raise Misnamed("model", model, ESTIMATORS)
        return model

    @field_validator("parameters")
    @classmethod
    def _known_parameters(cls, parameters: dict[str, Any], info: Any) -> dict[str, Any]:
        if parameters and "model" in info.data:
            estimator = ESTIMATORS[info.data["model"]]
            valid = estimator.grid | estimator.fixed
            if parameters.keys() - valid:  # only then is scikit-learn imported, which is slow
                valid = estimator.make({}, 0).get_params()
            for name, value in parameters.items():
                if name not in valid:
                    raise Misnamed("parameter", name, valid, key=name)
                if value == []:
                    raise ValueError(f"{name} has no value to try")
        return parameters

    def features_read(self) -> tuple[str, ...]:
        return self.features

    def features_weighed(self) -> Sequence[str]:
        return self.state["names"] + self.state["kinds"] if self.state else ()

    def check_size(self, pairs: int) -> None:
        if (most := ESTIMATORS[self.model].most_pairs) and pairs > most:
            raise Unsuitable(
                f"The model '{self.model}' would be very slow on {pairs:,} training pairs, and its "
                f"limit is {most:,}. Train it on a sample, with --set data.sample={most}, or "
                "choose a model that scales, such as logistic or gradient_boosting."
            )

    def trained(self, examples: Examples) -> Self:
        if not (self.contradicted and examples.task is Task.THREE_WAY):
            return super().trained(examples)
        entailed = [label.entails for label in examples.labels]
        rest = examples.subset(i for i, yes in enumerate(entailed) if not yes or all(entailed))
        second = self.contradicted.train(rest.asking(Label.CONTRADICTION))
        first = self.learn(examples.asking(Label.ENTAILMENT))
        return self.replace(state=first, contradicted=second)

    def learn(self, examples: Examples) -> Any:
        seen = Counter(name for row in examples.rows for name in row)
        marks = {name for name in seen if self.by and fnmatchcase(name, self.by)}
        names = sorted(
            name
            for name in seen.keys() - marks
            if seen[name] >= self.rarest and any(fnmatchcase(name, each) for each in self.features)
        )
        kinds = sorted(name for name in marks if seen[name] >= _LEAST_OF_A_KIND and names)
        ESTIMATORS[self.model].check_table(len(examples.rows), len(names), len(kinds))
        learner = self._learner(examples, names, kinds)
        parameters = self._tune(learner, examples)
        state = {"names": names, "kinds": kinds, "parameters": parameters}
        if not learner.estimator.linear:
            return state | {name: getattr(learner, name) for name in Learner.DATA}
        return state | {"linear": msgspec.to_builtins(learner.fit(parameters))}

    def judge(self, rows: Sequence[Row], task: Task) -> list[Decision]:
        if self.contradicted and task is Task.THREE_WAY:
            second = self.contradicted.decide(rows, Task.TWO_WAY)
            return list(map(_three_way, self._classify(rows), second))
        return self._classify(rows)

    def _classify(self, rows: Sequence[Row]) -> list[Decision]:
        decisions: list[Decision] = []
        with _progress("Classifying {:,} pairs", len(rows), len(rows)) as advance:
            for start in range(0, len(rows), _BATCH):
                decisions += self._classify_batch(rows[start : start + _BATCH])
                advance(len(decisions) - start)
        return decisions

    def _classify_batch(self, rows: Sequence[Row]) -> list[Decision]:
        names, model = self.features_weighed(), self._model
        estimator, kinds = ESTIMATORS[self.model], len(self.state["kinds"])
        matrix = estimator.matrix(_cells(rows, names), len(names), kinds)
        if isinstance(model, Linear):
            labels, grounds = model.labels, model.grounds(matrix, names)
            probabilities = _softmax(model.margins(matrix), estimator.sharpness, len(labels) == 2)
        else:
            labels, grounds = list(map(Label, model.classes_)), [()] * len(rows)
            with one_thread():
                if hasattr(model, "predict_proba"):
                    probabilities = model.predict_proba(matrix)
                else:
                    probabilities = _softmax(
                        model.decision_function(matrix), estimator.sharpness, len(labels) == 2
                    )
        scores = probabilities[:, [label.entails for label in labels]].sum(axis=1)
        return [
            Decision(
                labels[row.argmax()],
                float(score),
                float(row.max()),
                f"{self.model} gives "
                + ", ".join(f"{label} {p:.2f}" for label, p in zip(labels, row, strict=True)),
                grounds=why,
                probabilities=dict(zip(labels, row.tolist(), strict=True)),
            )
            for row, score, why in zip(probabilities, scores, grounds, strict=True)
        ]

    def title(self) -> str:
        return "a classifier"

    def score_meaning(self) -> str:
        return "the classifier's probability of entailment, from 0 to 1"

    def summary(self) -> Summary:
        names, model = self.state["names"], self._model
        chosen = ", ".join(f"{key}={value}" for key, value in self.state["parameters"].items())
        description = f"{self.model} over {len(names)} features" + (chosen and f" ({chosen})")
        if kinds := self.state["kinds"]:
            description += f", with corrections for {', '.join(kinds)}"
        if isinstance(model, Linear):
            weights, kind = (
                model.toward_entailment(),
                "weight toward entailment, on scaled features",
            )
        elif hasattr(model[-1], "feature_importances_"):
            weights, kind = model[-1].feature_importances_, "importance"
        else:
            return Summary(description)
        weights = weights[: len(names)]  # those that all kinds share
        order = np.argsort(-np.abs(weights), kind="stable")[:_SHOWN]
        shown = {names[i]: round(float(weights[i]), 6) for i in order}
        return Summary(description, weights=shown, weight_kind=kind)

    def _learner(self, examples: Examples, names: list[str], kinds: list[str]) -> Learner:
        rows, labels = _cells(examples.rows, names + kinds), list(examples.labels)
        estimator, directions = ESTIMATORS[self.model], self._directions(examples, names)
        data = (names, kinds, rows, labels, examples.seed, self.scaling)
        return Learner(estimator, *data, directions)

    def _directions(self, examples: Examples, names: list[str]) -> list[Direction | None]:
        """Gives one for each feature, or none at all where the model cannot keep to them."""
        is_plain = ESTIMATORS[self.model].linear and self.parameters.keys() <= {"C"}
        if not (self.directed and is_plain):
            return []
        declared = examples.directions.items()
        return [next((d for each, d in declared if fnmatchcase(n, each)), None) for n in names]

    def _tune(self, learner: Learner, examples: Examples) -> dict[str, Any]:
        given = {k: v if isinstance(v, list) else [v] for k, v in self.parameters.items()}
        grid = learner.estimator.grid | given
        candidates = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
        if len(examples.rows) > self.tuning_pairs and not learner.estimator.linear:
            sample = stratified_sample(examples.labels, self.tuning_pairs, examples.seed)
            examples = examples.subset(sample)
            learner = self._learner(examples, learner.names, learner.kinds)
        count = min(self.folds, most_folds(examples.labels, examples.texts))
        if count < 2 or len(candidates) == 1:
            return candidates[-1]
        fits = count * len(candidates)
        with _progress(f"Tuning {self.model} on {{:,}} pairs", len(examples.rows), fits) as advance:
            splits = folds(examples.labels, examples.texts, count, examples.seed)
            return learner.best(candidates, splits, advance)

    @cached_property
    def _model(self) -> Any:
        """Gives the fitted model: a `Linear`, or a scikit-learn pipeline."""
        if "linear" in self.state:
            return msgspec.convert(self.state["linear"], Linear)
        cache, key = Cache(cache_folder()), (code_digest(__name__), digest(self.model, self.state))
        if not (stored := cache.get(key[0], key[1:]).get(key[1])):
            data = {name: self.state[name] for name in Learner.DATA}
            learner = Learner(ESTIMATORS[self.model], **data)
            with _progress(f"Fitting {self.model} on {{:,}} pairs", len(learner.rows)):
                stored = pickle.dumps(learner.fit(self.state["parameters"]))
            cache.put({key: stored})
        return pickle.loads(stored)


def _progress(what: str, pairs: int, steps: int | None = None) -> AbstractContextManager[Advance]:
    """Shows progress if the pairs are many. `what` has a place for their number."""
    return track(what.format(pairs), steps) if pairs > _QUICK else nullcontext(lambda amount: None)


def _three_way(first: Decision, second: Decision) -> Decision:
    shares = in_two_steps(Label.ENTAILMENT, first.score, second, Label.CONTRADICTION, Label.UNKNOWN)
    if first.label.entails:
        return msgspec.structs.replace(first, probabilities=shares)
    label = Label.CONTRADICTION if second.label.entails else Label.UNKNOWN
    rest = f"{label} {second.confidence:.2f}"
    reason = f"{first.reason}; and if it is not entailed, {rest}"
    grounds = first.grounds + answering(second.grounds, Label.CONTRADICTION, Label.UNKNOWN)
    confidence = first.confidence * second.confidence
    return Decision(label, first.score, confidence, reason, grounds=grounds, probabilities=shares)


def _cells(rows: Sequence[Row], names: Sequence[str]) -> Cells:
    columns = {name: column for column, name in enumerate(names)}
    return [[(columns[n], x) for n, x in row.items() if x and n in columns] for row in rows]


def _softmax(margins: Floats, sharpness: float, two_labels: bool) -> Floats:
    """Turns margins into probabilities. A lone margin speaks for the second of two labels."""
    margins = margins.reshape(len(margins), -1)
    if margins.shape[1] == 1 and two_labels:
        margins = np.c_[np.zeros_like(margins), sharpness * margins]
    odds = np.exp(margins - margins.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
