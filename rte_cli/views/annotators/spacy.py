"""spaCy's pipelines, with their trees converted to Universal Dependencies."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from rte_cli.core.component import Resource
from rte_cli.core.document import Annotation
from rte_cli.resources.spacy_models import SpacyModel
from rte_cli.views.annotators import ud_english
from rte_cli.views.annotators.tree import Word, annotation, link
from rte_cli.views.base import Annotator


class Spacy(Annotator):
    """spaCy's pretrained pipelines, converted to Universal Dependencies."""

    name = "spacy"
    languages = ("en",)

    def resources(self) -> Sequence[Resource]:
        return [SpacyModel("en_core_web_md")]

    def annotate(self, texts: Sequence[str]) -> list[Annotation]:
        found = []
        for doc in load(SpacyModel("en_core_web_md").path()).pipe(texts, batch_size=64):
            words = read(doc)
            ud_english.convert(words)
            found.append(annotation(words))
        return found


@cache
def load(folder: Path) -> Any:
    import spacy

    return spacy.load(folder)


def read(doc: Any) -> list[Word]:
    words, heads, sentence = [], [], -1
    for t in doc:
        sentence += bool(t.is_sent_start)
        entity = f"{t.ent_iob_}-{t.ent_type_}" if t.ent_type else ""
        words.append(
            Word(
                t.i,
                t.text,
                t.idx,
                t.idx + len(t),
                t.lemma_,
                t.pos_,
                t.tag_,
                str(t.morph),
                t.dep_,
                sentence,
                entity,
            )
        )
        heads.append(-1 if t.head.i == t.i else t.head.i)
    return link(words, heads)
