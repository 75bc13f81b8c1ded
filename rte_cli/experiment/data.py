"""An experiment: a config with its corpora read, its language settled and its folds drawn."""

import dataclasses
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec.structs import replace

from rte_cli.config.language import check_language, check_script, depends_on_language, in_language
from rte_cli.config.schema import Config, Data
from rte_cli.config.system import System
from rte_cli.core.errors import RteError, Unavailable, Unsuitable
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus, short_names
from rte_cli.corpus.loading import load_corpus
from rte_cli.decide.base import Decider
from rte_cli.decide.folds import Fold, fold_groups, folds, most_folds, stratified_sample
from rte_cli.engine.training import Trial
from rte_cli.evaluation.graded import Grading
from rte_cli.features.base import Feature

log = logging.getLogger(__name__)


class CorpusReader:
    """Reads each corpus once for an experiment and all its variants."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, str], Corpus] = {}

    def load(self, name: str, data: Data, any_size: bool = False) -> Corpus:
        reading = data.of_any_size(any_size)
        if (key := (name, repr(reading))) not in self._read:
            self._read[key] = load_corpus(name, reading)
        return self._read[key]


@dataclass(frozen=True)
class Experiment:
    config: Config
    system: System  # in its language
    train_corpora: list[Corpus]
    test_corpus: Corpus | None
    train: list[Pair]  # labels are collapsed to the task
    test: list[Pair]
    other_language: int = 0  # pairs that seem not to be in the system's language
    unfit: str = ""  # why its training set was left out, if it was given one that does not fit

    @property
    def task(self) -> Task:
        return self.config.settings.labels

    @property
    def cv(self) -> int | None:
        return self.config.settings.cv

    @property
    def grading(self) -> Grading:
        return Grading(self.config.settings.rank_within, self.config.settings.correlate)

    @property
    def corpora(self) -> list[Corpus]:
        return [*self.train_corpora, *filter(None, [self.test_corpus])]

    @property
    def scored(self) -> list[Pair]:
        return self.train if self.cv else self.test

    @property
    def overrules_language(self) -> bool:
        """Tells whether `data.language` is needed to read the corpora in the system's language."""
        declared = {corpus.language for corpus in self.corpora} - {None, self.system.language}
        return bool(declared or (self.other_language and self.config.settings.data.language))

    @cached_property
    def folds(self) -> list[Fold]:
        assert self.cv
        labels = [str(pair.label) for pair in self.train]
        groups = fold_groups(self.train, self.cv)
        if self.cv > (most := most_folds(labels, groups)):
            raise RteError(
                f"--cv {self.cv} is too many folds for {self._training_name()}, which allows "
                f"{most}: pairs that share a text stay in one fold."
            )
        return folds(labels, groups, self.cv, self.config.settings.seed)

    def trial(self, keep: bool = False) -> Trial:
        return Trial(self.system, self.train, self.test, self.task, self.config.settings.seed, keep)

    def fold_trials(self) -> list[Trial]:
        return self.trial().in_folds(self.folds)

    def check_trainable(self) -> None:
        decision, raw = self.system.decision, self.config.raw
        if decision is None:
            raise raw.error((), "it has no `decision`, so it can go no further than `rte align`.")
        if not self.train and not self.system.needs_labels() and not self.cv:
            return
        if not self.train:
            raise raw.error(("data",), "there is no training set. Give one with --train.")
        for corpus in self.train_corpora:
            if corpus.mixed_splits:
                raise RteError(f"Training would use held-out rows. {_splits_of(corpus, 'train')}")
        counts = Counter(pair.label for pair in self.train if pair.label)
        if len(counts) < 2:
            found = f"only one class, {next(iter(counts))}" if counts else "no gold labels"
            raise RteError(
                f"The training set {self._training_name()} has {found}. Train on pairs of at "
                "least two classes."
            )
        for train, _ in self.folds if self.cv else ():
            if len({self.train[i].label for i in train} - {None}) < 2:
                raise RteError(
                    f"A fold of {self._training_name()} leaves only one class to train on. Add "
                    "pairs of the rare class with other texts."
                )

    def check_components(self) -> None:
        """Lets the deciders and features refuse the pairs before any work is done."""
        for each in self.system.active():
            if isinstance(each, Decider):
                each.check_size(len(self.train))
            elif isinstance(each, Feature):
                for pair in self.train + self.test:
                    try:
                        each.of_meta(pair.meta)
                    except RteError as error:
                        raise type(error)(f"Pair {pair.id}: {error}") from error

    def _training_name(self) -> str:
        return " + ".join(corpus.name for corpus in self.train_corpora)


def prepare(config: Config, reader: CorpusReader, with_test: bool = True) -> Experiment:
    """Gives the experiment, untrained if the system works so and no training set is given or fits.

    A shipped config's training set goes with its own test set, and is not given for the user's.
    """
    data, raw, system = config.settings.data, config.raw, config.system
    tested = with_test and data.test and not config.settings.cv
    if not (tested and data.train and system.decision) or system.needs_training():
        return _prepare(config, data.train, reader, with_test)
    if raw.is_shipped(("data", "train")) and not raw.is_shipped(("data", "test")):
        return _prepare(config, (), reader)
    try:
        return _prepare(config, data.train, reader)
    except (Unavailable, Unsuitable) as error:
        untrained = _prepare(config, (), reader)  # this raises if the test set is at fault
        return dataclasses.replace(untrained, unfit=str(error))


def _prepare(
    config: Config, names: Sequence[str], reader: CorpusReader, with_test: bool = True
) -> Experiment:
    settings, data = config.settings, config.settings.data
    load = partial(reader.load, data=data, any_size=config.system.reads_documents())
    train = list(map(load, names))
    if len({corpus.fingerprint for corpus in train}) < len(train):
        raise config.raw.error(("data", "train"), "a corpus is given twice. Keep one.")
    test = load(data.test) if data.test and with_test and not settings.cv else None
    corpora = [*train, *filter(None, [test])]
    language = data.language or _declared_language(corpora, config.system) or settings.language
    system = in_language(config.system, language)
    strays = sum(_strays(system, corpus, insisted=bool(data.language)) for corpus in corpora)
    if test and test.mixed_splits:
        log.warning(f"Every row is tested. {_splits_of(test, 'test')}")
    training = [
        replace(pair, id=f"{name}:{pair.id}") if len(train) > 1 else pair
        for corpus, name in zip(train, short_names(train), strict=True)
        for pair in collapse(corpus, settings.labels, "--train")
    ]
    if data.sample:
        kept = stratified_sample([pair.label for pair in training], data.sample, settings.seed)
        training = [training[at] for at in kept]
    testing = collapse(test, settings.labels, "--test") if test else []
    return Experiment(config, system, train, test, training, testing, strays)


def collapse(corpus: Corpus, task: Task, option: str) -> list[Pair]:
    """Gives the pairs with their labels in the task's terms. `option` names another corpus."""
    pairs = []
    for pair in corpus.pairs:
        label = pair.label and task.collapse(pair.label)
        if pair.label and not label:
            raise Unsuitable(
                f"{corpus.name}, pair {pair.id}: the label '{pair.label}' is too coarse for "
                f"labels={task}. Use --set labels=2, or give {option} a corpus with finer labels."
            )
        pairs.append(replace(pair, label=label))
    return pairs


def _splits_of(corpus: Corpus, wanted: str) -> str:
    column = str(corpus.mixed_splits)
    values = sorted({pair.meta[column] for pair in corpus.pairs if column in pair.meta})
    chosen = [value for value in values if wanted in value.lower()] or values[:1]
    return (
        f"The column '{column}' of {corpus.name} has the splits {', '.join(values)[:200]}. Select "
        f"one or several, as in {corpus.name}@{column}={','.join(chosen)}"
    )


def _strays(system: System, corpus: Corpus, insisted: bool) -> int:
    """Counts the pairs that seem to be in another language than the system's.

    A corpus that declares the system's language is believed, if its script fits.
    """
    if corpus.language == system.language:
        check_script(system, corpus.name, corpus.pairs)
        return 0
    return check_language(system, corpus.name, corpus.pairs, insisted)


def _declared_language(corpora: Sequence[Corpus], system: System) -> str | None:
    """Gives the language that the corpora declare.

    They may differ only if no parser or lexicon reads them, and then the last one counts.
    """
    declared = {corpus.language: corpus.name for corpus in corpora if corpus.language}
    if len(declared) > 1 and depends_on_language(system):
        each = " and ".join(f"{name} is '{language}'" for language, name in declared.items())
        raise Unsuitable(
            f"The corpora differ in language: {each}. Give --train and --test in one language, "
            "or choose one for both with --language."
        )
    return next(reversed(declared), None)
