import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rte_cli.checking.cases import Case
from rte_cli.checking.evidence import Source
from rte_cli.checking.gaps import Gaps, gaps_of
from rte_cli.checking.scoring import Scoring
from rte_cli.checking.statements import Statement
from rte_cli.documents.claims import claims_of
from rte_cli.documents.reading import read_text
from rte_cli.documents.structure import as_one_text
from rte_cli.knowledge.base import Knowledge

RELATED = [
    "Alder bought Birch in 1990. The deal was small.",
    "Birch makes boats. It sells none to Chile.",
    "Alder denied that it makes boats.",
]
UNRELATED = ["Rain fell on the hills.", "Pears ripen late. They keep well.", "Snow melted."]


def evidence(text, claim, room=60, knowledge=()):
    return Source(read_text(text), "en", knowledge).evidence(claim, 3, room)


@given(st.permutations(RELATED), st.data())
def test_unrelated_paragraphs_change_no_evidence(paragraphs, data):
    longer = list(paragraphs)
    for paragraph in data.draw(st.lists(st.sampled_from(UNRELATED))):
        longer.insert(data.draw(st.integers(0, len(longer))), paragraph)
    claim, room = "Alder bought a maker of boats.", data.draw(st.integers(20, 120))
    short, long = (evidence("\n\n".join(each), claim, room) for each in (paragraphs, longer))
    assert as_one_text(short.chosen) == as_one_text(long.chosen)


def test_sentences_that_repeat_one_half_of_a_claim_do_not_hide_the_other():
    text = "\n\n".join([*(f"Old mills grind corn {n} times." for n in range(9)), "Boats sail."])
    assert "Boats sail." in as_one_text(evidence(text, "Old mills grind and sail", 200).chosen)


def test_a_sentence_that_opens_with_a_pronoun_brings_the_one_before():
    text = "Ann left. Mira stayed. She won the race. Rain fell on the hills."
    assert (
        as_one_text(evidence(text, "Who won the race", 20).read) == "Mira stayed. She won the race."
    )


def test_a_question_is_never_read_without_its_answer():
    text = "Rain fell.\n\nIs parking free?\n\nNot since May.\n\nSnow melted."
    for claim in ("Parking is free.", "It was in May."):
        assert as_one_text(evidence(text, claim, 10).read) == "Is parking free? Not since May."


def test_a_sentence_with_all_the_words_is_read_alone_unless_the_next_takes_it_back():
    text = "Owls see well. Bats are blind. That is a myth. Moles are blind."
    assert as_one_text(evidence(text, "Owls see.", 200).read) == "Owls see well."
    assert (
        as_one_text(evidence(text, "Bats are blind.", 200).read)
        == "Bats are blind. That is a myth."
    )


@pytest.mark.parametrize(
    ("text", "claim", "expected"),
    [
        ("A judge dismissed the rumour that Birch sold boats.", "Birch sold boats.", True),
        ("There is no firm evidence that Birch sold boats.", "Birch sold a boat.", True),
        (
            "A judge dismissed the rumour that Birch sold boats.",
            "A judge dismissed a rumour.",
            False,
        ),
        ("It is not true that Birch sold boats.", "Birch did not sell boats.", False),
        ("Ann denied that Birch sold boats. Birch sold boats.", "Birch sold boats.", False),
        ("Ann denied that it rained, but Birch sold boats.", "Birch sold boats.", False),
    ],
)
def test_words_in_a_denied_clause_are_noticed(text, claim, expected):
    source = Source(read_text(text), "en")
    assert gaps_of(claim, claim, source, source.evidence(claim, 3, 200)).is_denied == expected


def test_tokenised_text_is_closed_up_as_the_source_has_it():
    (claim,) = claims_of(read_text("Ann 's one - off fee - a gift - was £ 5 ."), "en")
    source = Source(read_text("Ann's one-off fee was £5."), "en")
    ((_, read),) = Case(Statement(claim, claim.text), source, 3, 200).readings
    assert read.startswith("Ann's one-off fee - a gift - was £5")


def test_evidence_is_found_by_meaning():
    text, synonyms = "Rain fell on the hills all day. We bought a car.", ["wordnet.synonym"]
    assert not evidence(text, "They purchased automobiles.", 30).chosen
    knowledge = list(map(Knowledge.model_validate, synonyms))
    found = evidence(text, "They purchased automobiles.", 30, knowledge)
    assert as_one_text(found.chosen) == "We bought a car."


def lacking(claim):
    source = Source(read_text("Alder paid 1,200 euros for three boats in Oslo."), "en")
    gaps = gaps_of(claim, claim, source, source.evidence(claim, 3, 100))
    return gaps.names, [claim[start:end] for start, end in gaps.spans]


def test_the_words_that_the_source_lacks_are_pointed_at():
    assert lacking("Alder paid 1200 euros for 3 boats in New York.") == (2, ["New York"])
    assert lacking("Alder paid 1,300 euros for boats.") == (1, ["1,300"])
    assert lacking("Alder paid about 1,250 euros.")[0] == 0
    assert lacking("Alder paid about 1,900 euros.")[0] == 1
    assert lacking("Alder paid for red boats.") == (0, ["red"])
    assert lacking("Oslo paid Alder.") == (0, ["Oslo paid Alder."])


@given(st.integers(1, 40), st.floats(0, 1), st.floats(0, 0.49))
def test_words_alone_support_neither_a_short_claim_nor_a_contradicted_one(words, share, entailment):
    scoring = Scoring(benefit=5, word_cost=12)
    assert scoring.score([entailment], 0, Gaps(min(words, 4), 0, share, [])) < 0.5
    assert scoring.score([entailment], 1 - entailment, Gaps(words, 0, share, [])) < 0.5
    assert Scoring().score([entailment], 0, Gaps(words, 1, share, [])) == approx(
        entailment, abs=2e-4
    )
