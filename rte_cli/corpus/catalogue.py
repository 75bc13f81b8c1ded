"""The corpora that are known by name."""

from dataclasses import dataclass
from functools import cache

import yaml

from rte_cli.core.errors import RteError
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.download import PublishedFile
from rte_cli.resources.download import Download
from rte_cli.resources.folders import shipped
from rte_cli.resources.nltk_data import NltkData


@dataclass(frozen=True)
class ListedCorpus:
    """One split of a corpus."""

    name: str
    pairs: int
    download: Download | None
    file_name: str  # in the download's folder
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
def catalogue() -> dict[str, ListedCorpus]:
    entries = {}
    for family, facts in yaml.safe_load(
        (shipped("corpora") / "catalogue.yaml").read_bytes()
    ).items():
        nltk, published = facts.pop("nltk", {}), facts.pop("published", {})
        for split, pairs in facts.pop("splits").items():
            name = f"{family}/{split}"
            if split in published:
                file = PublishedFile(name, **published[split])
                entries[name] = ListedCorpus(name, pairs, file, file.file_name, **facts)
            elif split in nltk:
                entries[name] = ListedCorpus(name, pairs, NltkData("rte"), nltk[split], **facts)
            else:
                entries[name] = ListedCorpus(name, pairs, None, "", **facts)
    return entries
