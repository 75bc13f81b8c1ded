"""The word metric: identity, or else the strongest rule of any knowledge source."""

from functools import cached_property, lru_cache

from pydantic import Field

from rte_cli.core.alignment import Match, Problem
from rte_cli.core.document import Constituent
from rte_cli.knowledge.base import Knowledge, strength
from rte_cli.knowledge.script import normal_form
from rte_cli.metrics.base import Edges, Metric

Word = tuple[str, str, str | None]
"""A constituent's value, part of speech and surface form."""

_SAME = Match.identity("the same word")


class LexicalMetric(Metric):
    """Words and phrases, by identity and by the rules of knowledge sources.

    The same lemma or form scores 1. Otherwise the rule of the largest magnitude wins, then a
    positive one, then that of the earlier source. The text word's part of speech selects its
    senses; the hypothesis word's is not checked, since rules cross parts of speech and taggers err.
    """

    name = "lexical"

    knowledge: tuple[Knowledge, ...] = Field(default=(), description="The sources of rules.")

    def compare(self, source: Constituent, target: Constituent, problem: Problem) -> Match | None:
        (value, pos, form), (other_value, _, other_form) = _word(source), _word(target)
        word, other = normal_form(value, self.language), normal_form(other_value, self.language)
        if word == other or (form and form == other_form):
            return _SAME
        matches = [
            each.match(word, rule, other)
            for each in self.knowledge
            for _, rule in each.among(word, pos, (other,))
            if rule.score
        ]
        return max(matches, key=lambda match: strength(match.score)) if matches else None

    def edges(self, problem: Problem) -> Edges:
        sources, targets = tuple(map(_word, problem.sources)), tuple(map(_word, problem.targets))
        table = _table(sources, targets, self.language)
        edges: Edges = {}
        for key, source in self._keyed:
            if key not in table.by_source:
                table.by_source[key] = table.matches(source)
            for cell, match in table.by_source[key].items():
                known = edges.setdefault(cell, match)
                if known is not match and strength(match.score) > strength(known.score):
                    edges[cell] = match
        return edges | table.identical

    @cached_property
    def _keyed(self) -> list[tuple[str, Knowledge]]:
        return [(f"{source.label} {source.fingerprint}", source) for source in self.knowledge]


def _word(constituent: Constituent) -> Word:
    return constituent.value, constituent.type, constituent.attributes.get("form")


class _Table:
    """The words of one pair, and what each source has said of them."""

    def __init__(self, sources: tuple[Word, ...], targets: tuple[Word, ...], language: str) -> None:
        self.rows = [(normal_form(value, language), pos) for value, pos, _ in sources]
        self.columns: dict[str, list[int]] = {}
        forms: dict[str | None, list[int]] = {}
        for j, (value, _, form) in enumerate(targets):
            self.columns.setdefault(normal_form(value, language), []).append(j)
            if form:
                forms.setdefault(form, []).append(j)
        self.by_source: dict[str, Edges] = {}
        self.identical: Edges = {
            (i, j): _SAME
            for i, ((word, _), (_, _, form)) in enumerate(zip(self.rows, sources, strict=True))
            for j in (*self.columns.get(word, ()), *forms.get(form, ()))
        }

    def matches(self, source: Knowledge) -> Edges:
        among, columns = source.among, self.columns
        return {
            (i, j): source.match(word, rule, other)
            for i, (word, pos) in enumerate(self.rows)
            for other, rule in among(word, pos, columns)
            if rule.score
            for j in columns[other]
        }


# An ablation asks about the same pairs once for each variant, with another subset of the sources.
_table = lru_cache(2**10)(_Table)
