"""The rules of knowledge sources as one table, which the source `rules` can read back."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rte_cli.config.schema import Config
from rte_cli.config.system import System
from rte_cli.core.component import Component
from rte_cli.core.errors import RteError
from rte_cli.core.escaping import as_text
from rte_cli.core.pair import Pair
from rte_cli.core.progress import track
from rte_cli.core.registry import components
from rte_cli.engine.scheduler import Engine
from rte_cli.knowledge.base import Knowledge
from rte_cli.knowledge.script import normal_form
from rte_cli.resources.folders import lexicons_folder
from rte_cli.views.words import Words

PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")


class RuleRow(NamedTuple):
    source: str  # first, so that no word can start a line and make it a comment
    left: str
    relation: str
    right: str
    score: float


def sources_in(system: Component) -> list[Knowledge]:
    found = {each.label: each for _, each in system.walk() if isinstance(each, Knowledge)}
    return list(found.values())


def named_source(name: str, config: Config) -> Knowledge:
    """Gives the config's source of that name, or else a kind of source, or else a rule file."""
    own = {each.label: each for each in sources_in(config.whole)} | config.declared["knowledge"]
    if isinstance(found := own.get(name), Knowledge):
        return found
    kinds = components("knowledge")
    if name not in kinds and (Path(name).is_file() or (lexicons_folder() / name).is_file()):
        return Knowledge.model_validate({"type": "rules", "file": name}).replace(alias=name)
    if name not in kinds or name == "rules":
        names = ", ".join(sorted({*own, *kinds} - {"rules"}))
        raise RteError(f"--source {name}: give the path of a rule file, or one of {names}.")
    return Knowledge.model_validate(name)


def can_list(source: Knowledge) -> bool:
    return type(source).among is Knowledge.among


def rules_for(
    source: Knowledge, word: str, parts: Sequence[str] = PARTS_OF_SPEECH
) -> list[RuleRow]:
    word = normal_form(word, source.language)
    found = (
        RuleRow(source.label, word, rule.relation, other, rule.score)
        for pos in parts
        for other, rule in source.rules(word, pos).items()
    )
    return list(dict.fromkeys(found))


def all_rules(source: Knowledge) -> Iterator[RuleRow]:
    words = sorted(set(source.headwords()))
    with track(f"Extracting {source.label}", len(words), "words") as advance:
        for word in words:
            yield from rules_for(source, word)
            advance(1)


def corpus_rules(
    sources: Sequence[Knowledge], pairs: Sequence[Pair], system: System, engine: Engine
) -> list[RuleRow]:
    """Gives the rules from a content word of some text to one of its hypothesis."""
    view, language = Words().in_language(system.language), system.language
    words = {
        text: [
            (normal_form(each.value, language), each.type)
            for each in view.build(document).constituents
        ]
        for text, document in engine.documents(system.annotator, pairs).items()
    }
    rows = set()
    for pair in pairs:
        others = [word for word, _ in words[pair.hypothesis]]
        rows |= {
            RuleRow(source.label, word, rule.relation, other, rule.score)
            for source in sources
            for word, pos in words[pair.text]
            for other, rule in source.among(word, pos, others)
        }
    return sorted(rows)


def as_tsv(entries: Iterable[RuleRow]) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow(RuleRow._fields)
    writer.writerows([*map(as_text, entry[:-1]), f"{entry.score:g}"] for entry in entries)
    return stream.getvalue()
