"""What the steps of a system made of some pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import msgspec

from rte_cli.config.system import Address, System
from rte_cli.core.alignment import Alignment
from rte_cli.core.pair import Pair
from rte_cli.decide.base import Evidence, Row
from rte_cli.engine.batch import decode_alignment
from rte_cli.features.base import Extracted

# This also reads an alignment's features, without building its links.
_decode_features = msgspec.msgpack.Decoder(Extracted).decode


@dataclass
class Outputs:
    """The results of one system for some pairs, decoded on demand."""

    system: System
    pairs: Sequence[Pair]
    results: dict[Address, list[bytes]]

    def parts(self, size: int = 1000) -> Iterator["Outputs"]:
        """Yields the outputs in parts, in order, since decoded results take ten times the room."""
        for start in range(0, len(self.pairs), size):
            part = slice(start, start + size)
            results = {address: found[part] for address, found in self.results.items()}
            yield Outputs(self.system, self.pairs[part], results)

    def rows(self) -> list[dict[str, float]]:
        """Gives each pair's features by name.

        They are rounded, so that the order of a sum cannot make two equal values differ.
        """
        rows: list[dict[str, float]] = self.meta_rows()
        ignores = cache(self.system.ignores)
        for (_, prefix), results in self.results.items():
            for row, result in zip(rows, results, strict=True):
                for key, value in _decode_features(result).features.items():
                    if not ignores(name := f"{prefix}.{key}"):
                        row[name] = round(value, 9)
        return rows

    def evidence(self) -> Sequence[Row]:
        """Gives the rows as the decider gets them: with the alignments, if it reads any."""
        if not (groups := self.system.groups_read()):
            return self.rows()
        return [
            Evidence(row, Pair(pair.id, pair.text, pair.hypothesis), self.alignments(at, groups))
            for at, (row, pair) in enumerate(zip(self.rows(), self.pairs, strict=True))
        ]

    def meta_rows(self) -> list[dict[str, float]]:
        """Gives the features that come from the pairs' further fields, and are not in `results`."""
        return [
            {
                name: value
                for prefix, feature in self.system.features.items()
                for key, value in feature.of_meta(pair.meta).items()
                if not self.system.ignores(name := f"{prefix}.{key}")
            }
            for pair in self.pairs
        ]

    def alignments(self, index: int, groups: Sequence[str] = ()) -> dict[str, Alignment]:
        """Gives a pair's alignments in these groups, or by default in every group and member."""
        return {
            name: decode_alignment(results[index])
            for (section, name), results in self.results.items()
            if section != "features" and (not groups or name in groups)
        }
