"""One member of a pair: its tokens, and the views over them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from msgspec import Struct

from rte_cli.core.characters import UNSPACED
from rte_cli.core.pair import Span

F = TypeVar("F", bound=Callable[..., Any])


class Token(Struct, frozen=True, array_like=True):
    """A syntactic word, in the terms of Universal Dependencies."""

    text: str
    start: int
    end: int
    lemma: str = ""
    upos: str = "X"
    xpos: str = ""
    feats: str = ""  # as in CoNLL-U: "Number=Sing|Person=3"
    head: int = -1  # an index into the whole document's tokens; -1 for a root
    deprel: str = "root"
    sentence: int = 0


class Entity(Struct, frozen=True, array_like=True):
    """Tokens `start` up to `end`, with a type from OntoNotes (PERSON, ORG, GPE, LOC...)."""

    start: int
    end: int
    type: str


class Annotation(Struct, frozen=True, array_like=True):
    """What an annotator makes of one text."""

    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...] = ()

    @classmethod
    def unparsed(cls, text: str) -> "Annotation":
        """Runs of letters and single other characters, for views that need no annotator."""
        found = re.finditer(rf"[{UNSPACED}]|[^\W{UNSPACED}]+|\S", text)
        return cls(tuple(Token(m[0], m.start(), m.end(), m[0].lower()) for m in found))


class Constituent(Struct, frozen=True, array_like=True):
    """Some tokens of a document, as one view sees them. Make one with `Document.constituent`."""

    view: str
    tokens: tuple[int, ...]  # ascending; there may be gaps
    spans: tuple[Span, ...]
    head: int
    type: str  # a part of speech, an entity type...
    value: str  # the normal form that metrics compare
    attributes: dict[str, Any] = {}  # plain data: a tuple comes back from the cache as a list


class Relation(Struct, frozen=True, array_like=True):
    """A typed edge between two constituents of a view, given by their positions in it."""

    type: str
    source: int
    target: int


class View(Struct, frozen=True):
    constituents: tuple[Constituent, ...] = ()
    relations: tuple[Relation, ...] = ()


def per_parse(function: F) -> F:
    """Remembers `function(document, *arguments)` for all the components that see that parse.

    So the function may read no view, and its callers may not change what it returns.
    """

    @wraps(function)
    def remembered(document: "Document", *arguments: Any) -> Any:
        key, memo = (remembered, arguments), document.memo
        if (found := memo.get(key)) is None:
            found = memo[key] = function(document, *arguments)
        return found

    return cast(F, remembered)


@dataclass(frozen=True)
class Document:
    """`views` holds only the views that the component at work has declared."""

    text: str
    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...] = ()
    views: dict[str, View] = field(default_factory=dict)
    memo: dict[Any, Any] = field(default_factory=dict, repr=False, compare=False)  # of `per_parse`

    def __post_init__(self) -> None:
        """Starts a new memo if the parse has changed.

        A copy with other views shares the old one.
        """
        parse = self.text, self.tokens, self.entities
        if self.memo.setdefault("parse", parse) != parse:
            object.__setattr__(self, "memo", {"parse": parse})

    @cached_property
    @per_parse
    def children(self) -> tuple[tuple[int, ...], ...]:
        """Gives each token's dependents, in text order."""
        found: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head >= 0:
                found[token.head].append(index)
        return tuple(map(tuple, found))

    @cached_property
    @per_parse
    def _children_by_relation(self) -> list[dict[str, list[int]]]:
        found: list[dict[str, list[int]]] = [{} for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head >= 0:
                for relation in {token.deprel, token.deprel.partition(":")[0]}:
                    found[token.head].setdefault(relation, []).append(index)
        return found

    @cached_property
    @per_parse
    def depths(self) -> tuple[int, ...]:
        """Gives, for each token, the number of edges up to its root."""
        found = [0] * len(self.tokens)
        downwards = [index for index, token in enumerate(self.tokens) if token.head < 0]
        for index in downwards:
            for child in self.children[index]:
                found[child] = found[index] + 1
                downwards.append(child)
        return tuple(found)

    @cached_property
    @per_parse
    def sizes(self) -> tuple[int, ...]:
        """Gives, for each token, the number of tokens in its subtree."""
        found = [1] * len(self.tokens)
        for index in sorted(range(len(found)), key=self.depths.__getitem__, reverse=True):
            if (head := self.tokens[index].head) >= 0:
                found[head] += found[index]
        return tuple(found)

    def dependents(self, index: int, *relations: str) -> list[int]:
        """Gives a token's dependents by any of these relations. `nsubj` also finds `nsubj:pass`."""
        children = self._children_by_relation[index]
        found: list[int] = []
        for relation in relations if children else ():
            if relation in children:
                found += children[relation]
        return sorted(set(found)) if len(found) > 1 else found

    def subtree(self, index: int) -> list[int]:
        found = [index]
        for node in found:
            found.extend(self.children[node])
        return sorted(found)

    def ancestry(self, index: int) -> list[int]:
        """Gives the token, its head, and so on up to a root."""
        path = [index]
        while (index := self.tokens[index].head) >= 0:
            path.append(index)
        return path

    def with_ancestors(self, indices: Iterable[int]) -> set[int]:
        """Gives these tokens, and all that are above one of them."""
        found: set[int] = set()
        for index in indices:
            while index >= 0 and index not in found:
                found.add(index)
                index = self.tokens[index].head
        return found

    def in_view(self, view: str) -> tuple[Constituent, ...]:
        """Gives the constituents of a view, or none if the config does not have that view."""
        return self.views[view].constituents if view in self.views else ()

    def covering(self, view: str, index: int) -> list[Constituent]:
        """Gives the constituents of a view that the token is in."""
        if view not in self._covering:
            self._covering[view] = {}
            for each in self.views[view].constituents:
                for token in each.tokens:
                    self._covering[view].setdefault(token, []).append(each)
        return self._covering[view].get(index, [])

    @cached_property
    def _covering(self) -> dict[str, dict[int, list[Constituent]]]:
        return {}

    def surface(self, constituent: Constituent) -> str:
        return " … ".join(self.text[start:end] for start, end in constituent.spans)

    def constituent(
        self,
        view: str,
        tokens: Iterable[int],
        type: str,
        value: str,
        head: int | None = None,
        **attributes: Any,
    ) -> Constituent:
        """Makes a constituent of the tokens.

        Its head is by default the token nearest to a root, or the last of those that are as near.
        """
        indices = tuple(sorted(set(tokens)))
        if head is None:
            head = indices[0]
            if len(indices) > 1:
                head = min(reversed(indices), key=self.depths.__getitem__)
        spans: list[Span] = []
        previous = -2
        for index in indices:
            token = self.tokens[index]
            spans.append((spans.pop()[0] if index == previous + 1 else token.start, token.end))
            previous = index
        return Constituent(view, indices, tuple(spans), head, type, value, attributes)
