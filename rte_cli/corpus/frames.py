"""A pandas DataFrame or a Hugging Face `datasets.Dataset` as a corpus."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.core.fingerprint import digest
from rte_cli.corpus.arrow_format import dataset_records
from rte_cli.corpus.grid import distinct_names
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.records import Record, text_of
from rte_cli.resources.folders import home_folder

Frame = Any  # neither library is imported for the sake of a type


def is_frame(value: Any) -> bool:
    """Tells whether the value is a DataFrame or a Hugging Face dataset.

    A `DatasetDict` counts too, so that it can be refused with the names of its splits.
    """
    return any(hasattr(type(value), method) for method in ("iloc", "with_format"))


def frame_records(frame: Frame) -> Iterator[Record]:
    if isinstance(frame, Mapping):
        raise RteError(f"The data set has the splits {', '.join(frame)}. Give one of them.")
    if hasattr(type(frame), "with_format"):
        features = (frame.features or {}).items()
        names = {column: each.names for column, each in features if hasattr(each, "names")}
        return dataset_records(frame.with_format(None), names)
    if not (is_frame(frame) and hasattr(frame, "columns")):
        raise RteError(
            f"A {type(frame).__name__} is not a corpus. Give a name, a path, a pandas DataFrame or "
            "a datasets.Dataset."
        )
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    header = distinct_names([str(name) for name in frame.columns], "The DataFrame", Reading())
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return dataset_records((dict(zip(header, map(_plain, row), strict=True)) for row in rows), {})


def frame_file(frame: Frame) -> str:
    """Copies a frame to JSON Lines under `RTE_HOME`, and gives the path for a stored config."""
    content = "".join(
        f"{json.dumps(row.fields, default=text_of)}\n" for row in frame_records(frame)
    )
    path = home_folder() / "frames" / f"frame-{digest(content)[:12]}.jsonl"
    if not path.is_file() or path.stat().st_size != len(content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())
    return str(path)


def is_frame_file(path: Path) -> bool:
    """Tells whether `frame_file` wrote the file, or it is a copy of such a file."""
    return bool(re.fullmatch(r"frame-[0-9a-f]{12}\.jsonl", path.name))


def _plain(value: Any) -> Any:
    """Turns NumPy's numbers and arrays into Python's."""
    if isinstance(value, dict):
        return {key: _plain(member) for key, member in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value
