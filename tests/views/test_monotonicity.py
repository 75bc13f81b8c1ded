import re

import pytest

from rte_cli.annotators.spacy import Spacy
from rte_cli.core.document import Document
from rte_cli.semantics.monotonicity import marks
from tests.documents import document, enrich

SIGNS = {"↑": "upward", "↓": "downward", "=": "non-monotone"}


@pytest.mark.parametrize(
    "marked",
    [
        "A poodle↑ barked↑.",
        "Every student↓ who studied↓ passed↑.",
        "Every dog↓ barks↑.",
        "No student↓ from Leeds↓ passed↓.",
        "There is no cat↓ sleeping↓ on a sofa↓.",
        "Nobody moved↓.",
        "Few poodles↓ bark↓.",
        "A few poodles↑ barked↑.",
        "At most ten poodles↓ barked↓.",
        "At least ten poodles↑ barked↑.",
        "Exactly ten poodles= barked=.",
        "Most students= passed↑.",
        "Not every student↑ passed↓.",
        "Not many children↓ sang↓.",
        "Only Ann= passed=.",
        "A tall↑ man did not buy↓ a red↓ car.",
        "Ann didn’t sing↓, and Bill danced↑.",
        "Ann did not sing↓ because she was ill↑.",
        "He is not a teacher↓ but a student↑.",
        "Ann does not drink coffee↓ at all.",
        "Ann drinks↑ tea without brown↓ sugar↓.",
        "Ann does not drink↓ tea without sugar↑.",
        "If it rains↓, Ann will stay↑ home.",
        "Ann↑ refused to eat↓ fish↓.",
        "Ann did not refuse to eat↑ fish↑.",
        "Ann avoided the tall↑ man.",
        "Ann lacks a red↓ pen↓.",
        "Ann rarely eats↓ fish↓.",
        "Ann↑ was too tired to run↓.",
        "Ann↑ is the tallest girl= in the class=.",
        "Ann↑ is less rich= than a banker=.",
        "Small dogs= are noisy↑.",
        "Small dogs↑ were barking↑.",
        "Every guest= except Ann= left=.",
        "In the garden↓, nobody smoked↓.",
        "Any child↓ can do↑ it.",
    ],
)
def test_marks(marked):
    text = re.sub("[↑↓=]", "", marked)
    parsed = Document(text, Spacy().annotate([text])[0].tokens)
    found = {t.text: mark.direction for t, mark in zip(parsed.tokens, marks(parsed), strict=True)}
    expected = {word: SIGNS[sign] for word, sign in re.findall(r"(\w+)([↑↓=])", marked)}
    assert {word: found[word] for word in expected} == expected


def test_the_view_names_the_cues():
    words = (
        "No//DET/2/det dog///3/nsubj left//VERB without//ADP/5/case food///3/obl .//PUNCT/3/punct"
    )
    view = enrich(document(words), ["monotonicity"]).views["monotonicity"]
    assert [(each.value, each.type, each.attributes["cues"]) for each in view.constituents] == [
        ("no", "upward", []),
        ("dog", "downward", ["No"]),
        ("left", "downward", ["No"]),
        ("without", "downward", ["No"]),
        ("food", "upward", ["No", "without"]),
    ]


def test_a_run_on_sentence_is_non_monotone_throughout():
    doc = document("go//VERB" + " not//PART/1/advmod" * 300 + " Dogs//VERB", views=["monotonicity"])
    *run_on, after = (each.type for each in doc.views["monotonicity"].constituents)
    assert (set(run_on), after) == ({"non-monotone"}, "upward")
