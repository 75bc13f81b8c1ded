"""Typed options, as a config gives them."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from rte_cli.core.errors import suggest


class Misnamed(ValueError):
    """An unknown name. `key` is where it stands, below the value that is being validated."""

    def __init__(
        self, what: str, name: object, valid: Iterable[str], key: str = "", advice: str = ""
    ) -> None:
        super().__init__(f"unknown {what} '{name}'. {suggest(str(name), valid)}{advice}")
        self.key = key


class Options(BaseModel):
    """Frozen settings. A field's description is its help in `rte components`."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        allow_inf_nan=False,
        validate_default=True,  # so a float whose default is 2 has the key of a stored 2.0
        protected_namespaces=(),
    )

    @classmethod
    def option_names(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if not field.exclude]

    @classmethod
    def refuse_unknown(cls, data: Any, also: Iterable[str] = ()) -> None:
        valid = [*cls.option_names(), *also]
        for key in data if isinstance(data, dict) else ():
            if key not in valid:
                raise Misnamed("key", key, valid, key=str(key))


class Section(Options):
    """A part of a config that is not a component."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        cls.refuse_unknown(data)
        return data
