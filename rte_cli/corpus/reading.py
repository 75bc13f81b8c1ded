"""What the user declares about files that do not explain themselves."""

from typing import Any, ClassVar

from pydantic import Field, field_validator

from rte_cli.core.labels import Label
from rte_cli.core.options import Misnamed, Section
from rte_cli.corpus.spelling import KNOWN, plain

FIELDS = ("text", "hypothesis", "label", "id", "question")


class Reading(Section):
    """One serves all the files of a run, so what a file lacks is ignored for that file."""

    any_size: ClassVar[bool] = False

    columns: dict[str, str] = Field(
        default={}, description="The name, position or path of each field that is not found."
    )
    label_map: dict[str, str] = Field(
        default={}, description="The label, or null, that each of the file's spellings means."
    )
    encoding: str = Field(default="utf-8", description="The encoding of TSV and CSV files.")

    @property
    def positions(self) -> dict[str, int]:
        """Gives the index of each field whose column is declared as a position, counted from 1."""
        numbers = {field: name for field, name in self.columns.items() if name.isdecimal()}
        return {field: int(name) - 1 for field, name in numbers.items() if int(name) > 0}

    def of_any_size(self, wanted: bool = True) -> "Reading":
        """Gives one that lets empty and long pairs pass, for a reader that can take them."""
        own = {name: getattr(self, name) for name in Reading.model_fields}
        return (_OfAnySize if wanted else Reading).model_construct(**own)

    @field_validator("columns", mode="before")
    @classmethod
    def _our_fields(cls, columns: Any) -> Any:
        if not isinstance(columns, dict):
            return columns
        for field in columns:
            if field not in FIELDS:
                raise Misnamed("field", field, FIELDS, key=str(field))
        return {field: str(name) if type(name) is int else name for field, name in columns.items()}

    @field_validator("label_map", mode="before")
    @classmethod
    def _our_labels(cls, label_map: Any) -> Any:
        if not isinstance(label_map, dict):
            return label_map
        mapped: dict[str, str] = {}
        for key, value in label_map.items():
            if plain(str(value)) not in KNOWN:
                raise Misnamed("label", value, [*Label, "null"], key=str(key))
            mapped[str(key)] = str(KNOWN[plain(str(value))] or "null")
        return mapped

    @field_validator("encoding")
    @classmethod
    def _text_encoding(cls, encoding: str) -> str:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            common = ("utf-8", "utf-16", "cp1252", "gb18030", "big5", "shift_jis")
            raise Misnamed("encoding", encoding, common) from None
        return encoding


class _OfAnySize(Reading):
    any_size: ClassVar[bool] = True
