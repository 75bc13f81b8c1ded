import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

HEADER = "premise\thypothesis\tlabel\n"


def members(corpus):
    return [(pair.text, pair.hypothesis) for pair in corpus.pairs]


def rows_of(alphabet):
    cell = st.text(alphabet, min_size=1, max_size=6).map(str.strip).filter(bool)
    return st.lists(st.tuples(cell, cell), min_size=1, max_size=4)


@pytest.mark.parametrize(
    "content",
    [
        "id,premise,hypothesis,label\n5,n/a,null,yes\n",
        "\ufeffID;Sentence1;SENTENCE2;Gold Label\r\n5;n/a;null;YES\r\n",
        'sep=;\nMy "pairs;;;\n;;;\npair_ID;sentence_A;sentence_B;label\n;;;\n5;n/a;null;Y\n\n',
        "index\ttext\thypothesis\tlabel\t\t\r5\tn/a\tnull\tTRUE\r",
        '"idx", "text", "hypothesis", "label"\n5, "n/a", null, entailment,\n',
        "id|t|h|label\nid|t|h|label\n5|n/a|null|yes",
    ],
)
def test_a_table_however_it_was_saved(read, content):
    (pair,) = read("a.csv", content).pairs
    assert (pair.id, pair.text, pair.hypothesis, pair.label) == ("5", "n/a", "null", "entailment")
    assert not pair.meta


@pytest.mark.parametrize(
    "rows",
    [
        [('"We left, he said.', "He spoke."), ('The pipe is 5"', "It is short.")],
        [('"We left', 'he said"')],
        [('"Stop it."', "He spoke."), ("It rained, and then it snowed.", "It rained.")],
        [('"Stop it."', "He spoke.")],
        [('"A ""big"" dog"', 'A "dog".')],
        [('"Yes," she said, "it opened."', "It opened.")],
    ],
)
def test_quotes_in_an_unquoted_tsv_are_text(read, rows):
    content = HEADER + "".join(f"{text}\t{hypothesis}\tyes\n" for text, hypothesis in rows)
    assert members(read("a.tsv", content)) == rows


@given(rows=rows_of('a" ,').filter(lambda rows: all(c.strip('" ') for r in rows for c in r)))
def test_quotes_never_merge_tsv_rows(read, rows):
    content = HEADER + "".join(f"{text}\t{hypothesis}\tyes\n" for text, hypothesis in rows)
    found = members(read("a.tsv", content))
    assert [[cell.replace('"', "").strip() for cell in row] for row in found] == [
        [cell.replace('"', "").strip() for cell in row] for row in rows
    ]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("delimiter", "extra"), [(",", "\n"), (";", "\t"), ("\t", "\n")])
@given(data=st.data())
def test_what_the_csv_module_writes_is_read_back(read, quoting, delimiter, extra, data):
    rows = data.draw(rows_of('a" ,;' + extra))
    written = io.StringIO()
    writer = csv.writer(written, delimiter=delimiter, quoting=quoting)
    writer.writerows([("text", "hypothesis"), *rows])
    assert members(read("a.txt", written.getvalue())) == rows


def test_a_spreadsheet_quotes_commas_and_tabs(read):
    assert members(read("a.tsv", HEADER + '"Yes, go."\tGo.\tyes\n')) == [("Yes, go.", "Go.")]
    assert members(read("a.tsv", HEADER + '"A\tB"\tGo.\tyes\n')) == [("A\tB", "Go.")]


@pytest.mark.parametrize(
    ("content", "mention"),
    [
        (HEADER + "a\tb\tyes\na\tb\n", "line 3: the header has 3 cells, and this row 2"),
        (HEADER + "a\tb\tc\tyes\n", "line 2: the header has 3 cells, and this row 4"),
        (HEADER + '"a\tb\nc"\td\tyes\n', "line 2: the header has 3 cells, and this row 2"),
        (HEADER + '"a\nb"\tc\tyes\nd\te\n', "line 4: the header has 3 cells, and this row 2"),
        (
            'Title\ntext,hypothesis\n"a\nb",c\nd,e,f\n',
            "line 5: the header has 2 cells, and this row 3",
        ),
        ('text,hypothesis\n"a,b\nc,d\n', "line 2: broken quoting"),
        ("text,hypothesis,Text\na,b,c\n", "two columns"),
        ("Ann left.,Ann went.,YES\ntext,hypothesis,label\nz,z,NO\n", "line 1: this looks like"),
        ("text,hypothesis\na,b\n".encode("utf-16"), "utf-16"),
        ("question,answer\na,b\n", "question, answer"),
        ("text,hypothesis\n", "no pairs"),
        ("", "empty"),
        ("text,hypothesis\ncafé,b\n".encode("cp1252"), "--encoding"),
    ],
)
def test_refusals(refusal, content, mention):
    assert mention in refusal("a.csv", content)


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_a_declared_encoding(read, encoding):
    content = (HEADER + "下雨了\t有雨\tY\n").encode(encoding)
    assert members(read("a.txt", content, encoding=encoding)) == [("下雨了", "有雨")]


def test_a_declared_column_wins_and_the_usual_one_is_kept(read):
    columns = {"text": "Passage", "label": "verdict"}
    (pair,) = read("a.csv", "text,passage,h,label,verdict\na,b,c,3,no\n", columns=columns).pairs
    assert (pair.text, pair.label) == ("b", "non-entailment")
    assert pair.meta == {"original_text": "a", "original_label": "3"}


def test_a_declared_column_that_is_absent_is_passed_over(read, caplog):
    columns = {"text": "passage", "label": "verdict"}
    assert read("a.tsv", HEADER + "a\tb\tyes\n", columns=columns).pairs[0].label == "entailment"
    assert "no column 'verdict', so its label is read from 'label'" in caplog.text
    assert read("a.csv", "t,h\na,b\n", columns=columns).pairs[0].label is None
    assert "no column 'verdict'" in caplog.text


@pytest.mark.parametrize("cell", ["Entailment", "1"])
def test_labels_under_an_unknown_name_are_pointed_out(read, caplog, cell):
    corpus = read("a.csv", f"text,hypothesis,note,answer\nA b.,C d.,-,{cell}\n")
    assert corpus.pairs[0].label is None
    assert "--column label=answer" in caplog.text


def test_a_misspelt_column_is_not_replaced_by_the_usual_one(refusal):
    content = "text,hypothesis,label,adjudicated\na,b,yes,no\n"
    assert "'adjudicated'" in refusal("a.csv", content, columns={"label": "adjudicate"})


def test_a_file_marked_as_utf8_is_not_read_as_another_encoding(refusal):
    assert "UTF-8" in refusal("a.csv", "\ufefft,h\ncafé,b\n", encoding="cp1252")


def test_a_title_of_as_many_cells_is_no_pair(read):
    assert members(read("a.csv", "Pairs, March, draft\nt,h,label\na,b,yes\n")) == [("a", "b")]
