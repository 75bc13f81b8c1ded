"""The corpora that are known by name."""

from dataclasses import dataclass
from functools import cache

import yaml

from rte_cli.core.errors import RteError
from rte_cli.corpus.corpus import Corpus
from rte_cli.resources.folders import shipped


@dataclass(frozen=True)
class Entry:
    """One split of a corpus."""

    name: str
    pairs: int
    nltk_file: str | None
    title: str
    language: str
    terms: str
    challenge: str | None = None
    source: str = ""

    def check(self, corpus: Corpus) -> None:
        if len(corpus.pairs) != self.pairs:
            family = self.name.partition("/")[0]
            others = [
                name
                for name, entry in catalogue().items()
                if name.startswith(f"{family}/") and entry.pairs == len(corpus.pairs)
            ]
            guess = f" Is it {others[0]}?" if others else ""
            raise RteError(
                f"{corpus.path} has {len(corpus.pairs)} pairs, but {self.name} has {self.pairs}."
                f"{guess} Use the whole, right file, or give this one by its path."
            )


@cache
def catalogue() -> dict[str, Entry]:
    entries = {}
    for family, facts in yaml.safe_load(
        (shipped("corpora") / "catalogue.yaml").read_bytes()
    ).items():
        splits, nltk = facts.pop("splits"), facts.pop("nltk", {})
        for split, pairs in splits.items():
            name = f"{family}/{split}"
            entries[name] = Entry(name, pairs, nltk.get(split), **facts)
    return entries
