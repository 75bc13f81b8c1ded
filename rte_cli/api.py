"""The toolkit from Python: run an experiment, read its results, and label new pairs."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

import msgspec

from rte_cli.audit.findings import DEFAULT_SYSTEM, Plan
from rte_cli.audit.outcome import Audit
from rte_cli.audit.pool import Pool
from rte_cli.checking.outcome import Check
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import RawConfig, shipped_configs
from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError, Unavailable
from rte_cli.core.plugins import load_plugin
from rte_cli.core.progress import track
from rte_cli.corpus.frames import frame_file, is_frame
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.new_pairs import new_pairs
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.writing import as_frame
from rte_cli.engine.scheduler import Engine, open_engine
from rte_cli.evaluation.criteria import check_votes, chosen_criteria
from rte_cli.evaluation.graded import Grading
from rte_cli.evaluation.run_columns import RUN_FIELDS
from rte_cli.experiment.command import Command
from rte_cli.experiment.data import CorpusReader
from rte_cli.experiment.design import Design
from rte_cli.experiment.folder import stored_run, write_run
from rte_cli.experiment.headings import named
from rte_cli.experiment.on_demand import Judge, is_config
from rte_cli.experiment.study import open_study
from rte_cli.experiment.table import default_folder, parse_rows, plan_cells, run_cells
from rte_cli.experiment.tuning import candidates, choose, tuning_folder
from rte_cli.perturb import corpus as perturbing
from rte_cli.report.ablation import ablation_table
from rte_cli.report.files import write_reports
from rte_cli.report.matrix import Matrix
from rte_cli.report.overview import Overview
from rte_cli.report.tuning import TuningReport
from rte_cli.runs.atomic import check_free, exclusive, write_files
from rte_cli.runs.format import STAGES, Explanation, Run
from rte_cli.runs.predictor import Predictor
from rte_cli.runs.stored_config import operational_among, read_experiment
from rte_cli.search.checking import check_answer

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "Result",
    "RteError",
    "ablations",
    "audit",
    "check",
    "load",
    "load_plugin",
    "perturb",
    "run",
    "table",
    "tune",
]

log = logging.getLogger(__name__)

StrPath = str | Path
Data = Union[StrPath, "DataFrame"]
"""A corpus: its name or path, a DataFrame or a `datasets.Dataset`."""
Corpora = Union[Data, Sequence[Data], Mapping[str, Data]]  # noqa: UP007


@dataclass(frozen=True)
class Result(Run):
    """A run folder."""

    settings: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)
    _predictors: list[Predictor] = field(default_factory=list, compare=False, repr=False)

    def to_frame(self) -> "DataFrame":
        """Gives a row for each scored pair: its prediction, texts, further fields and features."""
        import pandas

        pairs = {pair.id: pair for pair in self.pairs if pair.split == self.scored_split}
        rows = []
        for prediction in self.predictions:
            pair = pairs[prediction.id]
            row = msgspec.to_builtins(prediction) | {
                "text": pair.text,
                "hypothesis": pair.hypothesis,
            }
            row |= {f"p_{label}": share for label, share in prediction.probabilities.items()}
            rows.append(row | {k: v for k, v in pair.meta.items() if k not in row} | pair.features)
        names = {name for pair in pairs.values() for name in pair.features}
        return pandas.DataFrame(rows).fillna(dict.fromkeys(names, 0.0))

    def ablation(self) -> "DataFrame":
        return ablation_table(self).to_frame()

    def predict(self, pairs: Iterable[tuple[str, str]]) -> list[Prediction]:
        """Labels each (text, hypothesis), or each row of a DataFrame. The ids count from 1.

        A text may also be a list of passages.
        """
        return [each.prediction for each in self._explain(pairs) if each.prediction]

    def explain(self, text: str, hypothesis: str) -> Explanation:
        return self._explain([(text, hypothesis)])[0]

    def export(self, folder: StrPath, metric: str | None = None) -> None:
        """Writes the run's fine-tuned model to a folder, as `rte export` does."""
        from rte_cli.runs.export import export_model

        with open_engine() as engine:
            export_model(self, Path(folder), engine, metric)

    def _explain(self, pairs: Iterable[tuple[str, str]]) -> list[Explanation]:
        with open_engine() as engine:
            # A user's own component may have been edited since the last call.
            if not self._predictors or self._has_plugins():
                self._predictors[:] = [self._predictor(engine)]
            (predictor,) = self._predictors
            checked = new_pairs(pairs, predictor.system.reads_documents())
            return predictor.explain(checked, engine, "The input")

    def _has_plugins(self) -> bool:
        return bool(self.manifest.plugins)

    def _predictor(self, engine: Engine) -> Predictor:
        return Predictor.stored(self, engine, self.settings)


@dataclass(frozen=True)
class _Untrained(Result):
    """A config that needs no training. It predicts and explains, and has no stored results."""

    name: str = ""

    def _has_plugins(self) -> bool:
        return True  # it may have, and building it anew costs little

    def _predictor(self, engine: Engine) -> Predictor:
        return Judge.named(self.name, self.settings or {}).predictor(engine)


def load(
    folder: StrPath,
    *,
    plugins: StrPath | Sequence[StrPath] = (),
    settings: Mapping[str, Any] | None = None,
) -> Result:
    """Opens a run folder, or a config that needs no training.

    `settings` change a config. For a run they can give operational options, such as the address
    of a language model.
    """
    _load_plugins(plugins)
    if is_config(name := _row(folder)):
        if Judge.named(name, settings or {}).system.needs_training():
            raise RteError(f"{name} needs training. Train it with api.run({name!r}, 'train').")
        return _Untrained(Path(folder), settings, name=name)
    result = Result(Path(folder), settings)
    _ = result.manifest
    return result


def check(
    system: StrPath,
    claims: StrPath,
    sources: StrPath | Sequence[StrPath],
    *,
    question: str = "",
    language: str | None = None,
    settings: Mapping[str, Any] | None = None,
    plugins: StrPath | Sequence[StrPath] = (),
) -> Check:
    """Checks each claim against the sources, as `rte check` does.

    In `claims` and `sources`, a `Path` is a file and a `str` is a text.
    """
    _load_plugins(plugins)
    judge = Judge.named(_row(system), settings or {}, language)
    listed = [sources] if isinstance(sources, str | Path) else list(sources)
    with open_engine() as engine:
        return check_answer(claims, listed, judge, engine, question)


def run(
    config: StrPath,
    stage: str = "evaluate",
    *,
    train: Data | Sequence[Data] = (),
    test: Data | None = None,
    language: str | None = None,
    cv: int | None = None,
    by: str | Sequence[str] = (),
    rank_within: str | None = None,
    correlate: str | None = None,
    settings: Mapping[str, Any] | None = None,
    plugins: StrPath | Sequence[StrPath] = (),
    out: StrPath | None = None,
    force: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Runs an experiment up to a stage, as `rte STAGE CONFIG` does.

    `settings` maps dotted keys to values, as `--set` does.
    """
    if stage not in STAGES:
        raise RteError(f"There is no stage '{stage}'. The stages are {', '.join(STAGES)}.")
    raw = _raw_config(config, settings, plugins, train, test, language, cv, by)
    for key, column in Grading(rank_within, correlate)._asdict().items():
        raw = raw.set(key, column, f"--{key.replace('_', '-')}") if column else raw
    if stage == "train" and _listed(train) and test is None and not _has_test_set(out):
        raw = raw.set("data.test", None, "--train")  # the config's goes with its own pairs
    reader = CorpusReader()
    study = open_study(raw, stage, reader, test_asked=test is not None)
    folder = Path(out) if out else study.default_folder()
    with exclusive(folder):
        stored = stored_run(study, folder, force)
        if stored and not force and not study.reaches(stored.manifest.stage):
            study = open_study(raw, stored.manifest.stage, reader)  # keep its later stages current
        if not write_run(
            study, folder, force, partial(open_engine, jobs, scheduler), write_reports
        ):
            log.info(f"{folder} is up to date.")
    return Result(folder, operational_among(settings or {}, study.experiment.config))


def table(
    systems: Sequence[StrPath] | Mapping[str, Data],
    *,
    on: str | Sequence[str] | Mapping[str, str] = (),
    train: Corpora = (),
    test: Corpora = (),
    transfer: bool = False,
    seeds: int | None = None,
    sizes: Sequence[int] = (),
    by: str | Sequence[str] = (),
    rank_within: str | None = None,
    correlate: str | None = None,
    measure: str | Sequence[str] = (),
    intervals: bool = False,
    mean: bool = False,
    columns: Mapping[str, str] | None = None,
    language: str | None = None,
    cv: int | None = None,
    settings: Mapping[str, Any] | None = None,
    plugins: StrPath | Sequence[StrPath] = (),
    out: StrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Matrix:
    """Scores several systems on several corpora, as `rte table` does.

    A mapping gives names to its systems or corpora, as `NAME=` does. `to_frame()` of the result has
    a row for each cell, and `comparisons()` one for each test.
    """
    for key, option in (("cv", "--cv"), ("data.train", "--train"), ("data.test", "--test")):
        if key in (settings or {}):
            raise RteError(f"--set {key}: a table's columns are its own. Use {option}.")
    grading, columns = Grading(rank_within, correlate), columns or {}
    criteria = chosen_criteria(_listed(measure), grading)
    given = [list(map(named, _with_names(each, _name))) for each in (on, train, test)]
    names = {corpus: name for each in given for name, corpus in each if name}
    on, train, test = ([corpus for _, corpus in each] for each in given)
    design = Design(on, train, test, transfer, seeds, sizes, cv, _listed(by), grading, names)
    of_corpora = {f"data.columns.{f}": n for f, n in columns.items() if f not in RUN_FIELDS}
    changes = {**(settings or {}), **of_corpora}
    rows = parse_rows(_with_names(systems, _row))
    read = partial(_raw_config, settings=changes, plugins=plugins, language=language)
    cells = plan_cells(rows, design, read, changes, columns)
    check_votes(criteria, (cell.pairs for cell in cells))
    folder = Path(out) if out else default_folder(cells)
    check_free(folder, Matrix.FILES)
    with open_engine(jobs, scheduler) as engine:
        cells = run_cells(cells, folder, engine, write_reports)
    options = {"measure": _listed(measure), "intervals": intervals, "mean": mean}
    options |= {"language": language, "column": [f"{f}={name}" for f, name in columns.items()]}
    command = Command(rows, design, settings or {}, _listed(plugins), options)
    matrix = Matrix(folder, cells, design, command, criteria, intervals, mean)
    write_files(folder, matrix.files())
    return matrix


def ablations(
    configs: StrPath | Sequence[StrPath], *, out: StrPath | None = None, **options: Any
) -> Overview:
    """Ablates several configs, as `rte ablations` does. It takes the options of `run`.

    `to_frame()` of the result has a row for each variant.
    """
    folder, runs, skipped = Path(out or "runs/ablations"), [], {}
    check_free(folder, Overview.FILES)
    for config in _listed(configs):
        try:
            with track(f"Ablating {config}"):
                runs.append(run(config, "ablate", **options))
        except Unavailable as error:
            skipped[config] = str(error)
    if not runs:
        raise Unavailable("\n".join(["No system can be ablated.", *skipped.values()]))
    overview = Overview(folder, runs, skipped)
    write_files(folder, overview.files())
    return overview


def tune(
    config: StrPath,
    *,
    grid: Mapping[str, Any] | None = None,
    train: Data | Sequence[Data] = (),
    language: str | None = None,
    cv: int | None = None,
    settings: Mapping[str, Any] | None = None,
    plugins: StrPath | Sequence[StrPath] = (),
    out: StrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> TuningReport:
    """Chooses among settings by cross-validation, as `rte tune` does.

    `to_frame()` of the result has a row for each candidate.
    """
    raw = _raw_config(config, settings, plugins, train, language=language, cv=cv)
    axes = {
        key: v if isinstance(v, list | tuple | dict) else [v] for key, v in (grid or {}).items()
    }
    prepared = candidates(raw.set("ablate", {"grid": axes}, "--grid") if grid else raw)
    folder = Path(out) if out else tuning_folder(prepared)
    check_free(folder, TuningReport.FILES)
    with open_engine(jobs, scheduler) as engine:
        report = TuningReport(folder, choose(prepared, engine))
    write_files(folder, report.files())
    return report


def audit(
    corpora: Corpora,
    *,
    system: StrPath = DEFAULT_SYSTEM,
    language: str | None = None,
    settings: Mapping[str, Any] | None = None,
    plugins: StrPath | Sequence[StrPath] = (),
    out: StrPath | None = None,
    jobs: int | None = None,
) -> Audit:
    """Finds the flaws of corpora, as `rte corpus audit` does.

    `to_frame("cues")` of the result gives one of its lists.
    """
    raw = _raw_config(system, settings, plugins, language=language)
    reading = build_config(raw).settings.data.reading
    given = map(named, _with_names(corpora, _name))
    pool = Pool.of([(name, load_corpus(corpus, reading)) for name, corpus in given])
    plan = Plan.of(pool, raw, labels_chosen="labels" in (settings or {}))
    folder = Path(out) if out else plan.default_folder()
    check_free(folder, Audit.FILES)
    with open_engine(jobs) as engine:
        findings, hard = plan.findings(engine)
    outcome = Audit(folder, findings, pool, hard)
    write_files(folder, outcome.files())
    return outcome


def perturb(
    corpus: Data, kinds: str | Sequence[str] = (), language: str | None = None, seed: int = 0
) -> "DataFrame":
    """Makes changed copies of a corpus's pairs, as `rte corpus perturb` does.

    The result can be given to `run` as a test set.
    """
    loaded = load_corpus(_name(corpus), Reading())
    with open_engine() as engine:
        return as_frame(perturbing.perturb(loaded, engine, _listed(kinds), language, seed))


def _raw_config(
    config: StrPath,
    settings: Mapping[str, Any] | None,
    plugins: StrPath | Sequence[StrPath],
    train: Data | Sequence[Data] = (),
    test: Data | None = None,
    language: str | None = None,
    cv: int | None = None,
    by: str | Sequence[str] = (),
) -> RawConfig:
    tested = None if test is None else _name(test)
    if tested and (cv or (settings or {}).get("cv")):
        raise RteError("--cv touches no test set. Give --cv or --test, not both.")
    _load_plugins(plugins)
    raw = read_experiment(config).overridden(settings or {})
    raw = raw.with_options(_listed(train), tested, language, cv, _listed(by))
    return raw.set("cv", None, "--test") if tested and raw.data.get("cv") else raw


def _load_plugins(files: StrPath | Sequence[StrPath]) -> None:
    for file in _listed(files):
        load_plugin(file)


def _with_names(given: Corpora, write: Callable[[Data], str]) -> list[str]:
    """Gives each as the command line has it, with `NAME=` before those of a mapping."""
    if isinstance(given, str | Path) or is_frame(given):
        return [write(given)]
    if not isinstance(given, Mapping):
        return list(map(write, given))
    if odd := [name for name in given if not re.fullmatch(r"[^=@]+", str(name))]:
        raise RteError(f"'{odd[0]}' cannot name a row or a column. Leave out any = and @.")
    return [f"{name}={write(each)}" for name, each in given.items()]


def _row(system: Data) -> str:
    """Gives a system's name as the command line would write it.

    A run folder that is named like a shipped config gets back the `./` that `Path` drops.
    """
    is_folder = isinstance(system, Path) and system.is_dir()
    return (
        f"./{system}" if is_folder and str(system).lower() in shipped_configs() else _name(system)
    )


def _listed(given: Data | Sequence[Data]) -> list[str]:
    return list(map(_name, [given] if isinstance(given, str | Path) or is_frame(given) else given))


def _name(given: Data) -> str:
    return frame_file(given) if is_frame(given) else str(given)


def _has_test_set(folder: StrPath | None) -> bool:
    with suppress(RteError):
        return folder is not None and any(c.split == "test" for c in load(folder).manifest.corpora)
    return False
