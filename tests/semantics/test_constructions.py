"""Each construction has a table of pairs, with what the theorem prover must make of them."""

from pathlib import Path

import pytest

from rte_cli.semantics import constructions
from rte_cli.semantics.analysis import analyse
from rte_cli.semantics.structure import Clause, walk
from tests.documents import document as written
from tests.proofs import parsed, verdict

TABLES = Path(__file__).with_name("constructions")
ROWS = [
    (table.stem, *line.split("\t"))
    for table in sorted(TABLES.glob("*.tsv"))
    for line in table.read_text(encoding="utf-8").splitlines()[1:]
]


@pytest.mark.parametrize(("construction", "outcome", "text", "hypothesis"), ROWS)
def test_the_outcome(construction, outcome, text, hypothesis):
    assert verdict(text, hypothesis, "logic") == outcome


def test_each_construction_has_a_table():
    files = {each.stem for each in Path(constructions.__file__).parent.glob("*.py")}
    assert files - {"__init__", "guesses"} == {row[0] for row in ROWS}


def test_each_word_is_in_one_sentence_and_what_is_unread_is_in_its_clause():
    for document in (parsed(text) for row in ROWS for text in row[2:]):
        sentences = analyse(document, "en").sentences
        placed = [at for each in sentences for at in each.tokens]
        words = {at for at, token in enumerate(document.tokens) if token.upos != "PUNCT"}
        assert len(placed) == len(set(placed)) and words <= set(placed)
        for clause in (n for each in sentences for n in walk(each) if isinstance(n, Clause)):
            assert set(clause.unread) <= set(clause.tokens)


def test_a_language_with_no_word_for_ellipsis_has_none():
    words = written("张三//PROPN/2/nsubj 来//VERB 李四//PROPN/4/nsubj 的//PART")
    assert [each.repeats for each in analyse(words, "zh-hans").sentences] == [None, None]
