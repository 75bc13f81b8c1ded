import pytest

from tests.documents import document


def links(words, *entities):
    doc = document(words, entities, ["coreference"])
    return [
        (doc.surface(each), " ".join(doc.tokens[i].text for i in each.attributes["antecedent"]))
        for each in doc.views["coreference"].constituents
    ]


def test_pronouns_agree():
    words = (
        "Mrs.//PROPN/2/compound Roy//PROPN/3/nsubj sent//VERB Mr.//PROPN/5/compound "
        "Lee//PROPN/3/iobj Acme//PROPN/3/obj he//PRON it//PRON she//PRON"
    )
    found = links(words, (1, 2, "PERSON"), (4, 5, "PERSON"), (5, 6, "ORG"))
    assert found == [("he", "Lee"), ("it", "Acme"), ("she", "Roy")]


def test_an_object_is_its_own_subject_only_if_reflexive():
    words = "Roy//PROPN/2/nsubj says//VERB Lee//PROPN/4/nsubj hurt//VERB/2/ccomp {}//PRON/4/obj"
    people = (0, 1, "PERSON"), (2, 3, "PERSON")
    assert links(words.format("him"), *people) == [("him", "Roy")]
    assert links(words.format("himself"), *people) == [("himself", "Lee")]


def test_short_names_and_definite_nouns():
    words = "Ann//PROPN Roy//PROPN joined//VERB Acme//PROPN Roy//PROPN the//DET/7/det firm"
    found = links(words, (0, 2, "PERSON"), (3, 4, "ORG"), (4, 5, "PERSON"))
    assert found == [("Roy", "Ann Roy"), ("firm", "Acme")]


def test_a_relative_pronoun():
    words = "cats who//PRON/3/nsubj purr//VERB/1/acl:relcl"
    assert links(words) == [("who", "cats")]


def test_a_predicate_noun_is_its_subject():
    words = "Roy//PROPN/3/nsubj is/be/AUX/3/cop queen she//PRON he//PRON"
    assert links(words, (0, 1, "PERSON")) == [("she", "Roy")]


def test_an_empty_it():
    words = "rain it//PRON/4/nsubj is/be/AUX/4/cop hard//ADJ say//VERB/4/xcomp"
    assert links(words) == []


def test_a_definite_noun_repeats_an_earlier_one_unless_it_says_more():
    words = "old/old/ADJ/2/amod mill the//DET/5/det {}//ADJ/5/amod mill"
    assert links(words.format("old")) == [("mill", "old mill")]
    assert links(words.format("new")) == []


@pytest.mark.parametrize("word", ["in//ADP/4/case", "not//PART/4/advmod"])
def test_a_place_or_a_denied_noun_is_not_its_subject(word):
    words = f"tower///4/nsubj is/be/AUX/4/cop {word} Rome//PROPN it//PRON"
    assert links(words, (3, 4, "GPE")) == [("it", "tower")]
