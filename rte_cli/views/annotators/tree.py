"""A parse while it is being edited, and the guarantees that every annotator gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rte_cli.core.document import Annotation, Entity, Token


@dataclass(eq=False, slots=True)
class Word:
    """`label` is the parser's own relation and never changes; `deprel` is the UD one."""

    index: int
    text: str
    start: int
    end: int
    lemma: str
    upos: str
    xpos: str
    feats: str
    label: str
    sentence: int
    entity: str = ""  # B-PERSON, I-PERSON or nothing
    deprel: str = ""
    head: "Word | None" = field(default=None, repr=False)
    children: "list[Word]" = field(default_factory=list, repr=False)

    def attach(self, head: "Word | None", deprel: str = "") -> None:
        if self.head:
            self.head.children.remove(self)
        if head:
            head.children.append(self)
        self.head, self.deprel = head, deprel or self.deprel

    def dependents(self, *deprels: str) -> "list[Word]":
        """In text order; all of them if no relation is named."""
        found = (child for child in self.children if not deprels or child.deprel in deprels)
        return sorted(found, key=lambda child: child.index)

    def demote(self, heir: "Word", deprel: str, keep: Sequence[str] = ()) -> None:
        """Hang under a descendant, which takes this word's place and all dependents but `keep`."""
        heir.attach(self.head, self.deprel)
        for child in self.dependents():
            if child.deprel not in keep:
                child.attach(heir)
        self.attach(heir, deprel)

    def mark(self, feature: str) -> None:
        """Set a feature, given as `Name=Value`."""
        name = feature.partition("=")[0]
        others = (
            each for each in self.feats.split("|") if each.partition("=")[0] not in ("", name)
        )
        self.feats = "|".join(sorted([*others, feature], key=str.lower))


def link(words: Sequence[Word], heads: Iterable[int]) -> list[Word]:
    """The words, attached to their heads (-1 for a root), without those that are white space."""
    for word, head in zip(words, heads, strict=True):
        word.attach(words[head] if head >= 0 else None, word.label)
    kept: list[Word] = []
    for word in words:
        if word.text.strip():
            word.index = len(kept)
            kept.append(word)
            continue
        if word.children:
            word.demote(word.dependents()[0], "dep")
        word.attach(None)
    return kept


# Tag sets other than OntoNotes': CoNLL's, and those of the national treebanks.
_ENTITY_TYPES = {"PER": "PERSON", "PERS": "PERSON", "ORGANIZATION": "ORG", "LOCATION": "LOC"}


def annotation(words: Sequence[Word]) -> Annotation:
    tokens = []
    entities: list[Entity] = []
    sentences: dict[int, int] = {}
    for index, word in enumerate(words):
        head, deprel = (word.head.index, word.deprel) if word.head else (-1, "root")
        tokens.append(
            Token(
                word.text,
                word.start,
                word.end,
                word.lemma.strip() or word.text,
                word.upos or "X",
                word.xpos,
                word.feats,
                head,
                "dep" if word.head and deprel.lower() in ("", "root") else deprel,
                sentences.setdefault(word.sentence, len(sentences)),
            )
        )
        if kind := word.entity[2:]:
            kind = _ENTITY_TYPES.get(kind, kind)
            follows = entities and (entities[-1].end, entities[-1].type) == (index, kind)
            start = entities.pop().start if follows and word.entity[0] in "IEL" else index
            entities.append(Entity(start, index + 1, kind))
    return Annotation(tuple(tokens), tuple(entities))
