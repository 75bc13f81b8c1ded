"""Why a pair was decided as it was, in plain sentences. The terminal and the page both show it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import groupby

from msgspec import Struct

from rte_cli.align.base import by_links
from rte_cli.config.system import System
from rte_cli.core.decision import Ground
from rte_cli.core.description import Description
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider
from rte_cli.decide.overrides import Override, first_firing
from rte_cli.report.sections import OUTCOMES, Section, fitted
from rte_cli.report.wording import Wording, as_sentence, has_slot
from rte_cli.runs.format import Explanation, Run
from rte_cli.runs.stored_config import stored_config

_SCORE = by_links("")  # for an aligner that does not describe its own


class Account(Struct, frozen=True):
    decided_by: str  # "a threshold"; empty where that is not known
    reason: str  # the decider's own, unless the sections say it all
    sections: list[Section]
    score: str  # what the score is


@dataclass(frozen=True)
class Narrator:
    """Tells of the decisions of one system. Without the system it tells what the links show."""

    system: System | None = None
    task: Task = Task.TWO_WAY
    folds: int | None = None

    @classmethod
    def of(cls, run: Run) -> "Narrator":
        """A run whose config no longer builds, as for want of a plugin, is still explained."""
        system = None
        with suppress(RteError):
            system = stored_config(run).system
            system = system.with_states(run.model.states)
        return cls(system, run.manifest.labels, run.manifest.cv)

    def meaning(self, feature: str) -> str:
        return self._describe(feature).meaning

    def account(self, explanation: Explanation) -> Account:
        pair, decider = explanation.pair, explanation.prediction and self._decider
        named = [each for each in self._overrides if each.name == pair.meta.get("decided by")]
        rule = first_firing(named, pair.features) or next(iter(named), None)
        shown = [e for e in explanation.alignments if e.steps and e.group in self._shown(rule)]
        if rule and rule.is_finding and shown:
            return Account(rule.title, "", fitted([], shown, pair.features), _moved(rule))
        sections = list(self._weighed(explanation))
        if not (sections or pair.grounds or shown):
            sections = list(self._observed(explanation))
        sections = fitted(sections, shown, pair.features)
        if rule:
            return Account(rule.title, pair.reason, sections, _moved(rule))
        if not decider:
            return Account("", pair.reason, sections, "")
        fold = ", trained without this pair's fold" if self._is_by_fold else ""
        return Account(decider.title() + fold, pair.reason, sections, self._score(decider))

    def card(self) -> list[str]:
        """Sentences on how the system decides."""
        found = []
        for rule in self._overrides:
            holding = [f"{self._glossed(name)} is above 0" for name in rule.when]
            holding += [f"{self._glossed(name)} is not above 0" for name in rule.unless]
            where = " and ".join(holding)
            found.append(as_sentence(f"{rule.title} settles a pair as {rule.label} where {where}"))
        if len(found) > 1:
            found.append("The first of these rules that applies counts.")
        if decider := self._decider:
            which = "Any other pair" if found else "Each pair"
            found += [f"{which} is decided by {decider.title()}.", self._score(decider)]
        if self._overrides:
            found.append(
                "A pair that a rule settles is scored outside that range, so that it ranks first "
                "or last."
            )
        if self._is_by_fold:
            found.append(
                f"Each of the {self.folds} folds was decided with its own thresholds or weights, "
                "learned from the other folds. Those shown here were learned from all the pairs."
            )
        return found

    @property
    def _decider(self) -> Decider | None:
        return self.system.decision if self.system else None

    @cached_property
    def _deciders(self) -> list[Decider]:
        return self._decider.deciders() if self._decider else []

    @cached_property
    def _is_by_fold(self) -> bool:
        if not (self.folds and self.system):
            return bool(self.folds)
        learned = (each.state is not None for each in self.system.active())
        return self.system.needs_training() or any(learned)

    @cached_property
    def _overrides(self) -> list[Override]:
        return [rule for each in self._deciders for rule in each.overrides(self.task)]

    @cached_property
    def _describe(self) -> Callable[[str], Description]:
        system = self.system
        return cache(lambda feature: (system and system.describe(feature)) or Description(""))

    def _glossed(self, feature: str) -> str:
        return f"{feature} ({meaning})" if (meaning := self.meaning(feature)) else feature

    def _stated(self, feature: str, value: float) -> str:
        meaning = self.meaning(feature)
        return f"{feature} is {value:.3g}{meaning and f' ({meaning})'}."

    def _score(self, decider: Decider) -> str:
        meaning = re.sub(r"{(.+?)}", lambda found: self._glossed(found[1]), decider.score_meaning())
        return f"The score is {meaning}."

    def _shown(self, rule: Override | None) -> list[str]:
        """The groups whose steps are told: a prover's that settled the pair, or the decider's."""
        if rule:
            group, _, key = rule.feature.partition(".")
            return [group] if rule.is_finding or key in OUTCOMES else []
        return [name for each in self._deciders for name in each.groups_shown()]

    def _weighed(self, explanation: Explanation) -> Iterator[Section]:
        """For each question between two labels, what speaks for the one and for the other."""
        for _, grounds in groupby(explanation.pair.grounds, lambda each: {each.label, each.rival}):
            wording, sides = Wording(explanation), dict[str, list[str]]()
            for ground in grounds:
                value = explanation.pair.features.get(ground.feature, 0.0)
                for title, sentences in self._told(ground, value, wording):
                    sides.setdefault(title, []).extend(sentences)
            yield from (Section(title, said) for title, said in sides.items() if said)

    def _told(
        self, ground: Ground, value: float, wording: Wording
    ) -> Iterator[tuple[str, list[str]]]:
        """A feature with no weight has decided alone, so its words speak for both sides."""
        about = self._describe(ground.feature)
        told = wording.sentences(_clauses(about, ground.high, value), about)
        if told is None and ground.weight:
            told = [self._stated(ground.feature, value)]
        yield _title(ground.label, ground.rival), told or []
        if ground.rival and not ground.weight:
            other = list(filter(has_slot, _clauses(about, not ground.high, value)))
            yield _title(ground.rival, ground.label), wording.sentences(other, about) or []

    def _observed(self, explanation: Explanation) -> Iterator[Section]:
        """For a decider that cannot say which features weighed."""
        wording = Wording(explanation)
        for title, high in (("What matches", True), ("What does not", False)):
            sentences = []
            for alignment in explanation.alignments:
                about = self._describe(f"{alignment.group}.score")
                if not about.high:
                    about = replace(_SCORE, group=alignment.group, reverse=about.reverse)
                clauses = filter(has_slot, _clauses(about, high, 1.0))
                sentences += wording.sentences(list(clauses), about) or []
            if sentences:
                yield Section(title, sentences)


def _clauses(about: Description, high: bool, value: float) -> list[str]:
    if value < 0 and about.negative:
        clauses = "" if high else about.negative
    elif value == 0:
        clauses = "" if high else about.zero or about.low
    else:
        clauses = about.high if high else about.low
    return list(filter(None, clauses.splitlines()))


def _title(label: str, rival: str) -> str:
    if label.startswith(Label.NON_ENTAILMENT):
        return f"Against {label.removeprefix('non-')}"
    plain = not rival or rival.startswith(Label.NON_ENTAILMENT)
    return f"Towards {label}" if plain else f"Towards {label} rather than {rival}"


def _moved(rule: Override) -> str:
    side = "above" if rule.rank > 0 else "below"
    return f"The score only ranks pairs: {rule.title} moves it {side} the usual range."
