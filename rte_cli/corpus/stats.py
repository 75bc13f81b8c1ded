"""What a corpus holds, in numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import median

from msgspec import Struct

from rte_cli.core.pair import Pair, content
from rte_cli.corpus.corpus import Corpus


class Lengths(Struct, frozen=True):
    least: int
    median: float
    most: int

    @classmethod
    def of(cls, lengths: Iterable[int]) -> "Lengths":
        ordered = sorted(lengths)
        return cls(ordered[0], median(ordered), ordered[-1])


class Stats(Struct, frozen=True):
    name: str
    language: str | None
    pairs: int
    unlabelled: int
    labels: dict[str, int]
    fields: dict[str, dict[str, int]]  # the counts of each task, length, category and genre
    lengths: dict[str, Lengths]
    distinct_texts: int
    repeated_pairs: int  # copies beyond the first
    repeats: list[list[str]]  # the ids of each pair that occurs more than once
    conflicts: list[list[str]]  # those of them whose copies have different labels


def corpus_stats(corpus: Corpus) -> Stats:
    """Texts are the same if their letters and digits are. Words are split at white space."""
    pairs = corpus.pairs
    copies: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for pair in pairs:
        copies[content(pair)].append(pair)
    repeats = [group for group in copies.values() if len(group) > 1]
    lengths = {}
    for member in ("text", "hypothesis"):
        texts = [getattr(pair, member) for pair in pairs]
        lengths[f"{member}_characters"] = Lengths.of(map(len, texts))
        if corpus.language not in ("zh-hans", "zh-hant", "ja"):
            lengths[f"{member}_words"] = Lengths.of(len(text.split()) for text in texts)
    return Stats(
        name=corpus.name,
        language=corpus.language,
        pairs=len(pairs),
        unlabelled=sum(pair.label is None for pair in pairs),
        labels=_counts(pair.label for pair in pairs),
        fields={
            field: counts
            for field in ("task", "length", "category", "genre")
            if (counts := _counts(pair.meta.get(field) for pair in pairs))
        },
        lengths=lengths,
        distinct_texts=len({text for text, _ in copies}),
        repeated_pairs=len(pairs) - len(copies),
        repeats=[[pair.id for pair in group] for group in repeats],
        conflicts=[
            [pair.id for pair in group]
            for group in repeats
            if len({pair.label for pair in group if pair.label}) > 1
        ],
    )


def _counts(values: Iterable[str | None]) -> dict[str, int]:
    return dict(Counter(str(value) for value in values if value).most_common())
