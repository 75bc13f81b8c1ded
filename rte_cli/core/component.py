"""The base of everything that a config can name."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import Field, ValidationInfo, model_validator

from rte_cli.core import registry
from rte_cli.core.alignment import Problem
from rte_cli.core.code import code_digest, follows_from_files, reached_from
from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest, unstored_key
from rte_cli.core.language_files import data_digest, has_data
from rte_cli.core.options import Misnamed, Options
from rte_cli.core.pair import Pair
from rte_cli.core.plugins import Plugin, plugin_of

_OWN = " To add your own {}, pass its file with --plugin (docs/extending.md shows how)."


class Resource(ABC):
    """A model or a data file that a component reads. `str()` gives its name."""

    def check(self) -> None:  # noqa: B027
        """Raise now if it is absent and cannot be fetched."""

    @abstractmethod
    def fingerprint(self) -> str:
        """Gives a digest of its content, fetching it first if need be."""

    def known_fingerprint(self) -> str:
        """Gives the fingerprint, which a resource that nobody edits may remember."""
        return self.fingerprint()


@dataclass(frozen=True)
class Training:
    """What `fit` may see: the training pairs, and each as the component will be given it."""

    pairs: Sequence[Pair]  # labels are collapsed to the task, and may be None
    problems: Sequence[Problem]
    seed: int = 0

    def seen_as(self, change: Callable[[Problem], Problem]) -> "Training":
        return dataclasses.replace(self, problems=[change(each) for each in self.problems])


class Component(Options):
    """One class with typed options, registered by its `name`.

    An option may hold other components: a config then gives a type name, a mapping with `type`,
    or a name that it declares under `knowledge:` or `metrics:`. An option may also hold a
    `Resource`. Both kinds enter the fingerprint, the checks and ablation with no further code.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    needs: ClassVar[tuple[str, ...]] = ()  # views that it cannot do without
    uses: ClassVar[tuple[str, ...]] = ()  # views that it reads where the config has them
    languages: ClassVar[tuple[str, ...] | None] = None  # None: any
    language_files: ClassVar[tuple[str, ...]] = ()  # it supports the languages that have these
    licensed: ClassVar[bool] = False  # whether its files may not be passed on
    renamed_options: ClassVar[dict[str, str]] = {}  # old name: new, so that stored runs load
    operational: ClassVar[tuple[str, ...]] = ()  # options that bear on no result, as a time-out
    learned_fields: ClassVar[tuple[str, ...]] = ("state",)  # those that a run stores
    chunk: ClassVar[int] = 256  # pairs or texts between two writes to the cache
    threaded: ClassVar[bool] = False  # it uses all the cores itself, so one process should run it
    rounding_error: ClassVar[float] = 1e-3  # how far another machine may move its scores

    # The engine sets these; a config cannot.
    alias: str = Field(default="", exclude=True)
    language: str = Field(default="en", exclude=True)
    state: Any = Field(default=None, exclude=True)
    unstored: str = Field(default="", exclude=True)  # stands for code that its files do not tell

    # What a subclass may override.

    def needed_views(self) -> tuple[str, ...]:
        return self.needs

    def needed_groups(self) -> tuple[str, ...]:
        return ()

    def resources(self) -> Sequence[Resource]:
        """Lists what it reads in its language, besides the resources among its options."""
        return ()

    def own_files(self) -> list[str]:
        """Lists the files that a run may copy, so that it still works when it is moved."""
        return [] if self.licensed else list(map(str, self.own_resources()))

    def supports(self, language: str) -> bool:
        listed = self.languages is None or language in self.languages
        return listed and has_data(language, *self.language_files)

    def learns(self) -> bool:
        """Tells whether `fit` is to be called. By default it is wherever it is overridden."""
        return type(self).fit is not Component.fit

    def fit(self, training: Training) -> Any:
        """Gives what it learns as plain JSON data, which is `self.state` from then on.

        Its children are fitted first.
        """
        raise NotImplementedError

    def reads_labels(self) -> bool:
        """Tells whether `fit` reads the labels. If so, the decider gets cross-fitted features."""
        return self.learns()

    def auxiliary_pairs(self, train: Sequence[Pair]) -> Sequence[Pair] | None:
        """Gives the pairs for `fit`, if they are others than the training set.

        The engine leaves out any of them that are being tested.
        """
        return None

    def pretrained(self, test: Sequence[Pair]) -> Any:
        """Gives a state to use in place of `fit`, if it has one that saw none of these pairs."""
        return None

    def parts(self) -> tuple[str, ...]:
        """Lists the inner rules that ablation may remove one by one, through `without_part`."""
        return ()

    def without_part(self, part: str) -> Self:
        raise NotImplementedError

    # The tree of components.

    @property
    def label(self) -> str:
        """Gives the name by which the config knows it."""
        return self.alias or self.name

    def replace(self, **changes: Any) -> Self:
        """Gives a copy with some fields changed, unchecked, and with no cached property."""
        return self.model_construct(**self._fields() | changes)

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.option_names()}

    def lasting_options(self) -> dict[str, Any]:
        """Gives the options that enter keys and stored runs: all but the operational ones."""
        return {name: v for name, v in self.options().items() if name not in self.operational}

    def map_children(self, change: "Callable[[str, Component], Any]") -> Self:
        """Gives a copy in which `change(path, child)` stands for each child."""
        return self.replace(
            **{name: map_nested(value, change, name) for name, value in self.options().items()}
        )

    def walk(self, path: str = "") -> "Iterator[tuple[str, Component]]":
        """Yields this component and every one below it, each with its dotted path."""
        yield path, self
        children: list[tuple[str, Component]] = []
        self.map_children(lambda name, child: children.append((name, child)))
        for name, child in children:
            yield from child.walk(f"{path}.{name}" if path else name)

    def in_language(self, language: str) -> Self:
        changed = self.map_children(lambda _, child: child.in_language(language))
        return changed.replace(language=language)

    def is_unfitted(self) -> bool:
        return self.learns() and self.state is None

    def with_pretrained(self, test: Sequence[Pair]) -> Self:
        ready = self.map_children(lambda _, child: child.with_pretrained(test))
        return ready.replace(state=ready.pretrained(test)) if ready.is_unfitted() else ready

    def fitted(self, training: Training) -> Self:
        ready = self.map_children(lambda _, child: child.fitted(training))
        return ready.replace(state=ready.fit(training)) if ready.is_unfitted() else ready

    def states(self) -> dict[str, Any]:
        """Gives all that it and the components below it have learned, by their paths."""
        return {
            _state_key(path, field): state
            for path, each in self.walk()
            for field in each.learned_fields
            if (state := getattr(each, field)) is not None
        }

    def with_states(self, states: dict[str, Any]) -> Self:
        places = {_state_key(p, field) for p, each in self.walk() for field in each.learned_fields}
        if stray := sorted(states.keys() - places):
            raise RteError(f"The model has state for '{stray[0]}', and the config no such part.")
        return self._with_states(states, "")

    def _with_states(self, states: dict[str, Any], path: str) -> Self:
        prefix = f"{path}." if path else ""
        ready = self.map_children(lambda name, child: child._with_states(states, prefix + name))
        own = {f: states.get(_state_key(path, f), getattr(self, f)) for f in self.learned_fields}
        return ready.replace(**own)

    def own_resources(self) -> list[Resource]:
        found = list(self.resources())
        map_nested(self.options(), lambda _, resource: found.append(resource), of=Resource)
        return found

    @cached_property
    def fingerprint(self) -> str:
        """Gives a digest of its code, options, state, language and resources."""
        module = type(self).__module__
        files = {name for each in reached_from(module).values() for name in each.data_files}
        options = map_nested(self.lasting_options(), lambda _, c: (c.alias, c.fingerprint))
        return digest(
            type(self).__qualname__,
            self.unstored or code_digest(module),
            plain(map_nested(options, lambda *_: "", of=Resource)),  # they count by content
            [getattr(self, field) for field in self.learned_fields],
            self.language,
            data_digest(self.language, tuple(sorted(files))),
            [resource.known_fingerprint() for resource in self.own_resources()],
        )

    def _fields(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in type(self).model_fields}

    def __reduce__(self) -> tuple[Any, ...]:
        """Sends a plugin to a worker ahead of its class, which can then be found by name."""
        return _blank, (plugin_of(type(self).__module__), type(self)), self.__getstate__()

    def __getstate__(self) -> dict[Any, Any]:
        """Leaves out the cached properties, which may hold models and open files."""
        return super().__getstate__() | {"__dict__": self._fields()}

    def spec(self) -> dict[str, Any]:
        """Gives the component as a config writes it, with every lasting option spelt out."""
        named = map_nested(self.lasting_options(), lambda _, child: child.alias or child.spec())
        return {"type": self.name} | dict(plain(named))

    # From a config to a component.

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "name" in cls.__dict__ and cls.kind in registry.PACKAGES:
            registry.register(cls.kind, cls.name, cls)

    @model_validator(mode="wrap")
    @classmethod
    def _from_spec(cls, spec: Any, handler: Callable[[Any], Any], info: ValidationInfo) -> Any:
        if isinstance(spec, Component) or hasattr(cls, "name"):
            if isinstance(spec, dict):
                spec = {cls.renamed_options.get(key, key): value for key, value in spec.items()}
            cls.refuse_unknown(spec)
            return handler(spec)
        context = info.context or {}
        declared = context.get(cls.kind, {})
        if isinstance(spec, str) and spec in declared:
            # Taking the name out lets `lin: {type: lin}` work, and stops circular references.
            others = {name: value for name, value in declared.items() if name != spec}
            body = {} if declared[spec] is None else declared[spec]
            body = {"type": spec} | body if isinstance(body, dict) else body
            built = cls.model_validate(body, context=context | {cls.kind: others})
            return built.replace(alias=spec)
        options = {"type": spec} if isinstance(spec, str) else spec
        if not isinstance(options, dict) or "type" not in options:
            raise ValueError(f"give the {cls.kind}'s name, or a mapping with a `type`")
        options = dict(options)
        name = str(options.pop("type"))
        known = registry.components(cls.kind, name)
        name = next((each for each in known if each.lower() == name.lower()), name)
        if name not in known:
            key = "" if isinstance(spec, str) else "type"
            raise Misnamed(cls.kind, name, [*known, *declared], key, _OWN.format(cls.kind))
        built = known[name].model_validate(options, context=context)
        return built if follows_from_files(known[name]) else built.replace(unstored=unstored_key())


def resources_of(components: Iterable[Component]) -> dict[str, Resource]:
    """Gives the models and files that the components read, by their names."""
    return {str(resource): resource for each in components for resource in each.own_resources()}


def _blank(_loaded: Plugin | None, cls: type[Component]) -> Component:
    return cls.__new__(cls)


def _state_key(path: str, field: str) -> str:
    return path if field == "state" else f"{path}:{field}"


def map_nested(
    value: Any, change: Callable[[str, Any], Any], path: str = "", of: type = Component
) -> Any:
    """Gives `value` with `change(path, item)` in place of each item of the type `of`.

    Items are found at any depth of sequences and mappings.
    """
    if isinstance(value, of):
        return change(path, value)
    if isinstance(value, list | tuple):
        items = (map_nested(item, change, f"{path}.{i}", of) for i, item in enumerate(value))
        return type(value)(items)
    if isinstance(value, dict):
        return {key: map_nested(item, change, f"{path}.{key}", of) for key, item in value.items()}
    return value


def plain(options: Any) -> Any:
    """Gives the options with resources as their names, and with sections as mappings."""
    named = map_nested(options, lambda _, resource: str(resource), of=Resource)
    return map_nested(named, lambda _, section: plain(dict(section)), of=Options)
