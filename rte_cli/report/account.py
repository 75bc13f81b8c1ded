"""Why a pair was decided as it was, in plain sentences. The terminal and the page both show it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import inf

from msgspec import Struct

from rte_cli.align.base import by_links
from rte_cli.config.system import System
from rte_cli.core.decision import Ground
from rte_cli.core.description import CONFLICT, GAP, SUPPORT, Description
from rte_cli.core.errors import RteError
from rte_cli.core.labels import Label, Task
from rte_cli.decide.base import Decider
from rte_cli.decide.overrides import Override, first_firing
from rte_cli.knowledge.base import Knowledge
from rte_cli.report.reasons import Testimony, gathered
from rte_cli.report.sections import OUTCOMES, AccountSection, fitted
from rte_cli.report.wording import Bearing, Remark, Wording, as_sentence, has_slot, listed
from rte_cli.runs.format import Explanation, Run, StoredAlignment, StoredPair
from rte_cli.runs.stored_config import stored_config

_SCORE = by_links("")  # for an aligner that does not describe its own
_WEIGHTS = "A number before a reason is its weight in the classifier."
_FINDS = {SUPPORT: "finds {} support", GAP: "leaves {} unexplained", CONFLICT: "finds {} conflict"}
_UNITS = {"entities": "names", "phrasal_verbs": "phrasal verbs", "tokens": "words"}  # by the view


class Account(Struct, frozen=True):
    decided_by: str  # "a threshold"; empty where that is not known
    reason: str  # the decider's own, unless the sections say it all
    sections: list[AccountSection]
    score: str  # what the score is
    group: str = ""  # whose picture shows best what decided


@dataclass(frozen=True)
class Narrator:
    """Tells of the decisions of one system. Without the system it tells what the links show."""

    system: System | None = None
    task: Task = Task.TWO_WAY
    folds: int | None = None

    @classmethod
    def of(cls, run: Run) -> "Narrator":
        """Gives a run's narrator, even if its config no longer builds, as for want of a plugin."""
        system = None
        with suppress(RteError):
            system = stored_config(run).system
            system = system.with_states(run.model.states)
        return cls(system, run.manifest.labels, run.manifest.cv)

    def meaning(self, feature: str) -> str:
        return self._describe(feature).meaning

    def purpose(self, group: str) -> str:
        """Gives two sentences on a group: what it compares, and what its score is."""
        if not (self.system and (own := self.system.groups.get(group))):
            return f"The answer of the member {group}." if self.meaning(f"{group}.score") else ""
        sought, given = ("text", "hypothesis") if own.reverse else ("hypothesis", "text")
        units = listed(list(dict.fromkeys(_UNITS.get(view, view) for view in own.views)))
        does = f"looks for the {sought}'s {units} in the {given}"
        if "proved" in own.feature_names():
            does = f"tries to prove or refute the {sought}"
        elif not {"entailment", "contradiction"}.isdisjoint(own.feature_names()):
            does = f"asks a model whether the {given} entails the {sought}"
        return f"The group “{group}” {does}. Its score is {self.meaning(f'{group}.score')}."

    def account(self, explanation: Explanation) -> Account:
        pair, decider = explanation.pair, explanation.prediction and self._decider
        named = [each for each in self._overrides if each.name == pair.meta.get("decided by")]
        rule = first_firing(named, pair.features) or next(iter(named), None)
        shown = [e for e in explanation.alignments if e.steps and e.group in self._shown(rule)]
        if rule and rule.is_finding and shown:
            steps = fitted([], shown, pair.features)
            return Account(rule.title, "", steps, _moved(rule), shown[0].group)
        wording = Wording(explanation, self._sources if self.system else None)
        sections = gathered(list(self._weighed(pair, wording, rule)))
        if not (sections or pair.grounds or shown):
            sections = gathered(list(self._observed(explanation, wording)))
        sections = fitted(sections, shown, pair.features)
        title, reason, score = "", pair.reason, ""
        if rule:
            is_told = bool(sections) and sections[0].title == _why(rule)
            title, reason, score = rule.title, "" if is_told else reason, _moved(rule)
        elif decider:
            fold = ", trained without this pair's fold" if self._is_by_fold else ""
            title, score = decider.title() + fold, self._score(decider)
        if any(each.weight for section in sections for each in section.reasons):
            score = f"{score} {_WEIGHTS}".strip()
        return Account(title, reason, sections, score, self._deciding(explanation))

    def card(self) -> list[str]:
        """Gives sentences on how the system decides."""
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

    @cached_property
    def _sources(self) -> set[str]:
        """Gives the names of the knowledge sources, which a sentence gives beside their rules."""
        components = self.system.active() if self.system else ()
        return {each.label for each in components if isinstance(each, Knowledge)}

    def _score(self, decider: Decider) -> str:
        meaning = re.sub(r"{(.+?)}", lambda found: self._glossed(found[1]), decider.score_meaning())
        return f"The score is {meaning}."

    def _shown(self, rule: Override | None) -> list[str]:
        """Lists the groups whose steps are told: the settling prover's, or the decider's."""
        if rule:
            group, _, key = rule.feature.partition(".")
            return [group] if rule.is_finding or key in OUTCOMES else []
        return [name for each in self._deciders for name in each.groups_shown()]

    def _deciding(self, explanation: Explanation) -> str:
        """Gives the group that weighs most in the first question, of those with wires to show."""
        grounds, weights = explanation.pair.grounds, defaultdict[str, float](float)
        for ground in grounds:
            if {ground.label, ground.rival} == {grounds[0].label, grounds[0].rival}:
                weights[self._describe(ground.feature).group] += ground.weight or inf

        def rank(alignment: StoredAlignment) -> tuple[bool, float, int]:
            wires = sum(bool(link.text and link.hypothesis) for link in alignment.links)
            return wires > 0, weights[alignment.group], wires

        return max(explanation.alignments, key=rank).group if explanation.alignments else ""

    def _weighed(
        self, pair: StoredPair, wording: Wording, rule: Override | None
    ) -> Iterator[Testimony]:
        """Yields what each ground of the decision has to say.

        A feature with no weight has decided alone, so its words speak for both sides.
        """
        for at, ground in enumerate(pair.grounds):
            name, about = ground.feature, self._describe(ground.feature)
            value = pair.features.get(name, 0.0)
            remarks = wording.remarks(_clauses(about, ground.high, value), about)
            if rule and not at:
                yield Testimony(_why(rule), "", name, remarks, bare=self._bare(ground, value))
                continue
            if (ground.label, ground.rival) == (Label.UNKNOWN, Label.CONTRADICTION):
                # A low score speaks for unknown by the words that are missing, not those opposed.
                remarks = [each for each in remarks if each.bearing is not Bearing.OPPOSED]
            title, rival = _title(ground.label, ground.rival), _title(ground.rival, ground.label)
            bare = self._bare(ground, value) if ground.weight else None
            yield Testimony(title, rival, name, remarks, ground.weight, bare, about.group)
            if ground.rival and not ground.weight:
                other = list(filter(has_slot, _clauses(about, not ground.high, value)))
                yield Testimony(rival, title, name, wording.remarks(other, about))

    def _bare(self, ground: Ground, value: float) -> Remark:
        """Gives what can be said of a feature without naming any of the pair's words."""
        about = self._describe(ground.feature)
        if about.direction and about.group and about.high and ground.weight:
            found = _FINDS[about.direction].format("more" if ground.high else "less")
            return Remark(f"the group “{about.group}” {found} than is usual")
        level = "high" if ground.high else "low"
        return Remark(f"{self._glossed(ground.feature)} is {level}, at {value:.3g}")

    def _observed(self, explanation: Explanation, wording: Wording) -> Iterator[Testimony]:
        """Tells what the links show, for a decider that cannot say which features weighed."""
        for title, high in (("What matches", True), ("What does not", False)):
            for alignment in explanation.alignments:
                about = self._describe(name := f"{alignment.group}.score")
                if not about.high:
                    about = replace(_SCORE, group=alignment.group, reverse=about.reverse)
                clauses = list(filter(has_slot, _clauses(about, high, 1.0)))
                yield Testimony(title, "", name, wording.remarks(clauses, about))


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


def _why(rule: Override) -> str:
    return f"Why {rule.title} settles it"


def _moved(rule: Override) -> str:
    side = "above" if rule.rank > 0 else "below"
    return f"The score only ranks pairs: {rule.title} moves it {side} the usual range."
