"""One file, in any format, to a corpus."""

from collections.abc import Iterator
from pathlib import Path

from rte_cli.core.errors import RteError
from rte_cli.corpus.arrow_format import ARROW_FILE, ARROW_STREAM, PARQUET, read_arrow
from rte_cli.corpus.corpus import Corpus
from rte_cli.corpus.excel_format import read_workbook
from rte_cli.corpus.json_format import read_json
from rte_cli.corpus.msr_format import read_msr
from rte_cli.corpus.packing import unpack
from rte_cli.corpus.pairs import to_pairs
from rte_cli.corpus.reading import Reading
from rte_cli.corpus.records import Record
from rte_cli.corpus.selection import parse_selection
from rte_cli.corpus.table_format import read_table
from rte_cli.corpus.xml_format import read_xml

SUFFIXES = (".xml", ".jsonl", ".json", ".tsv", ".csv", ".txt", ".parquet", ".arrow", ".xlsx")
_NOT_READ = (".xls", ".ods", ".numbers", ".tar", ".7z", ".rar", ".zst", ".pkl", ".docx", ".pdf")


def read_file(path: Path, reading: Reading, selection: str = "") -> Corpus:
    file = str(path)
    _check_kind(path.suffix.lower().replace(".tgz", ".tar"), file)
    data, suffix, conditions = unpack(path, parse_selection(selection))
    _check_kind(suffix, file)
    if suffix == ".xlsx":
        records, conditions = read_workbook(data, file, reading, conditions)
    else:
        records = _records(data, suffix, file, reading)
    pairs = to_pairs(records, file, reading, conditions)
    return Corpus.of(f"{file}{selection}", path.absolute(), pairs, selection)


def _check_kind(suffix: str, file: str) -> None:
    if suffix in _NOT_READ:
        raise RteError(
            f"{file}: cannot read {suffix} files. Unpack it, or export it as CSV, XLSX, JSON Lines "
            "or Parquet."
        )


def _records(data: bytes, suffix: str, file: str, reading: Reading) -> Iterator[Record]:
    """Reads the records in the format that the suffix names, or else that the first bytes show."""
    if data.startswith(b"version https://git-lfs"):
        raise RteError(f"{file} is a Git LFS pointer, and not the data. Run `git lfs pull`.")
    if suffix in (".parquet", ".arrow") or data.startswith((PARQUET, ARROW_FILE, ARROW_STREAM)):
        return read_arrow(data, file)
    opening = b"" if suffix in (".tsv", ".csv") else data.lstrip(b"\xef\xbb\xbf \t\r\n")[:20]
    if suffix == ".xml" or opening.startswith(b"<"):
        return read_xml(data, file)
    if suffix in (".jsonl", ".json") or opening.startswith((b"{", b"[")):
        return read_json(data, file, reading)
    if opening.lower().startswith(b"# sentence pair"):
        return read_msr(data, file)
    return read_table(data, file, reading)
