"""Compiles which row of a spaCy pipeline's vector table each word has."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from rte_cli.resources.download import Download
from rte_cli.resources.index import Index
from rte_cli.resources.spacy_models import SpacyModel


@dataclass(frozen=True)
class VectorRows(Index):
    """For lower-case words. With it a run need not load spaCy, which keys the rows by hash."""

    model: SpacyModel

    def __str__(self) -> str:
        return f"index/vectors-{self.model.model}"

    def sources(self) -> list[Download]:
        return [self.model]

    def entries(self) -> Iterator[tuple[str, Any]]:
        from spacy.strings import get_string_id

        folder = self.model.path() / "vocab"
        rows = msgspec.msgpack.decode((folder / "key2row").read_bytes(), type=dict[int, int])
        for word in sorted(set(msgspec.json.decode((folder / "strings.json").read_bytes()))):
            if word == word.lower() and (row := rows.get(get_string_id(word))) is not None:
                yield word, row
