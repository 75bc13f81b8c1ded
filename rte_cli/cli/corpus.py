"""`rte corpus`: list, add, describe, audit, convert and perturb corpora."""

from pathlib import Path
from typing import Any

import click
import msgspec
from rich.table import Column, Table

from rte_cli.cli.corpus_options import reading_options
from rte_cli.cli.options import jobs_option, language_option, out_option, set_option, single_option
from rte_cli.cli.terminal import out, print_json, say
from rte_cli.core.escaping import printable
from rte_cli.corpus.adding import add_corpus
from rte_cli.corpus.catalogue import ListedCorpus, catalogue
from rte_cli.corpus.loading import files_by_name, load_corpus, stored_files
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.stats import corpus_stats
from rte_cli.corpus.writing import WRITERS, as_jsonl
from rte_cli.resources.folders import corpora_folder

_REPEATS_SHOWN = 10


@click.group()
def corpus() -> None:
    """List, add, describe, audit, convert and perturb corpora.

    A CORPUS is the path of a file, or a name such as rte3/dev. CORPUS@COLUMN=VALUE selects rows.
    """


@corpus.command("list")
def list_corpora() -> None:
    """Show the catalogue and your own corpora, with their terms."""
    table = _table("corpus", "pairs", "language", "status", "about", numbers=("pairs",))
    described = set()
    for name, entry in catalogue().items():
        about = "" if entry.title in described else f"{entry.title}. {entry.terms}"
        described.add(entry.title)
        table.add_row(name, str(entry.pairs), entry.language, _status(entry), about)
    for name, files in files_by_name(corpora_folder()).items():
        if name not in catalogue():
            table.add_row(printable(name), "", "", "here", printable(f"Your {files[0].name}."))
    out.print(table)
    say(f"\n`rte corpus add NAME FILE` puts a missing corpus in {corpora_folder()}.")


@corpus.command()
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace a corpus of that name.")
@reading_options
def add(name: str, file: Path, force: bool, reading: Reading) -> None:
    """Check FILE and store it under a NAME such as rte5/dev."""
    added = add_corpus(name, file, reading, force)
    say(f"Added {name}: {len(added.pairs)} pairs in {added.path}")


@corpus.command()
@click.argument("name", metavar="CORPUS")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@reading_options
def stats(name: str, as_json: bool, reading: Reading) -> None:
    """Count pairs, labels, tasks, lengths and repeats."""
    found = corpus_stats(load_corpus(name, reading))
    if as_json:
        print_json(msgspec.to_builtins(found))
        return
    summary = (
        f"{found.name}: {found.pairs} pairs, {found.distinct_texts} distinct texts, "
        f"language {found.language or 'not declared'}"
    )
    say(summary)
    labels = found.labels | ({"no label": found.unlabelled} if found.unlabelled else {})
    for field, counts in ({"label": labels} | found.fields).items():
        table = _table(field, "pairs", "share", numbers=("pairs", "share"))
        for value, count in counts.items():
            table.add_row(printable(value), str(count), f"{count / found.pairs:.1%}")
        out.print("", table)
    table = _table("size", "least", "median", "most", numbers=("least", "median", "most"))
    for unit, sizes in found.lengths.items():
        table.add_row(
            unit.replace("_", " in "), str(sizes.least), f"{sizes.median:g}", str(sizes.most)
        )
    out.print("", table)
    out.print(f"\nRepeated pairs: {found.repeated_pairs}{_ids(found.repeats)}")
    if found.conflicts:
        out.print(f"With conflicting labels: {len(found.conflicts)}{_ids(found.conflicts)}")


@corpus.command()
@click.argument("name", metavar="CORPUS")
@click.option(
    "--to", type=click.Choice(WRITERS, case_sensitive=False), default="jsonl", show_default=True
)
@reading_options
def convert(name: str, to: str, reading: Reading) -> None:
    """Print a corpus as JSON Lines or RTE XML."""
    click.echo(WRITERS[to](load_corpus(name, reading)), nl=False)


@corpus.command("perturb")
@click.argument("name", metavar="CORPUS")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Make only this. Repeatable.")
@click.option("--seed", default=0, show_default=True, help="Chooses the new names and numbers.")
@language_option
@reading_options
def perturb_corpus(
    name: str, kinds: tuple[str, ...], seed: int, language: str | None, reading: Reading
) -> None:
    """Print a behavioural test as JSON Lines: each pair, and changed copies of it.

    The kinds negation, role-swap, number-change and name-change must end an entailment. The kinds
    unrelated-sentence, typography and renaming must change nothing. Evaluate any system on the
    result to see how often it fails on each.
    """
    # These are slow to import, and the other commands need neither.
    from rte_cli.engine.scheduler import open_engine
    from rte_cli.perturb.corpus import perturb

    loaded = load_corpus(name, reading)
    with open_engine() as engine:
        perturbed = perturb(loaded, engine, kinds, language, seed)
    click.echo(as_jsonl(perturbed), nl=False)


@corpus.command()
@click.argument("names", metavar="CORPUS...", nargs=-1, required=True)
@single_option(
    "--system", metavar="CONFIG", help="Judge the labels with this. By default `surface`."
)
@out_option
@click.option(
    "--plugin", "plugins", multiple=True, metavar="FILE.py", help="Load the system's components."
)
@language_option
@set_option
@jobs_option
@reading_options
def audit(
    names: tuple[str, ...],
    system: str | None,
    settings: dict[str, Any],
    reading: Reading,
    **options: Any,
) -> None:
    """Find cues, copies, leaks and doubtful labels, and write a page and a hard subset.

    Give a data set's splits together, to find the leaks between them.
    """
    from rte_cli import api
    from rte_cli.audit.findings import DEFAULT_SYSTEM
    from rte_cli.cli.show import show_figures

    given = {
        f"data.{key}": value for key, value in reading.model_dump(exclude_defaults=True).items()
    }
    result = api.audit(names, system=system or DEFAULT_SYSTEM, settings=given | settings, **options)
    show_figures(result.headline(), result.cautions())
    say(f"Report: {result.folder / 'report.html'}")


def _status(entry: ListedCorpus) -> str:
    if stored_files(entry.name):
        return "here"
    if entry.download:
        return "here" if entry.download.present() else "to download"
    return "missing"


def _table(*headers: str, numbers: tuple[str, ...]) -> Table:
    columns = (
        Column(
            header,
            justify="right" if header in numbers else "left",
            no_wrap=header in (*numbers, "corpus", "language", "status"),
            overflow="fold",
        )
        for header in headers
    )
    return Table(*columns, box=None, pad_edge=False)


def _ids(groups: list[list[str]]) -> str:
    shown = ", ".join(" = ".join(ids) for ids in groups[:_REPEATS_SHOWN])
    more = "; --json gives all" if len(groups) > _REPEATS_SHOWN else ""
    return printable(f" (ids {shown}{more})") if groups else ""
