import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.cli.links import links as command
from rte_cli.core.errors import RteError
from rte_cli.corpus.link_format import COLUMNS, check_links, read_links
from rte_cli.corpus.loading import load_corpus
from tests.experiments import write_pairs

HEADER = ",".join(COLUMNS)
PAIRS = [("7", "气温上升了", "气温下降", "contradiction")]


def write(path, *rows, separator=",", **options):
    path.write_text("\n".join([HEADER, *rows]).replace(",", separator), **options)
    return path


def printed(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("8,,0,2,0,2,,+", "no pair '8'"),
        ("7,,0,2,0,5,,+", "out of range"),
        ("7,0123456789ab,0,2,0,2,,+", "has changed"),
        ("7,5.8E+11,0,2,0,2,,+", "taken it for a number"),
        ("7,,2,2,0,2,,+", "no span"),
        ("7,,-1,2,0,2,,+", "no span"),
        ("7,,,,,,,+", "needs a span"),
        ("7,,0,2,0,2,,?", "the sign"),
        ("7,,0,2,0,2,,-", "needs a category"),
        ("7,,0,2,0,2,novelty,+", "only a negative link"),
    ],
)
def test_a_link_that_does_not_fit_is_refused_with_its_line(tmp_path, row, message):
    corpus = load_corpus(str(write_pairs(tmp_path / "pairs.jsonl", PAIRS)))
    path = write(tmp_path / "links.csv", "7,,0,2,0,2,,+", row)
    with pytest.raises(RteError, match=f"links.csv, line 3: .*{message}"):
        check_links(read_links(path), corpus, path)


spans = st.tuples(st.integers(0, 50), st.integers(1, 9)).map(lambda s: (s[0], sum(s)))


@given(
    st.lists(st.tuples(spans, spans, st.booleans()), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_it_is_read_however_it_was_saved(tmp_path, links, separator, encoding, newline):
    rows = [
        f"1,,{a},{b},{c},{d},{',+' if positive else 'Novelty,-'}"
        for (a, b), (c, d), positive in links
    ]
    path = write(tmp_path / "l.csv", *rows, separator=separator, encoding=encoding, newline=newline)
    assert [(each.text, each.hypothesis, each.positive) for each in read_links(path)] == links


def test_the_command_fills_in_digests_that_catch_a_changed_text(tmp_path):
    pairs = write_pairs(tmp_path / "pairs.jsonl", PAIRS)
    draft = write(tmp_path / "draft.csv", "7,,2,4,2,4,contradiction,-", "7,,4,5,,,modifier,-")
    assert "\t上升\t下降\n" in printed(pairs, draft, "--words")
    assert len(json.loads(printed(pairs, draft, "--as-corpus"))["gold_links"]) == 1
    (checked := tmp_path / "links.tsv").write_text(printed(pairs, draft))
    assert printed(pairs, checked) == checked.read_text()
    write_pairs(pairs, [("7", "气温升高了", "气温下降", "contradiction")])
    with pytest.raises(RteError, match=r"line 2: .*has changed"):
        printed(pairs, checked)
