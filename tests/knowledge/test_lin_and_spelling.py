import pytest

from rte_cli.knowledge.lin_index import LIN


def test_lin_keeps_the_head_of_the_raw_entry(source):
    raw = (LIN.path() / "simV.lsp").read_text(encoding="latin-1")
    lines = raw[raw.index("\n(buy (desc") :][:2000].splitlines()[2:12]
    nearest = [line.split("\t")[0].strip('"') for line in lines]
    assert list(source("lin").rules("buy", "VERB")) == nearest
    assert list(source("lin", top=2).rules("buy", "VERB")) == nearest[:2]
    assert source("lin").rules("buy", "ADP") == {}


@pytest.mark.parametrize(
    ("word", "other", "expected"),
    [
        ("organise", "organize", 0.8),
        ("recieve", "receive", 0.8),
        ("iran", "iraq", None),
        ("typical", "atypical", None),
        ("10000000", "10000001", None),
        ("flight-1402", "flight-1403", None),
        ("seventeen/NUM", "seventeent", None),
        ("一千二百三十四万", "一千二百三十五万", None),
    ],
)
def test_spelling(score, word, other, expected):
    assert score("spelling", word, other) == expected
