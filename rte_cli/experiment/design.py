"""The columns of a table: which corpora its systems are trained and tested on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from rte_cli.core.errors import RteError, suggest
from rte_cli.core.labels import Task
from rte_cli.corpus.catalogue import catalogue
from rte_cli.corpus.loading import files_by_name
from rte_cli.corpus.selection import split_name
from rte_cli.corpus.splits import role_of
from rte_cli.evaluation.graded import Grading
from rte_cli.experiment.headings import corpus_headings
from rte_cli.resources.folders import corpora_folder, from_here

# By custom, for a corpus with no training split, such as RTE4.
_USUAL_TRAINING = {Task.TWO_WAY: "rte3/dev", Task.THREE_WAY: "rte5/dev"}


@dataclass(frozen=True)
class Setting:
    """One column."""

    title: str
    train: tuple[str, ...]  # none: the config's own
    test: str | None  # none under cross-validation
    size: int | None = None  # of the training sample
    borrowed: bool = False  # the training set only stands in, so a system may do without it
    given: str = ""  # the name by which the user gave the corpus that is scored

    @property
    def scored(self) -> tuple[str, ...]:
        return (self.test,) if self.test else self.train

    @property
    def scored_name(self) -> str:
        return " + ".join(map(from_here, self.scored))

    @property
    def column(self) -> str:
        return f"{self.title}, {self.size} pairs" if self.size else self.title


@dataclass(frozen=True)
class Design:
    """The options of `rte table` that shape it."""

    on: Sequence[str] = ()
    train: Sequence[str] = ()
    test: Sequence[str] = ()
    transfer: bool = False
    seeds: int | None = None
    sizes: Sequence[int] = ()
    cv: int | None = None
    by: Sequence[str] = ()
    grading: Grading = field(default_factory=Grading)
    names: Mapping[str, str] = field(default_factory=dict)  # the user's headings for some corpora

    def __post_init__(self) -> None:
        if not (self.on or self.test or (self.cv and self.train)):
            raise RteError("Name the corpora, with --on rte3 or with --train and --test.")
        if self.cv and (self.test or self.transfer or self.sizes):
            raise RteError(
                "--cv touches no test set, so it takes no --test, --transfer or --sizes."
            )
        titles = list(self._titles.values())
        if twice := [title for title in titles if titles.count(title) > 1]:
            raise RteError(f"Two corpora are called '{twice[0]}'. Give one another NAME=.")

    def settings(self, task: Task) -> list[Setting]:
        if self.cv:
            sets = {(name,): (_to_fold(name),) for name in self.on}
            both = [*sets.items(), *[(tuple(self.train),) * 2] * bool(self.train)]
            return [
                Setting(
                    " + ".join(self._titles[each] for each in names),
                    train,
                    None,
                    given=" + ".join(names),
                )
                for names, train in both
            ]
        splits = {name: splits_of(name) for name in self.on}
        tests: dict[str, tuple[str | None, str]] = splits | {
            name: (None, name) for name in self.test
        }
        if self.transfer:
            trains = {name: train for name, (train, _) in splits.items() if train}
            trains |= {name: name for name in self.train}
            if not trains:
                raise RteError(
                    "--transfer needs training sets. Give --train, or --on a corpus with one."
                )
            settings = [
                Setting(
                    f"{self._titles[source]} → {self._titles[target]}", (train,), test, given=target
                )
                for source, train in trains.items()
                for target, (_, test) in tests.items()
            ]
        else:
            if self.train and all(train for train, _ in tests.values()):
                raise RteError(
                    "--on trains on each corpus's own split, so --train would be unused. Use "
                    "--test, or add --transfer."
                )
            settings = [
                self._setting(name, train, test, task) for name, (train, test) in tests.items()
            ]
        sizes = [*sorted(set(self.sizes)), None]
        return [replace(each, size=size) for each in settings for size in sizes]

    @cached_property
    def _titles(self) -> dict[str, str]:
        shown = [*self.on, *self.test, *(self.train if self.cv or self.transfer else ())]
        own = {name: self.names[name] for name in shown if name in self.names}
        return corpus_headings(name for name in shown if name not in own) | own

    def _setting(self, name: str, train: str | None, test: str, task: Task) -> Setting:
        if train or self.train or name in self.test or task not in _USUAL_TRAINING:
            return Setting(
                self._titles[name], (train,) if train else tuple(self.train), test, given=name
            )
        return Setting(
            self._titles[name], (_USUAL_TRAINING[task],), test, borrowed=True, given=name
        )


def families() -> set[str]:
    return {name.partition("/")[0] for name in (*catalogue(), *files_by_name(corpora_folder()))}


def splits_of(name: str) -> tuple[str | None, str]:
    """Gives the training split, if there is one, and the test split of a corpus or a folder."""
    splits = _splits(name)
    if len(splits) == 1:
        return None, next(iter(splits.values()))
    if not (test := _split_for("test", splits, name)):
        raise RteError(
            f"--on {name}: none of its splits ({', '.join(splits)}) is a test set. Name those to "
            "use with --train and --test."
        )
    return _split_for("train", splits, name) or _split_for("dev", splits, name), test


def _to_fold(name: str) -> str:
    """Gives the split to cross-validate on, which is never one for testing."""
    splits = _splits(name)
    if not (train := _split_for("train", splits, name) or _split_for("dev", splits, name)):
        raise RteError(
            f"--cv touches no test set, and none of the splits of {name} ({', '.join(splits)}) is "
            "for training or development. Name the pairs to cross-validate on with --train."
        )
    return train


def _split_for(role: str, splits: dict[str, str], name: str) -> str | None:
    fitting = [role] if role in splits else [each for each in splits if role_of(each) == role]
    if len(fitting) > 1:
        raise RteError(
            f"--on {name}: each of {', '.join(fitting)} may be its {role} split. Name those to use "
            "with --train and --test."
        )
    return splits[fitting[0]] if fitting else None


def _splits(name: str) -> dict[str, str]:
    """Gives the name by which to load each split of a corpus or of a folder."""
    family, selection = split_name(name)
    folder = Path(family).expanduser().resolve()
    known = {each: each for each in (*catalogue(), *files_by_name(corpora_folder()))}
    if family.lower() in families() - {family}:
        family = family.lower()
    if family not in families() and folder.is_dir():
        files = files_by_name(folder.parent).items()
        known, family = {each: str(paths[0]) for each, paths in files}, folder.name
    splits = {
        each.partition("/")[2]: corpus + selection
        for each, corpus in known.items()
        if each.partition("/")[0] == family
    }
    if not splits:
        raise RteError(
            f"--on {name}: that is no corpus with splits. {suggest(family, families())} "
            "Name single files or splits with --train and --test."
        )
    return splits
