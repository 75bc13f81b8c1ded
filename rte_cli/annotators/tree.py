"""A parse while it is being edited, and the edits that several conversions to UD share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

NOMINALS = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")
SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")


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

    @property
    def lower(self) -> str:
        return self.text.lower()

    def attach(self, head: "Word | None", deprel: str = "") -> None:
        """Moves the word with all below it, unless the head is among those: a tree stays a tree."""
        if head and (head is self or self.children) and self.governs(head):
            return
        if self.head:
            self.head.children.remove(self)
        if head:
            head.children.append(self)
        self.head, self.deprel = head, deprel or self.deprel

    def dependents(self, *deprels: str) -> "list[Word]":
        """In text order; all of them if no relation is named."""
        found = (child for child in self.children if not deprels or child.deprel in deprels)
        return sorted(found, key=lambda child: child.index)

    def labelled(self, *labels: str) -> "list[Word]":
        """Dependents by the parser's own relations."""
        return [child for child in self.dependents() if child.label in labels]

    def ancestors(self) -> "Iterator[Word]":
        above = self.head
        while above:
            yield above
            above = above.head

    def governs(self, other: "Word") -> bool:
        return other is self or self in other.ancestors()

    def subtree(self) -> "list[Word]":
        """This word and all below it, in text order."""
        found = [self]
        for word in found:
            found += word.children
        return sorted(found, key=lambda word: word.index)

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
            each for each in self.feats.split("|") if each.partition("=")[0] not in ("", "_", name)
        )
        self.feats = "|".join(sorted([*others, feature], key=str.lower))


def link(words: Sequence[Word], heads: Iterable[int]) -> list[Word]:
    """The words, attached to their heads (-1 for a root), without those that are white space."""
    for word, head in zip(words, heads, strict=True):
        word.attach(words[head] if head >= 0 else None, word.label)
    return without_blanks(words)


def without_blanks(words: Sequence[Word]) -> list[Word]:
    """The words that are not white space, numbered anew and still in trees."""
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


def flatten_conjuncts(words: Sequence[Word]) -> None:
    """From a chain to a fan: each conjunct under the first, each conjunction under the next."""
    for word in words:
        if word.deprel == "cc" and word.head and word.head.index < word.index:
            later = [each for each in word.head.dependents("conj") if each.index > word.index]
            if later:
                word.attach(later[0])
    for word in words:
        if word.deprel == "conj" and word.head and word.head.deprel == "conj" and word.head.head:
            word.attach(word.head.head)


def head_first(last: Word, parts: Sequence[Word], deprel: str) -> None:
    """Make a headless phrase of `last` and these dependents of it, under its first word."""
    if parts:
        last.demote(parts[0], deprel)
        for part in parts[1:]:
            part.attach(parts[0], deprel)


def attach_punctuation(words: Sequence[Word]) -> None:
    """A comma, a dash or a bracket goes to the phrase that it sets off."""
    set_off = ("conj", "appos", "advcl", "acl", "acl:relcl", "parataxis")
    for head in words:
        row = sorted([head, *head.children], key=lambda word: word.index)
        for before, word, after in zip(row, row[1:], row[2:], strict=False):
            if word is head or word.deprel != "punct" or word.text not in ",;:-–—()，、；：（）":
                continue
            if word.index < head.index:
                target = after if word.text in "(（" else before
            elif word.text not in ")）" and after.deprel in set_off:
                target = after
            else:
                target = before if before.deprel in set_off else head
            if target.deprel != "punct":
                word.attach(target)
