import pytest
from hypothesis import given
from hypothesis import strategies as st

from rte_cli.views.predicates import arguments, stance_of
from tests.documents import document, enrich
from tests.proofs import parsed

PLAIN = {"type": "predicates", "nominalisations": False}


def frames(words, *entities, view=PLAIN):
    doc = document(words, entities, ["coreference", "phrasal_verbs", view])
    return [
        " ".join(
            [each.value, *sorted(f"{a.role}={doc.tokens[a.head].text}" for a in arguments(each))]
        )
        for each in doc.views["predicates"].constituents
    ]


SELL = "sell object=cars subject=Ann"


@pytest.mark.parametrize(
    "words",
    [
        "Ann///2/nsubj sell//VERB cars///2/obj",
        "cars///3/nsubj:pass are//AUX/3/aux:pass sell//VERB by//ADP/5/case Ann///3/obl:agent",
        "cars sell//VERB/1/acl by//ADP/4/case Ann///2/obl:agent",
        "Ann who//PRON/3/nsubj sell//VERB/1/acl:relcl cars///3/obj",
        "cars which//PRON/4/obj Ann///4/nsubj sell//VERB/1/acl:relcl",
        "cars Ann///3/nsubj sell//VERB/1/acl:relcl",
        "Ann sell//VERB/1/acl cars///2/obj",
        "Ann///2/nsubj try//VERB sell//VERB/2/xcomp cars///3/obj",
        "Bo///2/nsubj ask//VERB Ann///2/obj sell//VERB/2/xcomp cars///4/obj",
        "Ann///2/nsubj promise//VERB Bo///2/iobj sell//VERB/2/xcomp cars///4/obj",
        "Ann///2/nsubj buy//VERB and//CCONJ/4/cc sell//VERB/2/conj cars///2/obj",
        "Ann///2/nsubj sell//VERB and//CCONJ/4/cc buy//VERB/2/conj cars///4/obj",
        "Ann//PROPN/2/nsubj say//VERB she//PRON/4/nsubj sell//VERB/2/ccomp cars///4/obj",
    ],
)
def test_each_construction_gives_the_same_roles(words):
    start = [word.split("/")[0] for word in words.split()].index("Ann")
    assert SELL in frames(words, (start, start + 1, "PERSON"))


def test_what_a_shared_object_says_is_said_once():
    words = "Ann///2/nsubj buy//VERB and//CCONJ/4/cc sell//VERB/2/conj Rex///4/obj dog///5/appos"
    assert frames(words).count("be attribute=dog subject=Rex") == 1


def test_conjuncts_repeat_a_role():
    words = "Ann///4/nsubj and//CCONJ/3/cc Bo///1/conj sing//VERB in//ADP/6/case Rome///4/obl"
    assert frames(words) == ["sing prep:in=Rome subject=Ann subject=Bo"]


def test_copulas_appositions_and_titles_agree():
    expected = ["be attribute=poet subject=Ann"]
    assert frames("Ann///3/nsubj is/be/AUX/3/cop poet") == expected
    assert frames("Ann poet///1/appos") == expected
    assert frames("poet///2/compound Ann", (1, 2, "PERSON")) == expected


def test_a_place_in_apposition_is_a_location():
    found = frames("Lima//PROPN Peru//PROPN/1/appos", (0, 1, "GPE"), (1, 2, "GPE"))
    assert found == frames("Lima///4/nsubj is/be/AUX/4/cop in//ADP/4/case Peru")


def test_a_phrasal_verb_takes_over_its_preposition():
    words = "Ann///2/nsubj look//VERB for//ADP/4/case keys///2/obl"
    assert frames(words) == ["look for object=keys subject=Ann"]


def test_an_argument_leaves_out_the_predicate_and_the_stance_is_kept():
    doc = document("red//ADJ/2/amod cars never//ADV/4/advmod sell//VERB/2/acl", views=[PLAIN])
    (predicate,) = doc.views["predicates"].constituents
    assert arguments(predicate)[0].tokens == (0, 1)
    assert (stance_of(predicate).polarity, stance_of(predicate).cues) == (-1, (2,))


def test_nominalisations():
    words = "Acme///2/nmod:poss acquisition of//ADP/4/case Zed///2/nmod"
    assert frames(words, view="predicates") == ["acquire object=Zed subject=Acme"]
    words = "Ann founder///1/appos of//ADP/4/case Zed///2/nmod"
    assert "found object=Zed subject=Ann" in frames(words, view="predicates")
    assert frames("table of//ADP/3/case Zed///1/nmod", view="predicates") == []


@pytest.mark.parametrize(
    ("text", "verb", "role", "filler"),
    [
        ("Ann is to sell the farm.", "sell", "subject", "Ann"),
        ("They toured the newly built house.", "build", "object", "house"),
        ("The Leeds-based firm grew.", "base", "modifier", "Leeds"),
        ("Bo mocked Ann's plan to sell the farm.", "sell", "subject", "Ann"),
        ("Bo made an attempt to sell the farm.", "sell", "subject", "Bo"),
        ("Ann sold the farm despite the protests.", "sell", "prep:despite", "protests"),
        ("Ann lied in the case.", "lie", "prep:in", "case"),
        ("Those who left wept.", "leave", "subject", "Those"),
        ("Ann is taller than Bo.", "be", "prep:than", "Bo"),
        ("Two of the dogs barked.", "bark", "subject", "dogs"),
        ("Ann sold cows and pigs or goats.", "sell", "object", "goats"),
    ],
)
def test_words_that_a_prover_would_leave_unread_get_a_role(text, verb, role, filler):
    doc = enrich(parsed(text), [PLAIN])
    (predicate,) = (each for each in doc.views["predicates"].constituents if each.value == verb)
    assert (role, filler) in [(a.role, doc.tokens[a.head].text) for a in arguments(predicate)]


WORDS = ["it//PRON", "who//PRON", "not//PART", "fail//VERB", "say//VERB", "Ann//PROPN", "cat//NOUN"]
RELATIONS = (
    "nsubj obj obl conj appos cop xcomp ccomp acl acl:relcl advcl advmod mark case nmod:poss"
)


@given(st.data())
def test_any_forest_gives_arguments_that_hold_their_heads(data):
    order = data.draw(st.permutations(range(1, data.draw(st.integers(2, 9)))))
    words = {}
    for at, place in enumerate(order):
        head = data.draw(st.sampled_from([0, *order[:at]]))
        relation = data.draw(st.sampled_from(RELATIONS.split())) if head else "root"
        words[place] = f"{data.draw(st.sampled_from(WORDS))}/{head}/{relation}"
    doc = document(" ".join(words[place] for place in sorted(words)), (), ["coreference", PLAIN])
    for predicate in doc.views["predicates"].constituents:
        assert all(each.head in each.tokens for each in arguments(predicate))
