"""The schema of a config, its checks, and its resolved form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, field_validator

from rte_cli.config.parsing import Keys
from rte_cli.config.removal import without
from rte_cli.config.system import System
from rte_cli.config.yaml_file import RawConfig, member_configs
from rte_cli.core.component import Component, map_nested, plain
from rte_cli.core.errors import RteError, suggest
from rte_cli.core.labels import Task
from rte_cli.core.options import Section
from rte_cli.corpus.languages import normalise_language
from rte_cli.corpus.reading import Reading
from rte_cli.knowledge.base import Knowledge
from rte_cli.metrics.base import Metric

T = TypeVar("T")

_OF_A_MEMBER = ("knowledge", "metrics", *System.option_names(), "without")  # the rest is shared
_DEEPEST = 4  # ensembles within ensembles

Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given or ()),
]
Language = Annotated[str, AfterValidator(normalise_language)]


class Data(Reading):
    train: Names = ()
    test: str | None = None
    sample: int | None = Field(default=None, ge=2)  # train on so many pairs only
    language: Language | None = None  # overrides what the corpora say

    @property
    def reading(self) -> Reading:
        return self.of_any_size(False)


class Ablation(Section):
    without: tuple[Names, ...] = ()
    add: tuple[Names, ...] = ()
    variants: dict[str, dict[str, Any]] = {}
    grid: dict[str, list[Any] | dict[str, Any]] = {}

    @field_validator("grid")
    @classmethod
    def _no_empty_axis(cls, grid: dict[str, Any]) -> dict[str, Any]:
        if empty := [key for key, values in grid.items() if not values]:
            raise ValueError(f"'{empty[0]}' has no values")
        return grid


class Settings(Section):
    """The keys of a config that are not components."""

    name: str
    description: str = ""
    data: Data = Field(default_factory=Data)
    language: Language = "en"  # where the corpora do not say
    labels: Annotated[Task, BeforeValidator(lambda task: str(task).lower())] = Task.TWO_WAY
    seed: int = Field(default=0, ge=0, lt=2**32)
    cv: int | None = Field(default=None, ge=2)
    by: Names = ()  # further columns to break the results down by
    rank_within: str | None = None  # a further column that says which pairs are ranked together
    correlate: str | None = None  # one of ratings to compare the scores with
    knowledge: dict[str, Any] = {}
    metrics: dict[str, Any] = {}
    without: Names = ()
    ablate: Ablation = Field(default_factory=Ablation)


@dataclass(frozen=True)
class Config:
    raw: RawConfig
    settings: Settings
    declared: dict[str, dict[str, Component]]  # the sections `knowledge` and `metrics`
    whole: System
    system: System  # what is left of the whole after `without`
    members: dict[str, "Config"]

    def components(self) -> list[Component]:
        """Lists every component that the config names, whether or not it will run."""
        roots = [self.whole, *(c for each in self.declared.values() for c in each.values())]
        own = [each for root in roots for _, each in root.walk()]
        return own + [each for member in self.members.values() for each in member.components()]

    def refuse_unused_settings(self) -> None:
        """Raises for a new name that nothing refers to, which would leave the system unchanged."""
        used = {each.alias for _, each in self.whole.walk()}
        map_nested(plain(self.settings.ablate), lambda _, value: used.add(value), of=str)
        for member in self.members.values():
            member.refuse_unused_settings()
        for section, name in self.raw.introduced:
            if name not in used:
                others = self.declared[section].keys() - {name}
                message = f"nothing in the config uses '{name}'. {suggest(name, others)}"
                raise self.raw.error((section, name), message)

    def resolved(self, settings: Settings) -> dict[str, Any]:
        """Gives the config with every default spelt out, to outlive a change of defaults."""
        own = plain(dict(settings))
        declared = {
            section: {name: each.spec() for name, each in components.items()}
            for section, components in self.declared.items()
        }
        tail = {key: own.pop(key) for key in ("without", "ablate")}
        system = {key: value for key, value in self.whole.spec().items() if key != "type"}
        system["members"] = {
            name: {k: v for k, v in each.resolved(each.settings).items() if k in _OF_A_MEMBER}
            for name, each in self.members.items()
        }
        resolved: dict[str, Any] = msgspec.json.decode(
            msgspec.json.encode(own | declared | system | tail)
        )
        return resolved


def build_settings(raw: RawConfig) -> Settings:
    """Checks the settings of a config that has no components."""
    return _checked(raw, (), lambda: Settings.model_validate(raw.data))


def build_config(raw: RawConfig, depth: int = 0) -> Config:
    """Checks all that can be checked without the corpora."""
    data = {key: value for key, value in raw.data.items() if value is not None}
    parts = {key: data.pop(key) for key in System.option_names() if key in data}
    _checked(raw, (), lambda: Settings.refuse_unknown(data, [*System.option_names(), "extends"]))
    settings = _checked(raw, (), lambda: Settings.model_validate(data))
    context = {
        "knowledge": settings.knowledge,
        "metric": settings.metrics,
        "folders": raw.folders,
        "typed": raw.typed,
        "offers": raw.offers,
    }

    def declare(section: str, kind: type[Component], name: str) -> Component:
        return _checked(raw, (section, name), lambda: kind.model_validate(name, context=context))

    declared = {
        section: {name: declare(section, kind, name) for name in getattr(settings, section)}
        for section, kind in (("knowledge", Knowledge), ("metrics", Metric))
    }
    if depth > _DEEPEST:
        raise raw.error((), "ensembles name each other as members, in a circle.")
    members = {
        name: build_config(each.overridden({"labels": settings.labels.value}), depth + 1)
        for name, each in member_configs(raw).items()
    }
    parts["members"] = {name: each.system for name, each in members.items()}
    whole = _checked(raw, (), lambda: System.model_validate(parts, context=context))
    whole = _checked(raw, ("views",), whole.with_needed_views)
    if faults := [str(raw.error(*fault)) for fault in whole.faults(settings.labels)]:
        raise RteError("\n".join(faults))
    idle = [
        f"group:{n}" for n, g in whole.groups.items() if g.only_for not in (None, settings.labels)
    ]
    system = _checked(raw, ("without",), lambda: without(whole, [*settings.without, *idle]))
    return Config(raw, settings, declared, whole, system, members)


def _checked(raw: RawConfig, keys: Keys, build: Callable[[], T]) -> T:
    try:
        return build()
    except ValidationError as error:
        faults = [_describe(raw, keys, dict(each)) for each in error.errors()]
        raise RteError("\n".join(dict.fromkeys(faults))) from error
    except ValueError as error:
        key = getattr(error, "key", "")
        raise raw.error((*keys, key) if key else keys, str(error)) from error


def _describe(raw: RawConfig, keys: Keys, error: dict[str, Any]) -> str:
    """Words one of pydantic's errors, without the levels that the user did not write."""
    path = [*keys, *(str(key) for key in error["loc"] if "[" not in str(key))]
    if path[2:4] == ["aligner", "metric"]:
        del path[2]
    if isinstance(cause := error.get("ctx", {}).get("error"), Exception):
        path += filter(None, [getattr(cause, "key", "")])
        return str(raw.error(tuple(path), str(cause)))
    if error["type"] == "missing":
        return str(raw.error(tuple(path[:-1]), f"the key '{path[-1]}' is missing. Add it."))
    message = error["msg"].replace("tuple", "list").replace("Tuple", "List").removeprefix("Input ")
    return str(raw.error(tuple(path), f"{message}, but is {repr(error['input'])[:60]}."))
