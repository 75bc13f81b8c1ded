"""The corpora of an audit as one list of pairs, each of which remembers where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rte_cli.core.errors import RteError
from rte_cli.core.pair import Pair
from rte_cli.corpus.corpus import Corpus, short_names
from rte_cli.corpus.frames import is_frame_file
from rte_cli.evaluation.answer_key import AnswerKey
from rte_cli.linguistics.tokens import written_words


@dataclass(frozen=True)
class Pool:
    pairs: Sequence[Pair]  # an id that two corpora share has its corpus's name before it
    parts: Sequence[str]  # for each pair its corpus, and its split where a file holds several
    corpora: Sequence[Corpus]

    @classmethod
    def of(cls, given: Sequence[tuple[str | None, Corpus]]) -> "Pool":
        """Pools the corpora. Each comes with the user's name for it, if it has one."""
        if not given:
            raise RteError("Name at least one corpus to audit.")
        names = [name or ("data frame" if is_frame_file(each.path) else "") for name, each in given]
        corpora = [
            replace(each, name=name) if name else each
            for name, (_, each) in zip(names, given, strict=True)
        ]
        parts = [
            f"{name}@{split}={pair.meta.get(split, '')}" if (split := each.mixed_splits) else name
            for name, each in zip(short_names(corpora), corpora, strict=True)
            for pair in each.pairs
        ]
        return cls(AnswerKey.of(corpora).pairs, parts, corpora)

    @cached_property
    def words(self) -> list[tuple[list[str], list[str]]]:
        """Holds those of each pair's text and hypothesis. Equal texts share one list."""
        texts = {text for pair in self.pairs for text in (pair.text, pair.hypothesis)}
        known = {text: written_words(text) for text in texts}
        return [(known[pair.text], known[pair.hypothesis]) for pair in self.pairs]

    @cached_property
    def by_id(self) -> dict[str, Pair]:
        return {pair.id: pair for pair in self.pairs}

    @property
    def language(self) -> str | None:
        declared = {corpus.language for corpus in self.corpora} - {None}
        return declared.pop() if len(declared) == 1 else None
