"""`rte annotations`"""

import click
from pydantic import ValidationError

from rte_cli.annotators import conllu_format
from rte_cli.annotators.batches import batches
from rte_cli.cli.corpus_options import reading_options
from rte_cli.config.language import check_language
from rte_cli.config.system import System
from rte_cli.core import registry
from rte_cli.core.errors import RteError, suggest
from rte_cli.core.pair import texts_of
from rte_cli.core.progress import track
from rte_cli.corpus.languages import normalise_language
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading
from rte_cli.views.base import Annotator


@click.command()
@click.argument("corpus")
@click.option("--annotator", default="spacy", metavar="NAME", show_default=True, help="Or stanza.")
@click.option("--language", metavar="CODE", help="By default the corpus's own, or else en.")
@reading_options
def annotations(corpus: str, annotator: str, language: str | None, reading: Reading) -> None:
    """Print CoNLL-U for each distinct text and hypothesis of CORPUS.

    A config reads it back with `annotator: {type: conllu, file: FILE}`.
    """
    loaded = load_corpus(corpus, reading)
    chosen = _annotator(annotator, normalise_language(language or loaded.language or "en"))
    parsing = System.model_validate({"annotator": chosen, "views": ["dependencies"]})
    known = bool(language or loaded.language)
    check_language(parsing.in_language(chosen.language), loaded.name, loaded.pairs, known)
    texts = texts_of(loaded.pairs)
    with track("Annotating", len(texts), "texts") as advance:
        for batch in batches(texts):
            written = map(conllu_format.write, batch, chosen.annotate(batch))
            click.echo("".join(written).encode(), nl=False)
            advance(len(batch))


def _annotator(name: str, language: str) -> Annotator:
    known = registry.components("annotator")
    if name not in known:
        raise RteError(f"--annotator: unknown annotator '{name}'. {suggest(name, known)}")
    try:
        annotator: Annotator = known[name]().in_language(language)
    except ValidationError:
        raise RteError(
            f"--annotator: {name} needs options, which only a config can give. Use spacy or stanza."
        ) from None
    if not annotator.supports(language):
        raise RteError(
            f"The annotator {name} has no model for '{language}'. "
            "Check --language, or choose another --annotator."
        )
    return annotator
