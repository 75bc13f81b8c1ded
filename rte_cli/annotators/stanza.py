"""Stanza's pipelines, which give Universal Dependencies as they are."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from rte_cli.annotators.batches import batches
from rte_cli.annotators.respelling import respell
from rte_cli.annotators.tree import Word, link
from rte_cli.annotators.uniform import annotation, spread
from rte_cli.core.component import Resource
from rte_cli.core.document import Annotation
from rte_cli.core.errors import RteError
from rte_cli.resources.stanza_models import StanzaModels
from rte_cli.views.base import Annotator


class Stanza(Annotator):
    """Stanza's default pipeline for the language, from STANZA_RESOURCES_DIR if that is set."""

    name = "stanza"
    threaded = True

    def supports(self, language: str) -> bool:
        return StanzaModels(language).offered()

    def resources(self) -> Sequence[Resource]:
        return [StanzaModels(self.language)]

    def annotate(self, texts: Sequence[str]) -> list[Annotation]:
        models = StanzaModels(self.language)
        nlp = _load(models.path(), self.language, ",".join(models.packages()))
        respelt = [respell(text, self.language) for text in texts if text.strip()]
        parts = batches(each.text for each in respelt)
        documents = (document for batch in parts for document in nlp.bulk_process(batch))
        found = {
            each.typed: annotation(each.restore(read(each.text, document)), self.language)
            for each, document in zip(respelt, documents, strict=True)
        }
        return [found.get(text, Annotation(())) for text in texts]


def read(text: str, document: Any) -> list[Word]:
    """Offsets and entity tags are those of tokens, since a token's words may lack them."""
    words: list[Word] = []
    heads = []
    for number, sentence in enumerate(document.sentences):
        first = len(words)
        for token in sentence.tokens:
            forms = [word.text for word in token.words]
            places = spread(text, (token.start_char, token.end_char), forms)
            entity = token.ner or ""
            for word, place in zip(token.words, places, strict=True):
                tags = (word.lemma or "", word.upos or "", word.xpos or "", word.feats or "")
                words.append(Word(len(words), *place, *tags, word.deprel or "", number, entity))
                heads.append(first + word.head - 1 if word.head else -1)
                entity = f"I{entity[1:]}"
    return link(words, heads)


@cache
def _load(folder: Path, language: str, processors: str) -> Any:
    import stanza

    try:
        return stanza.Pipeline(
            language,
            dir=str(folder),
            processors=processors,
            download_method=None,
            tokenize_max_seqlen=1000,
            use_gpu=False,
            logging_level="ERROR",
        )
    except Exception as error:  # torch reports a damaged file in many ways
        raise RteError(
            f"Stanza cannot load its models for '{language}' from {folder} "
            f"({type(error).__name__}). They are damaged or for another version of Stanza: "
            "delete them, and run the command again to fetch new ones."
        ) from error
