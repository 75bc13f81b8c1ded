"""spaCy's pipelines, with their trees converted to Universal Dependencies."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from rte_cli.annotators.batches import batches, pieces
from rte_cli.annotators.respelling import respell
from rte_cli.annotators.tree import Word, link
from rte_cli.annotators.ud import chinese as ud_chinese
from rte_cli.annotators.ud import english as ud_english
from rte_cli.annotators.ud import english_reparse, english_tags
from rte_cli.annotators.ud import german as ud_german
from rte_cli.annotators.uniform import annotation, is_universal
from rte_cli.core.component import Resource
from rte_cli.core.document import Annotation
from rte_cli.core.errors import RteError
from rte_cli.documents.sentences import sentence_spans
from rte_cli.resources.spacy_models import MODELS, SEGMENTERS, SpacyModel
from rte_cli.resources.user_file import UserFile
from rte_cli.views.base import Annotator

Conversion = Callable[[Sequence[Word]], None]
CONVERSIONS: dict[str, Conversion] = {
    "en": ud_english.convert,
    "zh": ud_chinese.convert,
    "de": ud_german.convert,
}
# Their core pipelines do without the stored table of strings, which is half the time of loading.
# A trained lemmatizer needs it.
_LEMMAS_BY_RULE = ("en", "zh")
ModelName = Annotated[str, Field(pattern=r"^[a-z]{2,3}_core_(web|news)_(sm|md|lg)$")]


class Spacy(Annotator):
    """spaCy's pretrained pipelines, converted to Universal Dependencies."""

    name = "spacy"

    model: ModelName | UserFile | None = Field(
        default=None,
        union_mode="left_to_right",
        description="A pipeline's name, such as en_core_web_lg, or its folder. "
        "By default the language's md pipeline.",
    )

    def supports(self, language: str) -> bool:
        if isinstance(self.model, str):
            return self.model.partition("_")[0] == language.partition("-")[0]
        return self.model is not None or language in MODELS

    def resources(self) -> Sequence[Resource]:
        segmenter = SEGMENTERS.get(self.language.partition("-")[0], ())
        return segmenter if isinstance(self.model, UserFile) else [*segmenter, self._source()]

    def annotate(self, texts: Sequence[str]) -> list[Annotation]:
        _, convert = self.pipeline()
        respelt = [respell(text, self.language) for text in texts]
        parts = [list(self._parts(each.text)) for each in respelt]
        docs = (doc for batch in batches(chain(*parts)) for doc in self.parse(batch))
        found = []
        for each, own in zip(respelt, parts, strict=True):
            words = read(each.text, islice(docs, len(own)))
            if convert:
                convert(words)
            found.append(annotation(each.restore(words), self.language))
        return found

    def parse(self, texts: Sequence[Any]) -> Iterable[Any]:
        """The docs of some texts, or of docs that have only their words so far."""
        nlp, convert = self.pipeline()
        names = nlp.pipe_names
        if convert is not ud_english.convert or "lemmatizer" not in names:
            return list(nlp.pipe(texts))
        cut = names.index("parser") + 1
        trees = partial(nlp.pipe, disable=names[cut:])
        docs = list(trees(texts))
        english_reparse.mend(nlp, docs, trees)
        docs = list(nlp.pipe(docs, disable=names[:cut]))
        known = english_tags.vocabulary(nlp)
        for token in chain(*docs):
            if token.tag_ in ("NNS", "VBG", "VBD", "VBN"):
                token.lemma_ = english_tags.lemma(token.lower_, token.tag_, token.lemma_, known)
        return docs

    def _parts(self, text: str) -> Iterator[str]:
        """The stretches that are parsed alone: paragraphs, and in English sentences.

        The parser looks across a full stop, and would give a sentence another tree in a text than
        in a hypothesis. It may still cut a stretch further, as after a headline.
        """
        if self.language.partition("-")[0] == "en":
            stretches = [text[start:end] for start, end in sentence_spans(text)]
        else:
            stretches = text.split("\n\n")
        for stretch in stretches:
            # Runs of white space would be tokens, which the parsers have seldom seen.
            plain = " ".join(stretch.split())
            yield from pieces(ud_chinese.simplified(plain) if self.language == "zh-hant" else plain)

    def pipeline(self) -> tuple[Any, Conversion | None]:
        """The loaded pipeline, and what takes its trees to UD if they are not that already."""
        for resource in self.own_resources():
            resource.check()
        source = self._source()
        language = self.language.partition("-")[0]
        if core := isinstance(source, SpacyModel):
            _import_without_torch()
        return _load(source.path(), language, core and language in _LEMMAS_BY_RULE)

    def _source(self) -> SpacyModel | UserFile:
        if isinstance(self.model, UserFile):
            return self.model
        if not self.model and self.language not in MODELS:
            raise RteError(
                f"The annotator spacy has no pipeline for '{self.language}'. It has "
                f"{', '.join(MODELS)}. Name one with its option `model`, or use stanza."
            )
        return SpacyModel(self.model or MODELS[self.language])


def read(text: str, docs: Iterable[Any]) -> list[Word]:
    """The words of the docs, which spell `text` but for white space and Chinese script."""
    visible = [found.start() for found in re.finditer(r"\S", text)]
    words: list[Word] = []
    heads = []
    sentence, seen = -1, 0
    for doc in docs:
        first = len(words)
        for token in doc:
            sentence += bool(token.is_sent_start)
            form, start, end = token.text, 0, 0
            if length := len("".join(form.split())):
                start, end = visible[seen], visible[seen + length - 1] + 1
                seen += length
            words.append(
                Word(
                    len(words),
                    text[start:end],
                    start,
                    end,
                    token.lemma_ or form,
                    token.pos_,
                    token.tag_,
                    _features(token.morph),
                    token.dep_,
                    sentence,
                    f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "",
                )
            )
            head = token.head.i
            heads.append(-1 if head == token.i else first + head)
    return link(words, heads)


def _features(morph: Any) -> str:
    """Without the two that Sudachi adds, which are not UD's."""
    features = str(morph).split("|")
    return "|".join(each for each in features if not each.startswith(("Reading=", "Inflection=")))


def _import_without_torch() -> None:
    """Thinc imports torch wherever it is installed, though the core pipelines never call it."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("spacy")
        finally:
            del sys.modules["torch"]


@cache
def _load(folder: Path, language: str, without_strings: bool) -> tuple[Any, Conversion | None]:
    import spacy

    try:
        nlp = spacy.load(folder, exclude=["strings"] if without_strings else [])
    except (OSError, ValueError, ImportError) as error:
        raise RteError(
            f"spaCy cannot load {folder}: {error} The option `model` takes a name such as "
            "en_core_web_md, or the folder that holds a pipeline's config.cfg."
        ) from error
    if nlp.lang != language:
        raise RteError(
            f"{folder} is a pipeline for '{nlp.lang}', and the corpus is in '{language}'. "
            "Name another `model`, or leave the option out."
        )
    if "parser" not in nlp.pipe_names:
        raise RteError(f"{folder} has no dependency parser. Name another `model`.")
    for label in chain(*nlp.pipe_labels.values()):
        nlp.vocab.strings.add(label)
    foreign = [label for label in nlp.get_pipe("parser").labels if not is_universal(label)]
    if foreign and language not in CONVERSIONS:
        raise RteError(
            f"{folder} gives relations that are not Universal Dependencies "
            f"({', '.join(foreign[:5])}). Name another `model`, or use stanza."
        )
    return nlp, CONVERSIONS[language] if foreign else None
