"""`rte rules`."""

import logging
from collections.abc import Iterable, Sequence
from math import copysign
from typing import Any, TextIO

import click

from rte_cli.cli.options import jobs_option, language_option, set_option, together
from rte_cli.cli.show import show_tables
from rte_cli.cli.terminal import print_json
from rte_cli.config.schema import Config, build_config
from rte_cli.config.yaml_file import read_config
from rte_cli.core.errors import RteError
from rte_cli.engine.scheduler import open_engine
from rte_cli.experiment.data import CorpusReader, prepare
from rte_cli.knowledge.base import Knowledge
from rte_cli.report import columns
from rte_cli.report.table import Table
from rte_cli.rules import repository
from rte_cli.rules.priors import estimate_priors

log = logging.getLogger(__name__)

_OPTIONS = together(
    click.option(
        "--source",
        "names",
        multiple=True,
        metavar="NAME",
        help="A knowledge source or a rule file. Repeatable. By default those of the config.",
    ),
    click.option(
        "--config",
        default="tree-edit",
        show_default=True,
        help="The system that uses the rules, and sets its sources' options.",
    ),
    language_option,
    set_option,
)
_TRAIN = click.option(
    "--train", multiple=True, metavar="CORPUS", help="Estimate priors on this. Repeatable."
)
_JSON = click.option("--json", "as_json", is_flag=True, help="Print one object a row.")


@click.group()
def rules() -> None:
    """Look up, export and weigh lexical entailment rules."""


@rules.command()
@click.argument("word")
@click.option(
    "--pos",
    type=click.Choice(repository.PARTS_OF_SPEECH, case_sensitive=False),
    help="Take the word as this part of speech.",
)
@_JSON
@_OPTIONS
def lookup(word: str, pos: str | None, as_json: bool, names: Sequence[str], **options: Any) -> None:
    """Show what WORD, a lemma or a phrase, entails and contradicts."""
    parts = [pos] if pos else repository.PARTS_OF_SPEECH
    sources = _listable(_sources(_config(**options), names), names)
    rows = [e._asdict() for source in sources for e in repository.rules_for(source, word, parts)]
    shown = [columns.name(key.title(), key) for key in ("left", "relation", "right", "source")]
    if rows:
        _show(Table("Rules", [*shown, columns.number("Score", "score")], rows), as_json)
    else:
        asked = ", ".join(source.label for source in sources)
        log.info(f"There is no rule for '{word}' in {asked}. Words are filed by their lemmas.")


@rules.command()
@_TRAIN
@click.option(
    "--cv", type=click.IntRange(min=2), metavar="K", help="Judge held-out pairs, in K folds."
)
@_JSON
@_OPTIONS
@jobs_option
def priors(as_json: bool, names: Sequence[str], jobs: int | None, **options: Any) -> None:
    """Estimate how often each source's rules are correct on the training set."""
    config = _config(**options)
    experiment = prepare(config, CorpusReader(), with_test=False)
    with open_engine(jobs) as engine:
        sources = _sources(config, names, experiment.system.language)
        rows = [each._asdict() for each in estimate_priors(experiment, sources, engine)]
    shown = [
        columns.name("Source", "source"),
        columns.number("Acc. %", "accuracy", columns.percent),
        columns.number("Rules", "rules"),
        columns.number("Correct", "correct"),
        columns.number("Prior", "prior", "{:.2f}".format),
    ]
    title = f"{config.settings.name} on {' + '.join(config.settings.data.train)}"
    judged = f"held out in {experiment.cv} folds" if experiment.cv else "that it was trained on"
    note = (
        f"Each row judges the {rows[0]['pairs']} pairs {judged}. A rule counts at each use, and "
        "is correct where the pair is decided rightly."
    )
    _show(Table(title, shown, rows, note), as_json)


@rules.command()
@click.option("--corpus", help="Only the rules from its texts' words to their hypotheses' words.")
@click.option("--priors", "weighed", is_flag=True, help="Score each rule by its source's prior.")
@_TRAIN
@click.option(
    "--out",
    type=click.File("w", encoding="utf-8"),
    default="-",
    metavar="FILE",
    help="By default standard output.",
)
@_OPTIONS
def export(
    corpus: str | None, weighed: bool, out: TextIO, names: Sequence[str], **options: Any
) -> None:
    """Write the sources' rules as TSV, which the knowledge source `rules` reads."""
    if options["train"] and not weighed:
        raise click.UsageError("--train is what --priors is estimated on. Give both, or neither.")
    config = _config(**options)
    entries: Iterable[repository.RuleRow]
    with open_engine() as engine:
        if corpus:
            reading = build_config(config.raw.set("data.train", corpus, "--corpus"))
            on = prepare(reading, CorpusReader(), with_test=False)
            sources = _sources(config, names, on.system.language)
            entries = repository.corpus_rules(sources, on.train, on.system, engine)
        else:
            sources = _listable(_sources(config, names), names)
            entries = (entry for source in sources for entry in repository.all_rules(source))
        if weighed:
            usage = estimate_priors(
                prepare(config, CorpusReader(), with_test=False), sources, engine
            )
            known = {each.source: round(each.prior, 3) for each in usage if each.prior is not None}
            for label in (source.label for source in sources if source.label not in known):
                log.warning(f"No rule of {label} was used in training, so it keeps its own scores.")
            entries = (
                each._replace(score=copysign(known.get(each.source, each.score), each.score))
                for each in entries
            )
        table = repository.as_tsv(entries)
    out.write(table)  # opens the file, which may be one of the sources


def _config(
    config: str,
    settings: dict[str, Any],
    language: str | None,
    train: Sequence[str] = (),
    cv: int | None = None,
) -> Config:
    raw = read_config(config).overridden(settings)
    return build_config(raw.with_options(train, language=language, cv=cv))


def _sources(config: Config, names: Sequence[str], language: str = "") -> list[Knowledge]:
    language = language or config.settings.data.language or config.settings.language
    named = [repository.named_source(name, config) for name in dict.fromkeys(names)]
    sources = [each.in_language(language) for each in named or repository.sources_in(config.system)]
    if not sources:
        raise RteError(f"{config.settings.name} has no knowledge source. Name one with --source.")
    for source in sources:
        if not source.supports(language):
            raise RteError(
                f"The source '{source.label}' has no rules for '{language}'. Choose another with "
                "--source, or another language with --language."
            )
        for resource in source.own_resources():
            resource.check()
    return sources


def _listable(sources: list[Knowledge], names: Sequence[str]) -> list[Knowledge]:
    """Gives the sources that can list their rules.

    Any other is refused if it was asked for by name, and is otherwise left out with a warning.
    """
    listable = list(filter(repository.can_list, sources))
    if others := ", ".join(each.label for each in sources if each not in listable):
        message = (
            f"{others} can only judge two given words. `rte rules export --corpus CORPUS` gives "
            "such rules for the words of a corpus."
        )
        if names or not listable:
            raise RteError(message)
        log.warning(message)
    return listable


def _show(table: Table, as_json: bool) -> None:
    if as_json:
        for row in table.rows:
            print_json(row)
    else:
        show_tables([table])
