from rte_cli.views.entities import Entities
from tests.documents import document


def names(words, *entities):
    return document(words, entities, ["entities"]).views["entities"].constituents


def test_articles_possessives_and_dates_are_left_out():
    found = names("the U.S. 's vote on Monday//PROPN", (0, 3, "GPE"), (5, 6, "DATE"))
    assert [(each.value, each.tokens) for each in found] == [("us", (1,))]


def test_titles_are_attributes_inside_or_before_the_span():
    for start in (0, 1):
        (name,) = names("Mrs. Inés Roy", (start, 3, "PERSON"))
        assert name.attributes == {"words": ["ines", "roy"], "titles": ["mrs"], "gender": "female"}


def test_proper_nouns_that_the_annotator_missed():
    found = names("Acme//PROPN Tools//PROPN met Foreign//PROPN Minister//PROPN in May//PROPN")
    assert [(each.type, each.value) for each in found] == [("NAME", "acme tools")]


def test_a_name_of_one_member_is_found_in_the_other():
    text = document("blue origin told us//PRON")
    hypothesis = document("Blue Origin left the US", [(0, 2, "ORG"), (4, 5, "GPE")])
    view, _ = Entities().build_pair(text, hypothesis)
    assert [(each.type, each.tokens) for each in view.constituents] == [("ORG", (0, 1))]
