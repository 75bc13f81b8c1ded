from functools import cache

import pytest

from rte_cli.annotators.spacy import Spacy
from rte_cli.checking.evidence import Source
from rte_cli.checking.statements import Restater
from rte_cli.core.document import Document
from rte_cli.documents.claims import claims_of
from rte_cli.documents.reading import read_text


@cache
def parse(text):
    (found,) = Spacy().annotate([text])
    return Document(text, found.tokens, found.entities)


def stated(answer, question="", parse=parse, source=""):
    claims, source = claims_of(read_text(answer), "en"), Source(read_text(source), "en")
    return Restater("en", parse, True).statements(claims, source, question)


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Is it in Paris?", "Yes.", ["It is in Paris."]),
        (
            "Is the tower in Rome?",
            "No, it is in Paris.",
            ["The tower is not in Rome.", "The tower is in Paris."],
        ),
        ("Does the policy cover floods?", "**No**", ["The policy does not cover floods."]),
        ("Is the shop open?", "Yes it is.", ["The shop is open."]),
        ("Is the shop open?", "No, it isn't. Rain fell.", ["The shop is not open.", "Rain fell."]),
        ("I have a dog. Won't it bark?", "Yes", ["It will bark."]),
        ("Hi, can you tell me if the shop is open?", "Yes.", ["The shop is open."]),
        ("Where is the tower?", "It is in Paris.", ["The tower is in Paris."]),
        ("Who founded Alder?", "Mira Holt.", ["Mira Holt founded Alder."]),
        ("Who has the key?", "Ann", ["Ann has the key."]),
        ("When did Ann leave Rome?", "1990", ["Ann did leave Rome in 1990."]),
        ("Where is the tower located?", "In Paris.", ["The tower is located in Paris."]),
        ("What did Alder buy in 1990?", "Birch", ["Alder did buy Birch in 1990."]),
        ("How many people does Alder employ?", "400", ["Alder does employ 400 people."]),
        (
            "Why did the shop close?",
            "Because it flooded.",
            ["The shop did close because it flooded."],
        ),
        ("Which mills closed?", "- Ness\n- Holm", ["Ness closed.", "Holm closed."]),
        ("Name the capital of France.", "Paris", ["the capital of France: Paris"]),
        ("Who wrote the book?", "Ann wrote a poem.", ["Ann wrote a poem."]),
        ("", "Alder shut its mills in these towns:\n- Ness", ["Alder shut its mills in Ness"]),
        ("", "Mira Holt left. She sold her boat.", ["Mira Holt left.", "Mira Holt sold her boat."]),
        ("", "The passage also describes a mill.", ["a mill."]),
        ("", "John left. Peter sold his boat.", ["John left.", "Peter sold his boat."]),
    ],
)
def test_a_claim_is_made_to_stand_by_itself(question, answer, expected):
    assert [each.text for each in stated(answer, question)] == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("## Large boat\nThe fee is 4 euros.", ["Large boat: The fee is 4 euros."]),
        ("## Background\nThe fee is 4 euros.", ["The fee is 4 euros."]),
        ("## Not lent\n- Cars with a red roof", ["Not lent: Cars with a red roof"]),
        ("## Summary\n- Cars with a red roof", ["Cars with a red roof"]),
        ("# The mill closed in 2019\nRain fell.", ["The mill closed in 2019", "Rain fell."]),
        ("# What the mill sells\nRain fell.", ["Rain fell."]),
    ],
)
def test_a_heading_is_checked_where_it_asserts_or_narrows_a_claim(answer, expected):
    assert [each.text for each in stated(answer, source="The large boat is red.")] == expected


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("What is the fee for a small boat?", "The fee is 9.", "Small boats: The fee is 9."),
        ("What is the fee for a small boat?", "Large boats cost 9.", "Large boats cost 9."),
        ("What do small and large boats cost?", "The fee is 9.", "The fee is 9."),
    ],
)
def test_an_answer_speaks_of_the_section_that_its_question_names(question, answer, expected):
    source = "# Small boats\nThe fee is 4.\n# Large boats\nThe fee is 9."
    assert stated(answer, question, source=source)[0].text == expected


def test_with_no_parser_a_short_answer_follows_its_question():
    assert stated("Paris", "Where is it?", parse=None)[0].text == "Where is it: Paris"


def test_a_question_with_no_answer_gets_an_indefinite_one():
    restater = Restater("en", parse)
    assert restater.open_statement("who founded the mill") == "Someone founded the mill."
    assert restater.open_statement("Where is the mill?") == "The mill is somewhere."


@pytest.mark.parametrize(
    ("claim", "clauses"),
    [
        (
            "Ann, a poet, left Rome and settled in Oslo.",
            ["Ann is a poet.", "Ann left Rome.", "Ann settled in Oslo."],
        ),
        ("The mill was sold and rebuilt.", ["The mill was sold.", "The mill was rebuilt."]),
        ("Prices rose, but Alder grew.", ["Prices rose.", "Alder grew."]),
        ("Ann left Rome or stayed there.", []),
        ("Ann did not leave Rome and settle in Oslo.", []),
        ("If it rains, Ann stays and Bob leaves.", []),
    ],
)
def test_only_asserted_clauses_are_taken_out(claim, clauses):
    assert list(stated(claim)[0].clauses) == clauses
