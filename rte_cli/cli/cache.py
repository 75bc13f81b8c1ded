"""`rte cache`."""

import shutil

import click
from rich.filesize import decimal

from rte_cli.cli.resources import outdated_indexes, size_of
from rte_cli.cli.terminal import say
from rte_cli.resources import artifacts, prepared
from rte_cli.resources.cache import Cache
from rte_cli.resources.folders import cache_folder


@click.group(invoke_without_command=True)
@click.pass_context
def cache(context: click.Context) -> None:
    """Show the size of the cache, or clear it. Runs and downloads are not part of it."""
    if not context.invoked_subcommand:
        results, indexes = Cache(cache_folder()), outdated_indexes()
        say(f"Results: {decimal(results.size())} in {results.path}")
        say(f"Learned and exported weights: {decimal(_weights())}")
        say(f"Outdated lexicon indexes: {decimal(sum(map(size_of, indexes)))}")


@cache.command()
def clear() -> None:
    """Delete the cached results and weights, and outdated lexicon indexes. Runs keep their own."""
    results, indexes = Cache(cache_folder()), outdated_indexes()
    freed = results.size() + _weights() + sum(map(size_of, indexes))
    results.clear()
    artifacts.clear()
    for folder in (*indexes, *prepared.in_cache()):
        shutil.rmtree(folder)
    say(f"Freed {decimal(freed)}.")


def _weights() -> int:
    exported = sum(map(size_of, prepared.in_cache()))
    return exported + sum(path.stat().st_size for path in artifacts.kept())
