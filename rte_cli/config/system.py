"""A system: the components of a config, and how they depend on each other."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pydantic import Field, field_validator

from rte_cli.align.group import Group
from rte_cli.core.component import Component
from rte_cli.core.description import SUPPORT, Description, Descriptions, Direction, look_up
from rte_cli.core.errors import suggest
from rte_cli.core.labels import Task
from rte_cli.core.registry import components
from rte_cli.decide.base import Decider
from rte_cli.features.base import Feature
from rte_cli.views.base import Annotator, Enricher

MEMBER_FEATURES: Descriptions = {
    "score": Description("the score that the member {group} gives", direction=SUPPORT),
    "confidence": "the confidence of the member {group} in its own label",
    "probability": Description(
        "the confidence of the member {group} in entailment",
        high="the member {group} answers {steps}",
        low="the member {group} answers {steps}",
        direction=SUPPORT,
    ),
    "label.*": Description(
        "1 if the member {group} answers {name}",
        high="the member {group} answers {steps}",
        zero="the member {group} does not answer {name}",
    ),
}
"""The features of an ensemble's member."""

Step = Enricher | Group | Feature
Address = tuple[str, str]
"""A section and a name in it, such as ("groups", "lexical")."""


class System(Component):
    kind = "system"
    name = "system"

    members: dict[str, "System"] = {}  # of an ensemble; each has its own views, groups and decision
    annotator: Annotator = Field(default="spacy")  # type: ignore[assignment]
    views: tuple[Enricher, ...] = ()
    groups: dict[str, Group] = {}
    features: dict[str, Feature] = {}
    decision: Decider | None = None
    ignored: tuple[str, ...] = Field(default=(), exclude=True)  # features that ablation removed

    @field_validator("features", mode="before")
    @classmethod
    def _type_defaults_to_name(cls, features: Any) -> Any:
        if isinstance(features, list) and all(isinstance(name, str) for name in features):
            features = dict.fromkeys(features)
        if not isinstance(features, dict):
            return features
        return {
            name: {"type": name} | (spec or {}) if isinstance(spec, dict | None) else spec
            for name, spec in features.items()
        }

    def steps(self) -> dict[Address, Step]:
        return {
            **{("views", view.name): view for view in self.views},
            **{("groups", name): group for name, group in self.groups.items()},
            **{("features", name): feature for name, feature in self.features.items()},
        }

    def with_step(self, address: Address, step: Step) -> "System":
        section, name = address
        if section == "views":
            return self.replace(views=tuple(step if v.name == name else v for v in self.views))
        return self.replace(**{section: getattr(self, section) | {name: step}})

    def inputs(self, step: Step) -> list[Address]:
        """Lists what a step reads, itself or through the components in it."""
        inside, have = [each for _, each in step.walk()], {view.name for view in self.views}
        views = [name for each in inside for name in each.needed_views()]
        views += [name for each in inside for name in each.uses if name in have]
        groups = [name for each in inside for name in each.needed_groups()]
        found = [("views", name) for name in views] + [("groups", name) for name in groups]
        return list(dict.fromkeys(found))

    def with_needed_views(self) -> "System":
        """Adds each view that a step needs and the config does not list, with its defaults."""
        have = {view.name for view in self.views}
        needed = (n for s in self.steps().values() for _, c in s.walk() for n in c.needed_views())
        added = [
            Enricher.model_validate(name)
            for name in dict.fromkeys(needed)
            if name not in have and name in components("view", name)
        ]
        return self.replace(views=(*self.views, *added)).with_needed_views() if added else self

    def groups_read(self) -> list[str]:
        """Lists the groups whose alignments the decision reads."""
        deciders = self.decision.deciders() if self.decision else ()
        return [name for name in self.groups if any(name in d.needed_groups() for d in deciders)]

    def order(self) -> list[Address]:
        graph = {address: self.inputs(step) for address, step in self.steps().items()}
        return list(TopologicalSorter(graph).static_order())

    def annotators(self) -> list[Annotator]:
        """Lists its members' annotators, and its own if one of its views needs a parse."""
        own = [self.annotator] if any(view.parsed for view in self.views) else []
        return own + [each for member in self.members.values() for each in member.annotators()]

    def parses(self) -> bool:
        return bool(self.annotators())

    def active(self) -> list[Component]:
        """Lists every component that has work to do."""
        roots: list[Component] = [self.annotator] if any(v.parsed for v in self.views) else []
        roots += [*self.steps().values(), *filter(None, [self.decision])]
        own = [each for root in roots for _, each in root.walk()]
        return own + [each for member in self.members.values() for each in member.active()]

    def reads_documents(self) -> bool:
        """Tells whether it takes long texts, and itself marks an empty or overlong record."""
        aligners = [group.aligner for group in self.groups.values()]
        return (
            bool(aligners) and all(each.reads_documents for each in aligners) and not self.parses()
        )

    def needs_labels(self) -> bool:
        deciders = (each for each in self.active() if isinstance(each, Decider))
        return any(each.needs_training() for each in deciders)

    def decision_learns(self) -> bool:
        """Tells whether its decision reads the features of the training pairs."""
        deciders = self.decision.deciders() if self.decision else ()
        return any(each.trains or each.filters for each in deciders)

    def needs_training(self) -> bool:
        return self.needs_labels() or any(each.learns() for each in self.active())

    def learns_at_all(self) -> bool:
        """Tells whether a training set would make any difference to it."""
        members = (each.learns_at_all() for each in self.members.values())
        return self.needs_training() or self.decision_learns() or any(members)

    def feature_names(self) -> list[str]:
        """Lists each feature that it can give; `*` stands for an open vocabulary."""
        makers: dict[str, Group | Feature] = {**self.groups, **self.features}
        names = [f"{name}.{key}" for name, each in makers.items() for key in each.feature_names()]
        names += [f"{name}.{key}" for name in self.members for key in MEMBER_FEATURES]
        return [name for name in names if not self.ignores(name)]

    def describe(self, feature: str) -> Description | None:
        """Gives a feature's description, or None where its component, as a plugin may, has none."""
        for name in (*self.groups, *self.features, *self.members):
            if (key := feature.removeprefix(f"{name}.")) == feature:
                continue
            if name in self.features:
                return self.features[name].describe(key)
            group = self.groups.get(name)
            found = group.describe(key) if group else look_up(MEMBER_FEATURES, key)
            return found and replace(found.filled({"group": name}), group=name)
        return None

    def directions(self) -> dict[str, Direction]:
        """Gives the direction of each feature that declares one, by its name or its pattern."""
        described = {name: self.describe(name) for name in self.feature_names()}
        return {name: e.direction for name, e in described.items() if e and e.direction}

    @cached_property
    def _feature_names(self) -> list[str]:
        return self.feature_names()

    def ignores(self, feature: str) -> bool:
        return any(fnmatchcase(feature, pattern) for pattern in self.ignored)

    def provides(self, pattern: str) -> bool:
        names = self._feature_names
        return not self.ignores(pattern) and (
            any(fnmatchcase(pattern, name) for name in names)
            or any(fnmatchcase(name, pattern) for name in names)
        )

    def faults(self, task: Task) -> Iterator[tuple[tuple[str, ...], str]]:
        """Yields what keeps the parts from working together, each with its keys in the config."""
        steps = self.steps()
        if len({view.name for view in self.views}) < len(self.views):
            yield ("views",), "a view is listed twice. Keep one of the two."
        for name in self.features.keys() & self.groups.keys():
            yield ("features", name), "a group has the same name. Rename one of the two."
        chosen = self.annotator.spec() != System().annotator.spec() if self.members else False
        if chosen and not any(view.parsed for view in self.views):
            yield ("annotator",), "each member has its own. Set members.NAME.annotator."
        for name, member in self.members.items():
            if name in self.groups | self.features:
                yield ("members", name), "a group or a feature has the same name. Rename one."
            if not member.decision:
                yield ("members", name), "it has no `decision`, and so nothing to contribute."
        for address, step in steps.items():
            for section, name in self.inputs(step):
                if (section, name) not in steps:
                    yield address, self._lacking(section, name)
        for name, group in self.groups.items():
            if (compared := group.compared_views()) and not set(compared) & set(group.views):
                yield (
                    ("groups", name, "views"),
                    f"its metric compares only the view {' or '.join(compared)}. Add that here.",
                )
        try:
            self.order()
        except CycleError as error:
            circle = ", ".join(name for _, name in error.args[1])
            yield error.args[1][0], f"these need each other in a circle: {circle}."
        if self.decision:
            yield from ((("decision",), fault) for fault in self._decision_faults(task))

    def _lacking(self, section: str, name: str) -> str:
        if section == "groups":
            return f"there is no group '{name}'. {suggest(name, self.groups)}"
        return f"unknown view '{name}'. {suggest(name, components('view'))}"

    def _decision_faults(self, task: Task) -> Iterator[str]:
        assert self.decision
        decider = self.decision
        if task not in decider.tasks:
            yield (
                f"'{decider.name}' cannot decide the task labels={task}. Use a decider that can: "
                "--set decision=classifier."
            )
        for name in (n for each in decider.deciders() for n in each.needed_groups()):
            if name not in self.groups:
                yield f"there is no group '{name}'. {suggest(name, self.groups)}"
        for name in (
            n for each in decider.deciders() for n in (*each.features_read(), *each.filters)
        ):
            if not self.provides(name):
                yield f"there is no feature '{name}'. {suggest(name, self.feature_names())}"
