"""The theorem prover as an aligner: its verdict is the features, and its proof the steps."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from pydantic import Field

from rte_cli.align.base import MetricAligner, alignment_of, by_links
from rte_cli.core.alignment import Alignment, Problem
from rte_cli.core.description import Description
from rte_cli.core.document import Constituent, Document
from rte_cli.core.labels import Label
from rte_cli.metrics.base import Edges
from rte_cli.reasoning.logic import background, lexical, rules, steps
from rte_cli.reasoning.logic.context import Member, Premise, Standing
from rte_cli.reasoning.logic.formula import negation
from rte_cli.reasoning.logic.one_amount import with_one_amount
from rte_cli.reasoning.logic.prover import Attempt, prove, script
from rte_cli.reasoning.logic.relevance import bearing
from rte_cli.reasoning.logic.sums import with_sum
from rte_cli.reasoning.logic.translation import Excerpt, Forms, translate
from rte_cli.reasoning.rule_files import USER_RULES, WithRules
from rte_cli.reasoning.verdict import ProofStep, Verdict, outcome_descriptions
from rte_cli.semantics.analysis import analyse
from rte_cli.semantics.lexicon import LANGUAGE_FILES, lexicon
from rte_cli.semantics.structure import Junction
from rte_cli.views.coreference import antecedents


class Logic(WithRules, MetricAligner):
    """Translates both members into logical forms, and asks the solver Z3 for a proof.

    The group's metric supplies the axioms for words and names. A rule of your own `file` is an
    axiom if it is written with `=>`. Those with `~>`, and the shipped ones, are assumptions.
    """

    name = "logic"
    languages = ("en",)
    uses = ("coreference",)
    language_files = (*LANGUAGE_FILES, "aliases.tsv", "quantities.tsv")
    descriptions = {
        "score": by_links("the share of the hypothesis's words that are linked to the text"),
        **outcome_descriptions("the theorem prover"),
        "widened": Description(
            "1 if the hypothesis has a choice with “or” that the text lacks",
            high="the hypothesis offers a choice that the text does not",
        ),
        "countered": Description(
            "1 if all is understood, and the text can be true with the hypothesis false",
            high="the theorem prover finds a counter-model",
        ),
    }

    steps: int = Field(
        default=60_000, ge=1_000, le=10**9, description="The solver's limit for one question."
    )
    sentences: int = Field(
        default=24, ge=1, le=200, description="The most sentences of the text to work from."
    )

    smt2: bool = Field(default=False, description="Keep the solver's problem as a step.")

    def choose(self, problem: Problem, edges: Edges) -> Alignment:
        forms, result = self._solve(problem, edges)
        assumptions = tuple(
            each.wording for each in result.used if each.role is Standing.ASSUMPTION
        )
        exported = [steps.Exported(_script(forms, result))] if self.smt2 else []
        verdict = Verdict(result.relation, assumptions, (*exported, *_steps(forms, result)))
        linked = alignment_of(problem, edges, _best_links(problem, edges))
        widened = bool(self._choices(problem.hypothesis) - self._choices(problem.text))
        countered = any(isinstance(each, steps.CounterModel) for each in verdict.steps)
        features = {"widened": float(widened), "countered": float(countered)}
        return verdict.alignment(linked.score, linked.links, features)

    def _solve(self, problem: Problem, edges: Edges) -> tuple[Forms, Attempt]:
        language, matched = self.language, {t for i, _ in edges for t in problem.sources[i].tokens}
        whole = analyse(problem.text, language).sentences
        chosen = bearing(whole, problem.text, matched, self.sentences, language)
        text = Excerpt(problem.text, chosen, antecedents(problem.text))
        goals = analyse(problem.hypothesis, language).sentences
        hypothesis = Excerpt(problem.hypothesis, goals, antecedents(problem.hypothesis))

        def is_one_word(compound: str, head: str) -> bool:
            first, second = (Constituent("words", (), (), 0, "NOUN", w) for w in (compound, head))
            found = self.metric.compare(first, second, problem)
            return bool(found and found.score <= -lexical.CERTAIN)

        forms = translate(text, hypothesis, lexicon(language), is_one_word)
        if not goals or len(goals) > self.sentences:
            return forms, Attempt()
        forms = with_sum(with_one_amount(forms, text, hypothesis, language), text, hypothesis)
        lexical.add_axioms(forms, problem, edges, self.metric)
        rules.add_axioms(forms, self._arrows)
        background.add_axioms(forms)
        return forms, prove(_premises(forms), forms.goal, forms.given, self.steps)

    def _choices(self, document: Document) -> set[tuple[str, ...]]:
        """Gives the words on both sides of each "or"."""
        words = [each.lemma.lower() for each in document.tokens]
        links = lexicon(self.language).members("conjunction", Junction.OR)
        return {tuple(words[at - 1 : at + 2]) for at, each in enumerate(words) if each in links}

    @cached_property
    def _arrows(self) -> list[rules.Arrow]:
        sets = self.rule_sets().items()
        return [arrow for name, own in sets for arrow in rules.arrows(own, name == USER_RULES)]


def _best_links(problem: Problem, edges: Edges) -> Iterator[tuple[int, int]]:
    """Yields the strongest edge for each word of the hypothesis. A name counts once."""
    covered: set[int] = set()
    for i, j in sorted(edges, key=lambda edge: (-abs(edges[edge].score), edge)):
        if covered.isdisjoint(tokens := problem.targets[j].tokens):
            covered.update(tokens)
            yield i, j


def _premises(forms: Forms) -> list[Premise]:
    return [*forms.common.premises.values(), *forms.sentences]


def _script(forms: Forms, result: Attempt) -> str:
    """Gives the problem that settled the pair. For an open pair, it is that of the proof."""
    if result.relation is Label.CONTRADICTION:
        return script(result.used, forms.given)
    stated = [each for each in _premises(forms) if each.role is not Standing.ASSUMPTION]
    return script(
        result.used if result.relation is Label.ENTAILMENT else stated, negation(forms.goal)
    )


def _steps(forms: Forms, result: Attempt) -> Iterator[ProofStep]:
    settled = result.relation is not Label.UNKNOWN
    used = sorted(result.used, key=lambda each: each.role is not Standing.SENTENCE)
    for each in used if settled else forms.sentences[:_MOST_FORMULAS]:
        if each.role is Standing.SENTENCE or each.formula.arguments:
            yield steps.Translated(each.wording, each.formula)
    claim = forms.given if result.relation is Label.CONTRADICTION else forms.goal
    yield steps.Translated("the hypothesis", claim)
    yield from (steps.Used(each) for each in used if each.role is not Standing.ASSUMPTION)
    if settled:
        return
    for name, member in (("text", forms.text), ("hypothesis", forms.hypothesis)):
        if member.unread:
            yield steps.Opaque(name, _passages(member))
    if result.is_inconsistent or result.gave_up:
        yield steps.Stopped(result.is_inconsistent)
    elif not (forms.text.unread or forms.hypothesis.unread):
        yield steps.CounterModel(result.failing)


_MOST_FORMULAS = 3  # of the text's sentences, where there is no proof


def _passages(member: Member) -> list[str]:
    runs = groupby(enumerate(sorted(member.unread)), key=lambda pair: pair[1] - pair[0])
    return [member.quote(token for _, token in run) for _, run in runs]
