"""Parquet and Arrow files, the forms in which Hugging Face keeps data sets."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rte_cli.core.errors import RteError
from rte_cli.corpus.limits import check_size
from rte_cli.corpus.records import Record

PARQUET, ARROW_FILE, ARROW_STREAM = b"PAR1", b"ARROW1", b"\xff\xff\xff\xff"
_BATCH = 1000  # rows


def read_arrow(data: bytes, file: str) -> Iterator[Record]:
    import pyarrow as pa

    try:
        schema, batches = _open(data)
        yield from dataset_records(_rows(batches, file), _class_names(schema.metadata or {}))
    except (pa.ArrowException, OSError, ValueError) as error:
        raise RteError(
            f"{file}: broken Parquet or Arrow file ({error}). Get it again if it was cut off."
        ) from None


def dataset_records(
    rows: Iterable[dict[str, Any]], class_names: Mapping[str, list[str]]
) -> Iterator[Record]:
    """Yields the rows with names in place of class numbers. The number -1 stands for no label."""
    for number, row in enumerate(rows, 1):
        for column, names in class_names.items():
            if isinstance(value := row.get(column), int) and 0 <= value < len(names):
                row[column] = names[value]
        for fields in _by_language(row):
            yield Record(number, fields, "row")


def _class_names(metadata: Mapping[bytes, bytes]) -> dict[str, list[str]]:
    """Gives each column's class names, as far as Hugging Face has stored them."""
    names = {}
    match json.loads(metadata.get(b"huggingface") or "null"):
        case {"info": {"features": dict(features)}}:
            for column, feature in features.items():
                match feature:
                    case {"_type": "ClassLabel", "names": list(classes)}:
                        names[column] = classes
    return names


def _open(data: bytes) -> tuple[Any, Iterable[Any]]:
    from pyarrow import BufferReader, ipc, parquet

    if data.startswith(ARROW_FILE):
        file = ipc.open_file(data)
        return file.schema, map(file.get_batch, range(file.num_record_batches))
    if data.startswith(ARROW_STREAM):
        stream = ipc.open_stream(data)
        return stream.schema, stream
    table = parquet.ParquetFile(BufferReader(data))
    return table.schema_arrow, table.iter_batches(_BATCH, use_threads=False)


def _rows(batches: Iterable[Any], file: str) -> Iterator[dict[str, Any]]:
    size = 0
    for batch in batches:
        size += batch.nbytes
        check_size(size, f"{file}, once unpacked,")
        yield from batch.to_pylist()


def _by_language(row: dict[str, Any]) -> list[dict[str, Any]]:
    """Splits a row of XNLI's `all_languages` into a pair for each language.

    Other rows stay whole.
    """
    match row:
        case {"premise": dict(texts), "hypothesis": {"language": codes, "translation": hypotheses}}:
            return [
                row | {"premise": texts.get(code), "hypothesis": hypothesis, "language": code}
                for code, hypothesis in zip(codes, hypotheses, strict=True)
            ]
    return [row]
