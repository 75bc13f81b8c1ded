"""What every format is read into: records, whose fields still have the file's own names."""

import json
import math
from collections.abc import Collection
from typing import Any, NamedTuple

from rte_cli.corpus.columns import column_key


class Record(NamedTuple):
    position: int
    fields: dict[str, Any]
    unit: str = "line"  # what `position` counts

    @property
    def place(self) -> str:
        return f"{self.unit} {self.position}"

    def opened(self, paths: Collection[str]) -> "Record":
        """Gives the record with each object or list that a path leads into spread into fields.

        For the path `example.premise`, `{"example": {"premise": "a"}}` becomes
        `{"example.premise": "a"}`. A list's members are numbered from 1.
        """
        keys = [column_key(path) for path in paths]
        fields, waiting = {}, list(self.fields.items())
        for name, value in waiting:
            inside = f"{column_key(name)}."
            if isinstance(value, dict | list) and any(key.startswith(inside) for key in keys):
                members = value.items() if isinstance(value, dict) else enumerate(value, 1)
                waiting.extend((f"{name}.{key}", member) for key, member in members)
            else:
                fields[name] = value
        return self._replace(fields=fields)


def text_of(value: Any) -> str:
    """Gives a value as text. A missing value is empty, and a list or an object is JSON."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bytes):  # as older tools write UTF-8 in Parquet
        return value.decode(errors="surrogateescape").strip()  # `check_pair` refuses what is not
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int | float | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
