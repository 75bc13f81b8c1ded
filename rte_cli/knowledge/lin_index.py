"""Compiles Lin's thesaurus, whose entries read `(word (desc 12.3) (sims`, `other<TAB>0.2`..."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from rte_cli.resources.download import Download
from rte_cli.resources.index import Index
from rte_cli.resources.nltk_data import NltkData

LIN = NltkData("lin_thesaurus")
MOST = 50


@dataclass(frozen=True)
class LinIndex(Index):
    """`N dog` has its nearest words, nearest first, between tabs. `A` is also for adverbs.

    Of headwords that differ only in case, the one in lower case is kept.
    """

    def __str__(self) -> str:
        return "index/lin"

    def sources(self) -> list[Download]:
        return [LIN]

    def entries(self) -> Iterator[tuple[str, Any]]:
        for part in "NVA":
            found: dict[str, str] = {}
            with (LIN.path() / f"sim{part}.lsp").open(encoding="latin-1") as file:
                for line in file:
                    if line.endswith("(sims\n"):
                        head = line[1:].rpartition(" (desc ")[0].strip('"')
                        lines = takewhile(lambda each: "\t" in each, file)
                        near = dict.fromkeys(_word(each) for each in islice(lines, 2 * MOST))
                        near.pop(head.lower(), None)
                        if head.islower() or head.lower() not in found:
                            found[head.lower()] = "\t".join(islice(near, MOST))
            yield from ((f"{part} {word}", near) for word, near in found.items())


def _word(line: str) -> str:
    return line.partition("\t")[0].strip('"').lower()
