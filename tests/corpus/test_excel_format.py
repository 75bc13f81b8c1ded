import io
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

ROWS = [
    ["text", "hypothesis", "label", "note"],
    ["A goat ate.", "A goat fed.", "yes", 2.0],
    ["A cow slept.", "A cow ran.", "no"],
]


def workbook(merge=None, xml=(b"", b""), **cells):
    """`xml` is a replacement in the sheet, for what only other programs write."""
    book, saved, changed = Workbook(), io.BytesIO(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    if merge:
        book.active.merge_cells(merge)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(changed, "w") as target:
        assert xml[0] in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(*xml))
    return changed.getvalue()


def labels(corpus):
    return [pair.label for pair in corpus.pairs]


def test_excels_escapes_are_undone(read):
    first, _ = read("a.xlsx", workbook(A2="One._x000D_\nTwo._x0009_Three.")).pairs
    assert (first.text, first.meta) == ("One.\nTwo.\tThree.", {"note": "2"})


@pytest.mark.parametrize(
    ("cells", "mention"),
    [
        ({"C3": "#N/A"}, "the label in cell C3 is the error #N/A"),
        ({"A2": "#REF!"}, "the text in cell A2 is the error #REF!"),
        ({"C3": "=C2"}, "C3 is a formula that was never calculated"),
        ({"A4": "=A2", "B4": "=B2"}, "A4 is a formula that was never calculated"),
    ],
)
def test_a_cell_that_is_read_must_have_a_value(refusal, cells, mention):
    assert mention in refusal("a.xlsx", workbook(**cells))


@pytest.mark.parametrize(("value", "label"), [(b"yes", "entailment"), (b"", None)])
def test_a_calculated_formula_gives_its_value(read, value, label):
    content = workbook(C3="no", xml=(b"</row></sheetData>", _formula(b' t="str"', value)))
    assert labels(read("a.xlsx", content))[2] == label


def test_a_zero_that_only_holds_a_formulas_place_is_no_label(refusal):
    content = workbook(xml=(b"</row></sheetData>", _formula(b"", b"0")))
    assert "never calculated" in refusal("a.xlsx", content, label_map={0: "entailment"})


def _formula(kind, value):
    return (
        b'</row><row r="4"><c r="A4"><v>1</v></c><c r="B4"><v>2</v></c>'
        b'<c r="C4"%s><f>Z1</f><v>%s</v></c></row></sheetData>' % (kind, value)
    )


def test_faults_in_other_columns_do_no_harm(read):
    corpus = read("a.xlsx", workbook(D2="#DIV/0!", D3="=1+1", D9="=1+1"))
    assert [pair.meta for pair in corpus.pairs] == [{}, {}]


def test_a_merged_cell_holds_for_each_of_its_rows(read):
    assert labels(read("a.xlsx", workbook(merge="C2:C3"))) == ["entailment"] * 2
    assert read("a.xlsx", workbook(merge="A2:A3")).pairs[1].text == "A goat ate."


def test_stray_cells_far_away_cost_nothing(read):
    content = workbook(XFD100000="a note", ZZ3="seen")
    read("a.xlsx", workbook())  # so that imports are not counted
    tracemalloc.start()
    try:
        corpus = read("a.xlsx", content)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()
    assert labels(corpus) == ["entailment", "non-entailment"]
    assert corpus.pairs[1].meta == {"column_702": "seen"}
