"""A table of studies: each system in each setting."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from rte_cli.config.schema import Config, Settings, build_config, build_settings
from rte_cli.config.yaml_file import CHECKPOINT, RawConfig, is_named_config
from rte_cli.core.decision import Prediction
from rte_cli.core.errors import RteError, Unavailable, Unsuitable
from rte_cli.core.fingerprint import digest
from rte_cli.core.labels import Task
from rte_cli.core.pair import Pair
from rte_cli.core.progress import track
from rte_cli.engine.scheduler import Engine
from rte_cli.evaluation.answer_key import AnswerKey, collapsed
from rte_cli.evaluation.breakdowns import check_columns, present
from rte_cli.experiment.data import CorpusReader
from rte_cli.experiment.design import Design, Setting
from rte_cli.experiment.folder import write_run
from rte_cli.experiment.headings import row_headings
from rte_cli.experiment.study import Study, open_study
from rte_cli.runs.answers import answers_of, remarks_of
from rte_cli.runs.format import Run

_ROW = re.compile(rf"(?:(?!{CHECKPOINT})(?P<name>[^=@]+)=)?(?P<path>[^@]+)(?:@(?P<corpus>.+))?")


class SystemRow(NamedTuple):
    """`[NAME=]PATH[@CORPUS]`, and what the table calls it."""

    name: str | None
    path: str
    corpus: str | None
    heading: str


@dataclass(frozen=True)
class Cell:
    """It has a study for each seed, or someone else's answers, or else a note on why not."""

    system: str
    setting: Setting
    task: Task
    studies: Sequence[Study] = ()
    folders: Sequence[Path] = ()  # of the studies, once they have run
    answers: Sequence[Prediction] = ()
    pairs: Sequence[Pair] = ()  # that are scored
    remarks: Mapping[str, Any] = field(default_factory=dict)  # on the answers, if from a folder
    models: Sequence[str] = ()  # that gave the answers, if from a folder
    label_map: Mapping[str, str] = field(default_factory=dict)  # for the raters' votes
    note: str = ""


def parse_rows(systems: Sequence[str]) -> list[SystemRow]:
    if not (parsed := [_parse_row(each) for each in systems]):
        raise RteError("Name at least one system.")
    headings = row_headings(path for name, path, _ in parsed if not name)
    return [SystemRow(name, path, corpus, name or headings[path]) for name, path, corpus in parsed]


def plan_cells(
    rows: Sequence[SystemRow],
    design: Design,
    read: Callable[[str], RawConfig],
    changes: Mapping[str, Any],
    columns: Mapping[str, str],
) -> list[Cell]:
    """Gives the table's cells, row by row. All bad input is found here, before any work.

    `changes` are the user's settings, and `columns` those of the run files that the user has named.
    """
    configs = _configs({r.path: read(r.path) for r in rows if _is_config(r.path, r.corpus)})
    chosen = [config.settings for config in configs.values()] or [_for_run_files(changes)]
    task = chosen[0].labels if len({each.labels for each in chosen}) == 1 else Task.TWO_WAY
    settings, reader, reading = design.settings(task), CorpusReader(), chosen[0].data
    given: dict[tuple[str, Setting], Cell] = {}
    faults: dict[str, None] = {}
    for (_, path, corpus, name), setting in product(rows, settings):
        is_config = _is_config(path, corpus)
        if not is_config and not _is_meant(path, corpus, setting, settings):
            continue
        if (name, setting) in given:
            raise RteError(f"Two rows are called '{name}'. Name one, as in NAME={path}.")
        cell = Cell(name, setting, task, label_map=reading.label_map)
        try:
            if is_config:
                studies = list(_studies(configs[path], cell, design, reader))
                cell = replace(cell, studies=studies, pairs=studies[0].experiment.scored)
            else:
                key = AnswerKey.of(
                    [reader.load(each, reading, any_size=True) for each in setting.scored]
                )
                design.grading.check(key.pairs)
                answers = answers_of(
                    Path(path), key, reading.label_map, reading.columns | {**columns}
                )
                answers = _in_task(answers, task, f"{path} or of {key.name}")
                cell = replace(cell, answers=answers, pairs=key.pairs)
                if (folder := Path(path)).is_dir():
                    models = Run(folder).manifest.models
                    cell = replace(cell, remarks=remarks_of(folder), models=models)
        except (Unavailable, Unsuitable) as error:
            cell = replace(cell, note=str(error))
        except RteError as error:
            faults[str(error)] = None
        given[name, setting] = cell
    if faults:
        raise RteError("\n".join(faults))
    if meta := [pair.meta for cell in given.values() for pair in cell.pairs]:
        check_columns(design.by, meta)
    needless = {cell.setting for cell in given.values() if _repeats_the_whole(cell)}
    return [
        given.get((name, setting), Cell(name, setting, task, note="no answers were given."))
        for name, setting in product(dict.fromkeys(row.heading for row in rows), settings)
        if setting not in needless
    ]


def run_cells(
    cells: Sequence[Cell], folder: Path, engine: Engine, write_reports: Callable[..., None]
) -> list[Cell]:
    """Runs the cells, and stores each when it is done.

    One that fails gets a note, and the rest go on.
    """
    done = []
    for cell in cells:
        paths = [folder / study.default_folder() for study in cell.studies]
        try:
            with track(f"{cell.system} on {cell.setting.title}") if paths else nullcontext():
                for study, path in zip(cell.studies, paths, strict=True):
                    way_up = "/".join(".." for _ in study.default_folder().parts)
                    write_run(
                        study,
                        path,
                        _is_damaged(path),
                        lambda: nullcontext(engine),
                        partial(write_reports, table_page=f"{way_up}/report.html"),
                    )
            done.append(replace(cell, folders=paths))
        except RteError as error:
            done.append(replace(cell, note=str(error)))
    if all(cell.note for cell in done):
        notes = "\n".join(dict.fromkeys(cell.note for cell in done))
        raise RteError(f"No cell of the table can be filled.\n{notes}")
    return done


def default_folder(cells: Sequence[Cell]) -> Path:
    runs = [(c.system, c.setting, [str(s.default_folder()) for s in c.studies]) for c in cells]
    return Path("runs", f"table-{digest(runs)[:8]}")


def _configs(raws: dict[str, RawConfig]) -> dict[str, Config]:
    """Builds the rows' configs.

    A `--set` for a component that only some of them have is allowed.
    """
    slips = (
        tuple(sorted(set.intersection(*(set(raw.introduced) for raw in raws.values()))))
        if raws
        else ()
    )
    configs = {}
    for path, raw in raws.items():
        try:
            configs[path] = build_config(replace(raw, introduced=slips))
        except RteError as error:
            raise type(error)(f"In the row {path}: {error}") from error
    return configs


def _studies(config: Config, cell: Cell, design: Design, reader: CorpusReader) -> Iterator[Study]:
    setting, raw = cell.setting, config.raw
    untrained = not (config.system.needs_training() or config.settings.data.train)
    needless = (setting.borrowed and untrained) or not (design.cv or config.system.learns_at_all())
    if setting.train and not needless:
        raw = raw.set("data.train", list(setting.train), "--train")
    scored = [
        reader.load(name, config.settings.data, config.system.reads_documents())
        for name in setting.scored
    ]
    by = present(design.by, [pair.meta for corpus in scored for pair in corpus.pairs])
    raw = raw.set("data.test", setting.test, "--test")
    changes = {"cv": design.cv, "labels": cell.task.value, "by": by}
    changes |= {key: column for key, column in design.grading._asdict().items() if column}
    changes |= {"ablate": None} | ({"data.sample": setting.size} if setting.size else {})
    for seed in range(config.settings.seed, config.settings.seed + (design.seeds or 1)):
        yield open_study(raw.overridden(changes | {"seed": seed}, "rte table"), "evaluate", reader)


def _for_run_files(changes: Mapping[str, Any]) -> Settings:
    """Gives the settings of a table with no config in it: its task, and how files are read."""
    for key in changes:
        if not re.fullmatch(r"labels|data\.(columns|label_map|encoding)(\..+)?", key):
            raise RteError(f"--set {key} changes a config, and no row is one.")
    return build_settings(RawConfig({"name": "table"}, {(): "rte table"}).overridden(changes))


def _in_task(answers: list[Prediction], task: Task, whose: str) -> list[Prediction]:
    labels = {label for each in answers for label in (each.gold, each.label) if label}
    if not all(map(task.collapse, labels)):
        raise Unsuitable(f"The labels of {whose} are too coarse for labels={task}.")
    return collapsed(answers, task)


def _is_damaged(folder: Path) -> bool:
    """Tells whether a cell's folder exists and holds no readable run.

    The folder is named after its experiment, so it can be nobody else's.
    """
    try:
        return not Run(folder).manifest
    except RteError:
        return folder.exists()


def _parse_row(written: str) -> tuple[str | None, str, str | None]:
    """Splits a row written as `[NAME=]PATH[@CORPUS]`, unless it is a path as it stands."""
    if Path(written).exists() or not (match := _ROW.fullmatch(written)):
        return None, written, None
    if match["path"].startswith(CHECKPOINT):  # what follows its @ is a revision
        return match["name"], written[match.start("path") :], None
    if match["corpus"] and _is_config(match["path"], match["corpus"]):
        raise RteError(f"{written}: only a run file takes @CORPUS, and {match['path']} is none.")
    return match["name"], match["path"], match["corpus"]


def _is_config(name: str, corpus: str | None) -> bool:
    """Tells whether a row is a config. A shipped config's name wins over a folder of that name.

    A run of that name is written `./classic` or `classic@rte3`.
    """
    path = Path(name)
    if is_named_config(name) and not corpus and not path.is_file():
        return True
    if path.is_dir():
        beside = (Path(f"{name}{suffix}").is_file() for suffix in (".yaml", ".yml"))
        return any(beside) and not (path / "manifest.json").exists()
    return not path.is_file() or path.suffix.lower() in (".yaml", ".yml")


def _is_meant(path: str, corpus: str | None, setting: Setting, settings: Sequence[Setting]) -> bool:
    """Tells whether a run file answers this column's corpus, which the user may have to name.

    Most corpora number their pairs from 1, so the file itself does not show it.
    """
    if corpus is None and len({each.scored for each in settings}) > 1:
        raise RteError(
            f"Say which corpus {path} answers, as in {path}@{setting.test or setting.title}."
        )
    names = [
        (each.title, each.title.rpartition(" → ")[2], each.test, each.given)
        for each in (setting, *settings)
    ]
    if corpus and not any(corpus in each for each in names):
        raise RteError(f"{path}@{corpus}: the table has no such column.")
    return setting.size is None and (corpus is None or corpus in names[0])


def _repeats_the_whole(cell: Cell) -> bool:
    """Tells whether a cell's sample is its whole training set, which has a cell of its own."""
    corpora = [corpus for study in cell.studies[:1] for corpus in study.experiment.train_corpora]
    size = cell.setting.size
    return bool(size and corpora) and (size or 0) >= sum(len(each.pairs) for each in corpora)
