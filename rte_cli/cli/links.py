"""`rte links`"""

import csv
import dataclasses
import io
from pathlib import Path

import click
from msgspec.structs import replace

from rte_cli.core.escaping import as_text
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.link_format import (
    COLUMNS,
    NOTHING,
    LabeledLink,
    check_links,
    pair_digest,
    read_links,
    with_links,
)
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.writing import as_jsonl


@click.command()
@click.argument("corpus")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--words", is_flag=True, help="Add the words of each span, for proofreading.")
@click.option("--as-corpus", is_flag=True, help="Print the labelled pairs as JSON Lines instead.")
def links(corpus: str, file: Path, words: bool, as_corpus: bool) -> None:
    """Check the link FILE against CORPUS, and print it with each pair's digest filled in.

    `rte align CONFIG --test PAIRS` scores any aligner against what --as-corpus prints.
    """
    loaded, labelled = load_corpus(corpus), read_links(file)
    check_links(labelled, loaded, file)
    printed = _corpus(loaded, labelled) if as_corpus else _table(loaded, labelled, words)
    click.echo(printed, nl=False)


def _corpus(corpus: Corpus, labelled: list[LabeledLink]) -> bytes:
    """Links to nothing are not scored, so they are left out."""
    pairs = []
    for pair in with_links(corpus.pairs, labelled, negative=True):
        joining = (k for k in pair.links or () if NOTHING not in (k.text, k.hypothesis))
        pairs.append(replace(pair, links=tuple(joining)))
    return as_jsonl(dataclasses.replace(corpus, pairs=tuple(pairs)))


def _table(corpus: Corpus, labelled: list[LabeledLink], words: bool) -> bytes:
    pairs, stream = {pair.id: pair for pair in corpus.pairs}, io.StringIO()
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow([*COLUMNS, *(("text_words", "hypothesis_words") if words else ())])
    for link in labelled:
        pair = pairs[link.id]
        ends = (link.text, pair.text), (link.hypothesis, pair.hypothesis)
        offsets = ["" if span == NOTHING else at for span, _ in ends for at in span]
        shown = [as_text(text[slice(*span)]) for span, text in ends if words]
        sign = "+" if link.positive else "-"
        writer.writerow([link.id, pair_digest(pair), *offsets, link.category, sign, *shown])
    return stream.getvalue().encode()
