import pytest

from rte_cli.annotators.spacy import Spacy
from rte_cli.metrics.vectors import Vectors
from tests.documents import document, problem


def matches(text, hypothesis, **options):
    pair = problem(document(text, views=["words"]), document(hypothesis, views=["words"]))
    return Vectors(**options).edges(pair)


def test_the_cosine_is_spacys_own():
    vocabulary = Spacy().pipeline()[0].vocab
    (match,) = matches("Doctor", "hospital", score=1).values()
    assert match.score == pytest.approx(
        vocabulary["doctor"].similarity(vocabulary["hospital"]), abs=1e-3
    )


def test_only_near_words_match():
    assert list(matches("granite doctor", "hospital")) == [(1, 0)]


@pytest.mark.parametrize(
    "pair",
    [
        ("Paris//PROPN", "Rome//PROPN"),
        ("three//NUM", "four//NUM"),
        ("qzxqv", "qzxqw"),
        ("?", "cat"),
    ],
)
def test_names_numbers_and_unknown_words_get_no_match(pair):
    assert matches(*pair) == {}


def test_words_that_share_a_row_of_the_table_are_not_called_wholly_alike():
    (match,) = matches("charges", "guilty").values()
    assert match.reason == "charges has the same vector as guilty"
