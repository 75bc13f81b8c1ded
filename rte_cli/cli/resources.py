"""`rte resources`: the models and data that runs fetch, and the folders in use."""

import re
from collections.abc import Iterable
from pathlib import Path

import click
from rich.filesize import decimal
from rich.table import Table

from rte_cli.cli.terminal import out, say
from rte_cli.config.schema import build_config
from rte_cli.config.yaml_file import is_named_config, read_config, shipped_configs
from rte_cli.core import registry
from rte_cli.core.component import resources_of
from rte_cli.core.errors import RteError, suggest
from rte_cli.core.escaping import printable
from rte_cli.corpus.loading import at_hand, load_corpus
from rte_cli.knowledge.verbnet_index import VerbNetIndex
from rte_cli.knowledge.wordnet.graph import LANGUAGES
from rte_cli.metrics.neural.contextual import Contextual
from rte_cli.metrics.neural.inference import Inference
from rte_cli.resources import folders
from rte_cli.resources.download import Download, stored_folders
from rte_cli.resources.index import Index
from rte_cli.resources.nltk_data import PACKAGES, NltkData
from rte_cli.resources.spacy_models import MODELS, SpacyModel
from rte_cli.resources.vector_rows import VectorRows

_FOLDERS = {
    "RTE_HOME": folders.home_folder,
    "RTE_CACHE": folders.cache_folder,
    "RTE_CORPORA": folders.corpora_folder,
    "RTE_LEXICONS": folders.lexicons_folder,
}


@click.group(invoke_without_command=True)
@click.pass_context
def resources(context: click.Context) -> None:
    """Show and fetch models and data. A run fetches what it lacks by itself."""
    if context.invoked_subcommand:
        return
    known, english = _known(), _english()
    table = Table("resource", "state", "size", box=None, pad_edge=False)
    table.columns[2].justify = "right"
    listed, absent, outdated = set(), [], outdated_indexes()
    for name, download in known.items():
        if download.present():
            listed.add(download.folder)
            table.add_row(name, "here", _size(download.folder))
        elif download in english:
            table.add_row(name, "to fetch", "")
        else:
            absent.append(name)
    for folder in stored_folders():
        name = folder.relative_to(folders.home_folder()).as_posix()
        if folder not in listed and name not in known:
            table.add_row(
                printable(name), "outdated" if folder in outdated else "here", _size(folder)
            )
    out.print(table)
    if absent:
        out.print(f"\nAlso to be had: {', '.join(absent)}.")
    out.print()
    for variable, locate in _FOLDERS.items():
        note = "" if locate().is_dir() else " (not there yet)"
        say(f"{variable:<14}{locate()}{note}")


@resources.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def fetch(names: tuple[str, ...]) -> None:
    """Fetch what NAME needs: a config, or a resource as `rte resources` shows it.

    With no NAME, what the English configs without a neural model need.
    """
    for download in [each for name in names for each in _named(name)] or _english():
        folder = download.path()
        say(f"{download}: {_size(folder)} in {folder}")


def _named(name: str) -> list[Download]:
    known, configs = _known(), shipped_configs()
    if name in known:
        return [known[name]]
    if not is_named_config(name) and not Path(name).is_file():
        raise RteError(f"Unknown resource or config '{name}'. {suggest(name, [*known, *configs])}")
    config = build_config(read_config(name))
    data = config.settings.data
    corpora = [each for each in (*data.train, data.test) if each and at_hand(each)]
    languages = [load_corpus(each, data.reading).language for each in corpora]
    language = next(filter(None, [data.language, *languages]), config.settings.language)
    components = config.system.in_language(language).active()
    resources = resources_of(components).values()
    for resource in resources:
        resource.fingerprint()
    for each in components:
        if isinstance(each, Inference | Contextual) and not each.learns():
            each.prepare()
    return [each for each in resources if isinstance(each, Download)]


def _known() -> dict[str, Download]:
    downloads = [*map(SpacyModel, MODELS.values()), *map(NltkData, PACKAGES), *_lexicons(LANGUAGES)]
    return {str(download): download for download in downloads}


def _english() -> list[Download]:
    packages = [NltkData(package) for package in PACKAGES if package != "omw-1.4"]
    return [SpacyModel(MODELS["en"]), *packages, *_lexicons(["en"])]


def _lexicons(languages: Iterable[str]) -> list[Download]:
    """Lists the downloads that the knowledge sources read by default, a plugin's included."""
    sources = [
        cls.model_construct(language=language)
        for language in languages
        for cls in registry.components("knowledge").values()
        if not any(field.is_required() for field in cls.model_fields.values())
    ]
    found = {
        str(resource): resource
        for source in sources
        if source.supports(source.language)
        for resource in source.resources()
        if isinstance(resource, Download)
    }
    return list(found.values())


def outdated_indexes() -> list[Path]:
    """Lists the indexes that were compiled by earlier code or from earlier data."""
    others = [VerbNetIndex(), *(VectorRows(SpacyModel(name)) for name in MODELS.values())]
    known = {str(each): each for each in (*_known().values(), *others) if isinstance(each, Index)}
    current = {each.folder for each in known.values() if each.present()}
    return [
        folder
        for folder in stored_folders()
        if (compiled := re.fullmatch(r"(.+)-[0-9a-f]{12}", folder.name))
        and f"{folder.parent.name}/{compiled[1]}" in known
        and folder not in current
    ]


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _size(folder: Path) -> str:
    return decimal(size_of(folder))
