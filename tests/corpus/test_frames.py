"""What pandas and Hugging Face hold and write."""

import json
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rte_cli.core.errors import RteError
from rte_cli.corpus.frames import frame_file, is_frame
from rte_cli.corpus.loading import load_corpus
from rte_cli.corpus.reading import Reading

COLUMNS = {
    "premise": ["A goat ate.", "NA", "Bo ran."],
    "hypothesis": ["A goat fed.", "n/a", "Bo won."],
    "label": ["entailment", None, "neutral"],
}
EXPECTED = [
    ("A goat ate.", "A goat fed.", "entailment"),
    ("NA", "n/a", None),
    ("Bo ran.", "Bo won.", "unknown"),
]
NUMBERED = COLUMNS | {"label": [1, -1, 0]}
NAMES = ["neutral", "entailment"]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RTE_HOME", str(tmp_path / "home"))


def found(source, **reading):
    return [(p.text, p.hypothesis, p.label) for p in load_corpus(source, Reading(**reading)).pairs]


def with_names(columns):
    features = {"label": {"names": NAMES, "_type": "ClassLabel"}, "tags": [{"_type": "Value"}]}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    return pa.table(columns, metadata=metadata)


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records"])
def test_json_in_each_orientation(orient):
    pd.DataFrame(COLUMNS, index=[7, 3, 5]).to_json("a.json", orient=orient)
    assert found("a.json") == EXPECTED


@pytest.mark.parametrize("lines", [False, True])
def test_json_lists_by_position(lines):
    rows = list(zip(*COLUMNS.values(), strict=True))
    Path("a.json").write_text("\n".join(map(json.dumps, rows if lines else [rows])))
    assert found("a.json", columns={"text": 1, "hypothesis": 2, "label": 3}) == EXPECTED


def test_json_by_column_or_by_split():
    Path("a.json").write_text(json.dumps(COLUMNS))
    assert found("a.json") == EXPECTED
    rows = pd.DataFrame(COLUMNS).to_dict("records")
    Path("a.json").write_text(json.dumps({"train": rows[:2], "test": rows[2:], "version": 1}))
    assert found("a.json@split=test") == EXPECTED[2:]


@pytest.mark.parametrize(("name", "write"), [("a.parquet", "to_parquet"), ("a.xlsx", "to_excel")])
def test_binary_files(name, write):
    getattr(pd.DataFrame(COLUMNS), write)(name)
    assert found(name) == EXPECTED
    assert found(Path(name).rename("no-suffix")) == EXPECTED


def test_hugging_faces_label_names_win_over_a_mapping_of_numbers():
    table = with_names(NUMBERED)
    pq.write_table(table, "a.parquet")
    with pa.ipc.new_stream("a.arrow", table.schema) as stream:
        stream.write_table(table)
    assert found("a.arrow") == found("a.parquet", label_map={0: "entailment"}) == EXPECTED


def test_numbers_without_names_are_refused():
    pq.write_table(pa.table(NUMBERED), "a.parquet")
    with pytest.raises(RteError, match=r"a\.parquet, row 1, pair 1: the label 1 is a number"):
        found("a.parquet")


def test_xnli_with_all_its_languages_in_a_row():
    row = {
        "premise": [{"de": "Bo lief.", "en": "Bo ran."}],
        "hypothesis": [{"language": ["de", "en"], "translation": ["Bo gewann.", "Bo won."]}],
        "label": [0],
    }
    pq.write_table(with_names(row), "a.parquet")
    assert found("a.parquet@language=en") == EXPECTED[2:]


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx"])
def test_a_broken_file_is_refused(refusal, name):
    assert "broken" in refusal(name, "PAR1 and no more")


def test_the_sheet_with_pairs_is_found_and_two_need_a_choice():
    with pd.ExcelWriter("a.xlsx") as book:
        pd.DataFrame({"about": ["Our pairs"]}).to_excel(book, sheet_name="Notes")
        pd.DataFrame(COLUMNS).to_excel(book, sheet_name="Dev", startrow=2, startcol=1, index=False)
    assert found("a.xlsx") == EXPECTED
    with pd.ExcelWriter("a.xlsx", mode="a") as book:
        pd.DataFrame(COLUMNS)[2:].to_excel(book, sheet_name="Test")
    with pytest.raises(RteError, match="2 sheets: Dev, Test"):
        found("a.xlsx")
    assert found("a.xlsx@sheet=test") == EXPECTED[2:]


def test_a_data_frame_and_its_stored_copy_are_one_corpus():
    frame = pd.DataFrame(COLUMNS | {"id": [4, 5, 6], "votes": [1.5, None, 2]}).set_index("id")
    corpus = load_corpus(frame)
    assert is_frame(frame) and found(frame) == EXPECTED
    assert [(pair.id, pair.meta) for pair in corpus.pairs[:2]] == [
        ("4", {"votes": "1.5"}),
        ("5", {}),
    ]
    assert load_corpus(frame_file(frame)).fingerprint == corpus.fingerprint


def test_a_dataset_gives_its_label_names():
    class Dataset:
        features = {"premise": object(), "label": SimpleNamespace(names=NAMES)}

        def with_format(self, kind):
            return pa.table(NUMBERED).to_pylist()

    assert is_frame(Dataset()) and found(Dataset()) == found(frame_file(Dataset())) == EXPECTED
    with pytest.raises(RteError, match="the splits train, test"):
        found({"train": Dataset(), "test": Dataset()})


def test_text_that_parquet_holds_as_bytes():
    pq.write_table(pa.table({"t": ["Zoë ran.".encode()], "h": [b"She ran."]}), "a.parquet")
    assert found("a.parquet") == [("Zoë ran.", "She ran.", None)]


def test_bytes_that_are_not_utf_8_are_refused_where_they_are_read():
    columns = {"t": [b"Bo ran."], "h": [b"He ran."], "sum": [b"a\xff"]}
    pq.write_table(pa.table(columns), "a.parquet")
    assert load_corpus("a.parquet").pairs[0].meta == {"sum": "a\\xff"}
    columns["t"] = ["Zoë ran.".encode("cp1252")]
    pq.write_table(pa.table(columns), "a.parquet")
    for source in ("a.parquet", pd.DataFrame(columns), frame_file(pd.DataFrame(columns))):
        with pytest.raises(RteError, match=r"pair 1: .* 'text' is not valid Unicode.*UTF-8"):
            found(source)


@pytest.mark.parametrize(
    "stored",
    [
        None,
        {"info": None},
        {"info": {"features": None}},
        {"info": {"features": {"label": {"_type": "ClassLabel", "names": None}, "t": None}}},
    ],
)
def test_hugging_faces_record_may_lack_any_part(stored):
    table = pa.table({"t": ["Bo ran."], "h": ["He ran."], "label": [0]})
    pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps(stored)}), "a.parquet")
    assert found("a.parquet", label_map={0: "entailment"}) == [("Bo ran.", "He ran.", "entailment")]
